//! What a value of type `Plane` stands for. Most are not planes.

use std::fmt;

use crate::Plane;
use crate::text::CaselessStr;

/// What a record's four numbers stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Meaning {
    /// A normal and an offset.
    Plane,
    /// A centre and a radius.
    Sphere,
    /// Red, green, blue and alpha.
    Color,
    /// A row of a matrix.
    Matrix,
    /// Four numbers that share the struct for convenience.
    Packed,
    /// It has a `W`, but neither its name nor a declaration says what it is.
    Unknown,
}

/// What a property's name or declaration says about its values.
#[derive(Clone, Copy, PartialEq)]
pub enum Known {
    /// They are of type `Plane`.
    Plane(Meaning),
    /// They are not, even if they have a `W`.
    OtherType,
}

/// The engines' own properties.
#[rustfmt::skip]
const KNOWN_NAMES: [(Known, &[&str]); 6] = [
    (Known::Plane(Meaning::Plane), &[
        "CollisionPlanes", "FrustumPlanes", "HalfspacePlane", "ReflectionPlane", "ShadowPlane",
        "FacePlaneData", "AddPlane", "ClickPlane",
    ]),
    (Known::Plane(Meaning::Sphere), &["Sphere", "mSphere"]),
    (Known::Plane(Meaning::Color), &[
        "ColorModulate", "FadeInFactor", "FadeOutFactor", "FullOn", "GrayedOut", "SaveModulation",
    ]),
    (Known::Plane(Meaning::Matrix), &["XPlane", "YPlane", "ZPlane", "WPlane"]),
    (Known::Plane(Meaning::Packed), &[
        "SimAnim", "CamPos", "PermutedVertexData",
        "WaveHeights", "WaveSpeeds", "WaveOffsets", "WaveXSizes", "WaveYSizes",
    ]),
    (Known::OtherType, &[
        "AngularPositionTarget", "Quaternion", "WeightmapScaleBias", "HeightmapScaleBias",
    ]),
];

impl Known {
    pub fn by_name(name: &str) -> Option<Self> {
        let entry = KNOWN_NAMES.iter().find(|(_, names)| name.is_any(names));
        entry.map(|&(known, _)| known)
    }
}

impl Meaning {
    pub(crate) const ALL: [Self; 6] =
        [Self::Plane, Self::Sphere, Self::Color, Self::Matrix, Self::Packed, Self::Unknown];

    /// The word in JSON and CSV.
    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::Plane => "plane",
            Self::Sphere => "sphere",
            Self::Color => "color",
            Self::Matrix => "matrix",
            Self::Packed => "packed",
            Self::Unknown => "unknown",
        }
    }

    /// What a variable that is declared as a `plane` stands for, going by the last word of its name.
    pub(crate) fn from_name(name: &str) -> Self {
        let noun = name.trim_end_matches(|last: char| {
            last.is_ascii_digit() || matches!(last, 's' | 'S' | '_')
        });
        let ends_in_any = |words: &[&str]| words.iter().any(|word| noun.ends_in(word));
        if let Some(Known::Plane(meaning)) = Known::by_name(name) {
            meaning
        } else if ends_in_any(&["color", "colour", "modulate", "modulation"]) {
            Self::Color
        } else if noun.ends_in("sphere") && !ends_in_any(&["atmosphere", "hemisphere"]) {
            Self::Sphere
        } else {
            Self::Plane
        }
    }

    /// A word inside a name is weak evidence, so a value with a unit normal stays a plane. Menus and
    /// HUDs keep a part of a texture in a `plane`.
    pub(crate) fn given_value(self, name: &str, value: impl FnOnce() -> Option<Plane>) -> Self {
        let otherwise = if self != Self::Plane || name.mentions("plane") {
            return self;
        } else if may_name_rectangle(name) {
            Self::Packed
        } else if ["color", "colour", "modulat", "sphere"].iter().any(|part| name.mentions(part)) {
            Self::Unknown
        } else {
            return self;
        };
        if value().is_some_and(|value| !value.is_normalized()) { otherwise } else { self }
    }
}

fn may_name_rectangle(name: &str) -> bool {
    ["texture", "texpos", "texcoord", "rectangle"].iter().any(|part| name.mentions(part))
        || ["Coords", "Rect", "UV", "UVs"].iter().any(|ending| name.ends_with(ending))
        || name.strip_start("Icon").is_some()
}

impl fmt::Display for Meaning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.id())
    }
}
