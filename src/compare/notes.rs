//! What a verdict rests on, and what it leaves out.

use super::Binding;
use super::reading::Slot;
use crate::generate::Formal;

const REORDERED: &str = "its parameters are in another order (swapped), and were matched by type";
const DIFFERS_AFTER_MISS: &str =
    "after a miss its out parameters differ from the reference's; that is not counted";
const MISS_NOT_COUNTED: &str = "it returns no verdict, so what it gives for a miss is not counted";

pub fn of(binding: &Binding<'_>, differs_after_miss: bool) -> Vec<String> {
    let (reading, own) = (&binding.reading, &binding.own);
    let name = |slot| {
        own.formal(slot).map_or("its result".to_owned(), |formal| format!("`{}`", formal.name))
    };
    let mut notes = Vec::new();

    let meanings = binding.meanings();
    if !reading.is_direct() || !reading.keeps_order(own) {
        let told = meanings
            .iter()
            .filter(|(slot, meaning)| *slot != Slot::Result || meaning != "the result");
        let told: Vec<_> =
            told.map(|(slot, meaning)| format!("{} is {meaning}", name(*slot))).collect();
        notes.push(format!("by name and by trial, {}", told.join("; ")));
    } else if !reading.input_slots().is_sorted() {
        notes.push(REORDERED.to_owned());
    }

    let outs = own
        .formals
        .iter()
        .enumerate()
        .filter(|(_, formal)| formal.is_out)
        .map(|(index, _)| Slot::Formal(index));
    let result = own.returns.filter(|_| !binding.tells_verdict_alone()).map(|_| Slot::Result);
    for slot in result
        .into_iter()
        .chain(outs)
        .filter(|slot| !meanings.iter().any(|(known, _)| known == slot))
    {
        notes.push(format!("{} has no counterpart in the helper, and is not compared", name(slot)));
    }
    let is_left_out = |&(index, formal): &(usize, &Formal<'_>)| {
        !formal.is_out && !reading.input_slots().any(|slot| slot == Slot::Formal(index))
    };
    for (_, formal) in own.formals.iter().enumerate().filter(is_left_out) {
        notes.push(format!("`{}` stands for nothing in the helper, and is left out", formal.name));
    }
    notes.extend(
        binding
            .missing_results()
            .map(|name| format!("it does not give the helper's {name}, so that is not compared")),
    );

    if binding.lacks_verdict() && !binding.tells_verdict_alone() {
        notes.push(MISS_NOT_COUNTED.to_owned());
    } else if differs_after_miss {
        notes.push(DIFFERS_AFTER_MISS.to_owned());
    }
    notes
}
