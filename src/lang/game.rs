//! The engines and games that can be named.

use std::fmt;
use std::str::FromStr;

use super::{Dialect, Engine};
use crate::text::{CaselessStr, abbreviated};

/// An engine, or one game of it.
///
/// ```
/// use uplane::{Engine, Game};
///
/// let game: Game = "UT2k4".parse()?;
/// assert_eq!((game.to_string().as_str(), game.engine()), ("ut2004", Engine::Ue2));
/// # Ok::<(), uplane::UnknownGame>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Game {
    /// Any game of Unreal Engine 1, as it was sold.
    Ue1,
    /// Any game of Unreal Engine 2.
    Ue2,
    /// Any game of Unreal Engine 3.
    Ue3,
    /// Unreal and Unreal Gold.
    Unreal,
    /// Unreal Tournament. Script is read as patch 469 reads it, and written for any patch.
    Ut99,
    /// Unreal Tournament 2003.
    Ut2003,
    /// Unreal Tournament 2004.
    Ut2004,
    /// Unreal Tournament 3.
    Ut3,
    /// The Unreal Development Kit.
    Udk,
}

impl Game {
    /// Every engine and game.
    pub const ALL: &[Self] = &[
        Self::Ue1,
        Self::Ue2,
        Self::Ue3,
        Self::Unreal,
        Self::Ut99,
        Self::Ut2003,
        Self::Ut2004,
        Self::Ut3,
        Self::Udk,
    ];

    /// The names that it is parsed from, in any letter case. It is displayed as the first.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Self::Ue1 => &["ue1"],
            Self::Ue2 => &["ue2"],
            Self::Ue3 => &["ue3"],
            Self::Unreal => &["unreal", "unreal1", "unrealgold"],
            Self::Ut99 => &["ut99", "ut"],
            Self::Ut2003 => &["ut2003", "ut2k3"],
            Self::Ut2004 => &["ut2004", "ut2k4"],
            Self::Ut3 => &["ut3"],
            Self::Udk => &["udk"],
        }
    }

    /// The engine that it runs on.
    pub fn engine(self) -> Engine {
        match self {
            Self::Ue1 | Self::Unreal | Self::Ut99 => Engine::Ue1,
            Self::Ue2 | Self::Ut2003 | Self::Ut2004 => Engine::Ue2,
            Self::Ue3 | Self::Ut3 | Self::Udk => Engine::Ue3,
        }
    }

    /// The language that its script is read in. What is generated keeps to [`Self::engine`].
    pub(crate) fn dialect(self) -> Dialect {
        match self {
            Self::Ut99 => Dialect::Ut469,
            _ => self.engine().into(),
        }
    }
}

/// A name that is not among any [`Game::names`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not an engine or a game that uplane knows")]
pub struct UnknownGame(String);

impl FromStr for Game {
    type Err = UnknownGame;

    fn from_str(name: &str) -> Result<Self, UnknownGame> {
        let found = Self::ALL.iter().find(|game| name.is_any(game.names()));
        found.copied().ok_or_else(|| UnknownGame(abbreviated(name)))
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.names()[0])
    }
}
