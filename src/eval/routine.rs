//! Type-checked code: one flat list for each function, so that running it needs no recursion.

use std::rc::Rc;
use std::sync::Arc;

use super::context::Member;
use super::game_function::{Chance, ObjectNative};
use super::made_call::CallKind;
use super::natives::Run;
use super::stored::{Reference, Stored};
use super::trace::Check;
use super::world::Need;
use crate::lang::{ClassId, FunctionId, StockClass, Type, WholeNumbers};
use crate::text::{Problem, Span};

pub struct Routine {
    /// `None` for an expression.
    pub function: Option<FunctionId>,
    /// The starting value of each parameter, local and temporary.
    pub locals: Vec<Stored>,
    pub code: Vec<(Control, Span)>,
    /// What it gives if it reaches its end.
    pub blank_result: Stored,
    pub is_singular: bool,
    pub span: Span,
}

impl Routine {
    /// One that takes the same arguments, and does nothing.
    pub fn emptied(&self) -> Self {
        let (locals, blank_result) = (self.locals.clone(), self.blank_result.clone());
        Self { locals, code: Vec::new(), blank_result, is_singular: false, ..*self }
    }
}

/// What may change which code runs next. A jump counts from the step that follows it, so that pieces
/// of code can be joined without being changed.
pub enum Control {
    Perform(Action),
    Jump(isize),
    /// Takes a bool.
    JumpUnless(isize),
    /// Steps over the default value of a parameter that was given an argument.
    JumpIfGiven {
        parameter: usize,
        distance: isize,
    },
    /// Begins code that may need what only a game knows. If it does, the reason is put in that local,
    /// and the machine jumps. With `may_change`, it first undoes what the code has done.
    Attempt {
        local: usize,
        distance: isize,
        may_change: bool,
    },
    /// Ends that code, and jumps.
    Succeed(isize),
    /// Takes the receiver and the arguments.
    Call(Box<CallSite>),
    /// Takes the result.
    Return,
    /// Stands for code that cannot be run here, which is an error only if it is reached.
    Refuse(Box<Problem>),
    /// The same for a variable that no given class declares. It takes the object that lacks it.
    RefuseMember(Box<Problem>),
    /// Takes the receiver and the arguments. `GotoState` only leaves the old state.
    ObjectNative(ObjectNative),
    /// The rest of `GotoState`, once `EndState` has run.
    EnterState,
}

impl From<Action> for Control {
    fn from(action: Action) -> Self {
        Self::Perform(action)
    }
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
    /// Fails if the last value is a stand-in of a class that is not given.
    ExpectGivenClass(Box<Problem>),
    /// Fails if the last value is a number that is none of these.
    ExpectWhole(WholeNumbers),
    /// Makes the last value `none` unless it is of that class.
    Downcast(CastTarget),
    /// Takes the last value to be of that class, and fails if it is known not to be.
    Presume(ClassId),
    ClassOf,
    /// Keeps that many fields of the last value.
    Upcast(usize),
    /// Makes a plane of the last value, which is a vector. The UDK's bytecode for that has no cast,
    /// and does not show what `W` gets.
    WithUnknownW,
    /// Makes one value of that many.
    List(usize),
    Equals,
    Not,
    /// Whether a `switch`'s subject matches a `case`.
    Matches,
    /// Copies the last value to a local.
    Keep(usize),
    /// Gives the address of a local.
    Local(usize),
    /// Takes an object, and gives the address of its variable.
    Variable {
        member: Member,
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
    /// Gives the stand-in of that name, which is made if there is none.
    NamedObject(Box<NamedObject>),
    /// Takes that many values, and gives the one whose turn it is for that stub.
    Answer {
        stub: usize,
        values: usize,
    },
    /// Takes an address and what a call has left there. If that is absent, it is unknown for this reason.
    Leave(Arc<Problem>),
    /// Takes a value, and does the same to a variable of whichever objects a call may have changed.
    Disturb(Box<Disturbance>),
    /// Lists a call that is not made.
    Record(Rc<CallShape>),
    /// Gives what the world answers in the place of a stub.
    Ask(Box<Question>),
    /// Notes down a checkpoint, whose operands have that type.
    Observe(Check, Type),
    /// The settings have been made. Only changes to variables from here on are reported.
    Begin,
    /// Gives the value of an `out` argument, and leaves its address.
    CopyIn {
        fields: Option<usize>,
    },
    Native(Run, Vec<Passing>),
    /// Takes the array's address and the arguments. `blank` is what a new element starts as.
    Array {
        method: ArrayMethod,
        arguments: usize,
        blank: Stored,
    },
    /// Warns if these actions, which are the other reading of the last value, give another.
    Compare(Vec<(Self, Span)>, EarlyConversion),
}

/// An object that a stub gives.
pub struct NamedObject {
    pub name: String,
    pub class: ClassId,
    pub is_spawned: bool,
}

/// A call that is not made, and the locals that hold what it is passed.
pub struct CallShape {
    pub function: String,
    /// As it is written.
    pub text: String,
    pub kind: CallKind,
    pub on: PassedArgument,
    pub arguments: Vec<Option<PassedArgument>>,
    /// The variables that could matter to it, or `None` if any could.
    pub sees: Option<&'static [&'static str]>,
    pub span: Span,
}

impl CallShape {
    /// That of a call which is made after all, with arguments of those types.
    pub fn of_script(
        function: &str,
        types: impl Iterator<Item = Option<Type>>,
        span: Span,
    ) -> Self {
        let passage = |ty| PassedArgument { local: 0, ty, text: String::new(), is_lone: false };
        Self {
            function: function.to_owned(),
            text: String::new(),
            kind: CallKind::Unlisted,
            on: passage(Type::None),
            arguments: types.map(|ty| ty.map(passage)).collect(),
            sees: Some(&[]),
            span,
        }
    }
}

/// See [`Wanted`](super::world::Wanted).
pub struct Question {
    pub need: Need,
    pub key: String,
    pub name: String,
    pub ty: Type,
    /// The name of the stub that would give the same answer.
    pub stub: String,
    pub chance: Option<Chance>,
    /// The locals that hold the arguments of the call.
    pub arguments: Vec<usize>,
    pub is_used: bool,
}

/// One thing that such a call is passed.
pub struct PassedArgument {
    pub local: usize,
    pub ty: Type,
    pub text: String,
    /// It is one name or one literal.
    pub is_lone: bool,
}

pub struct Disturbance {
    /// The local that holds the object which the call is on.
    pub object: usize,
    /// It is every other object that is changed, and not that one.
    pub is_of_others: bool,
    pub variable: &'static str,
    pub ty: Type,
    pub why: Arc<Problem>,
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

/// What may override the function that a call names.
#[derive(Clone, Copy, PartialEq)]
pub enum Dispatch {
    /// Nothing, as after `super`.
    Fixed,
    /// The receiver's class, as after `global`.
    Global,
    /// The receiver's state or its class.
    Virtual,
}

#[derive(Clone, Copy)]
pub enum CastTarget {
    Given(ClassId),
    /// One of the game's classes that is not given.
    Stock(StockClass),
}

#[derive(Clone, Copy, PartialEq)]
pub enum ArrayMethod {
    Length,
    SetLength,
    Insert,
    Remove,
    Add,
    AddItem,
    InsertItem,
    RemoveItem,
    Find,
}

/// A place where the compiler converts an operand sooner than the code seems to say.
pub struct EarlyConversion {
    /// Whether it is brackets that are converted, and not a number.
    pub is_of_brackets: bool,
    /// What is converted.
    pub cause: Span,
    pub ty: Type,
}
