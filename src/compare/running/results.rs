//! All that one side did, as two flat lists: what must be the same, and what rounding may change.

use crate::text::{CaselessStr, is_same_object};

/// Sixteen times a float's own rounding.
pub const NUDGE: f32 = 8.0 * f32::EPSILON;

#[derive(Default)]
pub struct Results {
    pub decisions: Vec<Decision>,
    pub numbers: Vec<Number>,
    /// A list has been put in another order to line it up, so it is not the very same as any.
    pub is_rearranged: bool,
}

pub enum Decision {
    Count(i64),
    /// Letter case means nothing in it.
    Word(String),
    Text(String),
    /// A stand-in's name, or the text of a name or a literal whose value is not known.
    Object(String),
    /// The versions' own classes stand for each other, whatever their names.
    Class {
        name: String,
        is_own: bool,
    },
}

#[derive(Clone, Copy)]
pub struct Number {
    pub value: f64,
    /// How far its own rounding could move it.
    pub slack: f64,
    pub is_whole: bool,
}

impl PartialEq for Decision {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Count(a), Self::Count(b)) => a == b,
            (Self::Word(a), Self::Word(b)) => a.is(b),
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::Object(a), Self::Object(b)) => is_same_object(a, b),
            (Self::Class { name, is_own }, Self::Class { name: other, is_own: is_others }) => {
                name.is(other) || (*is_own && *is_others)
            }
            _ => false,
        }
    }
}

impl Results {
    pub fn float(&mut self, value: f32) {
        self.member(value, 0.0);
    }

    /// A float that may also have the rounding of a larger one, which it was computed with.
    pub fn member(&mut self, value: f32, largest: f32) {
        let slack = (value.abs() * NUDGE).max(largest * NUDGE / 4.0);
        self.numbers.push(Number { value: value.into(), slack: slack.into(), is_whole: false });
    }

    /// It has no rounding of its own.
    pub fn whole(&mut self, value: impl Into<f64>) {
        self.numbers.push(Number { value: value.into(), slack: 0.0, is_whole: true });
    }

    pub fn count(&mut self, count: impl TryInto<i64>) {
        self.decisions.push(Decision::Count(count.try_into().unwrap_or(i64::MAX)));
    }

    pub fn decide_as(&self, other: &Self) -> bool {
        self.numbers.len() == other.numbers.len() && self.decisions == other.decisions
    }

    /// Any NaN equals any other, but the two zeros differ.
    pub fn is_identical(&self, other: &Self) -> bool {
        let has_same_bits = |(a, b): (&Number, &Number)| {
            a.value.to_bits() == b.value.to_bits() || (a.value.is_nan() && b.value.is_nan())
        };
        self.decide_as(other)
            && !self.is_rearranged
            && !other.is_rearranged
            && self.numbers.iter().zip(&other.numbers).all(has_same_bits)
    }

    /// How far each number is from the other's. Whether a division by zero ends in an infinity or in
    /// NaN depends on the order of the operations, as rounding does.
    pub fn differences(&self, other: &Self) -> Vec<f64> {
        let difference = |(a, b): (&Number, &Number)| match (a.value, b.value) {
            (a, b) if a == b => 0.0,
            (a, b) if a.is_nan() || b.is_nan() => {
                if a.is_finite() || b.is_finite() {
                    f64::INFINITY
                } else {
                    0.0
                }
            }
            (a, b) => (a - b).abs(),
        };
        self.numbers.iter().zip(&other.numbers).map(difference).collect()
    }
}
