//! The three engine generations, and how their languages differ.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Engine {
    Ue1,
    Ue2,
    Ue3,
}

impl Engine {
    pub const ALL: [Self; 3] = [Self::Ue1, Self::Ue2, Self::Ue3];

    /// The name on the command line.
    pub const fn id(self) -> &'static str {
        match self {
            Self::Ue1 => "ue1",
            Self::Ue2 => "ue2",
            Self::Ue3 => "ue3",
        }
    }

    pub fn has_dynamic_arrays(self) -> bool {
        self != Self::Ue1
    }

    /// How many decimals a float has as a string. UE3's figure is an assumption.
    pub fn printed_decimals(self) -> usize {
        match self {
            Self::Ue1 => 6,
            Self::Ue2 => 2,
            Self::Ue3 => 4,
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.id().to_uppercase())
    }
}

/// The language that script is read in.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Dialect {
    /// What any engine accepts.
    #[default]
    Any,
    /// Retail UE1. Where it is not known to differ from [`Self::Ut469`], it is taken to be the same.
    Ue1,
    /// UT99 with patch 469, which adds some of UE2's language. This is the one that was measured.
    Ut469,
    Ue2,
    Ue3,
}

impl Dialect {
    pub fn engine(self) -> Option<Engine> {
        match self {
            Self::Any => None,
            Self::Ue1 | Self::Ut469 => Some(Engine::Ue1),
            Self::Ue2 => Some(Engine::Ue2),
            Self::Ue3 => Some(Engine::Ue3),
        }
    }

    pub fn is_ue1(self) -> bool {
        self.engine() == Some(Engine::Ue1)
    }

    /// The engine to follow where they differ.
    pub fn behaviour(self) -> Engine {
        self.engine().unwrap_or(Engine::Ue2)
    }

    /// The chosen engine, if it is older than `needed`.
    pub fn predating(self, needed: Engine) -> Option<Engine> {
        self.engine().filter(|&engine| engine < needed)
    }
}

impl From<Engine> for Dialect {
    fn from(engine: Engine) -> Self {
        match engine {
            Engine::Ue1 => Self::Ue1,
            Engine::Ue2 => Self::Ue2,
            Engine::Ue3 => Self::Ue3,
        }
    }
}
