//! Classes of the engines that mods often extend, and how they are related.

use crate::text::CaselessStr;

/// Each with the nearest of these that it extends. None has a function that is named after a helper,
/// or after a native of another engine.
#[rustfmt::skip]
const CLASSES: [(&str, &str); 27] = [
    ("Actor", "Object"), ("Commandlet", "Object"), ("Info", "Actor"), ("Mutator", "Info"),
    ("GameInfo", "Info"), ("GameRules", "Info"), ("ReplicationInfo", "Info"), ("ZoneInfo", "Info"),
    ("Pawn", "Actor"), ("PlayerPawn", "Pawn"), ("Controller", "Actor"),
    ("PlayerController", "Controller"), ("AIController", "Controller"), ("Projectile", "Actor"),
    ("Inventory", "Actor"), ("Weapon", "Inventory"), ("Triggers", "Actor"), ("Trigger", "Triggers"),
    ("Keypoint", "Actor"), ("Decoration", "Actor"), ("Effects", "Actor"), ("Emitter", "Actor"),
    ("Mover", "Actor"), ("Volume", "Actor"), ("PhysicsVolume", "Volume"), ("LevelInfo", "ZoneInfo"),
    ("WorldInfo", "ZoneInfo"),
];

/// The packages of the engines and of Epic's games that have the objects of a game being played.
#[rustfmt::skip]
pub const STOCK_PACKAGES: &[&str] = &[
    "Core", "Engine", "Fire", "IpDrv", "UWindow", "UMenu", "UnrealShare", "UnrealI", "Botpack",
    "Gameplay", "UnrealGame", "XEffects", "XGame", "XInterface", "XPickups", "XWeapons", "Vehicles",
    "Onslaught", "OnslaughtFull", "SkaarjPack", "UT2k4Assault", "UT2k4AssaultFull", "GameFramework",
    "UDKBase", "UTGame", "UTGameContent",
];

/// A class that is known by its name, even if it is not among the inputs.
#[derive(Clone, Copy, PartialEq)]
pub struct StockClass(usize);

impl StockClass {
    pub const ACTOR: Self = Self(0);

    pub fn named(name: &str) -> Option<Self> {
        CLASSES.iter().position(|(own, _)| own.is(name)).map(Self)
    }

    pub fn names<'n>() -> impl Iterator<Item = &'n str> {
        CLASSES.iter().map(|&(name, _)| name)
    }

    pub fn name(self) -> &'static str {
        CLASSES[self.0].0
    }

    pub fn inherits(self, ancestor: Self) -> bool {
        let mut lineage =
            std::iter::successors(Some(self), |class| Self::named(CLASSES[class.0].1));
        lineage.any(|class| class == ancestor)
    }
}
