//! Code as the machine runs it: one flat list, so that running it needs no recursion.

use std::rc::Rc;

use super::Stored;
use super::ir::{ArrayMethod, CastTarget, Dispatch, EarlyConversion};
use super::natives::Native;
use super::stored::Reference;
use crate::lang::{FunctionId, VariableId};
use crate::text::{Problem, Span};

pub struct Routine {
    /// The starting value of each parameter, local and temporary.
    pub locals: Vec<Stored>,
    pub code: Vec<(Control, Span)>,
    /// What it gives if it reaches its end.
    pub blank_result: Stored,
    pub span: Span,
}

impl Routine {
    /// One that takes the same arguments, and does nothing.
    pub fn emptied(&self) -> Self {
        let (locals, blank_result) = (self.locals.clone(), self.blank_result.clone());
        Self { locals, code: Vec::new(), blank_result, span: self.span }
    }
}

/// What may change which code runs next. Each number is a position in the code.
pub enum Control {
    Perform(Action),
    Jump(usize),
    /// Takes a bool.
    JumpUnless(usize),
    /// Steps over the default value of a parameter that was given an argument.
    JumpIfGiven {
        parameter: usize,
        target: usize,
    },
    /// Takes the receiver and the arguments.
    Call(Box<CallSite>),
    /// Takes the result.
    Return,
    Refuse(Box<Problem>),
}

/// A change to the machine's two stacks, of values and of addresses.
pub enum Action {
    Push(Stored),
    Discard,
    /// Gives `self`, or with `false` its class.
    This {
        is_instance: bool,
    },
    /// Fails if the last value is `none`.
    ExpectObject,
    Downcast(CastTarget),
    ClassOf,
    /// Keeps that many fields of the last value.
    Upcast(usize),
    /// Makes a plane of the last value, which is a vector.
    WithUnknownW,
    /// Makes one value of that many.
    List(usize),
    Equals,
    Matches,
    /// Copies the last value to a local.
    Keep(usize),
    /// Gives the address of a local.
    Local(usize),
    /// Takes an object, and gives the address of its variable.
    Variable {
        id: VariableId,
        is_default: bool,
    },
    /// Narrows the last address.
    Field(usize),
    /// Takes an int, and narrows the last address. A dynamic array has the value that fills it
    /// when a write makes it grow.
    Index(Option<Rc<Stored>>),
    /// Takes an address, and gives its value.
    Load,
    /// Takes an address and a value.
    Store,
    /// The same, but it stores only the parts that are not absent.
    Merge,
    /// Takes an address, and gives its object, which is this stand-in if it had none.
    Provide(Reference),
    /// Changes to variables are told from here on.
    Begin,
    /// Gives the value of an `out` argument, and leaves its address.
    CopyIn {
        fields: Option<usize>,
    },
    Native(&'static Native, Vec<Passing>),
    /// Takes the array's address and the arguments. `blank` is what a new element starts as.
    Array {
        method: ArrayMethod,
        arguments: usize,
        blank: Stored,
    },
    /// Warns if these actions, which are the other reading of the last value, give another.
    Compare(Vec<(Self, Span)>, EarlyConversion),
}

pub struct CallSite {
    pub function: FunctionId,
    pub dispatch: Dispatch,
    pub arguments: Vec<Passing>,
    pub result: ResultUse,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Passing {
    In,
    /// With the number of fields that are passed, if the parameter is a struct's ancestor.
    Out(Option<usize>),
    Omitted,
}

/// What becomes of a call's result. In UT99 that decides what a missing `return` does.
#[derive(Clone, Copy)]
pub enum ResultUse {
    Operand,
    Returned,
    /// It goes to the last address, with only that many fields if not all.
    Assigned(Option<usize>),
}
