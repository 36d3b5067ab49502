//! Going on after an argument that cannot be worked out.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::state::{Machine, Outcome, Variable};
use super::watch::Asked;
use crate::eval::fault::{is_fault, is_limit};
use crate::eval::stored::{Reference, Stored};
use crate::lang::StateId;
use crate::text::{Problem, Span};

/// Where the machine was when it began an argument.
pub struct Attempt {
    local: usize,
    /// The position in the code at which to go on after a failure.
    fallback: usize,
    callers: usize,
    locals: usize,
    values: usize,
    addresses: usize,
    transitions: usize,
    saved: Option<Box<Saved>>,
}

/// All that script can change.
struct Saved {
    locals: Vec<Stored>,
    variables: Vec<Variable>,
    turns: FxHashMap<usize, usize>,
    disabled: Vec<(Reference, String)>,
    entered_states: Vec<(Reference, Option<StateId>)>,
    asked: Option<Asked>,
    disturbed: usize,
    calls: usize,
    log: usize,
}

impl Machine<'_, '_> {
    pub(super) fn begin_attempt(
        &mut self,
        local: usize,
        distance: isize,
        may_change: bool,
        span: Span,
    ) -> Outcome {
        let saved = may_change.then(|| self.saved(span)).transpose()?;
        self.attempts.push(Attempt {
            local,
            fallback: self.frame.next.strict_add_signed(distance),
            callers: self.callers.len(),
            locals: self.locals.len(),
            values: self.values.len(),
            addresses: self.addresses.len(),
            transitions: self.transitions.len(),
            saved,
        });
        Ok(())
    }

    fn saved(&mut self, span: Span) -> Outcome<Box<Saved>> {
        let values =
            self.locals.iter().chain(self.variables.iter().map(|variable| &variable.value));
        self.spend(values.map(Stored::weight).sum(), span)?;
        Ok(Box::new(Saved {
            locals: self.locals.clone(),
            variables: self.variables.clone(),
            turns: self.turns.clone(),
            disabled: self.disabled.clone(),
            entered_states: self.context.entered_states.clone(),
            asked: self.watch.as_ref().map(|watch| watch.asked.clone()),
            disturbed: self.disturbed.len(),
            calls: self.calls.len(),
            log: self.context.remarks.log.len(),
        }))
    }

    /// Gives up the argument that is being worked out. It fails if there is none, or if the game would
    /// have failed too.
    pub(super) fn recover(&mut self, problem: Problem) -> Outcome {
        let is_for_want_of_game = !is_fault(&problem) && !is_limit(&problem);
        let Some(attempt) = self.attempts.pop_if(|_| is_for_want_of_game) else {
            return Err(problem);
        };
        if let Some(caller) = self.callers.drain(attempt.callers..).next() {
            self.frame = caller.frame;
        }
        self.locals.truncate(attempt.locals);
        self.values.truncate(attempt.values);
        self.addresses.truncate(attempt.addresses);
        self.transitions.truncate(attempt.transitions);
        if let Some(saved) = attempt.saved {
            self.restore(*saved);
        }
        self.locals[self.frame.base + attempt.local] = Stored::Unknown(Arc::new(problem));
        self.frame.next = attempt.fallback;
        Ok(())
    }

    fn restore(&mut self, saved: Saved) {
        self.variable_slots.retain(|_, slot| *slot < saved.variables.len());
        self.variables = saved.variables;
        self.locals = saved.locals;
        self.turns = saved.turns;
        self.disabled = saved.disabled;
        self.context.entered_states = saved.entered_states;
        if let Some((watch, asked)) = self.watch.as_mut().zip(saved.asked) {
            watch.asked = asked;
        }
        self.disturbed.truncate(saved.disturbed);
        self.calls.truncate(saved.calls);
        self.context.remarks.log.truncate(saved.log);
    }
}
