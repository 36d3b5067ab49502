//! The ways that a function's parameters and result could stand for a helper's.

use super::form::Form;
use crate::generate::{Formal, Helper, Role, Shape, Signature};
use crate::text::CaselessStr;

/// A function with more ways to be read than this is not worth trying.
const MAX_READINGS: usize = 5000;

/// The types of a function, which unlike a helper may return nothing.
#[derive(Clone)]
pub struct Interface<'p> {
    pub formals: Vec<Formal<'p>>,
    pub returns: Option<Shape>,
}

/// Where a function takes or gives a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    Result,
    /// By its position among the formals.
    Formal(usize),
}

/// One of the helper's values, and the slot for each of its parts.
#[derive(Clone, Debug)]
pub struct Spelling {
    pub form: Form,
    pub slots: Vec<Slot>,
}

#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// For each of the helper's inputs.
    pub inputs: Vec<Spelling>,
    /// For the helper's result and then each of its `out`s. `None` is one that the function lacks.
    pub results: Vec<Option<Spelling>>,
    /// The function has the helper's very types, and this takes two of one type in another order.
    pub is_reordered: bool,
}

impl Interface<'_> {
    fn slots(&self) -> impl Iterator<Item = (Slot, Shape)> {
        let formals = self.formals.iter().enumerate();
        let formals = formals.map(|(index, formal)| (Slot::Formal(index), formal.shape));
        self.returns.map(|shape| (Slot::Result, shape)).into_iter().chain(formals)
    }

    pub fn formal(&self, slot: Slot) -> Option<&Formal<'_>> {
        match slot {
            Slot::Result => None,
            Slot::Formal(index) => Some(&self.formals[index]),
        }
    }

    /// Whether it has the helper's very types, in any order, and otherwise only optional parameters.
    fn has_types_of(&self, helper: &Signature<'_>) -> bool {
        let mut own: Vec<_> = self.formals.iter().collect();
        let mut take = |wanted: &Formal<'_>| {
            let same =
                own.iter().position(|own| (own.shape, own.is_out) == (wanted.shape, wanted.is_out));
            same.map(|position| own.remove(position)).is_some()
        };
        helper.formals.iter().all(&mut take)
            && own.iter().all(|own| own.is_optional)
            && self.returns == Some(helper.returns)
    }
}

impl Reading {
    pub fn input_slots(&self) -> impl Iterator<Item = Slot> {
        self.inputs.iter().flat_map(|spelling| spelling.slots.iter().copied())
    }

    pub fn result_slots(&self) -> impl Iterator<Item = Slot> {
        self.results.iter().flatten().flat_map(|spelling| spelling.slots.iter().copied())
    }

    /// Whether every value is the helper's own, with no part left out.
    pub fn is_direct(&self) -> bool {
        let results = self.results.iter().map(Option::as_ref);
        self.inputs
            .iter()
            .map(Some)
            .chain(results)
            .all(|found| found.is_some_and(|found| found.form == Form::Whole))
    }

    /// Whether the slots of each type come in the function's own order.
    pub fn keeps_order(&self, own: &Interface<'_>) -> bool {
        let is_in_order = |slots: Vec<Slot>| {
            let shape = |&slot: &Slot| own.formal(slot).map(|formal| formal.shape);
            slots
                .iter()
                .all(|slot| slots.iter().filter(|other| shape(other) == shape(slot)).is_sorted())
        };
        is_in_order(self.input_slots().collect()) && is_in_order(self.result_slots().collect())
    }
}

/// Every reading that the types allow, with the plainest first.
///
/// A function that has the helper's own types and its name too must mean the same by them.
pub fn readings(
    helper: &Helper,
    signature: &Signature<'_>,
    own: &Interface<'_>,
    is_namesake: bool,
) -> Vec<Reading> {
    let search = Search { helper, signature, own };
    let mut readings = vec![Reading::default()];
    for _ in helper.inputs {
        readings = readings
            .iter()
            .flat_map(|reading| search.with_next_input(reading))
            .take(MAX_READINGS)
            .collect();
    }
    readings.retain(|reading| search.gives_every_argument(reading));
    for (shape, input) in search.results() {
        let longer =
            readings.iter().flat_map(|reading| search.with_next_result(reading, shape, input));
        readings = longer.take(MAX_READINGS).collect();
    }
    if own.has_types_of(signature) {
        readings.retain(|reading| reading.is_direct() || !is_namesake);
        readings.iter_mut().for_each(|reading| reading.is_reordered = !reading.keeps_order(own));
    }
    // Otherwise a wrong result could be passed over as one that has no counterpart.
    let coverage = |reading: &Reading| reading.results.iter().flatten().count();
    let most = readings.iter().map(coverage).max().unwrap_or(0).max(1);
    readings.retain(|reading| coverage(reading) == most);
    readings
}

/// For a function that has no reading, the last parameter without which it would have one.
pub fn parameter_too_many<'p>(
    helper: &Helper,
    signature: &Signature<'_>,
    own: &Interface<'p>,
) -> Option<&'p str> {
    let is_too_many = |&index: &usize| {
        let mut shorter = own.clone();
        shorter.formals.remove(index);
        !readings(helper, signature, &shorter, false).is_empty()
    };
    (0..own.formals.len()).rfind(is_too_many).map(|index| own.formals[index].name)
}

struct Search<'s> {
    helper: &'s Helper,
    signature: &'s Signature<'s>,
    own: &'s Interface<'s>,
}

impl Search<'_> {
    /// The shape of each of the helper's results, and the input that it is too, if it is one.
    fn results(&self) -> impl Iterator<Item = (Shape, Option<usize>)> {
        let outs = self.signature.formals.iter().enumerate().filter(|(_, formal)| formal.is_out);
        let outs = outs.map(|(index, formal)| {
            (formal.shape, (index < self.helper.inputs.len()).then_some(index))
        });
        [(self.signature.returns, None)].into_iter().chain(outs)
    }

    /// Each way to give a form's parts slots of their own.
    fn spellings(&self, form: Form, whole: Shape, is_free: impl Fn(Slot) -> bool) -> Vec<Spelling> {
        let mut spellings = vec![Spelling { form, slots: Vec::new() }];
        for wanted in form.shapes(whole) {
            let longer = spellings.iter().flat_map(|Spelling { slots, .. }| {
                let free = self.own.slots().filter(|&(slot, shape)| {
                    shape == wanted && is_free(slot) && !slots.contains(&slot)
                });
                free.map(|(slot, _)| Spelling { form, slots: [&slots[..], &[slot]].concat() })
            });
            spellings = longer.collect();
        }
        spellings
    }

    fn with_next_input(&self, reading: &Reading) -> Vec<Reading> {
        let (roles, index) = (self.helper.inputs, reading.inputs.len());
        let is_free =
            |slot| slot != Slot::Result && !reading.input_slots().any(|taken| taken == slot);
        // Nothing but their order tells the corners of a triangle apart, or two planes.
        let twin = roles[..index]
            .iter()
            .rposition(|&role| role == roles[index])
            .map(|twin| &reading.inputs[twin]);
        let forms = Form::of_input(roles[index], roles[0]).iter();
        let spellings = forms
            .flat_map(|&form| self.spellings(form, self.signature.formals[index].shape, is_free));
        let ordered =
            spellings.filter(|spelling| twin.is_none_or(|twin| twin.slots[0] < spelling.slots[0]));
        ordered
            .map(|spelling| Reading {
                inputs: [&reading.inputs[..], &[spelling]].concat(),
                ..Reading::default()
            })
            .collect()
    }

    fn gives_every_argument(&self, reading: &Reading) -> bool {
        let mut formals = self.own.formals.iter().enumerate();
        formals.all(|(index, formal)| {
            formal.is_out
                || formal.is_optional
                || reading.input_slots().any(|slot| slot == Slot::Formal(index))
        })
    }

    fn with_next_result(
        &self,
        reading: &Reading,
        shape: Shape,
        input: Option<usize>,
    ) -> Vec<Reading> {
        let is_free = |slot| {
            self.own.formal(slot).is_none_or(|formal| formal.is_out)
                && !reading.result_slots().any(|taken| taken == slot)
                && input.is_none_or(|input| {
                    reading.inputs[input].slots == [slot] || !self.is_changed(reading, input)
                })
        };
        let forms = Form::of_result(shape, self.helper.inputs).iter();
        let spellings = forms.flat_map(|&form| self.spellings(form, shape, is_free));
        let spellings = spellings.filter(|spelling| !self.takes_normal_for_point(spelling));
        let longer = spellings.map(Some).chain([None]).map(|spelling| Reading {
            inputs: reading.inputs.clone(),
            results: [&reading.results[..], &[spelling]].concat(),
            ..Reading::default()
        });
        longer.collect()
    }

    /// Whether the function takes that input of the helper's as an `out` too.
    fn is_changed(&self, reading: &Reading, input: usize) -> bool {
        self.own.formal(reading.inputs[input].slots[0]).is_some_and(|formal| formal.is_out)
    }

    /// Many functions give the normal at a hit as well, which no helper does.
    fn takes_normal_for_point(&self, spelling: &Spelling) -> bool {
        self.helper.inputs[0] == Role::Start
            && self
                .own
                .formal(spelling.slots[0])
                .is_some_and(|formal| formal.shape == Shape::Vector && formal.name.mentions("norm"))
    }
}
