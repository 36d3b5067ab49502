//! Compares a function with another version of it, where both are script.

mod doubts;
mod edits;
mod parts;
mod signature;
mod versions;

use self::versions::Versions;
use super::findings::Findings;
use super::search::Goal;
use super::tally::Tally;
use super::target::Target;
use super::trials::Trials;
use crate::eval::Setup;
use crate::lang::{BuiltIn, Dialect, Program};
use crate::text::CaselessStr;
use crate::workers::Alone;
use crate::{Diagnostic, Severity};

pub fn compare(
    [own, other]: [Target<'_>; 2],
    built_in: &BuiltIn,
    dialect: Dialect,
    setup: &Setup,
    trials: Trials,
) -> Result<Findings, Diagnostic> {
    // An expression finds a class by its name. So a class that an earlier one hides is run with its
    // input loaded first, just as it will be when a counterexample is tried.
    let program = other.program;
    let first_namesake =
        program.input_classes().find(|&id| program.class(id).name.is(other.class_name()));
    let first_input =
        (first_namesake != Some(other.class)).then(|| program.class(other.class).file.input);
    let reordered = first_input.map(|input| with_input_first(program, built_in, input));
    let moved = reordered.as_ref().and_then(|reordered| {
        let is_it =
            |&id: &_| std::ptr::eq(reordered.class(id).file, program.class(other.class).file);
        Target::find(reordered, reordered.input_classes().find(is_it)?, other.state, other.name())
    });

    let targets = [own, moved.unwrap_or(other)];
    let (parameters, notes) = signature::shared(targets, setup)?;
    let versions = Versions::new(targets, parameters, dialect, setup, first_input)?;
    let is_needed = |goal: &Goal| versions.edits.reach(goal.side, goal.function);
    let (tally, goals) =
        Tally::run(&versions, trials, versions.edits.are_any().then_some(&is_needed));
    let mut findings =
        Findings::new(&versions, &tally, || doubts::find(&versions, &tally, &goals))?;

    // A setting may be for one version only, but one that is for neither is a slip.
    if let Some(((name, _), _)) =
        setup.settings.iter().zip(&tally.used_settings).find(|(_, is_used)| !**is_used)
    {
        let message = format!("neither version has a `{name}` to set");
        return Err(Diagnostic::new(Severity::Error, "unused-setting", message));
    }
    findings.notes.splice(..0, notes);
    Ok(findings)
}

fn with_input_first<'s>(program: &Program<'s>, built_in: &'s BuiltIn, input: usize) -> Program<'s> {
    let mut files: Vec<_> = program.input_classes().map(|id| program.class(id).file).collect();
    files.sort_by_key(|file| file.input != input);
    Program::parse(files, Some(built_in), &Alone)
}
