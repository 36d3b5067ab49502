//! The engines and games that can be named.

use std::fmt;
use std::str::FromStr;

use super::{Dialect, Engine};
use crate::Vector;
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

    /// Its full name, for a person to choose it by.
    pub fn title(self) -> &'static str {
        match self {
            Self::Ue1 => "Any Unreal Engine 1 game",
            Self::Ue2 => "Any Unreal Engine 2 game",
            Self::Ue3 => "Any Unreal Engine 3 game",
            Self::Unreal => "Unreal",
            Self::Ut99 => "Unreal Tournament (UT99)",
            Self::Ut2003 => "Unreal Tournament 2003",
            Self::Ut2004 => "Unreal Tournament 2004",
            Self::Ut3 => "Unreal Tournament 3",
            Self::Udk => "UDK",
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

    /// The likeliest game for a map, by the extension of its file. Other games use `.unr` and `.ut2`
    /// too, and a `.t3d` file may be of any.
    ///
    /// ```
    /// use uplane::Game;
    ///
    /// assert_eq!(Game::for_map("Maps/CTF-Face.UNR"), Some(Game::Ut99));
    /// assert_eq!(Game::for_map("Arena.t3d"), None);
    /// ```
    pub fn for_map(file_name: &str) -> Option<Self> {
        let games =
            [("unr", Self::Ut99), ("ut2", Self::Ut2004), ("ut3", Self::Ut3), ("udk", Self::Udk)];
        games
            .into_iter()
            .find(|(own, _)| crate::text::extension(file_name).is(own))
            .map(|(_, game)| game)
    }

    /// Half the size of a standing player's cylinder: `CollisionRadius` twice, and `CollisionHeight`.
    /// They are those of UT99's `TournamentPlayer` and Unreal's `Human`, of UT2004's `xPawn`, and of
    /// the UDK's `UTPawn`, each of which stands for the other games of its engine.
    ///
    /// ```
    /// use uplane::{Game, Vector};
    ///
    /// assert_eq!(Game::Ut99.pawn_extent(), Vector::new(17.0, 17.0, 39.0));
    /// ```
    pub fn pawn_extent(self) -> Vector {
        match self.engine() {
            Engine::Ue1 => Vector::new(17.0, 17.0, 39.0),
            Engine::Ue2 => Vector::new(25.0, 25.0, 44.0),
            Engine::Ue3 => Vector::new(21.0, 21.0, 44.0),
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
