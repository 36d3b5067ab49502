//! What a rule is made of.

use super::code_site::CodeSite;
use crate::lang::defaults::Resolver;
use crate::lang::literals::{Literal, Setting, Sighting};
use crate::lang::{ClassId, Engine, Program};
use crate::text::{Code, Problem};

/// One kind of mistake that [`Scripts::check`](crate::Scripts::check) looks for, and what the
/// reference says about it. The prose is Markdown.
#[derive(Debug)]
pub struct Rule {
    pub(super) id: Code,
    /// Called for every expression but a bare name, inner ones too.
    pub(super) in_code: fn(&CodeSite<'_>) -> Option<Problem>,
    /// Called once for every class.
    pub(super) in_defaults: fn(&PlaneDefaults<'_, '_>) -> Vec<Problem>,
    // Its page of the reference. The methods say what each of these is.
    pub(super) finds: &'static str,
    pub(super) why: &'static str,
    pub(super) wrong: &'static str,
    pub(super) right: &'static str,
    pub(super) how_sure: &'static str,
}

impl Rule {
    /// Its name, such as `plane-dot`. This is the [code](crate::Diagnostic::code) of its findings.
    pub fn id(&self) -> &'static str {
        self.id.id()
    }

    /// What it finds, on one line.
    pub fn summary(&self) -> String {
        let paragraph = self.finds.lines().take_while(|line| !line.is_empty());
        paragraph.collect::<Vec<_>>().join(" ")
    }

    /// What it finds, and what it leaves alone.
    pub(crate) fn finds(&self) -> &'static str {
        self.finds
    }

    /// Why that is a mistake.
    pub fn why(&self) -> &'static str {
        self.why
    }

    /// Script that gets this finding and no other, as the inside of a class named `Example`.
    pub fn wrong_example(&self) -> &'static str {
        self.wrong
    }

    /// The same script, mended.
    pub fn right_example(&self) -> &'static str {
        self.right
    }

    /// How well its fact about the engines is known.
    pub(crate) fn how_sure(&self) -> &'static str {
        self.how_sure
    }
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

/// Makes a problem a finding of a rule, whose id becomes its code. Any other code that the rule or
/// a reader gave it is kept as its cause, unless it has a more exact one. The cause keeps one kind
/// of mistake from being counted as a repeat of another.
pub fn attributed(rule: Code, problem: Problem) -> Problem {
    let former_code = (problem.code != rule).then(|| problem.code.id().into());
    Problem { code: rule, cause: problem.cause.or(former_code), ..problem }
}
