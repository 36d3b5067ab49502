//! The natives of `Object` that ask for a class or a state, or change state. The rules were measured in UT99.

use super::state::{Machine, Outcome, Transition};
use crate::eval::game_function::ObjectNative;
use crate::eval::routine::{CallSite, Dispatch, Passing, ResultUse};
use crate::eval::stored::{Reference, Stored};
use crate::lang::{StateId, Type};
use crate::text::{CaselessStr, Code, Problem, Span};

impl Machine<'_, '_> {
    /// It leaves a result, or enters a function that will.
    pub(super) fn call_object_native(&mut self, native: ObjectNative, span: Span) -> Outcome {
        let program = self.context.program;
        let result = match native {
            ObjectNative::IsA => {
                let (class, object) = (self.pop(), self.pop_receiver());
                self.note_asked_class(class.text());
                self.is_a(object, class.text(), span)?.into()
            }
            ObjectNative::ClassIsChildOf => {
                let (ancestor, class, _) =
                    (self.pop().reference(), self.pop().reference(), self.pop());
                match class.zip(ancestor) {
                    Some((class, ancestor)) => {
                        self.is_a(class, program.class(ancestor.class).name, span)?.into()
                    }
                    None => false.into(),
                }
            }
            ObjectNative::IsInState => {
                let (name, object) = (self.pop(), self.pop_receiver());
                self.state_names(object, "IsInState", span)?
                    .iter()
                    .any(|own| own.is(name.text()))
                    .into()
            }
            ObjectNative::GetStateName => {
                let object = self.pop_receiver();
                Stored::name(self.state_names(object, "GetStateName", span)?[0])
            }
            ObjectNative::Enable | ObjectNative::Disable => {
                let (name, object) = (self.pop(), self.pop_receiver());
                self.spend(self.disabled.len(), span)?;
                self.disabled
                    .retain(|(other, disabled)| *other != object || !disabled.is(name.text()));
                if native == ObjectNative::Disable {
                    self.disabled.push((object, name.text().to_owned()));
                }
                Stored::NOTHING
            }
            ObjectNative::GotoState => return self.leave_state(span),
        };
        self.push(result, span)
    }

    /// The object's state, and then those that it extends. With no state, its class takes that place.
    fn state_names(&self, object: Reference, asker: &str, span: Span) -> Outcome<Vec<&str>> {
        let (context, program) = (&*self.context, self.context.program);
        let has_moved = context.entered_states.iter().any(|&(other, _)| other == object);
        if let Some(stand_in) = context.stand_in(object).filter(|_| !has_moved) {
            let message = format!("cannot tell which state the stand-in `{}` is in", stand_in.name);
            return Err(Problem::error(Code::NeedsGame, span, message).with_cause(asker));
        }
        let state = context.state_of(object);
        Ok(match state {
            Some(_) => {
                program.state_lineage(state).map(|id| program.state(id).name.as_str()).collect()
            }
            None => program.lineage(object.class).map(|id| program.class(id).name).collect(),
        })
    }

    fn leave_state(&mut self, span: Span) -> Outcome {
        let (name, object) = (self.pop(), self.pop_receiver());
        let from = self.context.state_of(object);
        let is_called_off = matches!(name, Stored::Absent) || self.name_of(from).is(name.text());
        let to = if is_called_off { from } else { self.state_named(object, name.text(), span)? };
        // A `GotoState` inside `EndState` calls no other `EndState`.
        let is_ending = self.transitions.iter().any(|outer| outer.object == object);
        self.transitions.push(Transition { object, from, to, is_called_off });
        if from.is_none() || self.have_one_name(from, to) || is_ending {
            return self.push(Stored::NOTHING, span);
        }
        self.notify(object, "EndState", to, span)
    }

    pub(super) fn enter_state(&mut self, span: Span) -> Outcome {
        let Transition { object, from, to, is_called_off } =
            self.transitions.pop().expect("a state is left first");
        if is_called_off {
            return self.push(Stored::NOTHING, span);
        }
        for outer in self.transitions.iter_mut().filter(|outer| outer.object == object) {
            outer.is_called_off |= to.is_some();
        }
        self.disabled.retain(|&(other, _)| other != object);
        self.context.entered_states.retain(|&(other, _)| other != object);
        self.context.entered_states.push((object, to));
        if to.is_none() || self.have_one_name(from, to) {
            return self.push(Stored::NOTHING, span);
        }
        self.notify(object, "BeginState", from, span)
    }

    fn state_named(
        &mut self,
        object: Reference,
        name: &str,
        span: Span,
    ) -> Outcome<Option<StateId>> {
        let (program, context) = (self.context.program, &mut *self.context);
        let state = if name.is("Auto") {
            program.auto_state(object.class)
        } else {
            program.find_state(object.class, name)
        };
        if state.is_some() || name.is("None") {
            return Ok(state);
        }
        let may_be_subclass = context.stand_in(object).is_some_and(|own| own.may_be_subclass);
        if may_be_subclass
            || context.nearest_absent_class(object).is_some_and(|class| !class.is("Actor"))
        {
            let message = format!(
                "cannot go to the state `{name}`, which no given class of this object declares"
            );
            return Err(Problem::error(Code::UndeclaredFunction, span, message)
                .with_cause("GotoState=None")
                .with_help("give the class that declares it, or step over every change of state"));
        }
        if !name.is("Auto") {
            let message =
                format!("there is no state named `{name}`, so the object goes to no state");
            context.remarks.warn(Problem::warning(Code::MissingState, span, message));
        }
        Ok(None)
    }

    fn name_of(&self, state: Option<StateId>) -> &str {
        state.map_or("None", |id| self.context.program.state(id).name.as_str())
    }

    /// A subclass's version of a state counts as the same state.
    fn have_one_name(&self, first: Option<StateId>, second: Option<StateId>) -> bool {
        self.name_of(first).is(self.name_of(second))
    }

    /// Calls the event if the object has it. In UE3 it takes the name of the other state.
    fn notify(
        &mut self,
        object: Reference,
        event: &str,
        other: Option<StateId>,
        span: Span,
    ) -> Outcome {
        let (program, state) = (self.context.program, self.context.state_of(object));
        let is_disabled =
            self.disabled.iter().any(|(other, name)| *other == object && name.is(event));
        let function = program.find_function_in_state(object.class, state, event);
        let Some(function) =
            function.filter(|id| !is_disabled && !program.has_gap_below(object.class, id.class))
        else {
            return self.push(Stored::NOTHING, span);
        };
        self.push(object.into(), span)?;
        let mut arguments = Vec::new();
        if program.parameter_types(function).eq([Type::Name]) {
            self.push(Stored::name(self.name_of(other)), span)?;
            arguments.push(Passing::In);
        }
        let site = CallSite {
            function,
            dispatch: Dispatch::Virtual,
            arguments,
            result: ResultUse::Operand,
        };
        self.enter(&site, span)
    }
}
