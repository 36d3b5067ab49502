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

// `compile` type-checks a function and lowers it to a `routine`, and `machine` runs that. Nothing
// here calls the plane helpers in `geometry`: this is the independent side of the proof.
mod changes;
mod compile;
mod context;
mod evaluation;
mod evaluator;
mod fault;
mod float_model;
mod game_function;
mod initial;
mod interpreter;
mod machine;
mod made_call;
mod maths;
mod natives;
mod route;
mod routine;
mod settings;
mod signature;
mod stored;
mod stub;
mod surprise;
mod value;

pub(crate) use self::context::{MAX_STEPS, VariableRead};
pub use self::evaluation::Evaluation;
pub use self::evaluator::{Evaluator, Session};
pub use self::float_model::{FloatModel, UnknownFloatModel};
pub(crate) use self::interpreter::Interpreter;
pub use self::made_call::{Argument, MadeCall, Unworked};
pub(crate) use self::route::Route;
pub use self::signature::{NativeParameter, NativeSignature, native_signatures};
pub(crate) use self::stored::Stored;
pub(crate) use self::value::ByName;
pub use self::value::Value;
pub use crate::lang::natives::NativeSyntax;
