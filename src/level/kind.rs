//! What an actor is to a player. A map does not hold its classes' parents, so their names must tell.

use super::atlas::Actor;
use crate::text::CaselessStr;

/// What an actor is to a player, as far as the name of its class tells. They are ordered so that
/// the first say the most about a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum ActorKind {
    /// The base of a team's flag.
    Flag,
    /// What any other game is played for, such as a control point.
    Objective,
    /// A weapon, or what hands one out.
    Weapon,
    /// Where a player enters the game.
    Start,
    /// Anything else that has a place, such as a light or a mover.
    Other,
    /// A point of the bots' paths.
    Waypoint,
    /// Its `Location` is no place in the game. No [`Landmark`](super::Landmark) is of this kind.
    Unplaced,
}

/// A class is of the first kind that has a word which its name mentions.
#[rustfmt::skip]
const WORDS: [(ActorKind, &[&str]); 5] = [
    (ActorKind::Flag, &["FlagBase"]),
    (ActorKind::Objective, &[
        "ControlPoint", "FortStandard", "DomPoint", "Objective", "PowerCore", "PowerNode",
        "BombSpawn", "BombDelivery",
    ]),
    (ActorKind::Weapon, &["WeaponBase", "WeaponPickupFactory", "WeaponLocker"]),
    (ActorKind::Start, &["PlayerStart"]),
    (ActorKind::Waypoint, &[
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

pub fn is_ue1_weapon(class: &str) -> bool {
    class.is_any(&UE1_WEAPONS)
}

impl ActorKind {
    pub(crate) fn new(actor: &Actor) -> Self {
        if actor.class.is_any(&UNPLACED) {
            return Self::Unplaced;
        }
        if is_ue1_weapon(&actor.class) {
            return Self::Weapon;
        }
        let is_mentioned = |words: &[&str]| words.iter().any(|word| actor.class.mentions(word));
        WORDS
            .into_iter()
            .find(|(_, words)| is_mentioned(words))
            .map_or(Self::Other, |(kind, _)| kind)
    }

    /// Whether players go where it is. An objective may be a mere trigger, out of their reach.
    pub(crate) fn is_visited(self) -> bool {
        matches!(self, Self::Flag | Self::Weapon | Self::Start | Self::Waypoint)
    }
}
