//! The machine's stacks and variables.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::attempt::Attempt;
use super::effect::{Disturbed, Recorded};
use super::watch::Watch;
use crate::eval::compile::Routines;
use crate::eval::context::{Context, Member};
use crate::eval::routine::{Control, ResultUse, Routine};
use crate::eval::stored::{Reference, Stored};
use crate::lang::{ClassId, StateId};
use crate::text::{Problem, Span};

pub type Outcome<T = ()> = Result<T, Problem>;

const BALANCED: &str = "compiled code takes only what it has pushed";

/// One evaluation. Every class starts from its defaults.
pub struct Machine<'i, 'p> {
    pub context: &'i mut Context<'p>,
    pub routines: &'i mut Routines,
    pub values: Vec<Stored>,
    pub addresses: Vec<Address>,
    /// The routine that is running.
    pub frame: Frame,
    /// Those that wait for it, outermost first.
    pub callers: Vec<Caller>,
    pub locals: Vec<Stored>,
    /// Those of objects and classes, each from when it is first used.
    pub variables: Vec<Variable>,
    pub variable_slots: FxHashMap<(Reference, Member), usize>,
    /// The expression itself has not begun.
    pub is_making_settings: bool,
    /// How many calls each stub with several values has answered.
    pub turns: FxHashMap<usize, usize>,
    /// Each `GotoState` that is waiting for its `EndState`, outermost first.
    pub transitions: Vec<Transition>,
    /// The functions that were given to `Disable`.
    pub disabled: Vec<(Reference, String)>,
    /// The objects that code has used as being of a class, which their own classes do not show.
    pub presumed: FxHashSet<(Reference, ClassId)>,
    /// The calls that were not made.
    pub calls: Vec<Recorded>,
    pub disturbed: Vec<Disturbed>,
    /// The arguments of such calls that are being worked out, outermost first.
    pub attempts: Vec<Attempt>,
    /// Only a typed call has one.
    pub watch: Option<Watch<'i>>,
}

pub struct Transition {
    pub object: Reference,
    pub from: Option<StateId>,
    pub to: Option<StateId>,
    /// The object is already in that state, or its `EndState` has sent it to one.
    pub is_called_off: bool,
}

/// A slot in one of the machine's two lists.
#[derive(Clone, Copy, PartialEq)]
pub enum StorageSlot {
    Local(usize),
    Variable(usize),
}

/// Where a variable, or a part of one, is stored.
#[derive(Clone)]
pub struct Address {
    pub span: Span,
    pub home: StorageSlot,
    pub path: Vec<PathStep>,
}

/// A field or an element.
#[derive(Clone)]
pub struct PathStep {
    pub position: usize,
    /// For a dynamic array, what fills it when it grows.
    pub blank: Option<Rc<Stored>>,
}

impl Address {
    pub fn new(home: StorageSlot, span: Span) -> Self {
        Self { span, home, path: Vec::new() }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        let mut shared = self.path.iter().zip(&other.path);
        self.home == other.home && shared.all(|(a, b)| a.position == b.position)
    }
}

pub struct Frame {
    pub routine: Rc<Routine>,
    /// The position in its code.
    pub next: usize,
    /// Where its locals start.
    pub base: usize,
    /// The object or class that it was called on.
    pub receiver: Reference,
    /// Whether each parameter has an argument. Any past the end has none.
    pub given: Vec<bool>,
    /// In UE3, the position of each `out` parameter, and the variable that it is another name for.
    pub references: Vec<(usize, Address)>,
}

impl Frame {
    pub fn new(routine: Rc<Routine>, base: usize, receiver: Reference) -> Self {
        Self { routine, next: 0, base, receiver, given: Vec::new(), references: Vec::new() }
    }

    pub fn jump(&mut self, distance: isize) {
        self.next = self.next.strict_add_signed(distance);
    }

    pub fn address_of(&self, local: usize, span: Span) -> Address {
        match self.references.iter().find(|&&(position, _)| position == local) {
            Some((_, address)) => Address { span, ..address.clone() },
            None => Address::new(StorageSlot::Local(self.base + local), span),
        }
    }

    /// The code that has yet to run.
    pub fn following(&self) -> impl Iterator<Item = &Control> {
        self.routine.code.iter().skip(self.next).map(|(control, _)| control)
    }
}

/// How a routine ended.
pub struct Ending {
    pub value: Stored,
    /// It reached its end with no `return`, so the value is only a zero.
    pub ran_off_end: bool,
}

/// An `out` argument, to be copied back after the call.
pub struct Out {
    pub position: usize,
    pub address: Address,
    /// How many fields are passed, if the parameter is an ancestor of the variable's struct.
    pub fields: Option<usize>,
}

/// A routine that waits for a call to end.
pub struct Caller {
    pub frame: Frame,
    pub outs: Vec<Out>,
    pub result: ResultUse,
    pub span: Span,
}

#[derive(Clone)]
pub struct Variable {
    /// `None` for the element past the end of an array that UT99 lets script write to.
    pub declaration: Option<(Reference, Member)>,
    pub value: Stored,
    pub before: Stored,
    /// Script has assigned to it since it held `before`, if only the same value.
    pub is_written: bool,
}

impl Variable {
    pub fn ownerless(value: Stored) -> Self {
        Self { declaration: None, value, before: Stored::NOTHING, is_written: false }
    }

    pub fn forget_changes(&mut self) {
        self.before.clone_from(&self.value);
        self.is_written = false;
    }
}

impl<'i, 'p> Machine<'i, 'p> {
    pub fn new(
        context: &'i mut Context<'p>,
        routines: &'i mut Routines,
        routine: Rc<Routine>,
        watch: Option<Watch<'i>>,
    ) -> Self {
        Self {
            context,
            routines,
            values: Vec::new(),
            addresses: Vec::new(),
            frame: Frame::new(routine, 0, ClassId::OBJECT.into()),
            callers: Vec::new(),
            locals: Vec::new(),
            variables: Vec::new(),
            variable_slots: FxHashMap::default(),
            is_making_settings: true,
            turns: FxHashMap::default(),
            transitions: Vec::new(),
            disabled: Vec::new(),
            presumed: FxHashSet::default(),
            calls: Vec::new(),
            disturbed: Vec::new(),
            attempts: Vec::new(),
            watch,
        }
    }

    pub fn spend(&mut self, steps: usize, span: Span) -> Outcome {
        self.context.spend(steps, span)
    }

    pub fn push(&mut self, value: Stored, span: Span) -> Outcome {
        self.spend(value.weight(), span)?;
        self.values.push(value);
        Ok(())
    }

    pub fn last(&mut self) -> &mut Stored {
        self.values.last_mut().expect(BALANCED)
    }

    pub fn pop(&mut self) -> Stored {
        self.values.pop().expect(BALANCED)
    }

    pub fn pop_known(&mut self) -> Outcome<Stored> {
        let value = self.pop();
        value.check_known().map(|()| value)
    }

    pub fn pop_many(&mut self, count: usize) -> Vec<Stored> {
        self.values.split_off(self.values.len() - count)
    }

    pub fn pop_receiver(&mut self) -> Reference {
        self.pop().reference().expect("`ExpectObject` comes first")
    }

    pub fn pop_address(&mut self) -> Address {
        self.addresses.pop().expect(BALANCED)
    }
}
