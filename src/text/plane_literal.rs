//! From a bracketed value to the numbers in it.

use std::str::FromStr;

use super::code::Code;
use super::literal::{self, Group, PropertyValue};
use super::number;
use super::wording::rounded;
use super::{CaselessStr, Fragment, Problem, abbreviated};
use crate::{Plane, Vector};

/// A plane's members, in order.
pub const MEMBERS: [&str; 4] = ["X", "Y", "Z", "W"];

/// The text of each of `names` in the group, or `None` where it is omitted.
pub fn member_texts<'a, const N: usize>(
    group: &Group<'a>,
    names: [&str; N],
) -> Result<[Option<Fragment<'a>>; N], Problem> {
    if !group.is_closed {
        return Err(cut_short(group));
    }
    let mut texts: [Option<Fragment<'_>>; N] = [None; N];
    let mut previous = None;
    for item in group.items() {
        let text = item.value.text();
        let Some(key) = item.key else {
            return Err(unnamed_member(previous, text));
        };
        let Some(position) = names.iter().position(|name| name.is(&key)) else {
            let (key_text, expected) = (abbreviated(&key), names.join(", "));
            let message = format!("`{key_text}` is not one of {expected}");
            return Err(
                Problem::error(Code::MalformedLiteral, key, message).with_cause("unknown-member")
            );
        };
        if texts[position].replace(text).is_some() {
            let problem = Problem::error(
                Code::MalformedLiteral,
                key,
                format!("the member {key} is repeated"),
            )
            .with_cause("repeated-member");
            return Err(problem.with_help("keep one of the two"));
        }
        previous = Some(text);
    }
    Ok(texts)
}

/// The number for each of `names` in the group, or `None` where it is omitted.
pub fn members<F: fast_float2::FastFloat, const N: usize>(
    group: &Group<'_>,
    names: [&str; N],
) -> Result<[Option<F>; N], Problem> {
    let mut numbers = [None; N];
    for (number, text) in numbers.iter_mut().zip(member_texts(group, names)?) {
        *number = text.map(read_number).transpose()?;
    }
    Ok(numbers)
}

pub fn read_number<F: fast_float2::FastFloat>(text: Fragment<'_>) -> Result<F, Problem> {
    number::parse(&text).ok_or_else(|| {
        let (cause, message) = match text.as_str() {
            "" => ("missing-number", "a number is missing here".to_owned()),
            _ => ("not-a-number", format!("`{}` is not a number", abbreviated(&text))),
        };
        Problem::error(Code::BadNumber, text, message).with_cause(cause)
    })
}

pub fn cut_short(group: &Group<'_>) -> Problem {
    let message = "this literal is cut short: its `(` is never closed";
    Problem::error(Code::MalformedLiteral, group.text, message)
        .with_cause("cut-short")
        .with_help("end it with `)` on the same line, and put commas between its members")
}

fn unnamed_member(previous: Option<Fragment<'_>>, text: Fragment<'_>) -> Problem {
    let is_fraction = text.starts_with(|first: char| first.is_ascii_digit());
    match previous {
        Some(whole) if is_fraction && !whole.contains('.') => {
            let span = whole.span().to(text);
            let (whole, text) = (abbreviated(&whole), abbreviated(&text));
            let message = format!("`{whole},{text}` has a decimal comma");
            Problem::error(Code::MalformedLiteral, span, message)
                .with_cause("decimal-comma")
                .with_help(format!("write `{whole}.{text}`"))
        }
        _ => Problem::error(Code::MalformedLiteral, text, "this member has no name")
            .with_cause("unnamed-member")
            .with_help("name each member, as in `(X=0.0,Y=0.0,Z=1.0,W=2.0)`"),
    }
}

/// What is wrong with a normal that is zero or not of unit length, and the remedy.
pub struct NormalFlaw {
    pub consequence: String,
    /// The same plane with a unit normal, if there is one.
    pub normalized: Option<Plane>,
}

impl NormalFlaw {
    pub fn find(plane: Plane) -> Option<Self> {
        let [x, y, z, _] = <[f32; 4]>::from(plane).map(f64::from);
        let length = x.hypot(y).hypot(z);
        if plane.is_normalized() || !length.is_finite() {
            return None;
        }
        let consequence = if length == 0.0 {
            "has a zero normal, so it is not a plane: every point is at the same distance".into()
        } else if (length - 1.0).abs() < 0.01 {
            let error = rounded((length - 1.0).abs() * 100.0);
            let size = if length > 1.0 { "large" } else { "small" };
            format!("has a normal of length {length:.5}: distances will be {error}% too {size}")
        } else {
            let (factor, size) =
                if length > 1.0 { (length, "large") } else { (1.0 / length, "small") };
            let (length, factor) = (rounded(length), rounded(factor));
            format!("has a normal of length {length}: distances will be {factor} times too {size}")
        };
        let normalized = plane.try_normalize();
        Some(Self { consequence, normalized })
    }

    /// What tells this flaw from the other when repeats of a message are counted.
    pub fn cause(&self) -> &'static str {
        if self.normalized.is_some() { "wrong-length" } else { "zero-normal" }
    }

    /// `remedy` words the advice to write the plane with a unit normal.
    pub fn help(&self, remedy: impl FnOnce(Plane) -> String) -> String {
        self.normalized.map_or_else(|| "give it a normal, such as `Z=1.0`".to_owned(), remedy)
    }
}

/// A package stores W first, and some decompilers label the members X, Y, Z, W all the same. This
/// is the plane that was meant, if undoing that mistake gives it a unit normal.
pub fn before_decompiling(plane: Plane) -> Option<Plane> {
    let [w, x, y, z] = plane.into();
    Some(Plane::new(x, y, z, w)).filter(|meant| meant.is_normalized())
}

/// Puts the suspicion of [`before_decompiling`] ahead of the `usual` advice, where it applies.
pub fn with_decompiler_hint(usual: String, plane: Plane) -> String {
    let Some(meant) = before_decompiling(plane) else { return usual };
    format!(
        "it may be `{meant}`, if a decompiler labelled the stored W, X, Y, Z as X, Y, Z, W; if not, {usual}"
    )
}

/// Why text is not a plane or vector literal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseLiteralError(String);

fn parse_literal<const N: usize>(text: &str, names: [&str; N]) -> Result<[f32; N], Problem> {
    let text = Fragment::unplaced(text.trim().trim_end_matches(';'));
    match literal::group(text)? {
        ("", PropertyValue::Group(group)) => {
            Ok(members(&group, names)?.map(Option::unwrap_or_default))
        }
        _ => {
            let message = "expected one literal, such as `(X=0.0,Y=0.0,Z=1.0)`";
            Err(Problem::error(Code::MalformedLiteral, text, message).with_cause("not-a-literal"))
        }
    }
}

/// Reads a literal with its members in any order and case. Omitted members are zero.
///
/// ```
/// use uplane::Plane;
///
/// assert_eq!("(W=-300.000000,Z=1.000000)".parse(), Ok(Plane::new(0.0, 0.0, 1.0, -300.0)));
/// assert!("(X=0,6,Z=0,8)".parse::<Plane>().is_err());
/// ```
impl FromStr for Plane {
    type Err = ParseLiteralError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let members = parse_literal(text, MEMBERS).map_err(|e| ParseLiteralError(e.message))?;
        Ok(members.into())
    }
}

/// Reads a literal such as `(X=4,Z=9)`. Omitted members are zero.
impl FromStr for Vector {
    type Err = ParseLiteralError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let members = parse_literal(text, ["X", "Y", "Z"]);
        members.map(Self::from).map_err(|e| ParseLiteralError(e.message))
    }
}
