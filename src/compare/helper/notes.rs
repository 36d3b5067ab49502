//! What a verdict rests on, and what it leaves out.

use std::collections::{BTreeMap, BTreeSet};

use super::binding::{Binding, THE_RESULT};
use super::mapping::Slot;
use crate::compare::pairing::standard::OWN;
use crate::compare::running::side::Side;
use crate::compare::search::Goals;

const REORDERED: &str = "its parameters are in another order (swapped), and were matched by type";
const DIFFERS_AFTER_MISS: &str =
    "after a miss its out parameters differ from the reference's; that is not counted";
const MISS_NOT_COUNTED: &str = "it returns no verdict, so what it gives for a miss is not counted";

pub fn notes(binding: &Binding, differs_after_miss: bool) -> Vec<String> {
    let mut notes = Vec::from_iter(mapping_note(binding));

    let meanings = binding.meanings();
    let has_own_result = binding.own.returns.is_some() && !binding.tells_verdict_alone();
    let outs = binding.own.outs().map(|(index, _)| Slot::Parameter(index));
    for slot in has_own_result.then_some(Slot::Result).into_iter().chain(outs) {
        if meanings.iter().all(|&(known, _)| known != slot) {
            let name = name(binding, slot);
            notes.push(format!("{name} has no counterpart in the helper, and is not compared"));
        }
    }
    for (index, parameter) in binding.own.parameters.iter().enumerate() {
        if !parameter.is_out && !binding.mapping.is_input(Slot::Parameter(index)) {
            let name = &parameter.name;
            notes.push(format!("`{name}` stands for nothing in the helper, and is left out"));
        }
    }
    for name in binding.missing_results() {
        notes.push(format!("it does not give the helper's {name}, so that is not compared"));
    }

    if binding.lacks_verdict() && !binding.tells_verdict_alone() {
        notes.push(MISS_NOT_COUNTED.to_owned());
    } else if differs_after_miss {
        notes.push(DIFFERS_AFTER_MISS.to_owned());
    }
    notes
}

/// Says what each parameter was taken for, unless they are the helper's own, in its order.
fn mapping_note(binding: &Binding) -> Option<String> {
    let mapping = &binding.mapping;
    if mapping.is_direct() && mapping.keeps_order(&binding.own) {
        return (!mapping.input_slots().is_sorted()).then(|| REORDERED.to_owned());
    }
    let mut told = Vec::new();
    for (slot, meaning) in binding.meanings() {
        let goes_without_saying = slot == Slot::Result && meaning == THE_RESULT;
        if !goes_without_saying {
            told.push(format!("{} is {meaning}", name(binding, slot)));
        }
    }
    Some(format!("by name and by trial, {}", told.join("; ")))
}

fn name(binding: &Binding, slot: Slot) -> String {
    match slot.parameter(&binding.own) {
        Some(parameter) => format!("`{}`", parameter.name),
        None => "its result".to_owned(),
    }
}

/// The lines of the function, and of the user's functions that it calls, that no case has reached.
pub fn never_ran(side: &Side<'_>, goals: &Goals) -> Vec<String> {
    let program = side.target.program;
    let mut lines: BTreeMap<String, BTreeSet<usize>> = BTreeMap::new();
    for function in goals.functions(OWN).filter(|function| program.is_input(function.class)) {
        let checkpoints = side.evaluator.borrow_mut().checkpoints(function);
        for missed in
            checkpoints.into_iter().filter(|&checkpoint| goals.get(OWN, checkpoint).is_none())
        {
            let (file, line) = side.place_of(missed.span);
            lines.entry(file).or_default().extend(line);
        }
    }
    let note = |(file, lines): (String, BTreeSet<usize>)| {
        let numbers: Vec<_> = lines.iter().map(usize::to_string).collect();
        let noun = if numbers.len() == 1 { "line" } else { "lines" };
        format!("code on {noun} {} of {file} never ran, so it is not compared", numbers.join(", "))
    };
    lines.into_iter().map(note).collect()
}
