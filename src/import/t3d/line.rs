//! Single lines. Most belong to polygons, so these are the reader's hot paths.

use glam::DVec3;
use nom::bytes::complete::{tag_no_case, take_till1};
use nom::character::complete::{char, space0, space1};
use nom::combinator::{all_consuming, opt};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use crate::lang::Known;
use crate::text::plane_literal::read_number;
use crate::text::{CaselessStr, Fragment, MAX_NESTING, Problem, is_word_byte};

/// Nearly every actor has these, and none holds a plane.
const COMMON_STRUCTS: [&str; 6] =
    ["Location", "OldLocation", "Region", "Rotation", "MainScale", "PostScale"];

/// A line's first word, with what follows it.
pub enum Keyword<'a> {
    Begin(&'a str),
    End(&'a str),
    Vertex(&'a str),
    Other,
}

#[inline]
pub fn trimmed(mut line: &str) -> &str {
    while let Some(rest) = line.strip_prefix("    ") {
        line = rest;
    }
    let line = line.trim_ascii();
    // Text pasted from a web page is indented with no-break spaces.
    if line.as_bytes().first().is_some_and(u8::is_ascii) { line } else { line.trim() }
}

#[inline]
pub fn keyword(line: &str) -> Keyword<'_> {
    let after = |word: &str| {
        let (start, rest) = line.split_at_checked(word.len())?;
        let ends_word = rest.bytes().next().is_none_or(|next| !is_word_byte(next) && next != b'=');
        (ends_word && (start == word || start.is(word))).then_some(rest)
    };
    match line.as_bytes().first().map(u8::to_ascii_lowercase) {
        Some(b'v') if let Some(rest) = after("Vertex") => Keyword::Vertex(trimmed(rest)),
        Some(b'b') if let Some(rest) = after("Begin") => Keyword::Begin(trimmed(rest)),
        Some(b'e') if let Some(rest) = after("End") => Keyword::End(trimmed(rest)),
        _ => Keyword::Other,
    }
}

/// The `Flags=` of a `Begin Polygon` line.
pub fn flags(attributes: &str) -> u32 {
    let equals = attributes.bytes().enumerate().filter(|&(_, byte)| byte == b'=');
    let mut values = equals.map(|(at, _)| at).filter(|&at| attributes[..at].ends_in(" Flags"));
    values
        .next()
        .and_then(|at| flag_bits(attributes[at + 1..].split_whitespace().next()?))
        .unwrap_or(0)
}

/// Editors print flags signed or unsigned.
pub fn flag_bits(text: &str) -> Option<u32> {
    text.parse::<i64>().ok().map(|bits| bits as u32)
}

#[inline]
pub fn vertex(text: Fragment<'_>) -> Result<DVec3, Problem> {
    exported_vertex(text.as_bytes())
        .or_else(|| plain_vertex(&text))
        .map_or_else(|| any_vertex(text), Ok)
}

/// Exactly `+00128.000000,-00064.500000,+00000.000000`, as every editor writes it.
#[inline]
fn exported_vertex(bytes: &[u8]) -> Option<DVec3> {
    let (x, rest) = bytes.split_first_chunk()?;
    let (y, rest) = rest.strip_prefix(b",")?.split_first_chunk()?;
    let z = rest.strip_prefix(b",")?.try_into().ok()?;
    Some(DVec3::new(exported_number(x)?, exported_number(y)?, exported_number(z)?))
}

#[inline]
fn exported_number(text: &[u8; 13]) -> Option<f64> {
    let [sign, a, b, c, d, e, b'.', f, g, h, i, j, k] = *text else {
        return None;
    };
    let millionths = eight_digits([b'0', b'0', b'0', a, b, c, d, e])? * 1_000_000
        + eight_digits([b'0', b'0', f, g, h, i, j, k])?;
    // `+` and `-` lie either side of `,`. A branch on the sign would be mispredicted half the time.
    let signum = i32::from(b',') - i32::from(sign);
    // Both operands are exact, so the quotient is correctly rounded.
    (signum.abs() == 1).then(|| millionths as f64 / 1e6 * f64::from(signum))
}

/// Reads eight digits at once, by merging neighbours into pairs, fours and then one number.
#[inline]
fn eight_digits(text: [u8; 8]) -> Option<i64> {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let digits = u64::from_le_bytes(text) ^ (EACH_BYTE * u64::from(b'0'));
    if (digits | digits.wrapping_add(EACH_BYTE * 6)) & (EACH_BYTE * 0xF0) != 0 {
        return None;
    }
    let pairs = (digits * 10 + (digits >> 8)) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_FFFF_0000_FFFF;
    Some(((fours.wrapping_mul(10_000) + (fours >> 32)) & 0xFFFF_FFFF) as i64)
}

/// Three numbers of any width, with commas between, as other tools write them.
fn plain_vertex(text: &str) -> Option<DVec3> {
    let number = |text| {
        let (number, length) = fast_float2::parse_partial(text).ok()?;
        Some((number, str::get(text, length..)?))
    };
    let (x, rest) = number(text)?;
    let (y, rest) = number(rest.strip_prefix(',')?)?;
    let (z, rest) = number(rest.strip_prefix(',')?)?;
    rest.is_empty().then_some(DVec3::new(x, y, z))
}

#[cold]
fn any_vertex(text: Fragment<'_>) -> Result<DVec3, Problem> {
    let content = text.split(';').next().unwrap_or(&text).replace('\u{A0}', " ");
    let member = |name| {
        let label = (tag_no_case(name), space0, char('='), space0);
        preceded(opt(label), take_till1(|c: char| c == ',' || c.is_whitespace()))
    };
    let separator =
        || nom::branch::alt((delimited(space0, nom::bytes::complete::tag(","), space0), space1));
    let parsed: IResult<_, _> = all_consuming((
        member("X"),
        preceded(separator(), member("Y")),
        preceded(separator(), member("Z")),
    ))
    .parse(content.trim());
    let Ok((_, (x, y, z))) = parsed else {
        return Err(Problem::error(
            "unnamed",
            text,
            "a vertex has three numbers, with dots for decimals",
        ));
    };
    let read = |number| {
        read_number(Fragment::unplaced(number))
            .map_err(|problem| Problem { span: text.into(), ..problem })
    };
    Ok(DVec3::new(read(x)?, read(y)?, read(z)?))
}

/// Whether a property line is worth parsing: it has a `W`, or a name that is known to be a plane.
pub fn may_hold_plane(key: &str, line: &str) -> bool {
    let bytes = line.as_bytes();
    let is_plain_value =
        matches!(bytes[key.len()..], [b'=', first, ..] if first == b'"' || is_word_byte(first));
    if is_plain_value || key.is_any(&COMMON_STRUCTS) {
        return false;
    }
    let (mut word_start, mut brackets) = (0, 0);
    for (at, &byte) in bytes.iter().enumerate().filter(|(_, byte)| !is_word_byte(**byte)) {
        let word = line.get(word_start..at).unwrap_or_default();
        brackets += usize::from(byte == b'(');
        if word.is("W")
            || (word.len() > 5 && Known::by_name(word).is_some())
            || brackets > MAX_NESTING
        {
            return true;
        }
        word_start = at + 1;
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fast_path_agrees_with_the_standard_library() {
        let mut rng = fastrand::Rng::with_seed(2);
        for _ in 0..20_000 {
            let sign = if rng.bool() { '+' } else { '-' };
            let mut text =
                format!("{sign}{:05}.{:06}", rng.u32(..100_000), rng.u32(..1_000_000)).into_bytes();
            let expected = str::from_utf8(&text).unwrap().parse().ok();
            assert_eq!(exported_number(text[..].try_into().unwrap()), expected);
            let other = rng.u8(..);
            text[rng.usize(7..13)] = other;
            assert_eq!(
                exported_number(text[..].try_into().unwrap()).is_some(),
                other.is_ascii_digit()
            );
        }
    }
}
