//! Noting down which way a typed call goes.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHashSet, FxHasher};

use super::effect::Recorded;
use super::state::{Machine, Outcome};
use crate::eval::conduct::Notes;
use crate::eval::context::Context;
use crate::eval::natives::APPROXIMATELY;
use crate::eval::routine::{CallShape, CallSite, Dispatch, Routine};
use crate::eval::stored::{Identity, Reference, Stored};
use crate::eval::trace::{
    Check, Checkpoint, Entry, Event, ForcedComparisons, MOST_ENTRIES, Relation, Sides,
};
use crate::eval::world::World;
use crate::lang::Type;
use crate::lang::ast::Function;
use crate::text::{Caseless, CaselessStr, Span, add_name};
use crate::value::Value;

pub struct Watch<'w> {
    pub(super) world: &'w mut dyn World,
    pub(super) notes: Notes,
    pub(super) asked: Asked,
    overrulings: &'w [ForcedComparisons],
}

/// What the world has been asked in the place of stubs.
#[derive(Clone, Default)]
pub struct Asked {
    /// How often, by each key.
    pub turns: FxHashMap<String, usize>,
    pub answers: Vec<(String, Value)>,
    /// The names of the stubs that had an answer which script used.
    pub used: FxHashSet<String>,
}

impl<'w> Watch<'w> {
    pub fn new(world: &'w mut dyn World, overrulings: &'w [ForcedComparisons]) -> Self {
        Self { world, notes: Notes::default(), asked: Asked::default(), overrulings }
    }

    pub fn into_notes(self) -> Notes {
        let Asked { mut answers, used, .. } = self.asked;
        answers.retain(|(stub, _)| used.contains(stub));
        Notes { answers, ..self.notes }
    }
}

impl Machine<'_, '_> {
    /// What is checked is on top of the stack, and stays there. `ty` is that of any operands.
    pub(super) fn observe(&mut self, checkpoint: Checkpoint, ty: &Type) {
        let Some(function) = self.frame.routine.function else { return };
        let (outcome, sides) = match checkpoint.check {
            Check::Statement | Check::Loop => (true, Sides::None),
            Check::Condition => (self.last().bool(), Sides::None),
            Check::Operands => {
                let value = |depth| Value::from_stored(self.context, self.peek(depth), ty);
                if [1, 0].iter().any(|&depth| self.peek(depth).check_known().is_err()) {
                    return;
                }
                (true, Sides::Others(Box::new([value(1), value(0)])))
            }
            Check::Comparison(relation) => self.observe_comparison(checkpoint, relation),
            Check::Limit { limit, arguments } => {
                less(self.peek(arguments - 1), self.peek(arguments - 1 - limit))
            }
            Check::Sign => less(self.peek(0), &Stored::Float(0.0)),
        };
        if let Some(watch) = &mut self.watch {
            watch.notes.trace.add(Event { checkpoint, function, outcome, sides });
        }
    }

    fn peek(&self, depth: usize) -> &Stored {
        &self.values[self.values.len() - 1 - depth]
    }

    fn observe_comparison(&mut self, checkpoint: Checkpoint, relation: Relation) -> (bool, Sides) {
        let sides = match (relation, less(self.peek(1), self.peek(0)).1) {
            (Relation::Near, Sides::Floats([a, b])) => {
                Sides::Floats([(a - b).abs(), APPROXIMATELY])
            }
            (_, sides) => sides,
        };
        let numbers = sides.numbers().unwrap_or_default();
        let outcome = relation.holds(numbers);
        let overrulings = self.watch.as_ref().map_or(&[][..], |watch| watch.overrulings);
        if !overrulings
            .iter()
            .any(|own| own.sides == numbers && own.only.is_none_or(|only| only == checkpoint))
        {
            return (outcome, sides);
        }
        // The operator gets two other numbers, for which it gives the opposite.
        let holds = |[a, b]: [i8; 2]| match relation {
            Relation::Near => a == b,
            _ => relation.holds([a.into(), b.into()]),
        };
        let others = [[0, 0], [0, 1], [1, 0]].into_iter().find(|&pair| holds(pair) != outcome);
        let first = self.values.len() - 2;
        for (operand, other) in self.values[first..].iter_mut().zip(others.unwrap_or_default()) {
            *operand = match operand {
                Stored::Int(_) => i32::from(other).into(),
                _ => f32::from(other).into(),
            };
        }
        (!outcome, sides)
    }

    pub(super) fn note_asked_class(&mut self, class: &str) {
        if let Some(Watch { notes, .. }) = &mut self.watch {
            add_name(&mut notes.trace.asked_classes, class);
        }
    }

    /// For the function that has just become the running one.
    pub(super) fn note_entry(&mut self) {
        let (Some(watch), Some(function)) = (&mut self.watch, self.frame.routine.function) else {
            return;
        };
        if watch.notes.trace.entries.len() < MOST_ENTRIES {
            let (mut floats, mut rest) = (Vec::new(), FxHasher::default());
            let declared = self.context.program.function(function);
            Caseless::new(&declared.name).hash(&mut rest);
            let arguments = self.locals[self.frame.base..].iter().take(declared.parameters.len());
            for value in [&self.frame.receiver.into()].into_iter().chain(arguments) {
                digest(self.context, value, &mut floats, &mut rest);
            }
            watch.notes.trace.entries.push(Entry { function, floats, rest: rest.finish() });
        }
    }

    /// Another object may be of a class that overrides the function, and uses what the version here
    /// ignores. So a call that passes it something, or that tells it to do something, is a result too.
    /// So is one of a function that is there to be overridden.
    pub(super) fn note_overridable_call(
        &mut self,
        site: &CallSite,
        (receiver, routine): (Reference, &Routine),
        arguments: &[Option<Stored>],
        span: Span,
    ) -> Outcome {
        let is_stand_in = |object: Reference| matches!(object.identity, Identity::StandIn(_));
        let program = self.context.program;
        let is_hook = || routine.function.is_some_and(|id| is_hook(program.function(id)));
        let is_not_ours = self.frame.routine.function.is_none() || is_stand_in(self.frame.receiver);
        if is_not_ours || !(is_stand_in(receiver) || is_hook()) {
            return Ok(());
        }
        let function = program.function(site.function);
        let is_getter = arguments.is_empty() && function.returns.is_some();
        if site.dispatch != Dispatch::Virtual
            || function.is_final
            || function.is_static
            || is_getter
        {
            return Ok(());
        }
        let types = arguments.iter().zip(program.parameter_types(site.function));
        let types = types.map(|(argument, ty)| argument.as_ref().map(|_| ty));
        let operands = [receiver.into()].into_iter().chain(arguments.iter().flatten().cloned());
        self.keep_call(Recorded {
            shape: CallShape::of_script(&function.name, types, span).into(),
            operands: operands.collect(),
            seen: Vec::new(),
        })
    }
}

/// It is empty, or has no use for one of its parameters, as `Projectile.Explode` has none for its place.
fn is_hook(function: &Function<'_>) -> bool {
    function.code.is_none_or(|code| {
        code.trim() == "}"
            || function.parameters.iter().any(|own| !code.mentions(&own.variable.name))
    })
}

fn less(left: &Stored, right: &Stored) -> (bool, Sides) {
    match (left, right) {
        (&Stored::Int(a), &Stored::Int(b)) => (a < b, Sides::Ints([a, b])),
        (&Stored::Float(a), &Stored::Float(b)) => (a < b, Sides::Floats([a, b])),
        _ => (false, Sides::None),
    }
}

fn digest(context: &Context<'_>, value: &Stored, floats: &mut Vec<f32>, rest: &mut FxHasher) {
    match value {
        &Stored::Float(float) => floats.push(float),
        Stored::Int(number) => number.hash(rest),
        Stored::Bool(truth) => truth.hash(rest),
        Stored::String(text) | Stored::Name(text) => Caseless::new(text).hash(rest),
        Stored::List(items) => items.iter().for_each(|item| digest(context, item, floats, rest)),
        &Stored::Object(Some(Reference { class, identity })) => {
            let name = match identity {
                Identity::StandIn(number) => &context.stand_ins[number].name,
                // The versions' own classes may have different names.
                _ if context.own.is_some_and(|own| own.class == class) => "self",
                _ => context.program.class(class).name,
            };
            Caseless::new(name).hash(rest);
        }
        _ => rest.write_u8(0),
    }
}
