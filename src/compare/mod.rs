//! Tests whether a script function agrees with a reference helper or with another version, and makes
//! test vectors for a port.
//!
//! ```
//! use uplane::compare::{Trials, Verdict};
//! use uplane::{Scripts, Source};
//!
//! let code = "function float Height(plane P, vector V) { return P.X*V.X + P.Y*V.Y + P.Z*V.Z + P.W; }";
//! let scripts = Scripts::load([Source::new("Old.uc", code)?], None)?;
//! let pairs = scripts.pairs(&[("Height", "PlaneDistanceToPoint")])?;
//! let comparison = pairs[0].compare(Trials::default())?;
//! assert!(matches!(comparison.verdict, Verdict::Different(_)));
//! assert!(comparison.to_string().contains("cause: it uses the opposite sign of W"));
//! assert_eq!(serde_json::to_value(&comparison)?["verdict"], "different");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The steps, in their order.
mod pairing;

mod inputs;

mod running;

mod search;

mod judging;

mod report;

// The two things that a function can be held to.
mod helper;
mod version;

// Test vectors need only the inputs, one side and the search.
mod vectors;

#[doc(hidden)]
pub use self::helper::{Run, Runner};
pub use self::inputs::Sampler;
pub use self::pairing::pair::Pair;
pub use self::pairing::pairs::PairingError;
pub(crate) use self::pairing::pairs::pairs;
pub use self::report::comparison::{Comparison, Counterexample, Verdict};
pub use self::report::doubt::Doubt;
pub use self::running::call::Call;
pub use self::running::trials::Trials;
pub use self::vectors::{TestVector, TestVectors};
pub use crate::eval::Setup;
