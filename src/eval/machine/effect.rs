//! Calls that are not made: what they were passed, and what is unknown after them.

use std::rc::Rc;
use std::sync::Arc;

use super::state::{Machine, Outcome};
use crate::eval::context::Member;
use crate::eval::routine::{CallShape, Disturbance};
use crate::eval::stored::{Identity, Reference, Stored};
use crate::lang::Type;
use crate::text::{CaselessStr, Problem, Span};

/// What it costs to keep a call or what it disturbed, beside its text and its values.
const STEPS_PER_CALL: usize = 16;

pub struct Recorded {
    pub shape: Rc<CallShape>,
    /// The object, and then each argument that was not left out.
    pub operands: Vec<Stored>,
    /// The variables that script had set by then and that could matter to it, by their slots.
    pub seen: Vec<(usize, Stored)>,
}

/// What a call has left in a variable of one object, or of all but that one. It is kept for the
/// variables that are not yet in use.
pub struct Disturbed {
    object: Option<Reference>,
    is_of_others: bool,
    variable: &'static str,
    /// With its type, if a stub gave it.
    value: Option<(Stored, Type)>,
    why: Arc<Problem>,
}

impl Disturbed {
    pub fn is_cause_of(&self, problem: &Problem) -> bool {
        std::ptr::eq(&*self.why, problem)
    }

    fn reaches(&self, owner: Reference, variable: &str) -> bool {
        owner.identity != Identity::Class
            && (self.object == Some(owner)) != self.is_of_others
            && self.variable.is(variable)
    }
}

impl Machine<'_, '_> {
    pub(super) fn record(&mut self, shape: &Rc<CallShape>) -> Outcome {
        let passages = std::iter::once(&shape.on).chain(shape.arguments.iter().flatten());
        let operands: Vec<_> =
            passages.map(|passage| self.locals[self.frame.base + passage.local].clone()).collect();
        let could_matter =
            |member| shape.sees.is_none_or(|names| self.context.name_of(member).is_any(names));
        let seen = self.variables.iter().enumerate().filter(|(_, variable)| {
            variable.is_written && variable.declaration.is_some_and(|(_, own)| could_matter(own))
        });
        let seen = seen.map(|(slot, variable)| (slot, variable.value.clone())).collect();
        self.keep_call(Recorded { shape: Rc::clone(shape), operands, seen })
    }

    pub(super) fn keep_call(&mut self, call: Recorded) -> Outcome {
        let values = call.operands.iter().chain(call.seen.iter().map(|(_, value)| value));
        let weight: usize = values.map(Stored::weight).sum();
        self.spend(STEPS_PER_CALL + call.shape.text.len() + weight, call.shape.span)?;
        self.calls.push(call);
        Ok(())
    }

    pub(super) fn leave_in_argument(&mut self, why: &Arc<Problem>) -> Outcome {
        let (address, value) = (self.pop_address(), self.pop());
        let target = self.reach_growing(&address)?;
        match value {
            Stored::Absent => target.obscure(why),
            value => *target = value,
        }
        Ok(())
    }

    pub(super) fn disturb(&mut self, disturbance: &Disturbance, span: Span) -> Outcome {
        let &Disturbance { object, is_of_others, variable, ref ty, ref why } = disturbance;
        let object = match self.locals[self.frame.base + object] {
            Stored::Object(object) => object,
            _ => None,
        };
        let value = Some(self.pop()).filter(|value| !matches!(value, Stored::Absent));
        let is_reported = value.is_some() && !is_of_others;
        let value = value.map(|value| (value, ty.clone()));
        self.spend(STEPS_PER_CALL + self.variables.len(), span)?;
        self.disturbed.push(Disturbed {
            object,
            is_of_others,
            variable,
            value,
            why: Arc::clone(why),
        });
        (0..self.variables.len()).for_each(|slot| self.catch_up(slot, self.disturbed.len() - 1));
        if let Some(object) = object.filter(|_| is_reported)
            && let Some(id) = self.context.program.find_variable(object.class, variable)
        {
            self.variable_slot(object, Member::Declared(id), span)?;
        }
        Ok(())
    }

    pub(super) fn is_disturbed(&self, owner: Reference, member: Member) -> bool {
        self.disturbed
            .iter()
            .any(|disturbed| disturbed.reaches(owner, self.context.name_of(member)))
    }

    /// Gives a variable what the last call to reach it has left there, if that is `first` or a later one.
    pub(super) fn catch_up(&mut self, slot: usize, first: usize) {
        let variable = &mut self.variables[slot];
        let Some((owner, member)) = variable.declaration else { return };
        let name = self.context.name_of(member);
        let Some(last) = self.disturbed[first..].iter().rfind(|last| last.reaches(owner, name))
        else {
            return;
        };
        match &last.value {
            Some((value, ty)) if is_stored_alike(ty, &self.context.type_of(member)) => {
                variable.value.clone_from(value);
            }
            _ => variable.value.obscure(&last.why),
        }
        variable.forget_changes();
        // What a stub says that the call did to its own object is among the changes that are reported.
        if last.value.is_some() && !last.is_of_others {
            variable.before.obscure(&last.why);
            variable.is_written = true;
        }
    }
}

fn is_stored_alike(a: &Type, b: &Type) -> bool {
    let is_object = |ty: &Type| matches!(ty, Type::Object(_) | Type::Unknown);
    a == b || (is_object(a) && is_object(b))
}
