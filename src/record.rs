//! One plane, and where it came from. `import` makes these, and `level` answers with them.

use std::borrow::Cow;
use std::hash::Hash;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::Plane;
use crate::lang::Meaning;
use crate::text::plane_literal::MEMBERS;
use crate::text::wording::Decimal;

/// The fields of a record in JSON and CSV, in the order that they are written.
pub(crate) const FIELDS: [&str; 12] =
    ["file", "line", "source", "owner", "name", "meaning", "x", "y", "z", "w", "omitted", "csg"];

/// Where `x`, `y`, `z` and `w` are among the [`FIELDS`].
pub(crate) const NUMBER_FIELDS: Range<usize> = 6..10;

/// What kind of thing a record was read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Origin {
    /// Text such as `(X=0,Y=0,Z=1,W=2)`.
    Literal,
    /// A face of a brush.
    Polygon,
    /// A node of a built map.
    Bsp,
    /// A triangle of terrain.
    Terrain,
    /// A triangle of a static mesh.
    Mesh,
}

/// What a brush does to the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Csg {
    /// It is solid.
    Add,
    /// It carves out open space.
    Subtract,
}

impl Origin {
    pub(crate) const ALL: [Self; 5] =
        [Self::Literal, Self::Polygon, Self::Bsp, Self::Terrain, Self::Mesh];

    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::Literal => "literal",
            Self::Polygon => "polygon",
            Self::Bsp => "bsp",
            Self::Terrain => "terrain",
            Self::Mesh => "mesh",
        }
    }
}

impl Csg {
    pub(crate) const ALL: [Self; 2] = [Self::Add, Self::Subtract];

    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::Add => "add",
            Self::Subtract => "subtract",
        }
    }
}

/// Numbered names are made on demand, since a level has a hundred thousand of them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Name {
    Path(Box<str>),
    Numbered(&'static str, usize),
}

/// One imported plane, with where it came from.
///
/// It serializes as one element of the array that [`Format::Json`](crate::import::Format::Json)
/// writes.
///
/// ```
/// let import = uplane::import::read("Sparks.ini", b"CollisionPlanes(0)=(Z=1,W=2)".to_vec())?;
/// let json = serde_json::to_value(&import.records()[0])?;
/// assert_eq!(json["name"], "CollisionPlanes(0)");
/// assert_eq!(json["w"], 2.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub(crate) file: Arc<str>,
    pub(crate) line: Option<usize>,
    pub(crate) origin: Origin,
    pub(crate) owner: Arc<str>,
    pub(crate) name: Name,
    pub(crate) meaning: Meaning,
    pub(crate) plane: Plane,
    pub(crate) omitted: [bool; 4],
    pub(crate) csg: Option<Csg>,
}

impl Record {
    /// The name of the file.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line, from 1. A built map has none.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// What it was read from. JSON and CSV call this `source`.
    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// The class, `.ini` section, subobject, actor or brush.
    pub fn owner(&self) -> &str {
        &self.owner
    }

    /// The property path as written, or `Polygon(3)`, `Node(17)` or `Triangle(40)`.
    pub fn name(&self) -> Cow<'_, str> {
        match &self.name {
            Name::Path(path) => Cow::Borrowed(path),
            Name::Numbered(kind, number) => Cow::Owned(format!("{kind}({number})")),
        }
    }

    /// What the four numbers stand for.
    pub fn meaning(&self) -> Meaning {
        self.meaning
    }

    /// The four numbers, whatever they stand for.
    pub fn plane(&self) -> Plane {
        self.plane
    }

    /// The members that a literal left out, of `"X"`, `"Y"`, `"Z"` and `"W"`.
    pub fn omitted(&self) -> impl Iterator<Item = &'static str> + use<> {
        let members = MEMBERS.into_iter().zip(self.omitted);
        members.filter_map(|(member, is_omitted)| is_omitted.then_some(member))
    }

    /// What its brush does to the world, for a polygon of a brush that does something.
    pub fn csg(&self) -> Option<Csg> {
        self.csg
    }

    /// Its owner and its name together, such as `Vault.Polygon(1)`.
    pub fn title(&self) -> String {
        match self.owner() {
            "" => self.name().into_owned(),
            owner => format!("{owner}.{}", self.name()),
        }
    }
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Record", FIELDS.len())?;
        fields.serialize_field("file", self.file())?;
        fields.serialize_field("line", &self.line)?;
        fields.serialize_field("source", self.origin.id())?;
        fields.serialize_field("owner", self.owner())?;
        fields.serialize_field("name", &self.name())?;
        fields.serialize_field("meaning", self.meaning.id())?;
        for (name, member) in FIELDS[NUMBER_FIELDS].iter().zip(<[f32; 4]>::from(self.plane)) {
            fields.serialize_field(name, &Decimal(member))?;
        }
        fields.serialize_field("omitted", &self.omitted().collect::<Vec<_>>())?;
        fields.serialize_field("csg", &self.csg.map(Csg::id))?;
        fields.end()
    }
}

/// The items that have each key, in the order that the keys first appear.
pub(crate) fn grouped<'i, T, K: Copy + Eq + Hash>(
    items: &'i [T],
    key_of: impl Fn(&'i T) -> K,
) -> Vec<(K, Vec<&'i T>)> {
    let (mut groups, mut positions) = (Vec::<(K, Vec<_>)>::new(), FxHashMap::default());
    for item in items {
        let position = *positions.entry(key_of(item)).or_insert_with_key(|&key| {
            groups.push((key, Vec::new()));
            groups.len() - 1
        });
        groups[position].1.push(item);
    }
    groups
}
