//! The values that a number or a vector would have in a game, going by its name.

use super::clues::Clues;
use crate::compare::inputs::words::{DIRECTION, NORMAL, POSITION, Words};
use crate::eval::Value;
use crate::text::CaselessStr;

const SHARE: &[&str] = &[
    "friction",
    "restitution",
    "elasticity",
    "bounciness",
    "damp",
    "damping",
    "dampen",
    "dampening",
    "keep",
    "alpha",
    "fraction",
    "share",
    "chance",
];
const NOT_NEGATIVE: &[&str] = &[
    "speed",
    "time",
    "seconds",
    "span",
    "size",
    "length",
    "width",
    "range",
    "damage",
    "collision",
    "half",
    "eye",
    "tolerance",
    "epsilon",
];
const POSITIVE: &[&str] = &["radius", "mass", "friction", "scale", "dt", "dilation"];
const COUNT: &[&str] = &["count", "num", "n", "length", "len", "size"];
const INDEX: &[&str] = &["index", "idx", "i"];
pub const ANGLE: &[&str] = &["pitch", "yaw", "roll"];

/// The size of a level.
pub const LARGEST: f32 = 32_768.0;
/// Two turns.
pub const LARGEST_INT: f32 = 131_072.0;
/// What stands for "over zero".
const SMALLEST: f32 = 0.001;

#[derive(Clone, Copy, PartialEq)]
pub enum UsualRange {
    /// For a number, for each member of a vector or a rotator, or for the `W` of a plane.
    Between(f32, f32),
    /// A vector or a normal of unit length.
    Unit,
    Fixed,
}

impl UsualRange {
    pub const ANY: Self = Self::Between(-LARGEST, LARGEST);
    pub const NOT_NEGATIVE: Self = Self::Between(0.0, LARGEST);
    pub const SHARE: Self = Self::Between(0.0, 1.0);
    pub const FIELD_OF_VIEW: Self = Self::Between(10.0, 170.0);
    pub const ANGLES: Self = Self::Between(-LARGEST_INT, LARGEST_INT);

    /// `length` is that of the arrays.
    pub fn by_name(name: &str, value: &Value, clues: &Clues, length: usize) -> Self {
        let words = Words::new(name);
        let is_unit_long = || (value.xyz().length() - 1.0).abs() < SMALLEST;
        match value {
            Value::Int(_) if is_index(name, &words, clues) => {
                Self::Between(0.0, length.saturating_sub(1) as f32)
            }
            Value::Int(_) if counts_elements(name, &words, clues) => {
                Self::Between(0.0, length as f32)
            }
            Value::Int(_) if is_never_negative(name, &words, clues) => {
                Self::Between(0.0, LARGEST_INT)
            }
            Value::Int(_) | Value::Rotator(_) => Self::ANGLES,
            Value::Float(_) => Self::for_float(&words),
            Value::Vector(_) if is_extent(&words) => Self::NOT_NEGATIVE,
            Value::Vector(_) if is_unit(&words) && is_unit_long() => Self::Unit,
            Value::Plane(_) if is_sphere(&words) => Self::NOT_NEGATIVE,
            Value::Plane(_) if is_unit_long() => Self::Unit,
            _ => Self::ANY,
        }
    }

    pub fn for_float(words: &Words) -> Self {
        let is_time_step =
            words.is(&["dt"]) || (words.has(&["delta"]) && words.has(&["time", "seconds", "t"]));
        let is_positive = is_time_step || words.has(POSITIVE) || words.is(&["r"]);
        let least = if is_positive { SMALLEST } else { 0.0 };
        if is_time_step || words.has(SHARE) {
            Self::Between(least, 1.0)
        } else if words.has(&["fov"]) {
            Self::FIELD_OF_VIEW
        } else if is_positive || words.has(NOT_NEGATIVE) {
            Self::Between(least, LARGEST)
        } else {
            Self::ANY
        }
    }
}

pub fn is_index(name: &str, words: &Words, clues: &Clues) -> bool {
    clues.is_index(name) || words.has(INDEX)
}

fn is_count(name: &str, words: &Words, clues: &Clues) -> bool {
    words.has(COUNT) || clues.bounds.iter().any(|bound| bound.is(name))
}

pub fn counts_elements(name: &str, words: &Words, clues: &Clues) -> bool {
    is_count(name, words, clues) && !clues.indices.is_empty()
}

/// For an int.
pub fn is_never_negative(name: &str, words: &Words, clues: &Clues) -> bool {
    is_count(name, words, clues) || words.has(NOT_NEGATIVE) || words.has(POSITIVE)
}

pub fn is_extent(words: &Words) -> bool {
    words.has(&["extent", "extents", "size", "scale"])
}

pub fn is_sphere(words: &Words) -> bool {
    words.has(&["sphere", "ball"])
}

pub fn is_normal(words: &Words) -> bool {
    words.has(NORMAL) && !words.has(POSITION)
}

pub fn is_unit(words: &Words) -> bool {
    is_normal(words) || words.has(DIRECTION) || words.has(&["axis"])
}
