//! What an object has before its properties.

use nom::Parser;
use nom::combinator::cond;
use nom::sequence::terminated;

use super::value::Property;
use crate::package::binary::{Parsed, skip, skip_list};
use crate::package::tables::{Export, Package};
use crate::package::version::Version;
use crate::text::CaselessStr;

/// A UE3 object has a net index. A component has more, and more again inside a class's defaults,
/// but nothing says which objects are components.
const UE3_PREFIX_SIZES: [usize; 3] = [4, 8, 16];

/// These start with their shadow map.
const DOMINANT_LIGHTS: [&str; 2] =
    ["DominantDirectionalLightComponent", "DominantSpotLightComponent"];

/// Finds where the properties start, and reads them.
pub fn after<'a>(
    package: &Package,
    export: &Export,
    input: &'a [u8],
    properties: impl Fn(&'a [u8]) -> Parsed<'a, Vec<Property>>,
) -> Parsed<'a, Vec<Property>> {
    let version = package.version;
    let has_shadow_map = package.class_name(export).is_any(&DOMINANT_LIGHTS)
        && export.id.name.strip_start("Default__").is_none();
    let stack = cond(export.has_stack, |input| script_stack(version, input));
    let (rest, _) = (cond(has_shadow_map, skip_list(2)), stack).parse(input)?;
    if !version.is_ue3() {
        return properties(rest);
    }
    let attempt = |size: usize| properties(skip(size).parse(rest)?.0);
    let [usual, others @ ..] = UE3_PREFIX_SIZES;
    others.into_iter().fold(attempt(usual), |so_far, size| so_far.or_else(|_| attempt(size)))
}

fn script_stack(version: Version, input: &[u8]) -> Parsed<'_, ()> {
    let probe_mask = if version.number >= 691 { 4 } else { 8 };
    let latent_action = if version.number >= 566 { 2 } else { 4 };
    let pushed_states = cond(version.is_ue3(), skip_list(12));
    let state = (version.reference(), skip(probe_mask + latent_action), pushed_states);
    let (rest, node) = terminated(version.reference(), state).parse(input)?;
    let code_offset = cond(node != 0, version.reference());
    code_offset.map(drop).parse(rest)
}
