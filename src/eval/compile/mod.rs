//! Type-checks a function or an expression for one dialect, and lowers it to a routine.
//!
//! Each file adds to `Compiler` the lowering of one part of the language.

mod argument;
mod assumed;
mod call;
mod code;
mod compiler;
mod convert;
mod destination;
mod expression;
mod function;
mod game_call;
mod iteration;
mod jumps;
mod literal;
mod lowered;
mod number;
mod observed;
mod operator;
mod overload;
mod own_class;
mod passage;
mod place;
mod question;
mod setting;
mod statement;
mod step_over;
mod structure;
mod stub;
mod top_level;
mod typed_call;
mod written_call;

pub use self::assumed::assumed_variables;
pub use self::function::Routines;
pub use self::own_class::{choose as choose_own, given_class};
pub use self::top_level::{Expression, Request, top_level};
