//! Why something cannot be generated.

use super::identifier::IllegalName;
use crate::text::Code;

/// Why something cannot be generated.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A name is neither a helper's nor a group's.
    #[error("there is no helper or group named `{0}`")]
    UnknownHelper(String),
    /// The class's name is not legal with `Test` after it.
    #[error("the self-test cannot be named {0}: {1}")]
    SelfTestName(String, IllegalName),
    /// The class's name is not legal with `Mutator` after it.
    #[error("the mutator cannot be named {0}: {1}")]
    MutatorName(String, IllegalName),
    /// The class would have the name of one that every engine has.
    #[error("the engine has a class named {0}, which script would find first; choose another name")]
    EngineClass(String),
    /// The package would have the name of one that the game comes with.
    #[error(
        "the game has a package named {0}, which building this one would replace; choose a name of your own"
    )]
    GamePackage(String),
    /// The plane with that index has a member that is not finite.
    #[error("plane {0} is not finite, and UnrealScript cannot write such a number")]
    NotFinite(usize),
    /// Two hulls have this name, in any letter case.
    #[error(
        "two regions would be named `{0}`, and HullIndex could find only one; make a class for each map, or rename one"
    )]
    RepeatedHullName(String),
    /// The name of a hull or a mover is too long, or has a character that some compiler may misread in a string.
    #[error(
        "script cannot hold the name `{0}` as it is, and so could not find it; rename it with at most 100 plain letters and digits, or leave it out"
    )]
    UnwritableHullName(String),
    /// The same of a map's name.
    #[error(
        "script cannot hold the name of the map `{0}` as it is; rename it with at most 100 plain letters and digits"
    )]
    UnwritableMapName(String),
    /// The regions do not fit in a class.
    #[error(
        "these regions need {needed} {things}, and the class has room for {room}; share them out between two classes"
    )]
    NoRoom {
        /// What there are too many of, such as `regions`.
        things: &'static str,
        /// How many there are.
        needed: usize,
        /// How many fit.
        room: usize,
    },
}

impl Error {
    /// The kind of error, which stays the same from one release to the next.
    pub fn code(&self) -> Code {
        match self {
            Self::UnknownHelper(_) => Code::UnknownHelper,
            Self::SelfTestName(..)
            | Self::MutatorName(..)
            | Self::EngineClass(_)
            | Self::GamePackage(_) => Code::IllegalName,
            Self::NotFinite(_) => Code::NotFinite,
            Self::RepeatedHullName(_) => Code::RepeatedHullName,
            Self::UnwritableHullName(_) => Code::UnwritableHullName,
            Self::UnwritableMapName(_) => Code::UnwritableMapName,
            Self::NoRoom { .. } => Code::NoRoom,
        }
    }
}
