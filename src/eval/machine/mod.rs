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
mod supply;
mod unset;
mod watch;

pub use self::effect::Recorded;
pub use self::state::{Machine, Variable};
pub use self::watch::Watch;
