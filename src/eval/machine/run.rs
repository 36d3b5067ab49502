//! The loop that runs a routine.

use std::rc::Rc;

use super::state::{Address, Ending, Machine, Outcome, StorageSlot, Variable};
use crate::eval::routine::{Action, Control, EarlyConversion};
use crate::eval::stored::Stored;
use crate::eval::surprise;
use crate::eval::trace::Checkpoint;
use crate::text::{Code, Problem, Span};

impl Machine<'_, '_> {
    /// Gives the routine's result, and leaves its locals in place.
    pub fn run(&mut self) -> Outcome<Stored> {
        self.set_up_locals(Vec::new())?;
        loop {
            match self.run_until_failure() {
                Ok(result) => return Ok(result),
                Err(problem) => self.recover(problem)?,
            }
        }
    }

    fn run_until_failure(&mut self) -> Outcome<Stored> {
        loop {
            if let Some(ending) = self.advance()?
                && let Some(result) = self.leave(ending)?
            {
                return Ok(result);
            }
        }
    }

    /// Runs the current routine until it calls another, or ends.
    fn advance(&mut self) -> Outcome<Option<Ending>> {
        let routine = Rc::clone(&self.frame.routine);
        while let Some(&(ref control, span)) = routine.code.get(self.frame.next) {
            self.frame.next += 1;
            match control {
                Control::Perform(action) => self.perform(action, span)?,
                &Control::Jump(distance) => {
                    self.spend(1, span)?;
                    self.frame.jump(distance);
                }
                &Control::JumpUnless(distance) => {
                    if !self.pop().bool() {
                        self.frame.jump(distance);
                    }
                }
                &Control::JumpIfGiven { parameter, distance } => {
                    if self.frame.given.get(parameter) == Some(&true) {
                        self.frame.jump(distance);
                    }
                }
                &Control::Attempt { local, distance, may_change } => {
                    self.begin_attempt(local, distance, may_change, span)?;
                }
                &Control::Succeed(distance) => {
                    self.attempts.pop();
                    self.frame.jump(distance);
                }
                Control::Call(site) => return self.enter(site, span).map(|()| None),
                Control::Return => {
                    return Ok(Some(Ending { value: self.pop(), ran_off_end: false }));
                }
                Control::Refuse(problem) => return Err(Problem::clone(problem)),
                Control::RefuseMember(problem) => return Err(self.missing_member(problem)),
                &Control::ObjectNative(native) => {
                    return self.call_object_native(native, span).map(|()| None);
                }
                Control::EnterState => return self.enter_state(span).map(|()| None),
            }
        }
        self.spend(routine.blank_result.weight(), routine.span)?;
        Ok(Some(Ending { value: routine.blank_result.clone(), ran_off_end: true }))
    }

    fn perform(&mut self, action: &Action, span: Span) -> Outcome {
        match *action {
            Action::Push(ref value) => self.push(value.clone(), span)?,
            Action::Discard => _ = self.pop(),
            Action::This { is_instance } => {
                self.push(self.frame.receiver.instance_or_class(is_instance).into(), span)?
            }
            Action::ExpectObject => {
                if self.last().reference().is_none() {
                    let message = "this is `none`, so it has no members";
                    return Err(Problem::error(Code::AccessedNone, span, message));
                }
            }
            Action::ExpectGivenClass(ref problem) => {
                let stand_in = self.context.program.stand_in();
                if self.last().reference().is_some_and(|object| Some(object.class) == stand_in) {
                    return Err(Problem::clone(problem));
                }
            }
            Action::ExpectWhole(limits) => limits.check(self.last().number(), span)?,
            Action::Downcast(target) => self.downcast(target, span)?,
            Action::Presume(class) => self.presume(class, span)?,
            Action::ClassOf => {
                let class = self.pop_receiver().instance_or_class(false);
                self.push(class.into(), span)?;
            }
            Action::Upcast(fields) => self.last().items_mut().truncate(fields),
            Action::WithUnknownW => self.last().items_mut().push(Stored::UnknownW(span)),
            Action::List(count) => {
                let items = self.pop_many(count);
                self.push(Stored::List(items), span)?;
            }
            Action::Equals => {
                let (right, left) = (self.pop_known()?, self.pop_known()?);
                self.push((left == right).into(), span)?;
            }
            Action::Not => *self.last() = (!self.last().bool()).into(),
            Action::Matches => {
                let (case, subject) = (self.pop_known()?, self.pop_known()?);
                self.push(subject.has_bytes_of(&case).into(), span)?;
            }
            Action::Keep(local) => self.locals[self.frame.base + local] = self.last().clone(),
            Action::Local(local) => self.addresses.push(self.frame.address_of(local, span)),
            Action::Variable { member, is_default } => {
                let owner = self.pop_receiver().instance_or_class(!is_default);
                let slot = self.variable_slot(owner, member, span)?;
                self.addresses.push(Address::new(StorageSlot::Variable(slot), span));
            }
            Action::Field(position) => self.select_field(position),
            Action::Index(ref blank) => self.select_element(blank.as_ref(), span)?,
            Action::Load => {
                let address = self.pop_address();
                let value = self.read(&address)?;
                self.push(value, span)?;
            }
            Action::Store => {
                let (address, value) = (self.pop_address(), self.pop());
                *self.reach_growing(&address)? = value;
            }
            Action::Merge => {
                let (address, value) = (self.pop_address(), self.pop());
                self.reach_growing(&address)?.merge(value);
            }
            Action::Provide(stand_in) => self.provide(stand_in, span)?,
            Action::NamedObject(ref wanted) => {
                let object = self.named_object(wanted);
                self.push(object.into(), span)?;
            }
            Action::Answer { stub, values } => {
                let mut answers = self.pop_many(values);
                let turn = self.turns.entry(stub).or_default();
                let answer = answers.swap_remove((*turn).min(values - 1));
                *turn += 1;
                self.push(answer, span)?;
            }
            Action::Leave(ref why) => self.leave_in_argument(why)?,
            Action::Disturb(ref disturbance) => self.disturb(disturbance, span)?,
            Action::Record(ref shape) => self.record(shape)?,
            Action::Ask(ref question) => {
                let answer = self.ask(question, span)?;
                self.push(answer, span)?;
            }
            Action::Observe(check, ref ty) => self.observe(Checkpoint { span, check }, ty),
            Action::Begin => {
                self.is_making_settings = false;
                // One that a setting has only read is still the world's to give.
                self.variable_slots.retain(|_, slot| self.variables[*slot].is_written);
                self.variables.iter_mut().for_each(Variable::forget_changes);
            }
            Action::CopyIn { fields } => {
                let address = self.pop_address();
                let value = self.copy_in(&address, fields)?;
                self.addresses.push(address);
                self.push(value, span)?;
            }
            Action::Native(run, ref arguments) => self.call_native(run, arguments, span)?,
            Action::Array { method, arguments, ref blank } => {
                let (array, arguments) = (self.pop_address(), self.pop_many(arguments));
                let result = self.call_array(method, &array, &arguments, blank, span)?;
                self.push(result.into(), span)?;
            }
            Action::Compare(ref other, ref conversion) => self.compare(other, conversion),
        }
        Ok(())
    }

    fn compare(&mut self, other_reading: &[(Action, Span)], conversion: &EarlyConversion) {
        // What the other reading would warn of, or fail on, does not happen in this engine.
        let remarks = std::mem::take(&mut self.context.remarks);
        let watch = self.watch.take();
        let (values, addresses) = (self.values.len(), self.addresses.len());
        let outcome =
            other_reading.iter().try_for_each(|(action, span)| self.perform(action, *span));
        let other = outcome.map(|()| self.pop());
        self.values.truncate(values);
        self.addresses.truncate(addresses);
        self.watch = watch;

        let context = &mut *self.context;
        context.remarks = remarks;
        if let (Some(taken), Ok(other)) = (self.values.last(), other)
            && !other.is_same_as(taken)
        {
            let warning = surprise::early_conversion(context, conversion, taken, &other);
            context.remarks.warn(warning);
        }
    }
}
