//! What keeps two versions from being called the same, though no case has differed.

use std::fmt;

/// A line that the cases have not put to the test. It displays as its place and its reason.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Doubt {
    /// The file that has the line.
    pub file: String,
    /// Its number, from 1. The defaults of a compiled class have none.
    pub line: Option<usize>,
    /// What is missing, such as that a condition was never true.
    pub reason: String,
    /// What might settle it.
    pub remedy: Remedy,
    /// How the user does that. The library leaves this empty. If a program fills it in, the report shows it.
    pub advice: Option<String>,
}

/// What might settle a [`Doubt`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Giving the variable of that path a value.
    Set(String),
    /// Giving a result to the call of that name.
    Stub(String),
    /// Giving the classes that are missing.
    AddClass,
    /// Putting `self` in another state.
    ChooseState,
    /// No longer holding the variable of that name at one value.
    Unset(String),
    /// The same for the result of a function.
    Unstub(String),
    /// The same for a parameter.
    Unfix(String),
    /// Holding inputs at values that lead there, or trying more cases.
    Steer,
    /// No input can settle it, so the line must be read.
    Read,
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        self.line.iter().try_for_each(|line| write!(f, ":{line}"))?;
        write!(f, ": {}", self.reason)
    }
}
