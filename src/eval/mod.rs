//! Runs UnrealScript that needs no game, to the bit.
//!
//! ```
//! use uplane::eval::Value;
//! use uplane::{Game, Scripts, Source};
//!
//! let source = Source::new("Old.uc", "static function float Half() { return 1 / 2; }")?;
//! let scripts = Scripts::load([source], Some(Game::Ut99))?;
//! assert_eq!(scripts.evaluator().evaluate("Half()").result?, Some(Value::Float(0.5)));
//! # Ok::<(), uplane::Diagnostic>(())
//! ```

// `compile` type-checks a function and lowers it to `ir`, `flatten` makes a `routine` of that, and
// `machine` runs it. Nothing here calls the plane helpers in `geometry`: this is the independent
// side of the proof.
mod compile;
mod evaluator;
mod initial;
mod interpreter;
mod machine;
mod maths;
pub(crate) mod natives;
mod routine;
mod stored;
mod surprise;
mod value;

pub use self::evaluator::{Evaluation, Evaluator};
use self::interpreter::Context;
pub(crate) use self::interpreter::{Interpreter, Results, Setting, Settings};
pub(crate) use self::stored::Stored;
pub use self::value::Value;

/// One operation, or one copied value, is a step. This bounds memory as well as time.
pub(crate) const MAX_STEPS: usize = 10_000_000;
/// The engines abort at the same depth.
const MAX_CALL_DEPTH: usize = 250;
const MAX_ARRAY_LENGTH: usize = 65_536;

#[cfg(test)]
mod tests;
