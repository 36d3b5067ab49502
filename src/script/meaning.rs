//! What a value of type `Plane` stands for. Most are not planes.

use std::fmt;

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

/// The engines' own properties. `None` marks quaternions and other lookalikes.
const KNOWN_NAMES: [(Option<Meaning>, &[&str]); 6] = [
    (
        Some(Meaning::Plane),
        &[
            "CollisionPlanes",
            "FrustumPlanes",
            "HalfspacePlane",
            "ReflectionPlane",
            "ShadowPlane",
            "FacePlaneData",
            "AddPlane",
            "ClickPlane",
        ],
    ),
    (Some(Meaning::Sphere), &["Sphere", "mSphere"]),
    (
        Some(Meaning::Color),
        &[
            "ColorModulate",
            "FadeInFactor",
            "FadeOutFactor",
            "FullOn",
            "GrayedOut",
            "SaveModulation",
        ],
    ),
    (
        Some(Meaning::Matrix),
        &["XPlane", "YPlane", "ZPlane", "WPlane"],
    ),
    (
        Some(Meaning::Packed),
        &[
            "SimAnim",
            "CamPos",
            "PermutedVertexData",
            "WaveHeights",
            "WaveSpeeds",
            "WaveOffsets",
            "WaveXSizes",
            "WaveYSizes",
        ],
    ),
    (
        None,
        &[
            "AngularPositionTarget",
            "Quaternion",
            "WeightmapScaleBias",
            "HeightmapScaleBias",
        ],
    ),
];

impl Meaning {
    pub(crate) const ALL: [Self; 6] = [
        Self::Plane,
        Self::Sphere,
        Self::Color,
        Self::Matrix,
        Self::Packed,
        Self::Unknown,
    ];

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

    /// `Some(None)` for the name of a lookalike, `None` for a name that is not known.
    pub(crate) fn of_known_name(name: &str) -> Option<Option<Self>> {
        let known = KNOWN_NAMES.iter().find(|(_, names)| name.is_any(names));
        known.map(|&(meaning, _)| meaning)
    }

    /// For a name that is declared as a `plane`.
    pub(crate) fn of_declared_plane(name: &str) -> Self {
        match Self::of_known_name(name) {
            Some(Some(meaning)) => meaning,
            _ if name.ends_in("plane") || name.ends_in("planes") => Self::Plane,
            _ if ["color", "colour", "modulat"]
                .iter()
                .any(|part| name.mentions(part)) =>
            {
                Self::Color
            }
            _ if name.mentions("sphere") && !name.mentions("atmosphere") => Self::Sphere,
            _ => Self::Plane,
        }
    }
}

impl fmt::Display for Meaning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.id())
    }
}
