//! Finds the one model that is the level's world. Brushes and movers have models too.

use nom::Parser;
use nom::sequence::preceded;

use super::Unreadable;
use super::binary::{
    Parsed, compact, count_and_capacity, items, parse_part, skip, string, unsigned,
};
use super::tables::Package;

const URL_PORT_AND_VALIDITY: usize = 4 + 4;

pub fn model_reference(package: &Package<'_>) -> Result<i32, Unreadable> {
    let Some(level) = package.exports.iter().find(|export| package.is_instance(export, "Level"))
    else {
        let has_classes = package.exports.iter().any(|export| export.class == 0);
        return Err(if has_classes { Unreadable::Script } else { Unreadable::NoLevel });
    };
    let body = package.body("the level", level).map_err(Unreadable::Damaged)?;
    let (_, model) = parse_part("the level", body, after_actors_and_url)
        .map_err(|cause| Unreadable::Layout(package.version, cause))?;
    Ok(model)
}

fn after_actors_and_url(input: &[u8]) -> Parsed<'_, i32> {
    let (rest, actors) = count_and_capacity(input)?;
    let (rest, _) = items(actors, rest, compact.map(drop))?;
    let (rest, (.., options)) = (string, string, string, string, unsigned(compact)).parse(rest)?;
    let (rest, _) = items(options, rest, string.map(drop))?;
    preceded(skip(URL_PORT_AND_VALIDITY), compact).parse(rest)
}
