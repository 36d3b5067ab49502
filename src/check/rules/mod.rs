//! One file for each rule, with its check and its page of the reference.

mod bad_call;
mod dialect;
mod dropped_default;
mod large_plane_array;
mod non_unit_normal;
mod plane_as_vector;
mod plane_dot;
mod signed_exponent;
mod swapped_arguments;

pub use self::dropped_default::malformed;
use super::code::Code;
use crate::lang::defaults::Resolver;
use crate::lang::literals::{Literal, Setting, Sighting};
use crate::lang::{ClassId, Engine, Program};
use crate::text::Problem;

pub const RULES: &[Rule] = &[
    bad_call::RULE,
    dialect::RULE,
    plane_dot::RULE,
    plane_as_vector::RULE,
    swapped_arguments::RULE,
    non_unit_normal::RULE,
    dropped_default::RULE,
    signed_exponent::RULE,
    large_plane_array::RULE,
];

/// The rule that the linter reports an [`Inspector`](crate::lang::dialect::Inspector)'s finds under.
pub const DIALECT: &str = dialect::RULE.id;

/// The rule that findings in `.ini` files come under.
pub const DROPPED_DEFAULT: &str = dropped_default::RULE.id;

pub struct Rule {
    pub id: &'static str,
    /// Called for every expression but a bare name, inner ones too.
    pub in_code: fn(&Code<'_>) -> Option<Problem>,
    /// Called once for every class.
    pub in_defaults: fn(&PlaneDefaults<'_, '_>) -> Vec<Problem>,
    pub page: Page,
}

/// What the reference says of a rule, in Markdown.
pub struct Page {
    pub finds: &'static str,
    pub why: &'static str,
    /// The members of a class named `Example`, which get this finding and no other.
    pub wrong: &'static str,
    /// The same, mended.
    pub right: &'static str,
    /// How well its fact about the engines is known.
    pub how_sure: &'static str,
}

/// The values of type `Plane` in one class's defaults.
pub struct PlaneDefaults<'a, 'p> {
    pub program: &'p Program<'p>,
    pub class: ClassId,
    pub engine: Option<Engine>,
    pub resolver: &'a Resolver<'p>,
    pub found: &'a [(Setting<'p>, Sighting<'p>)],
}

impl<'p> PlaneDefaults<'_, 'p> {
    fn is_compiled(&self) -> bool {
        self.program.class(self.class).file.source.is_compiled()
    }

    fn literals(&self) -> impl Iterator<Item = (&Setting<'p>, &Literal<'p>)> {
        self.found.iter().filter_map(|(setting, sighting)| match sighting {
            Sighting::Literal(literal) => Some((setting, literal)),
            _ => None,
        })
    }
}
