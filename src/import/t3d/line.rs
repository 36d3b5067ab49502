//! Single lines. Most belong to polygons, so these are the reader's hot paths.

use glam::DVec3;
use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_till1};
use nom::character::complete::{char, space0, space1};
use nom::combinator::{all_consuming, opt};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use crate::lang::Known;
use crate::text::plane_literal::read_number;
use crate::text::{CaselessStr, Code, Fragment, MAX_NESTING, Problem, is_word_byte};

/// Nearly every actor has these, and none holds a plane.
const COMMON_STRUCTS: [&str; 6] =
    ["Location", "OldLocation", "Region", "Rotation", "MainScale", "PostScale"];

/// No name that is known to hold a plane is shorter, so most words need no look-up.
const SHORTEST_KNOWN_NAME: usize = 6;

/// A line's first word, with what follows it.
pub enum Keyword<'a> {
    Begin(&'a str),
    End(&'a str),
    Vertex(&'a str),
    Other,
}

/// Each line, without the space around it.
pub fn trimmed_lines(text: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]).map(move |end| {
        let line = &text[start..end];
        start = end + 1;
        trimmed(line)
    })
}

#[inline]
fn trimmed(mut line: &str) -> &str {
    // Lines are deeply indented, and this is quicker than going a space at a time.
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
    let mut equals_signs = memchr::memchr_iter(b'=', attributes.as_bytes());
    let Some(at) = equals_signs.find(|&at| attributes[..at].ends_in(" Flags")) else { return 0 };
    attributes[at + 1..].split_whitespace().next().and_then(flag_bits).unwrap_or(0)
}

/// Editors print flags signed or unsigned.
pub fn flag_bits(text: &str) -> Option<u32> {
    text.parse::<i64>().ok().map(|bits| bits as u32)
}

#[inline]
pub fn vertex(text: Fragment<'_>) -> Result<DVec3, Problem> {
    plain_vertex(&text).map_or_else(|| any_vertex(text), Ok)
}

/// Three numbers with only commas between them, as every editor writes a vertex.
#[inline]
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

/// A vertex as people and converters write it: with spaces, names such as `X=`, or a comment.
#[cold]
fn any_vertex(text: Fragment<'_>) -> Result<DVec3, Problem> {
    let content = text.split(';').next().unwrap_or(&text).replace('\u{A0}', " ");
    let member = |name| {
        let label = (tag_no_case(name), space0, char('='), space0);
        preceded(opt(label), take_till1(|c: char| c == ',' || c.is_whitespace()))
    };
    let separator = || alt((delimited(space0, tag(","), space0), space1));
    let parsed: IResult<_, _> = all_consuming((
        member("X"),
        preceded(separator(), member("Y")),
        preceded(separator(), member("Z")),
    ))
    .parse(content.trim());
    let Ok((_, (x, y, z))) = parsed else {
        let message = "a vertex has three numbers, with dots for decimals";
        return Err(Problem::error(Code::BadVertex, text, message));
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
        let is_known_name = word.len() >= SHORTEST_KNOWN_NAME && Known::by_name(word).is_some();
        // The parser has an error to report for a line that nests too deep.
        let may_nest_too_deep = brackets > MAX_NESTING;
        if word.is("W") || is_known_name || may_nest_too_deep {
            return true;
        }
        word_start = at + 1;
    }
    false
}
