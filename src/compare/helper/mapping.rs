//! The ways that a function's parameters and result could stand for a helper's.

use super::form::Form;
use crate::generate::{Helper, Parameter, Role, Signature, ValueType};
use crate::text::CaselessStr;

/// A function that has more mappings than this is not worth trying in all of them.
const MAX_MAPPINGS: usize = 5000;

/// Why a function cannot stand for a helper.
pub enum Misfit {
    Types,
    /// It could, if it did not have the parameter of this name.
    SpareParameter(String),
}

/// Where a function takes or gives a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    Result,
    /// By its position among the parameters.
    Parameter(usize),
}

impl Slot {
    pub fn parameter(self, signature: &Signature) -> Option<&Parameter> {
        match self {
            Self::Result => None,
            Self::Parameter(index) => Some(&signature.parameters[index]),
        }
    }
}

/// One of the helper's values, and the slot for each of its parts.
#[derive(Clone, Debug)]
pub struct Spelling {
    pub form: Form,
    pub slots: Vec<Slot>,
}

/// Says which of a function's slots stands for each value that a helper takes or gives.
#[derive(Clone, Debug, Default)]
pub struct Mapping {
    /// For each of the helper's inputs.
    pub inputs: Vec<Spelling>,
    /// For the helper's result, if it has one, and then each of its `out`s. `None` is one that the
    /// function lacks.
    pub results: Vec<Option<Spelling>>,
    /// The function has the helper's very types, and this takes two of one type in another order.
    pub is_reordered: bool,
}

impl Mapping {
    pub fn input_slots(&self) -> impl Iterator<Item = Slot> {
        self.inputs.iter().flat_map(|spelling| spelling.slots.iter().copied())
    }

    pub fn result_slots(&self) -> impl Iterator<Item = Slot> {
        self.results.iter().flatten().flat_map(|spelling| spelling.slots.iter().copied())
    }

    pub fn is_input(&self, slot: Slot) -> bool {
        self.input_slots().any(|taken| taken == slot)
    }

    fn is_result(&self, slot: Slot) -> bool {
        self.result_slots().any(|taken| taken == slot)
    }

    /// Whether every value is the helper's own, with no part left out.
    pub fn is_direct(&self) -> bool {
        let is_whole = |spelling: &Spelling| spelling.form == Form::Whole;
        self.inputs.iter().all(is_whole)
            && self.results.iter().all(|result| result.as_ref().is_some_and(is_whole))
    }

    /// Whether the slots of each type come in the function's own order.
    pub fn keeps_order(&self, own: &Signature) -> bool {
        let ty = |slot: &Slot| slot.parameter(own).map(|parameter| parameter.ty);
        let is_in_order = |slots: Vec<Slot>| {
            slots.iter().all(|slot| slots.iter().filter(|other| ty(other) == ty(slot)).is_sorted())
        };
        is_in_order(self.input_slots().collect()) && is_in_order(self.result_slots().collect())
    }
}

/// Looks for the mappings from a function to a helper.
#[derive(Clone, Copy)]
pub struct MappingSearch<'s> {
    pub helper: &'s Helper,
    /// The helper's signature.
    pub reference: &'s Signature,
    /// The function's signature.
    pub own: &'s Signature,
    /// Whether the function has the helper's name.
    pub is_namesake: bool,
}

impl MappingSearch<'_> {
    /// Every mapping that the types allow, with the plainest first. There is at least one.
    pub fn run(self) -> Result<Vec<Mapping>, Misfit> {
        let mappings = self.mappings();
        if mappings.is_empty() { Err(self.misfit()) } else { Ok(mappings) }
    }

    /// Blames the last parameter without which the function would have a mapping, if there is one.
    fn misfit(self) -> Misfit {
        let is_spare = |&index: &usize| {
            let mut shorter = self.own.clone();
            shorter.parameters.remove(index);
            !MappingSearch { own: &shorter, is_namesake: false, ..self }.mappings().is_empty()
        };
        match (0..self.own.parameters.len()).rfind(is_spare) {
            Some(index) => Misfit::SpareParameter(self.own.parameters[index].name.clone()),
            None => Misfit::Types,
        }
    }

    fn mappings(self) -> Vec<Mapping> {
        let mut mappings = vec![Mapping::default()];
        for _ in self.helper.inputs {
            let longer = mappings.iter().flat_map(|mapping| self.with_next_input(mapping));
            mappings = longer.take(MAX_MAPPINGS).collect();
        }
        mappings.retain(|mapping| self.gives_every_argument(mapping));
        for (ty, input) in self.results() {
            let longer =
                mappings.iter().flat_map(|mapping| self.with_next_result(mapping, ty, input));
            mappings = longer.take(MAX_MAPPINGS).collect();
        }
        if self.has_the_helpers_types() {
            // A function that has the helper's name as well must mean the same by those types.
            if self.is_namesake {
                mappings.retain(Mapping::is_direct);
            }
            for mapping in &mut mappings {
                mapping.is_reordered = !mapping.keeps_order(self.own);
            }
        }
        // Only those that cover the most results are kept. Otherwise a wrong result could be passed
        // over as one that has no counterpart.
        let coverage = |mapping: &Mapping| mapping.results.iter().flatten().count();
        let most = mappings.iter().map(coverage).max().unwrap_or(0).max(1);
        mappings.retain(|mapping| coverage(mapping) == most);
        mappings
    }

    /// Whether the function has the helper's very types, in any order, and otherwise only optional
    /// parameters.
    fn has_the_helpers_types(self) -> bool {
        let mut unmatched: Vec<_> = self.own.parameters.iter().collect();
        for wanted in &self.reference.parameters {
            let is_alike = |own: &&Parameter| own.ty == wanted.ty && own.is_out == wanted.is_out;
            let Some(position) = unmatched.iter().position(is_alike) else {
                return false;
            };
            unmatched.remove(position);
        }
        unmatched.iter().all(|own| own.is_optional) && self.own.returns == self.reference.returns
    }

    /// The type of each of the helper's results. One that is an input too comes with its index.
    fn results(self) -> Vec<(ValueType, Option<usize>)> {
        let returned = self.reference.returns.map(|ty| (ty, None));
        let outs = self.reference.outs().map(|(index, parameter)| {
            let is_input = index < self.helper.inputs.len();
            (parameter.ty, is_input.then_some(index))
        });
        returned.into_iter().chain(outs).collect()
    }

    /// The function's slots that have this type.
    fn slots(self, ty: ValueType) -> Vec<Slot> {
        let result = (self.own.returns == Some(ty)).then_some(Slot::Result);
        let parameters = self.own.parameters.iter().enumerate().filter(|(_, own)| own.ty == ty);
        result.into_iter().chain(parameters.map(|(index, _)| Slot::Parameter(index))).collect()
    }

    /// Each way to give the parts of a form slots of their own.
    fn spellings(
        self,
        form: Form,
        whole: ValueType,
        is_free: impl Fn(Slot) -> bool,
    ) -> Vec<Spelling> {
        let mut spellings = vec![Spelling { form, slots: Vec::new() }];
        for ty in form.types(whole) {
            let longer = spellings.iter().flat_map(|Spelling { slots, .. }| {
                let free = self
                    .slots(ty)
                    .into_iter()
                    .filter(|slot| is_free(*slot) && !slots.contains(slot));
                free.map(|slot| Spelling { form, slots: [&slots[..], &[slot]].concat() })
            });
            spellings = longer.collect();
        }
        spellings
    }

    fn with_next_input(self, mapping: &Mapping) -> Vec<Mapping> {
        let roles = self.helper.inputs;
        let index = mapping.inputs.len();
        let role = roles[index];
        let is_free = |slot| slot != Slot::Result && !mapping.is_input(slot);
        // Nothing but their order tells the corners of a triangle apart, or two planes.
        let twin = roles[..index].iter().rposition(|&earlier| earlier == role);
        let follows_its_twin = |spelling: &Spelling| {
            twin.is_none_or(|twin| mapping.inputs[twin].slots[0] < spelling.slots[0])
        };

        let forms = Form::for_input(role, roles[0]).iter();
        let spellings = forms.flat_map(|&form| self.spellings(form, role.value_type(), is_free));
        let longer = spellings.filter(follows_its_twin).map(|spelling| {
            let mut longer = mapping.clone();
            longer.inputs.push(spelling);
            longer
        });
        longer.collect()
    }

    fn gives_every_argument(self, mapping: &Mapping) -> bool {
        self.own.parameters.iter().enumerate().all(|(index, parameter)| {
            let needs_argument = !parameter.is_out && !parameter.is_optional;
            !needs_argument || mapping.is_input(Slot::Parameter(index))
        })
    }

    /// `input` is the index of the helper's input that this result replaces, if there is one.
    fn with_next_result(
        self,
        mapping: &Mapping,
        ty: ValueType,
        input: Option<usize>,
    ) -> Vec<Mapping> {
        // If the function takes that input as an `out` too, the result can come back nowhere else.
        let input_slots = input.map(|input| &mapping.inputs[input].slots);
        let changed_in_place = input_slots.filter(|slots| self.is_out(slots[0]));
        let is_free = |slot| {
            let gives_a_value = slot == Slot::Result || self.is_out(slot);
            let is_allowed = changed_in_place.is_none_or(|slots| *slots == [slot]);
            gives_a_value && is_allowed && !mapping.is_result(slot)
        };

        let forms = Form::for_result(ty, self.helper.inputs).iter();
        let spellings = forms.flat_map(|&form| self.spellings(form, ty, is_free));
        let spellings = spellings.filter(|spelling| !self.takes_normal_for_point(spelling));
        // The function may also lack this result altogether.
        let longer = spellings.map(Some).chain([None]).map(|spelling| {
            let mut longer = mapping.clone();
            longer.results.push(spelling);
            longer
        });
        longer.collect()
    }

    fn is_out(self, slot: Slot) -> bool {
        slot.parameter(self.own).is_some_and(|parameter| parameter.is_out)
    }

    /// Many functions give the normal at a hit as well, which no helper does.
    fn takes_normal_for_point(self, spelling: &Spelling) -> bool {
        let is_normal = |own: &Parameter| own.ty == ValueType::Vector && own.name.mentions("norm");
        self.helper.inputs[0] == Role::Start
            && spelling.slots[0].parameter(self.own).is_some_and(is_normal)
    }
}
