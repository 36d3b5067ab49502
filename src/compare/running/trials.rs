//! How many inputs are tried, and which.

/// Which inputs are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trials {
    pub(in crate::compare) cases: u32,
    pub(in crate::compare) seed: u64,
}

impl Trials {
    /// How many inputs are tried by default.
    pub const USUAL_CASES: u32 = 2000;
    /// The seed that is used by default.
    pub const USUAL_SEED: u64 = 1;

    /// That many inputs, and at least one, chosen by the seed. The search tries more in proportion.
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
