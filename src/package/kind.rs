//! The types of properties, and the layouts of the engines' own structs.

use std::sync::{Arc, LazyLock};

use crate::package::tables::Name;
use crate::package::version::Version;
use crate::text::CaselessStr;

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Byte,
    Int,
    Bool,
    Float,
    Object,
    Name,
    Text,
    Struct(TypeName),
    /// With the type of its elements, if that is known.
    Array(Option<Arc<Kind>>),
    Other,
}

/// Names a class or a struct in a way that holds across packages.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TypeName {
    /// The class that declares a struct, if that is known. Two classes may use one name.
    pub outer: Option<Name>,
    pub name: Name,
}

impl TypeName {
    pub fn bare(name: impl Into<Name>) -> Self {
        Self { outer: None, name: name.into() }
    }
}

/// A variable of a class, or a member of a struct.
#[derive(Clone, Debug)]
pub struct Field {
    pub name: Name,
    pub kind: Kind,
    /// It is 1 unless the field is a static array.
    pub length: usize,
}

impl Kind {
    /// From the class of a declaration, which UE3's tags also use.
    pub fn declared_by(class: &str) -> Option<Self> {
        Some(match class.strip_suffix("Property")? {
            "Byte" => Self::Byte,
            "Int" => Self::Int,
            "Bool" => Self::Bool,
            "Float" => Self::Float,
            "Object" | "Class" | "Component" | "Interface" => Self::Object,
            "Name" => Self::Name,
            "Str" => Self::Text,
            "Array" => Self::Array(None),
            _ => Self::Other,
        })
    }

    pub fn structure(name: &str) -> Self {
        Self::Struct(TypeName::bare(name))
    }
}

/// Each struct's members, in the order that they are stored: its own, and then its parent's.
static BUILT_IN: LazyLock<Vec<(&str, Vec<Field>)>> = LazyLock::new(|| {
    let all = |kind: Kind, names: &[&str]| -> Vec<Field> {
        names
            .iter()
            .map(|&name| Field { name: name.into(), kind: kind.clone(), length: 1 })
            .collect()
    };
    let (floats, vectors) =
        (|names| all(Kind::Float, names), |names| all(Kind::structure("Vector"), names));
    vec![
        ("Vector", floats(&["X", "Y", "Z"])),
        ("Plane", floats(&["W", "X", "Y", "Z"])),
        ("Rotator", all(Kind::Int, &["Pitch", "Yaw", "Roll"])),
        ("Quat", floats(&["X", "Y", "Z", "W"])),
        ("Vector4", floats(&["X", "Y", "Z", "W"])),
        ("Vector2D", floats(&["X", "Y"])),
        ("IntPoint", all(Kind::Int, &["X", "Y"])),
        ("LinearColor", floats(&["R", "G", "B", "A"])),
        ("Guid", all(Kind::Int, &["A", "B", "C", "D"])),
        ("Matrix", all(Kind::structure("Plane"), &["XPlane", "YPlane", "ZPlane", "WPlane"])),
        ("TwoVectors", vectors(&["v1", "v2"])),
        ("Coords", vectors(&["Origin", "XAxis", "YAxis", "ZAxis"])),
        (
            "PointRegion",
            [
                all(Kind::Object, &["Zone"]),
                all(Kind::Int, &["iLeaf"]),
                all(Kind::Byte, &["ZoneNumber"]),
            ]
            .concat(),
        ),
        ("Box", [vectors(&["Min", "Max"]), all(Kind::Byte, &["IsValid"])].concat()),
        (
            "Scale",
            [vectors(&["Scale"]), floats(&["SheerRate"]), all(Kind::Byte, &["SheerAxis"])].concat(),
        ),
        (UE1_COLOR, all(Kind::Byte, &["R", "G", "B", "A"])),
        ("Color", all(Kind::Byte, &["B", "G", "R", "A"])),
    ]
});

/// No struct can have this name.
const UE1_COLOR: &str = "UE1's Color";

pub fn built_in_struct(name: &str, version: Version) -> Option<&'static [Field]> {
    let name = if name.is("BoundingBox") {
        "Box"
    } else if name.is("Color") && version.is_ue1() {
        UE1_COLOR
    } else {
        name
    };
    BUILT_IN.iter().find(|(known, _)| known.is(name)).map(|(_, fields)| fields.as_slice())
}
