//! What a rule is made of.

use super::code::Code;
use crate::lang::defaults::Resolver;
use crate::lang::literals::{Literal, Setting, Sighting};
use crate::lang::{ClassId, Engine, Program};
use crate::text::Problem;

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
    pub fn is_compiled(&self) -> bool {
        self.program.class(self.class).file.source.is_compiled()
    }

    pub fn literals(&self) -> impl Iterator<Item = (&Setting<'p>, &Literal<'p>)> {
        self.found.iter().filter_map(|(setting, sighting)| match sighting {
            Sighting::Literal(literal) => Some((setting, literal)),
            _ => None,
        })
    }
}

/// Makes a problem a finding of a rule, whose id becomes its code. A problem that came from a
/// reader with a code of its own keeps that as its cause, unless it has a more exact one.
pub fn attributed(rule: &'static str, problem: Problem) -> Problem {
    let former_code = (problem.code != rule).then(|| problem.code.into());
    Problem { code: rule, rule: Some(rule), cause: problem.cause.or(former_code), ..problem }
}
