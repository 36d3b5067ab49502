//! Runs routines. Calls and operands are kept on the heap, so script cannot overflow Rust's stack.

mod array;
mod attempt;
mod call;
mod cast;
mod effect;
mod object_native;
mod objects;
mod run;
mod state;
mod storage;
mod unset;

pub use self::effect::Recorded;
pub use self::state::{Machine, Variable};
