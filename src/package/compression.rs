//! Unpacks a compressed UE3 package.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take};
use nom::combinator::value;
use nom::number::complete::le_i32;
use nom::sequence::delimited;

use super::binary::{Parsed, damaged, items, parse_part, skip, unsigned};
use super::header::{Chunk, Header, MAGIC};
use super::refusal::{MAX_COMPRESSION, Unreadable};
use crate::text::MAX_FILE_SIZE;

/// Older packages have this size, and store the magic number in its place.
const USUAL_BLOCK_SIZE: usize = 128 << 10;
/// A block is all that is allocated on the word of the file.
const MAX_BLOCK_SIZE: usize = 4 << 20;

/// The packed and the unpacked size of a whole chunk, which its blocks also give.
const TOTALS: usize = 8;

/// Whether `packed` unpacks to exactly the length of the buffer.
type Codec = fn(packed: &[u8], buffer: &mut [u8]) -> bool;

fn lzo(packed: &[u8], buffer: &mut [u8]) -> bool {
    lzokay::decompress::decompress(packed, buffer) == Ok(buffer.len())
}

fn zlib(packed: &[u8], buffer: &mut [u8]) -> bool {
    let (has_header, ignores_checksum) = (true, false);
    let input = std::iter::once(packed);
    miniz_oxide::inflate::decompress_slice_iter_to_slice(
        buffer,
        input,
        has_header,
        ignores_checksum,
    ) == Ok(buffer.len())
}

fn codec(flags: u32) -> Result<Codec, Unreadable> {
    // The higher bits say only how the packer was tuned.
    match flags & 0x0F {
        1 => Ok(zlib),
        2 => Ok(lzo),
        4 => Err(Unreadable::Compression("with LZX")),
        _ => Err(Unreadable::Compression("in a way of its game's own")),
    }
}

/// The bytes that the package's offsets refer to.
pub fn unpacked(file: Vec<u8>, header: &Header) -> Result<Vec<u8>, Unreadable> {
    let Some(first) = header.chunks.first() else { return Ok(file) };
    let codec = codec(header.compression)?;
    let sizes = header.chunks.iter().map(|chunk| chunk.unpacked_size as u64);
    let unpacked_size = first.unpacked_offset as u64 + sizes.sum::<u64>();
    if unpacked_size > MAX_FILE_SIZE {
        return Err(Unreadable::TooLarge);
    }
    if unpacked_size > file.len() as u64 * MAX_COMPRESSION {
        return Err(Unreadable::TooCompressed);
    }
    let out_of_place = || Unreadable::Damaged("its compressed chunks are out of place".to_owned());
    let mut image = file.get(..first.unpacked_offset).ok_or_else(out_of_place)?.to_vec();
    let mut unread = 0;
    for chunk in &header.chunks {
        // Chunks that shared their bytes could make a small file very large.
        if chunk.unpacked_offset != image.len() || chunk.packed_offset < unread {
            return Err(out_of_place());
        }
        let packed = file.get(chunk.packed_offset..).unwrap_or_default();
        let (rest, ()) = parse_part("a compressed chunk", packed, |input| {
            append(chunk, codec, &mut image, input)
        })
        .map_err(Unreadable::Damaged)?;
        unread = file.len() - rest.len();
    }
    Ok(image)
}

fn append<'a>(chunk: &Chunk, codec: Codec, image: &mut Vec<u8>, input: &'a [u8]) -> Parsed<'a, ()> {
    let size = || unsigned(le_i32);
    let block_size = alt((value(USUAL_BLOCK_SIZE, tag(&MAGIC[..])), size()));
    let (rest, block_size) = delimited(tag(&MAGIC[..]), block_size, skip(TOTALS)).parse(input)?;
    if !(1..=MAX_BLOCK_SIZE).contains(&block_size) {
        return damaged("has blocks of an impossible size");
    }
    let (mut rest, blocks) =
        items(chunk.unpacked_size.div_ceil(block_size), rest, (size(), size()))?;
    let sizes = || blocks.iter().map(|&(_, unpacked)| unpacked);
    if sizes().any(|size| size > block_size) || sizes().sum::<usize>() != chunk.unpacked_size {
        return damaged("has blocks that do not add up to it");
    }
    for (packed_size, unpacked_size) in blocks {
        let packed;
        (rest, packed) = take(packed_size)(rest)?;
        let start = image.len();
        image.resize(start + unpacked_size, 0);
        if !codec(packed, &mut image[start..]) {
            return damaged("has a block that does not unpack");
        }
    }
    Ok((rest, ()))
}
