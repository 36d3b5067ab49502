//! Tests whether a script function agrees with a reference helper.
//!
//! ```
//! use uplane::compare::{Trials, Verdict};
//! use uplane::{Scripts, Source};
//!
//! let code = "function float Height(plane P, vector V) { return P.X*V.X + P.Y*V.Y + P.Z*V.Z + P.W; }";
//! let scripts = Scripts::load([Source::new("Old.uc", code)?], None)?;
//! let pairs = scripts.pairs(&[("Height", "PlaneDistanceToPoint")])?;
//! assert!(matches!(pairs[0].compare(Trials::default())?.verdict, Verdict::Different(_)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod binding;
mod cause;
mod choice;
mod corner;
mod form;
pub(crate) mod inputs;
mod judge;
mod mistake;
#[cfg(test)]
mod mutants;
mod names;
mod notes;
mod pair;
#[cfg(test)]
mod proof;
mod reading;
mod trials;

use self::binding::Binding;
pub(crate) use self::pair::pairs;
pub use self::pair::{Pair, PairingError};
use crate::Diagnostic;

/// Which inputs are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trials {
    cases: u32,
    seed: u64,
}

impl Trials {
    pub(crate) const USUAL_CASES: u32 = 2000;
    pub(crate) const USUAL_SEED: u64 = 1;

    /// That many inputs, and at least one, chosen by the seed.
    pub fn new(cases: u32, seed: u64) -> Self {
        Self { cases: cases.max(1), seed }
    }
}

/// 2,000 inputs, which are the same every time.
impl Default for Trials {
    fn default() -> Self {
        Self::new(Self::USUAL_CASES, Self::USUAL_SEED)
    }
}

/// What comparing one function showed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// How well the two agree.
    pub verdict: Verdict,
    /// How its parameters were read, and what else does not count towards the verdict.
    pub notes: Vec<String>,
    /// What the evaluator warned of while it ran the function, each where it first did.
    pub warnings: Vec<Diagnostic>,
}

/// How well a function agrees with the reference.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// The same bits in every case. Any NaN equals any other.
    Identical,
    /// No further off than rounding explains. It holds the largest difference in any float, on
    /// ordinary input.
    WithinRounding(f64),
    /// Anything else.
    Different(Counterexample),
}

/// A call where a function is not the reference's equal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counterexample {
    /// The call, as an [`Evaluator`](crate::eval::Evaluator) takes it.
    pub expression: String,
    /// The function's result and `out` parameters.
    pub actual: String,
    /// The reference's.
    pub expected: String,
    /// One of the usual mistakes, or the kind of input that all the differences are confined to.
    pub cause: Option<String>,
    /// Whether the function agrees on all ordinary input, and differs only by some cut-off.
    pub is_corner: bool,
}
