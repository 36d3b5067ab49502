//! A map's actors, and the one model that is its world. Brushes and movers have models too.

use nom::Parser;
use nom::number::complete::le_i32;
use nom::sequence::preceded;
use rustc_hash::FxHashSet;

use super::binary::{Parsed, count_and_capacity, items, list, parse_part, skip};
use super::properties::Decoder;
use super::tables::Export;
use super::version::Version;

const URL_PORT_AND_VALIDITY: usize = 4 + 4;

/// Both are references.
pub struct Level {
    /// In the order that brushes apply.
    pub actors: Vec<i32>,
    pub model: i32,
}

impl Level {
    pub fn read(decoder: &Decoder<'_>, export: &Export) -> Result<Self, String> {
        const PART: &str = "the level";
        let body = decoder.object(PART, export)?.body;
        Ok(parse_part(PART, body, |input| level(decoder.package.version, input))?.1)
    }
}

fn level(version: Version, input: &[u8]) -> Parsed<'_, Level> {
    let (rest, count) = if version.is_ue3() {
        let owner = le_i32;
        preceded(owner, version.count()).parse(input)?
    } else {
        count_and_capacity(input)?
    };
    let (rest, mut actors) = items(count, rest, version.reference())?;
    // An actor that was listed again and again would be read as often.
    let mut seen = FxHashSet::default();
    actors.retain(|&actor| seen.insert(actor));
    let text = || version.string().map(drop);
    let url = (
        text(),
        text(),
        text(),
        text(),
        list(version.count(), text()),
        skip(URL_PORT_AND_VALIDITY),
    );
    let (rest, model) = preceded(url, version.reference()).parse(rest)?;
    Ok((rest, Level { actors, model }))
}
