//! Type-checked code: names are slots, operators are natives, and control flow is jumps.
//! Expressions are still trees.

use super::Stored;
use super::natives::Native;
use super::stored::Reference;
use crate::lang::{ClassId, FunctionId, StockClass, Type, VariableId};
use crate::text::{Problem, Span};

pub struct Body {
    /// The starting value of each parameter, local and temporary.
    pub locals: Vec<Stored>,
    /// What each parameter is when its argument is omitted, if not zero.
    pub parameter_defaults: Vec<Option<Node>>,
    pub code: Vec<Instruction>,
    pub returns: Option<Type>,
    /// What it gives if it reaches its end.
    pub blank_result: Stored,
    pub span: Span,
}

pub enum Instruction {
    Evaluate(Node),
    Assign(Place, Node),
    /// Assigns the parts of a value that are not absent.
    Merge(Place, Stored),
    /// The settings have been made. What variables hold now is what changes are told from.
    Begin,
    Jump(usize),
    JumpUnless(Node, usize),
    Return(Node),
    /// Code that needs a running game. It is an error only if it is reached.
    Refuse(Problem),
}

pub struct Node {
    pub operation: Operation,
    pub span: Span,
}

pub enum Operation {
    Constant(Stored),
    Load(Box<Place>),
    /// The object in a variable, which is given this stand-in if it has none.
    Provide(Box<Place>, Reference),
    /// `self`, or with `false` its class.
    This {
        is_instance: bool,
    },
    /// The object if it is of that class, or else `none`.
    Downcast(Box<Node>, CastTarget),
    ClassOf(Box<Node>),
    /// The first fields of a struct, as the struct that it extends.
    Upcast(Box<Node>, usize),
    /// A vector as a plane. The UDK's bytecode for that has no cast, and does not show what `W` gets.
    WithUnknownW(Box<Node>),
    List(Vec<Node>),
    Native(&'static Native, Vec<Argument>),
    Call(Box<Call>),
    /// `?:`, `&&` and `||`.
    Choose(Box<[Node; 3]>),
    Equals(Box<[Node; 2]>),
    /// Whether a `switch`'s subject matches a `case`.
    Matches(Box<[Node; 2]>),
    Array(Box<ArrayCall>),
    /// The value, of which a copy goes in a local.
    Keep(usize, Box<Node>),
    Readings(Box<Readings>),
}

/// An expression that the compiler converts early.
pub struct Readings {
    /// The compiler's reading, which gives the value.
    pub taken: Node,
    /// What the code seems to say. It has no effects, and loads the operands that `taken` kept.
    pub other: Node,
    pub conversion: EarlyConversion,
}

pub struct EarlyConversion {
    /// Whether it is brackets that are converted, and not a number.
    pub is_of_brackets: bool,
    /// What is converted.
    pub cause: Span,
    pub ty: Type,
}

pub struct Call {
    /// The object or class that it is called on.
    pub receiver: Node,
    pub function: FunctionId,
    pub dispatch: Dispatch,
    pub arguments: Vec<Argument>,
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

pub enum Argument {
    In(Node),
    /// With the number of fields that are passed, if the parameter is a struct's ancestor.
    Out(Place, Option<usize>),
    Omitted,
}

pub struct ArrayCall {
    pub method: ArrayMethod,
    pub array: Place,
    pub arguments: Vec<Node>,
    /// What a new element starts as.
    pub blank: Stored,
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

/// A variable, or a part of one.
pub struct Place {
    pub root: Root,
    pub selectors: Vec<Selector>,
    pub is_read_only: bool,
    pub span: Span,
}

pub enum Root {
    Local(usize),
    /// A value that is put in a local so that a part of it can be read.
    Temporary(usize, Box<Node>),
    Variable {
        owner: Box<Node>,
        id: VariableId,
        is_default: bool,
    },
}

pub enum Selector {
    Field(usize),
    /// A dynamic array has the value that fills it when a write makes it grow.
    Index(Node, Option<Stored>),
}
