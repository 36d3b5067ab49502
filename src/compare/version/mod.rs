//! Compares a function with another version of it, where both are script.

mod doubts;
mod edits;
mod outcomes;
mod signature;
mod versions;

use std::collections::BTreeSet;

use self::edits::words;
use self::versions::Versions;
use crate::compare::pairing::standard::OWN;
use crate::compare::pairing::target::Target;
use crate::compare::report::comparison::Verdict;
use crate::compare::report::findings::Findings;
use crate::compare::running::tally::Tally;
use crate::compare::running::trials::Trials;
use crate::compare::search::{Goal, Goals};
use crate::eval::Setup;
use crate::lang::{BuiltIn, Dialect, Program};
use crate::text::{CaselessStr, Code};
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
        return Err(Diagnostic::new(Severity::Error, Code::UnusedSetting, message));
    }
    findings.notes.splice(..0, notes);
    if !matches!(findings.verdict, Verdict::Different(_)) {
        findings.notes.extend(other_states(&versions, &goals));
    }
    Ok(findings)
}

/// A verdict is for one state, and says nothing of what the others do in the place of the code that ran.
fn other_states(versions: &Versions<'_>, goals: &Goals) -> BTreeSet<String> {
    let target = versions.sides[OWN].target;
    let run: Vec<_> = goals
        .functions(OWN)
        .chain([target.function])
        .map(|id| target.program.function(id))
        .collect();
    let names: BTreeSet<_> = run
        .iter()
        .flat_map(|function| words(function))
        .chain([target.name().to_ascii_lowercase()])
        .collect();
    let has_run = |state: &str, name: &str| {
        let states = target
            .program
            .lineage(target.class)
            .flat_map(|class| &target.program.class(class).ast.states);
        let functions = states.filter(|own| own.name.is(state)).flat_map(|own| &own.functions);
        functions
            .filter(|own| own.name.is(name))
            .any(|own| run.iter().any(|other| std::ptr::eq(own, *other)))
    };
    let states = names.iter().flat_map(|name| {
        versions.edits.states_that_edit(name).into_iter().filter(|state| !has_run(state, name))
    });
    states
        .map(|state| format!("the two also differ in the state {state}, which is not compared"))
        .collect()
}

fn with_input_first<'s>(program: &Program<'s>, built_in: &'s BuiltIn, input: usize) -> Program<'s> {
    let mut files: Vec<_> = program.input_classes().map(|id| program.class(id).file).collect();
    files.sort_by_key(|file| file.input != input);
    Program::parse(files, Some(built_in), &Alone)
}
