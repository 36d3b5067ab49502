//! The engines and games that can be named.

use super::{Dialect, Engine};
use crate::text::CaselessStr;

/// An engine, or one game of it: what the command's `--engine` names.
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
    pub(crate) const ALL: [Self; 9] = [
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

    /// Its name on the command line, and then any others.
    pub(crate) fn names(self) -> &'static [&'static str] {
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

    pub(crate) fn id(self) -> &'static str {
        self.names()[0]
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|game| name.is_any(game.names()))
    }

    pub(crate) fn engine(self) -> Engine {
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
