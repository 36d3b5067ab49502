//! The three engine generations.

use std::fmt;

/// A generation of the Unreal Engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Engine {
    /// Unreal Engine 1.
    Ue1,
    /// Unreal Engine 2.
    Ue2,
    /// Unreal Engine 3.
    Ue3,
}

impl Engine {
    pub(crate) const ALL: [Self; 3] = [Self::Ue1, Self::Ue2, Self::Ue3];

    pub(crate) fn has_dynamic_arrays(self) -> bool {
        self != Self::Ue1
    }

    /// How many decimals a float has as a string. UE3's figure is an assumption.
    pub(crate) fn printed_decimals(self) -> usize {
        match self {
            Self::Ue1 => 6,
            Self::Ue2 => 2,
            Self::Ue3 => 4,
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Ue1 => "UE1",
            Self::Ue2 => "UE2",
            Self::Ue3 => "UE3",
        })
    }
}
