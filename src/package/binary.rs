//! The primitives of the package format. All are little-endian.

use glam::Vec3;
use nom::bytes::complete::take;
use nom::error::{ErrorKind, ParseError};
use nom::number::complete::{le_f32, le_i32, le_u8};
use nom::{IResult, Parser};

pub type Parsed<'a, T> = IResult<&'a [u8], T, Damage>;

pub const VECTOR: usize = 12;
pub const GUID: usize = 16;

/// What is wrong with some bytes, worded to follow the name of what they hold.
#[derive(Debug)]
pub struct Damage(pub &'static str);

impl ParseError<&[u8]> for Damage {
    fn from_error_kind(_: &[u8], _: ErrorKind) -> Self {
        Self("ends early")
    }

    fn append(_: &[u8], _: ErrorKind, other: Self) -> Self {
        other
    }
}

pub fn damaged<'a, T>(what: &'static str) -> Parsed<'a, T> {
    Err(nom::Err::Failure(Damage(what)))
}

/// Runs a parser, and on failure says what was wrong with `part`.
pub fn parse_part<'a, T>(
    part: &str,
    input: &'a [u8],
    mut parser: impl Parser<&'a [u8], Output = T, Error = Damage>,
) -> Result<(&'a [u8], T), String> {
    parser.parse(input).map_err(|error| match error {
        nom::Err::Error(Damage(what)) | nom::Err::Failure(Damage(what)) => format!("{part} {what}"),
        nom::Err::Incomplete(_) => format!("{part} ends early"),
    })
}

pub fn skip<'a>(bytes: usize) -> impl Parser<&'a [u8], Output = (), Error = Damage> {
    take(bytes).map(drop)
}

/// A signed number in one to five bytes.
pub fn compact(input: &[u8]) -> Parsed<'_, i32> {
    let (mut rest, first) = le_u8(input)?;
    let mut magnitude = i64::from(first & 0x3F);
    let mut has_more = first & 0x40 != 0;
    for shift in [6, 13, 20, 27] {
        if has_more {
            let byte;
            (rest, byte) = le_u8(rest)?;
            magnitude |= i64::from(byte & 0x7F) << shift;
            has_more = byte & 0x80 != 0;
        }
    }
    match i32::try_from(if first & 0x80 == 0 { magnitude } else { -magnitude }) {
        Ok(number) if !has_more => Ok((rest, number)),
        _ => damaged("holds a number that is too large"),
    }
}

/// A count, size, offset or index, which cannot be negative.
pub fn unsigned<'a>(
    number: impl Fn(&'a [u8]) -> Parsed<'a, i32>,
) -> impl Fn(&'a [u8]) -> Parsed<'a, usize> {
    move |input| {
        let (rest, number) = number(input)?;
        usize::try_from(number).map_or_else(
            |_| damaged("holds a negative count or index"),
            |number| Ok((rest, number)),
        )
    }
}

/// `count` items. Each takes at least a byte, so a count past the input's end is refused at once.
pub fn items<'a, T>(
    count: usize,
    input: &'a [u8],
    item: impl Parser<&'a [u8], Output = T, Error = Damage>,
) -> Parsed<'a, Vec<T>> {
    if count > input.len() {
        return damaged("counts more items than the file can hold");
    }
    nom::multi::count(item, count).parse(input)
}

/// A count, and that many items.
pub fn list<'a, T>(
    count: impl Fn(&'a [u8]) -> Parsed<'a, usize>,
    mut item: impl Parser<&'a [u8], Output = T, Error = Damage>,
) -> impl FnMut(&'a [u8]) -> Parsed<'a, Vec<T>> {
    move |input| {
        let (rest, count) = count(input)?;
        items(count, rest, |input| item.parse(input))
    }
}

/// Skips a four-byte count, and that many items of one size.
pub fn skip_list<'a>(item_size: usize) -> impl Fn(&'a [u8]) -> Parsed<'a, ()> {
    move |input| {
        let (rest, count) = unsigned(le_i32)(input)?;
        skip(count.saturating_mul(item_size)).parse(rest)
    }
}

/// The same with a compact count.
pub fn skip_compact_list<'a>(item_size: usize) -> impl Fn(&'a [u8]) -> Parsed<'a, ()> {
    move |input| {
        let (rest, count) = unsigned(compact)(input)?;
        skip(count.saturating_mul(item_size)).parse(rest)
    }
}

/// The count of an array that also stores its capacity.
pub fn count_and_capacity(input: &[u8]) -> Parsed<'_, usize> {
    nom::sequence::terminated(unsigned(le_i32), le_i32).parse(input)
}

pub fn vector(input: &[u8]) -> Parsed<'_, Vec3> {
    (le_f32, le_f32, le_f32).map(Vec3::from).parse(input)
}

/// A string of a length that has been read. A negative one means UTF-16.
pub fn string_of_length(length: i32, input: &[u8]) -> Parsed<'_, String> {
    let (encoding, unit) =
        if length < 0 { (encoding_rs::UTF_16LE, 2) } else { (encoding_rs::WINDOWS_1252, 1) };
    let (rest, bytes) = take((length.unsigned_abs() as usize).saturating_mul(unit))(input)?;
    let (text, _) = encoding.decode_without_bom_handling(bytes);
    Ok((rest, text.trim_end_matches('\0').to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn compact_indices_worked_by_hand() {
        let read = |bytes: &[u8]| compact(bytes).ok().map(|(_, number)| number);
        assert_eq!(read(&[0x3F]), Some(63));
        assert_eq!(read(&[0x81]), Some(-1));
        assert_eq!(read(&[0x40, 0x01]), Some(64));
        assert_eq!(read(&[0xC5, 0x82, 0x01]), Some(-(5 + 2 * 64 + 8192)));
        assert_eq!(read(&[0x7F, 0xFF, 0xFF, 0xFF, 0x0F]), Some(i32::MAX));
        assert_eq!(read(&[0x7F, 0xFF, 0xFF, 0xFF, 0x1F]), None);
        assert_eq!(read(&[0x40]), None);
    }
}
