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

// A `standard` is a `helper` or another `version`. The `tally` runs both sides on seeded `inputs`, and on those
// that the `search` steers to. The `judge` tells rounding from a difference, and `findings` gives the verdict.
mod call;
mod cause;
mod comparison;
mod doubt;
mod findings;
mod helper;
mod inputs;
mod judge;
mod kind;
mod mistake;
mod nudge;
mod pair;
mod pairing;
mod results;
mod search;
mod side;
mod standard;
mod tally;
mod target;
mod trials;
mod vectors;
mod version;
mod words;

pub use self::call::Call;
pub use self::comparison::{Comparison, Counterexample, Verdict};
pub use self::doubt::Doubt;
pub use self::helper::{Run, Runner};
pub use self::inputs::Sampler;
pub use self::pair::Pair;
pub use self::pairing::PairingError;
pub(crate) use self::pairing::pairs;
pub use self::trials::Trials;
pub use self::vectors::{TestVector, TestVectors};
pub use crate::eval::Setup;
