//! Points and directions, as people type them.

use crate::text::literal::{self, PropertyValue};
use crate::text::plane_literal::members;
use crate::text::{CaselessStr, Fragment, number};

/// Why some text is not a point, a direction or a [`Section`](super::Section).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// It is not three numbers, or a float could not hold one of them.
    #[error("expected three finite numbers, such as 4,0,-9.5 or (X=4,Y=0,Z=-9.5)")]
    NotAPoint,
    /// All three numbers of a direction are zero.
    #[error("a direction cannot be zero")]
    ZeroDirection,
    /// It is not an axis and a number.
    #[error("expected x=N, y=N or z=N, such as z=64")]
    NotASection,
}

/// Reads a point in 64 bits, from three numbers or from a vector as script, defaults and the
/// regions file have it.
///
/// ```
/// for text in ["4,0,9.1", "vect(4, 0, 9.1)", "(X=4,Z=9.1)", "[4, 0, 9.1]"] {
///     assert_eq!(uplane::level::parse_point(text), Ok([4.0, 0.0, 9.1]));
/// }
/// ```
///
/// # Errors
///
/// Unless the text is three numbers that would be finite as floats.
pub fn parse_point(text: &str) -> Result<[f64; 3], ParseError> {
    let text = text.trim();
    let numbers = if text.contains('=') { named_members(text) } else { listed_members(text) };
    let is_finite = |point: &[f64; 3]| point.iter().all(|&member| (member as f32).is_finite());
    numbers.filter(is_finite).ok_or(ParseError::NotAPoint)
}

/// Reads a direction, which is written as a [point](parse_point) is.
///
/// # Errors
///
/// If it is no point, or would be zero as floats.
pub fn parse_direction(text: &str) -> Result<[f64; 3], ParseError> {
    let direction = parse_point(text)?;
    let is_zero = direction.iter().all(|&member| member as f32 == 0.0);
    if is_zero { Err(ParseError::ZeroDirection) } else { Ok(direction) }
}

fn named_members(text: &str) -> Option<[f64; 3]> {
    let Ok(("", PropertyValue::Group(group))) = literal::group(Fragment::unplaced(text)) else {
        return None;
    };
    Some(members(&group, ["X", "Y", "Z"]).ok()?.map(Option::unwrap_or_default))
}

fn listed_members(text: &str) -> Option<[f64; 3]> {
    let within = |opening, closing| text.strip_start(opening)?.strip_suffix(closing);
    let list = within("vect(", ')').or(within("[", ']')).unwrap_or(text);
    let numbers: Option<Vec<f64>> =
        list.split(',').map(|part| number::parse(part.trim())).collect();
    numbers?.try_into().ok()
}
