//! How natives round.

use std::fmt;
use std::str::FromStr;

use crate::text::abbreviated;

/// How wide the intermediates of `dot`, `cross`, `VSize` and similar natives are.
///
/// ```
/// use uplane::eval::FloatModel;
///
/// assert_eq!("X87".parse(), Ok(FloatModel::X87));
/// assert_eq!(FloatModel::default().to_string(), "single");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum FloatModel {
    /// Rounds to 32 bits after every product and sum, as UT99 469 does.
    #[default]
    Single,
    /// Computes each native operation in 64 bits and rounds once, as UT99 451 does.
    X87,
}

impl FloatModel {
    /// Every model.
    pub const ALL: &[Self] = &[Self::Single, Self::X87];

    /// The name that it is displayed as, and is parsed from in any letter case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Single => "single",
            Self::X87 => "x87",
        }
    }
}

/// Text that is not the name of a [`FloatModel`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a float model; the models are `single` and `x87`")]
pub struct UnknownFloatModel(String);

impl FromStr for FloatModel {
    type Err = UnknownFloatModel;

    fn from_str(name: &str) -> Result<Self, UnknownFloatModel> {
        let found = Self::ALL.iter().find(|model| model.name().eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| UnknownFloatModel(abbreviated(name)))
    }
}

impl fmt::Display for FloatModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
