//! What keeps two versions from being called the same, though no case has differed.

use std::fmt;

use crate::Remedy;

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
    /// What might settle it. With none, no input can, so the line must be read.
    pub remedies: Vec<Remedy>,
    /// How the user does that. The library leaves this empty. If a program fills it in, the report shows it.
    pub advice: Option<String>,
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        self.line.iter().try_for_each(|line| write!(f, ":{line}"))?;
        write!(f, ": {}", self.reason)
    }
}
