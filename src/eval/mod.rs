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
mod conduct;
mod context;
mod evaluation;
mod evaluator;
mod fault;
mod float_model;
mod game_function;
mod given;
mod initial;
mod interpreter;
mod machine;
mod made_call;
mod maths;
mod natives;
mod routine;
mod settings;
mod setup;
mod signature;
mod stored;
mod stub;
mod surprise;
pub(crate) mod trace;
mod typed_value;
pub(crate) mod world;

pub(crate) use self::compile::given_class;
pub(crate) use self::conduct::{Conduct, TypedCall};
pub(crate) use self::context::{MAX_STEPS, Own};
pub use self::evaluation::Evaluation;
pub use self::evaluator::{Evaluator, Session};
pub(crate) use self::fault::{is_fault, is_limit};
pub use self::float_model::{FloatModel, UnknownFloatModel};
pub use self::made_call::{Argument, MadeCall, Unworked};
pub use self::setup::Setup;
pub use self::signature::{NativeParameter, NativeSignature, native_signatures};
pub use crate::lang::natives::NativeSyntax;
pub(crate) use crate::value::ByName;
pub use crate::value::Value;
