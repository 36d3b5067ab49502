//! What comes before the `=`.

use nom::branch::alt;
use nom::bytes::complete::{take_while, take_while1};
use nom::character::complete::char;
use nom::combinator::{opt, recognize};
use nom::multi::many0_count;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use crate::text::Fragment;

/// One part of a property path: `Planes` and `0` in `Planes(0)`.
#[derive(Clone, Copy, Debug)]
pub struct PathPart<'a> {
    pub name: Fragment<'a>,
    pub index: Option<&'a str>,
}

/// The parts of a path such as `Layers(0).TerrainMatrix`.
pub fn path_parts(path: Fragment<'_>) -> impl Iterator<Item = PathPart<'_>> {
    let mut rest = path.as_str();
    std::iter::from_fn(move || {
        let (after, (name, index)) = name_and_index(rest.trim_start_matches('.')).ok()?;
        rest = after;
        Some(PathPart { name: path.part(name), index })
    })
}

pub fn blanks(input: &str) -> IResult<&str, &str> {
    take_while(|c: char| c != '\n' && c.is_whitespace())(input)
}

fn name_and_index(input: &str) -> IResult<&str, (&str, Option<&str>)> {
    let (rest, name) = take_while1(|c: char| c.is_alphanumeric() || c == '_')(input)?;
    // This is the most common case by far, and trying the alternatives is not free.
    if rest.starts_with('=') {
        return Ok((rest, (name, None)));
    }
    let index = || {
        take_while1(|c: char| {
            c.is_ascii_alphanumeric() || matches!(c, '_' | '.' | '-' | ' ' | '\t')
        })
    };
    let subscript =
        alt((delimited(char('('), index(), char(')')), delimited(char('['), index(), char(']'))));
    opt(preceded(blanks, subscript.map(str::trim))).map(|index| (name, index)).parse(rest)
}

pub fn path(input: &str) -> IResult<&str, &str> {
    recognize((name_and_index, many0_count((char('.'), name_and_index)))).parse(input)
}

pub fn key(input: &str) -> IResult<&str, &str> {
    terminated(path, (blanks, char('='))).parse(input)
}
