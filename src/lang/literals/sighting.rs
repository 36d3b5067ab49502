//! What a search for planes finds, and where.

use crate::lang::Meaning;
use crate::lang::defaults::{Holder, Path};
use crate::text::literal::{Group, Property};
use crate::text::{Problem, Span};

/// One value of type `Plane`, not yet read as numbers.
pub struct Literal<'a> {
    /// The property path as written.
    pub path: String,
    pub meaning: Meaning,
    pub group: Group<'a>,
    /// Where it goes among its holder's values, if the holder's type is known.
    pub address: Option<Path<'a>>,
    /// What is there once its line has been read.
    pub(super) held: [f32; 4],
    /// A class that was not given, and that may set a member which nothing at hand does.
    pub absent_class: Option<&'a str>,
    /// It is of an actor or an `.ini` section whose own class was not given.
    pub is_class_unknown: bool,
    /// Why its variable has no place for it, such as an index past the end.
    pub misplacement: Option<Box<Problem>>,
    pub overriding: Overriding,
}

impl Literal<'_> {
    /// The value of each member: its own, or else what it had before.
    pub fn completed(&self, own: [Option<f32>; 4]) -> [f32; 4] {
        std::array::from_fn(|member| own[member].unwrap_or(self.held[member]))
    }
}

/// What the later lines of its holder do to a literal.
#[derive(Clone, Copy)]
pub enum Overriding {
    /// No other line is about it.
    Stands,
    /// It is the last literal for its place, which holds this once every line has been read.
    Settled([f32; 4]),
    Overridden,
    /// This later line takes elements out of its array, or replaces some.
    Edited(Span),
}

/// One thing that a search comes across.
pub enum Sighting<'a> {
    Literal(Literal<'a>),
    /// A quaternion, a window region or another struct with a `W`.
    Lookalike,
    Problem(Problem),
}

/// A property, and whose it is.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub holder: Holder<'a>,
    /// The holder's name.
    pub owner: &'a str,
    pub property: Property<'a>,
}
