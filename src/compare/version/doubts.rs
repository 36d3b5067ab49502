//! What the cases have left untested in two versions.

use super::edits::words;
use super::versions::Versions;
use crate::compare::pairing::standard::{OWN, REFERENCE};
use crate::compare::report::doubt::Doubt;
use crate::compare::running::side::Side;
use crate::compare::running::tally::Tally;
use crate::compare::search::{Goal, Goals};
use crate::eval::trace::{Check, Checkpoint};
use crate::lang::ast::Function;
use crate::lang::natives::functions_named;
use crate::lang::{FunctionId, StockClass};
use crate::text::{CaselessStr, Problem, Remedy, Span, abbreviated, is_word_byte};

/// By side, and then by file and line.
pub fn find(versions: &Versions<'_>, tally: &Tally<'_, '_>, goals: &Goals) -> Vec<Doubt> {
    let (edits, mut doubts) = (&versions.edits, Vec::new());
    if !edits.are_any() {
        return doubts;
    }
    for (number, side) in [OWN, REFERENCE].into_iter().zip(&versions.sides) {
        let root = side.target.function;
        let run = || {
            [root].into_iter().chain(goals.functions(number).filter(|&function| function != root))
        };
        let mut own = Vec::new();
        let is_needed =
            |&function: &_| edits.reach(number, function) || goals.is_upset(number, function);
        for function in run().filter(is_needed) {
            own.extend(untested(side, function, |checkpoint| goals.get(number, checkpoint)));
        }
        let unworked = tally.unworked.iter().filter(|&&(of, _)| of == number);
        own.extend(unworked.map(|(_, why)| unworked_argument(side, why)));
        let is_mentioned = |name: &str| {
            run().any(|function| {
                words(side.target.program.function(function)).iter().any(|word| word.is(name))
            })
        };
        for default in edits.defaults.iter().filter(|default| default.place.0 == number) {
            let name = &default.name;
            let is_set = side.setup.settings.iter().any(|(own, _)| own.trim().is(name));
            if !is_set && is_mentioned(name) {
                let reason = format!(
                    "the default of `{name}` is not the same in both, and no case shows what comes of that"
                );
                own.push(doubt(side, default.place.1, reason, Vec::new()));
            }
        }
        if number == OWN {
            own.extend(run().filter_map(|function| other_modifiers(versions, goals, function)));
        }
        own.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
        own.dedup_by(|later, first| (&later.file, later.line) == (&first.file, first.line));
        // A parent that the two share is the same file on both sides.
        own.retain(|doubt| !doubts.contains(doubt));
        doubts.extend(own);
    }
    doubts
}

/// No case can show what `simulated` and `singular` change, since that takes a network or the game's events.
fn other_modifiers(versions: &Versions<'_>, goals: &Goals, function: FunctionId) -> Option<Doubt> {
    let [side, reference] = &versions.sides;
    let own = side.target.program.function(function);
    let theirs = goals.functions(REFERENCE).map(|id| reference.target.program.function(id));
    let others: Vec<_> = match function == side.target.function {
        true => vec![reference.target.declaration()],
        false => theirs.filter(|other| other.name.is(&own.name)).collect(),
    };
    let tells_apart = |has: fn(&Function<'_>) -> bool| {
        !others.is_empty() && others.iter().all(|other| has(other) != has(own))
    };
    let is_static = own.is_static || others.iter().any(|other| other.is_static);
    let reason = if !is_static && tells_apart(|function| function.is_simulated) {
        "runs on clients in only one version, as `simulated` decides"
    } else if tells_apart(|function| function.is_singular) {
        "is `singular` in only one version"
    } else {
        return None;
    };
    Some(doubt(side, own.name.span(), format!("`{}` {reason}", own.name), Vec::new()))
}

fn untested<'g>(
    side: &Side<'_>,
    function: FunctionId,
    goal_at: impl Fn(Checkpoint) -> Option<&'g Goal>,
) -> Vec<Doubt> {
    let text = side.target.program.class(function.class).file.text();
    let checkpoints = side.evaluator.borrow_mut().checkpoints(function);
    let (mut doubts, mut remedy) = (Vec::new(), Remedy::Steer);
    for checkpoint in
        checkpoints.into_iter().filter(|own| !matches!(own.check, Check::Operands | Check::Sign))
    {
        let code = text
            .get(checkpoint.span)
            .unwrap_or_default()
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        let reason = match goal_at(checkpoint) {
            Some(goal) if goal.is_met() => continue,
            Some(goal) => {
                remedy = remedy_for(side, function, &code);
                shortfall(goal)
            }
            None if checkpoint.check == Check::Loop => {
                remedy = remedy_for(side, function, &code);
                "has a stub that finds nothing, so its loop never ran"
            }
            // What might reach it is what might turn the condition before it.
            None => "never ran",
        };
        doubts.push(doubt(
            side,
            checkpoint.span,
            format!("`{}` {reason}", abbreviated(&code)),
            vec![remedy.clone()],
        ));
    }
    doubts
}

fn shortfall(goal: &Goal) -> &'static str {
    match (goal.checkpoint.check, goal.went) {
        (Check::Limit { .. }, _) => "was not tried on both sides of its limit",
        (_, [_, false]) => "was never true",
        (_, [false, _]) => "was never false",
        _ if goal.needs_tie => "never had equal sides, and the other version differs only there",
        _ => "never came to its threshold",
    }
}

/// What the code mentions that is held still, or that is not seeded.
fn remedy_for(side: &Side<'_>, function: FunctionId, code: &str) -> Remedy {
    let (setup, program) = (side.setup, side.target.program);
    let in_code: Vec<_> =
        code.split(|letter: char| !letter.is_ascii() || !is_word_byte(letter as u8)).collect();
    let held = |is_meant: &dyn Fn(&str) -> bool| {
        let find = |list: &[(String, String)]| {
            list.iter().map(|(name, _)| name.trim().to_owned()).find(|name| is_meant(name))
        };
        let stub = find(&setup.stubs).map(Remedy::Unstub);
        stub.or_else(|| find(&setup.settings).map(Remedy::Unset))
            .or_else(|| find(&setup.fixed).map(Remedy::Unfix))
    };
    let default = in_code
        .windows(2)
        .find(|pair| pair[0].is("default"))
        .map(|pair| format!("default.{}", pair[1]));
    let is_absent = |class: &str| {
        program.class_named(class, side.target.class).is_none()
            && StockClass::named(class).is_none()
    };
    let asks_for_absent_class =
        code.mentions("IsA") && code.split('\'').skip(1).step_by(2).any(is_absent);
    // A subclass or a state may give the function another result.
    let called = code
        .strip_suffix(')')
        .and_then(|call| call.split('(').rev().nth(1)?.rsplit(['.', '!']).next());
    let called = called.filter(|name| {
        program.has_function_named(name)
            && functions_named(name).next().is_none()
            && !name.is("IsA")
    });
    let is_among = |name: &str, words: &[&str]| name.split('.').any(|part| part.is_any(words));
    let in_function = words(program.function(function));
    let in_function: Vec<_> = in_function.iter().map(String::as_str).collect();
    held(&|name| is_among(name, &in_code))
        .or_else(|| asks_for_absent_class.then_some(Remedy::AddClass))
        .or_else(|| code.mentions("IsInState").then_some(Remedy::TryEachState))
        .or_else(|| default.map(Remedy::Set))
        .or_else(|| called.map(|name| Remedy::Stub(name.to_owned())))
        .or_else(|| held(&|name| is_among(name, &in_function)))
        .unwrap_or(Remedy::Steer)
}

fn unworked_argument(side: &Side<'_>, why: &Problem) -> Doubt {
    let remedies = Remedy::for_message(why.code, why.cause.as_deref());
    doubt(side, why.span, format!("an argument is not compared: {}", why.message), remedies)
}

fn doubt(side: &Side<'_>, span: Span, reason: String, remedies: Vec<Remedy>) -> Doubt {
    let (file, line) = side.place_of(span);
    Doubt { file, line, reason, remedies, advice: None }
}
