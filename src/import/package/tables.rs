//! A package's header, its names, and the objects that it imports and exports.

use std::sync::Arc;

use nom::Parser;
use nom::bytes::complete::take_till;
use nom::combinator::cond;
use nom::number::complete::{le_i32, le_u8, le_u16, le_u32};
use nom::sequence::{preceded, terminated};

use super::binary::{Damage, Parsed, compact, damaged, items, parse_part, skip, string, unsigned};
use super::{MAGIC, Unreadable};
use crate::text::CaselessStr;

/// Above the versions of UE2's licensees, and below those of shipped UE3 games.
const FIRST_UE3_VERSION: u16 = 200;

const FIRST_VERSION_WITH_NAME_LENGTHS: u16 = 64;

/// An object with this flag starts with the state of its script.
const HAS_STACK: u32 = 0x0200_0000;

// The sizes in bytes of what is skipped.
const LICENSEE_AND_FLAGS: usize = 2 + 4;
const NAME_FLAGS: usize = 4;
/// A reference to the object that holds this one.
const OUTER: usize = 4;
const PROBE_MASK_AND_LATENT_ACTION: usize = 8 + 4;

pub struct Package<'a> {
    bytes: &'a [u8],
    pub version: u16,
    names: Vec<Arc<str>>,
    /// The name of each imported object.
    imports: Vec<usize>,
    pub exports: Vec<Export>,
}

pub struct Export {
    /// A reference. It is 0 for a class.
    pub class: i32,
    name: usize,
    flags: u32,
    size: usize,
    offset: usize,
}

impl<'a> Package<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self, Unreadable> {
        let (rest, version) = parse_part("the header", bytes, preceded(skip(MAGIC.len()), le_u16))
            .map_err(Unreadable::Damaged)?;
        // Unreal 4 has a negative number here.
        if version >= FIRST_UE3_VERSION {
            return Err(Unreadable::TooNew(version));
        }
        Self::read_tables(bytes, rest, version).map_err(Unreadable::Damaged)
    }

    fn read_tables(bytes: &'a [u8], header: &'a [u8], version: u16) -> Result<Self, String> {
        let extent = || (unsigned(le_i32), unsigned(le_i32));
        let (_, (names, exports, imports)) = parse_part(
            "the header",
            header,
            preceded(skip(LICENSEE_AND_FLAGS), (extent(), extent(), extent())),
        )?;
        let name = |input| match version {
            FIRST_VERSION_WITH_NAME_LENGTHS.. => string(input),
            _ => terminated(take_till(|byte| byte == 0), skip(1))
                .map(|name| String::from_utf8_lossy(name).into_owned())
                .parse(input),
        };
        let package = Self {
            bytes,
            version,
            names: table(
                "the name table",
                bytes,
                names,
                terminated(name, skip(NAME_FLAGS)).map(Arc::from),
            )?,
            imports: table(
                "the import table",
                bytes,
                imports,
                preceded((compact, compact, skip(OUTER)), unsigned(compact)),
            )?,
            exports: table("the export table", bytes, exports, export)?,
        };
        let mut used_names =
            package.exports.iter().map(|export| &export.name).chain(&package.imports);
        if used_names.any(|&name| name >= package.names.len()) {
            return Err(
                "an object's name is not in the name table, which may be encrypted".to_owned()
            );
        }
        Ok(package)
    }

    pub fn export(&self, reference: i32) -> Option<&Export> {
        self.exports.get(usize::try_from(reference).ok()?.checked_sub(1)?)
    }

    pub fn object_name(&self, reference: i32) -> Option<&Arc<str>> {
        let name = match reference {
            0.. => self.export(reference)?.name,
            _ => *self.imports.get(reference.unsigned_abs() as usize - 1)?,
        };
        self.names.get(name)
    }

    pub fn is_instance(&self, export: &Export, class: &str) -> bool {
        self.object_name(export.class).is_some_and(|name| name.is(class))
    }

    /// An object's own data, after its properties.
    pub fn body(&self, part: &str, export: &Export) -> Result<&'a [u8], String> {
        let data = self.bytes.get(export.offset..export.offset.saturating_add(export.size));
        let data = data.ok_or_else(|| format!("{part} lies past the end of the file"))?;
        let stack = cond(export.flags & HAS_STACK != 0, script_stack);
        Ok(parse_part(part, data, (stack, |input| self.skip_properties(input)))?.0)
    }

    fn skip_properties(&self, mut input: &'a [u8]) -> Parsed<'a, ()> {
        loop {
            let (rest, name) = unsigned(compact)(input)?;
            match self.names.get(name) {
                Some(name) if name.is("None") => return Ok((rest, ())),
                Some(_) => input = skip_property_value(rest)?.0,
                None => return damaged("has a property whose name is not in the name table"),
            }
        }
    }
}

fn table<'a, T>(
    part: &str,
    bytes: &'a [u8],
    (count, offset): (usize, usize),
    mut entry: impl Parser<&'a [u8], Output = T, Error = Damage>,
) -> Result<Vec<T>, String> {
    let start =
        bytes.get(offset..).ok_or_else(|| format!("{part} lies past the end of the file"))?;
    Ok(parse_part(part, start, |input| items(count, input, |input| entry.parse(input)))?.1)
}

fn export(input: &[u8]) -> Parsed<'_, Export> {
    let class = terminated(compact, (compact, skip(OUTER)));
    let (rest, (class, name, flags, size)) =
        (class, unsigned(compact), le_u32, unsigned(compact)).parse(input)?;
    let (rest, offset) = cond(size > 0, unsigned(compact)).parse(rest)?;
    let offset = offset.unwrap_or(0);
    Ok((rest, Export { class, name, flags, size, offset }))
}

fn script_stack(input: &[u8]) -> Parsed<'_, ()> {
    let (rest, node) =
        terminated(compact, (compact, skip(PROBE_MASK_AND_LATENT_ACTION))).parse(input)?;
    cond(node != 0, compact).map(drop).parse(rest)
}

fn skip_property_value(input: &[u8]) -> Parsed<'_, ()> {
    const BOOL: u8 = 3;
    const STRUCT: u8 = 10;
    let (rest, info) = le_u8(input)?;
    let (kind, size_code, is_element) = (info & 0x0F, (info >> 4) & 7, info & 0x80 != 0);
    let (rest, _struct_name) = cond(kind == STRUCT, compact).parse(rest)?;
    let (rest, size) = match size_code {
        5 => le_u8.map(usize::from).parse(rest)?,
        6 => le_u16.map(usize::from).parse(rest)?,
        7 => unsigned(le_i32)(rest)?,
        code => (rest, [1, 2, 4, 12, 16][usize::from(code)]),
    };
    // A bool keeps its value in the flag that otherwise announces an array index.
    if kind == BOOL {
        return Ok((rest, ()));
    }
    let index_size = match rest.first() {
        _ if !is_element => 0,
        None => 0,
        Some(..0x80) => 1,
        Some(0x80..0xC0) => 2,
        Some(_) => 4,
    };
    skip(index_size + size).parse(rest)
}
