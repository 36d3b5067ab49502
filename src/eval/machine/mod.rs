//! Runs routines. Calls and operands are kept on the heap, so script cannot overflow Rust's stack.

mod address;
mod array;
mod call;
mod cast;
mod objects;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use self::address::{Address, Home};
use self::call::Caller;
pub use self::objects::Variable;
use super::ir::EarlyConversion;
use super::routine::{Action, Control, Routine};
use super::stored::Reference;
use super::{Interpreter, Stored, surprise};
use crate::lang::{ClassId, VariableId};
use crate::text::{Problem, Span};

type Outcome<T = ()> = Result<T, Problem>;

const BALANCED: &str = "compiled code takes only what it has pushed";

/// One evaluation. Every class starts from its defaults.
pub struct Machine<'i, 'p> {
    interpreter: &'i mut Interpreter<'p>,
    values: Vec<Stored>,
    addresses: Vec<Address>,
    /// The routine that is running.
    frame: Frame,
    /// Those that wait for it, outermost first.
    callers: Vec<Caller>,
    locals: Vec<Stored>,
    /// Those of objects and classes, each from when it is first used.
    variables: Vec<Variable>,
    variable_slots: FxHashMap<(Reference, VariableId), usize>,
}

/// What a routine left behind.
pub struct Aftermath {
    pub result: Stored,
    pub locals: Vec<Stored>,
    pub variables: Vec<Variable>,
}

struct Frame {
    routine: Rc<Routine>,
    /// The position in its code.
    next: usize,
    /// Where its locals start.
    base: usize,
    /// The object or class that it was called on.
    receiver: Reference,
    /// Whether each parameter has an argument. Any past the end has none.
    given: Vec<bool>,
    /// In UE3, the position of each `out` parameter, and the variable that it is another name for.
    references: Vec<(usize, Address)>,
}

impl Frame {
    fn new(routine: Rc<Routine>, base: usize, receiver: Reference) -> Self {
        Self { routine, next: 0, base, receiver, given: Vec::new(), references: Vec::new() }
    }

    fn jump(&mut self, distance: isize) {
        self.next = self.next.strict_add_signed(distance);
    }

    fn address_of(&self, local: usize, span: Span) -> Address {
        match self.references.iter().find(|&&(position, _)| position == local) {
            Some((_, address)) => address.named_at(span),
            None => Address::new(Home::Local(self.base + local), span),
        }
    }

    /// The code that has yet to run.
    fn following(&self) -> impl Iterator<Item = &Control> {
        self.routine.code.iter().skip(self.next).map(|(control, _)| control)
    }
}

/// How a routine ended.
struct Ending {
    value: Stored,
    /// It reached its end with no `return`, so the value is only a zero.
    ran_off_end: bool,
}

impl<'i, 'p> Machine<'i, 'p> {
    pub fn run(
        interpreter: &'i mut Interpreter<'p>,
        routine: Rc<Routine>,
        class: ClassId,
        arguments: Vec<Option<Stored>>,
    ) -> Outcome<Aftermath> {
        let mut machine = Self {
            interpreter,
            values: Vec::new(),
            addresses: Vec::new(),
            frame: Frame::new(routine, 0, class.into()),
            callers: Vec::new(),
            locals: Vec::new(),
            variables: Vec::new(),
            variable_slots: FxHashMap::default(),
        };
        machine.set_up_locals(arguments)?;
        loop {
            if let Some(ending) = machine.advance()?
                && let Some(result) = machine.leave(ending)?
            {
                return Ok(Aftermath {
                    result,
                    locals: machine.locals,
                    variables: machine.variables,
                });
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
                Control::Call(site) => return self.enter(site, span).map(|()| None),
                Control::Return => {
                    return Ok(Some(Ending { value: self.pop(), ran_off_end: false }));
                }
                Control::Refuse(problem) => return Err(Problem::clone(problem)),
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
                self.push(self.frame.receiver.to(is_instance).into(), span)?
            }
            Action::ExpectObject => {
                if self.last().reference().is_none() {
                    return Err(Problem::error(
                        "unnamed",
                        span,
                        "this is `none`, so it has no members",
                    ));
                }
            }
            Action::Downcast(target) => self.downcast(target, span)?,
            Action::ClassOf => {
                let class = self.pop_receiver().to(false);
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
            Action::Matches => {
                let (case, subject) = (self.pop_known()?, self.pop_known()?);
                self.push(subject.has_bytes_of(&case).into(), span)?;
            }
            Action::Keep(local) => self.locals[self.frame.base + local] = self.last().clone(),
            Action::Local(local) => self.addresses.push(self.frame.address_of(local, span)),
            Action::Variable { id, is_default } => {
                let owner = self.pop_receiver().to(!is_default);
                let slot = self.variable_slot(owner, id, span)?;
                self.addresses.push(Address::new(Home::Variable(slot), span));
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
            Action::Begin => self.variables.iter_mut().for_each(Variable::forget_changes),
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
        let remarks = std::mem::take(&mut self.interpreter.context.remarks);
        let (values, addresses) = (self.values.len(), self.addresses.len());
        let outcome =
            other_reading.iter().try_for_each(|(action, span)| self.perform(action, *span));
        let other = outcome.map(|()| self.pop());
        self.values.truncate(values);
        self.addresses.truncate(addresses);

        let context = &mut self.interpreter.context;
        context.remarks = remarks;
        if let (Some(taken), Ok(other)) = (self.values.last(), other)
            && !other.is_same_as(taken)
        {
            let warning = surprise::early_conversion(context, conversion, taken, &other);
            context.remarks.warn(warning);
        }
    }

    fn spend(&mut self, steps: usize, span: Span) -> Outcome {
        self.interpreter.context.spend(steps, span)
    }

    fn push(&mut self, value: Stored, span: Span) -> Outcome {
        self.spend(value.weight(), span)?;
        self.values.push(value);
        Ok(())
    }

    fn last(&mut self) -> &mut Stored {
        self.values.last_mut().expect(BALANCED)
    }

    fn pop(&mut self) -> Stored {
        self.values.pop().expect(BALANCED)
    }

    fn pop_known(&mut self) -> Outcome<Stored> {
        let value = self.pop();
        value.check_known().map(|()| value)
    }

    fn pop_many(&mut self, count: usize) -> Vec<Stored> {
        self.values.split_off(self.values.len() - count)
    }

    fn pop_receiver(&mut self) -> Reference {
        self.pop().reference().expect("`ExpectObject` comes first")
    }

    fn pop_address(&mut self) -> Address {
        self.addresses.pop().expect(BALANCED)
    }
}
