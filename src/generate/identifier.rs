//! Names that every engine's compiler and every file system accept.

use std::fmt;
use std::str::FromStr;

use super::helper::Helper;
use crate::text::{CaselessStr, is_word_byte};

const MAX_LENGTH: usize = 31;

/// Keywords, built-in types, and the classes and packages that every game has.
#[rustfmt::skip]
const TAKEN: &[&str] = &[
    "abstract", "array", "assert", "bool", "break", "byte", "case", "class", "coerce", "const",
    "continue", "cross", "default", "defaultproperties", "delegate", "do", "dot", "else", "enum",
    "event", "expands", "extends", "false", "final", "float", "for", "foreach", "function",
    "global", "goto", "if", "int", "interface", "local", "name", "native", "new", "none",
    "operator", "optional", "out", "outer", "replication", "return", "rot", "self", "state",
    "static", "string", "struct", "super", "switch", "true", "until", "var", "vect", "while",
    "within", "plane", "vector", "rotator", "color", "coords", "matrix", "quat",
    "Object", "Actor", "Commandlet", "Package", "Core", "Engine", "Editor",
];

/// The other classes of `Core` and `Engine` that UT99, UT2004 and the UDK all have, and their movers.
#[rustfmt::skip]
const ENGINE_CLASSES: &[&str] = &[
    "AmbientSound", "Brush", "Camera", "Canvas", "Console", "DamageType", "GameInfo",
    "GameReplicationInfo", "HUD", "Info", "Inventory", "Keypoint", "LiftCenter", "LiftExit", "Light",
    "LocalMessage", "Mutator", "NavigationPoint", "PathNode", "Pawn", "Player",
    "PlayerReplicationInfo", "PlayerStart", "Projectile", "ReplicationInfo", "SavedMove", "Scout",
    "ScriptedTexture", "Subsystem", "Teleporter", "Texture", "Trigger", "Weapon", "ZoneInfo",
    "Mover", "InterpActor",
];

/// Windows cannot make a file or folder with one of these names, or with one and a digit.
const DEVICES: [&str; 4] = ["con", "prn", "aux", "nul"];
const NUMBERED_DEVICES: [&str; 2] = ["com", "lpt"];

/// The name of a class, a package or a property, which every compiler and file system accepts.
/// `"MyMod".parse()` makes one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identifier(String);

impl Identifier {
    /// For a name of this crate's own.
    pub(crate) fn known(name: &'static str) -> Self {
        Self(name.to_owned())
    }

    /// Script that names such a class gets the engine's, and not the mod's.
    pub(crate) fn is_engine_class(&self) -> bool {
        self.0.is_any(ENGINE_CLASSES)
    }
}

/// Why text is not an [`Identifier`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct IllegalName(Flaw);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Flaw {
    #[error("a name starts with a letter, and holds only ASCII letters, digits and underscores")]
    Characters,
    #[error("a name has at most {MAX_LENGTH} characters")]
    Length,
    #[error("UnrealScript, the engine or a helper already uses this name")]
    Taken,
    #[error("Windows cannot have a file with this name")]
    Device,
}

impl FromStr for Identifier {
    type Err = IllegalName;

    fn from_str(name: &str) -> Result<Self, IllegalName> {
        let stem = name.strip_suffix(|last: char| last.is_ascii_digit());
        if !name.starts_with(|first: char| first.is_ascii_alphabetic())
            || !name.bytes().all(is_word_byte)
        {
            Err(IllegalName(Flaw::Characters))
        } else if name.len() > MAX_LENGTH {
            Err(IllegalName(Flaw::Length))
        } else if name.is_any(TAKEN) || Helper::named(name).is_some() {
            Err(IllegalName(Flaw::Taken))
        } else if name.is_any(&DEVICES) || stem.is_some_and(|stem| stem.is_any(&NUMBERED_DEVICES)) {
            Err(IllegalName(Flaw::Device))
        } else {
            Ok(Self(name.to_owned()))
        }
    }
}

impl fmt::Display for Identifier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
