//! The start of a package, which says where its tables are.

use nom::Parser;
use nom::number::complete::{le_i32, le_u16, le_u32};
use nom::sequence::preceded;

use super::binary::{GUID, Parsed, list, parse_part, skip, skip_list, unsigned};
use super::refusal::{MAX_TABLE_ENTRIES, Unreadable, disguise};
use super::version::{FIRST_READABLE_OF_UE3, Version};

pub const MAGIC: [u8; 4] = 0x9E2A_83C1_u32.to_le_bytes();
const KILLING_FLOOR_MAGIC: [u8; 4] = 0x9E2A_83C2_u32.to_le_bytes();

/// Unreal 4 has a small negative number where the version and the licensee would be.
const UE4_LICENSEE: u16 = u16::MAX;

// The sizes in bytes of what is skipped.
const FLAGS: usize = 4;
const HEADER_SIZE: usize = 4;
const GENERATION: usize = 12;
const ENGINE_AND_COOKER: usize = 8;

/// Whether a file that starts with these bytes is a compiled package, or holds one in a form that has
/// to be undone first. Its first 64 bytes are enough.
pub fn is_package(bytes: &[u8]) -> bool {
    has_magic(bytes) || disguise(bytes).is_some()
}

fn has_magic(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC) || bytes.starts_with(&KILLING_FLOOR_MAGIC)
}

pub struct Header {
    pub version: Version,
    pub names: Extent,
    pub exports: Extent,
    pub imports: Extent,
    /// A code for the method, if there are chunks.
    pub compression: u32,
    pub chunks: Vec<Chunk>,
}

#[derive(Clone, Copy)]
pub struct Extent {
    pub count: usize,
    pub offset: usize,
}

/// A compressed part of a UE3 package. Every other offset is in the unpacked package.
pub struct Chunk {
    pub unpacked_offset: usize,
    pub unpacked_size: usize,
    pub packed_offset: usize,
}

impl Header {
    pub fn read(bytes: &[u8]) -> Result<Self, Unreadable> {
        const PART: &str = "the header";
        if bytes.is_empty() {
            return Err(Unreadable::Empty);
        }
        if !has_magic(bytes) {
            return Err(disguise(bytes).map_or(Unreadable::NotAPackage, Unreadable::Disguised));
        }
        let (rest, (number, licensee)) =
            parse_part(PART, bytes, preceded(skip(MAGIC.len()), (le_u16, le_u16)))
                .map_err(Unreadable::Damaged)?;
        match (number, licensee) {
            (_, UE4_LICENSEE) => return Err(Unreadable::TooNew),
            // Such a file is one chunk, and this is its block size.
            (0, 1..) => return Err(Unreadable::Compression("as a whole")),
            _ => {}
        }
        let version = Version { number, licensee };
        if version.is_ue3() && number < FIRST_READABLE_OF_UE3 {
            return Err(Unreadable::EarlyUe3(version));
        }
        let read = if version.is_ue3() { ue3_header } else { older_header };
        let (_, header) =
            parse_part(PART, rest, |input| read(version, input)).map_err(Unreadable::Damaged)?;
        let tables =
            [(header.names, "names"), (header.exports, "objects"), (header.imports, "imports")];
        match tables.into_iter().find(|(table, _)| table.count > MAX_TABLE_ENTRIES) {
            Some((table, entries)) => Err(Unreadable::TooManyEntries(table.count, entries)),
            None => Ok(header),
        }
    }
}

fn older_header(version: Version, input: &[u8]) -> Parsed<'_, Header> {
    let extent =
        || (unsigned(le_i32), unsigned(le_i32)).map(|(count, offset)| Extent { count, offset });
    let (rest, (names, exports, imports)) =
        preceded(skip(FLAGS), (extent(), extent(), extent())).parse(input)?;
    Ok((rest, Header { version, names, exports, imports, compression: 0, chunks: Vec::new() }))
}

/// The older header, with more before and after it.
fn ue3_header(version: Version, input: &[u8]) -> Parsed<'_, Header> {
    let (rest, _folder) = preceded(skip(HEADER_SIZE), version.string()).parse(input)?;
    let (rest, tables) = older_header(version, rest)?;
    let (depends, guid_tables, thumbnails) =
        (version.size_from(415, 4), version.size_from(623, 12), version.size_from(584, 4));
    let passed = (
        skip(depends + guid_tables + thumbnails + GUID),
        skip_list(GENERATION),
        skip(ENGINE_AND_COOKER),
    );
    let (rest, (compression, chunks)) =
        preceded(passed, (le_u32, list(version.count(), chunk))).parse(rest)?;
    Ok((rest, Header { compression, chunks, ..tables }))
}

fn chunk(input: &[u8]) -> Parsed<'_, Chunk> {
    let number = || unsigned(le_i32);
    let (rest, (unpacked_offset, unpacked_size, packed_offset, _packed_size)) =
        (number(), number(), number(), number()).parse(input)?;
    Ok((rest, Chunk { unpacked_offset, unpacked_size, packed_offset }))
}
