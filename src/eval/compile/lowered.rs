//! What lowering gives: typed code, or the reason why there is none.

use super::code::{Form, Node, Place, StepList};
use crate::eval::routine::Control;
use crate::eval::stored::Stored;
use crate::lang::{EnumId, Type};
use crate::text::{Code, Problem, Span};

/// Why code was not lowered. It is boxed to keep the type checker's stack frames small.
pub enum Refusal {
    /// The compiler would reject it, so the whole function is refused.
    Invalid(Box<Problem>),
    /// It may be valid, but cannot be run here. Only reaching it is an error.
    Unavailable(Box<Problem>),
    /// The same, for a variable that no given class declares. The code gives the object that lacks it,
    /// so that the error can name the variable as a setting would.
    Undeclared(Box<(StepList, Problem)>),
}

impl Refusal {
    /// The code that stands in the place of what was not lowered, unless that is invalid.
    pub fn into_code(self) -> Lowered<StepList> {
        match self {
            Self::Invalid(_) => Err(self),
            Self::Unavailable(problem) => {
                let span = problem.span;
                Ok(StepList::default().then(Control::Refuse(problem), span))
            }
            Self::Undeclared(parts) => {
                let (owner, problem) = *parts;
                let span = problem.span;
                Ok(owner.then(Control::RefuseMember(Box::new(problem)), span))
            }
        }
    }
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Self::Invalid(Box::new(problem))
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Invalid(problem) | Refusal::Unavailable(problem) => *problem,
            Refusal::Undeclared(parts) => parts.1,
        }
    }
}

pub type Lowered<T = Operand> = Result<T, Refusal>;

pub fn invalid<T>(code: Code, span: impl Into<Span>, message: impl Into<String>) -> Lowered<T> {
    Err(Problem::error(code, span, message).into())
}

pub fn unavailable<T>(span: impl Into<Span>, what: &str) -> Lowered<T> {
    let problem = Problem::error(Code::CannotEvaluate, span, format!("cannot evaluate {what}"))
        .with_cause(what);
    Err(Refusal::Unavailable(Box::new(problem)))
}

/// The code of an expression that may have no value, and then has no type.
pub type Effect = Lowered<(Node, Option<Type>)>;

/// A lowered expression and its type.
pub struct Operand {
    pub node: Node,
    pub ty: Type,
}

impl Operand {
    pub fn constant(value: impl Into<Stored>, ty: Type, span: Span) -> Self {
        Self { node: Node { form: Form::Constant(value.into()), span }, ty }
    }

    /// The value of an expression that may have none.
    pub fn from_effect((node, ty): (Node, Option<Type>), span: Span) -> Lowered {
        match ty {
            None => invalid(Code::TypeMismatch, span, "this has no value"),
            Some(Type::Unknown) => unavailable(span, "this, whose type no given class declares"),
            Some(ty) => Ok(Self { node, ty }),
        }
    }

    /// An enum's value is a byte.
    pub fn tag(id: EnumId, position: usize, span: Span) -> Self {
        Self::constant(position as i32 & 0xFF, Type::Enum(id), span)
    }

    pub fn local(slot: usize, ty: Type, span: Span) -> Self {
        Self { node: Place::local(slot, span).load(), ty }
    }
}
