//! What comes before each value in a list of properties.

use nom::Parser;
use nom::combinator::cond;
use nom::number::complete::{le_i32, le_u8, le_u16};

use crate::package::binary::{Parsed, damaged, unsigned};
use crate::package::kind::{Kind, TypeName};
use crate::package::tables::{Name, Package};
use crate::text::CaselessStr;

const FIRST_VERSION_WITH_ENUM_NAMES: u16 = 633;
const FIRST_VERSION_WITH_SHORT_BOOLS: u16 = 673;

pub struct Tag {
    pub name: Name,
    pub kind: Kind,
    /// Of the value. Where that holds tags, UE2 can be wrong by a few bytes.
    pub size: usize,
    pub index: usize,
    /// A bool has its value here.
    pub flag: bool,
}

/// `None` at the end of the list.
pub fn tag<'a>(package: &Package, input: &'a [u8]) -> Parsed<'a, Option<Tag>> {
    let (rest, name) = package.name()(input)?;
    if name.is("None") {
        return Ok((rest, None));
    }
    let after_name = if package.version.is_ue3() { ue3_tag } else { older_tag };
    after_name(package, name, rest).map(|(rest, tag)| (rest, Some(tag)))
}

fn older_tag<'a>(package: &Package, name: Name, input: &'a [u8]) -> Parsed<'a, Tag> {
    let (rest, info) = le_u8(input)?;
    let (type_code, size_code, flag) = (info & 0x0F, (info >> 4) & 7, info & 0x80 != 0);
    let (rest, kind) = match type_code {
        0 => return damaged("has a property of no type"),
        1 => (rest, Kind::Byte),
        2 => (rest, Kind::Int),
        3 => (rest, Kind::Bool),
        4 => (rest, Kind::Float),
        5 | 8 => (rest, Kind::Object),
        6 => (rest, Kind::Name),
        9 => (rest, Kind::Array(None)),
        10 => package.name().map(|name| Kind::Struct(TypeName::bare(name))).parse(rest)?,
        11 => (rest, Kind::structure("Vector")),
        12 => (rest, Kind::structure("Rotator")),
        13 => (rest, Kind::Text),
        _ => (rest, Kind::Other),
    };
    let (rest, size) = match size_code {
        5 => le_u8.map(usize::from).parse(rest)?,
        6 => le_u16.map(usize::from).parse(rest)?,
        7 => unsigned(le_i32)(rest)?,
        code => (rest, [1, 2, 4, 12, 16][usize::from(code)]),
    };
    // In any other type than a bool, the flag announces an index.
    let (rest, index) = cond(flag && kind != Kind::Bool, array_index).parse(rest)?;
    Ok((rest, Tag { name, kind, size, index: index.unwrap_or(0), flag }))
}

/// One, two or four bytes, the highest first. Its top bits say how many.
fn array_index(input: &[u8]) -> Parsed<'_, usize> {
    let (rest, first) = le_u8(input)?;
    let (high, more_bytes) = match first {
        ..0x80 => (first, 0_usize),
        0x80..0xC0 => (first & 0x7F, 1),
        _ => (first & 0x3F, 3),
    };
    let (rest, lower) = nom::bytes::complete::take(more_bytes)(rest)?;
    Ok((rest, lower.iter().fold(high.into(), |index: usize, &byte| index << 8 | usize::from(byte))))
}

fn ue3_tag<'a>(package: &Package, name: Name, input: &'a [u8]) -> Parsed<'a, Tag> {
    let version = package.version;
    let (rest, (class, size, index)) =
        (package.name(), version.count(), version.count()).parse(input)?;
    let Some(kind) = Kind::declared_by(&class) else {
        return damaged("has a property of no type");
    };
    let (rest, (kind, flag)) = match &*class {
        "StructProperty" => {
            package.name().map(|name| (Kind::Struct(TypeName::bare(name)), false)).parse(rest)?
        }
        "BoolProperty" if version.number >= FIRST_VERSION_WITH_SHORT_BOOLS => {
            le_u8.map(|truth| (Kind::Bool, truth != 0)).parse(rest)?
        }
        "BoolProperty" => le_i32.map(|truth| (Kind::Bool, truth != 0)).parse(rest)?,
        "ByteProperty" if version.number >= FIRST_VERSION_WITH_ENUM_NAMES => {
            package.name().map(|_enum| (Kind::Byte, false)).parse(rest)?
        }
        _ => (rest, (kind, false)),
    };
    Ok((rest, Tag { name, kind, size, index, flag }))
}
