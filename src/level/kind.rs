//! What an actor is to a player. A map does not hold its classes' parents, so their names must tell.

use super::atlas::Actor;
use crate::text::CaselessStr;

/// The first of these say the most about a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Flag,
    /// What any other game is played for, such as a control point.
    Objective,
    Weapon,
    Start,
    Other,
    /// A point of the bots' paths.
    Waypoint,
    /// Its `Location` is no place in the game.
    Unplaced,
}

/// A class is of the first kind that has a word which its name mentions.
#[rustfmt::skip]
const WORDS: [(Kind, &[&str]); 5] = [
    (Kind::Flag, &["FlagBase"]),
    (Kind::Objective, &[
        "ControlPoint", "FortStandard", "DomPoint", "Objective", "PowerCore", "PowerNode",
        "BombSpawn", "BombDelivery",
    ]),
    (Kind::Weapon, &["WeaponBase", "WeaponPickupFactory", "WeaponLocker"]),
    (Kind::Start, &["PlayerStart"]),
    (Kind::Waypoint, &[
        "PathNode", "InventorySpot", "LiftExit", "AmbushPoint", "DefensePoint", "JumpSpot",
    ]),
];

/// UE1 has the weapons themselves in its maps, and their names have nothing in common.
#[rustfmt::skip]
const UE1_WEAPONS: [&str; 25] = [
    "ASMD", "AutoMag", "ChainSaw", "DispersionPistol", "Eightball", "Enforcer", "FlakCannon",
    "GESBioRifle", "ImpactHammer", "Minigun", "Minigun2", "PulseGun", "QuadShot", "RazorJack",
    "Rifle", "Ripper", "ShockRifle", "SniperRifle", "Stinger", "SuperShockRifle", "Translocator",
    "UT_BioRifle", "UT_Eightball", "UT_FlakCannon", "WarheadLauncher",
];

const UNPLACED: [&str; 5] = ["Brush", "Camera", "LevelInfo", "WorldInfo", "DefaultPhysicsVolume"];

impl Kind {
    pub fn new(actor: &Actor) -> Self {
        if actor.class.is_any(&UNPLACED) {
            return Self::Unplaced;
        }
        if actor.class.is_any(&UE1_WEAPONS) {
            return Self::Weapon;
        }
        let is_mentioned = |words: &[&str]| words.iter().any(|word| actor.class.mentions(word));
        WORDS
            .into_iter()
            .find(|(_, words)| is_mentioned(words))
            .map_or(Self::Other, |(kind, _)| kind)
    }

    /// Whether players go where it is. An objective may be a mere trigger, out of their reach.
    pub fn is_visited(self) -> bool {
        matches!(self, Self::Flag | Self::Weapon | Self::Start | Self::Waypoint)
    }
}
