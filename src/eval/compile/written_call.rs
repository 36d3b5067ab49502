//! The two halves of a call.

use super::code::Node;
use crate::eval::routine::Dispatch;
use crate::lang::ast::{Arguments, Expr};
use crate::lang::{ClassId, StateId};
use crate::text::{Fragment, Span};

/// A call after one of these is still a call on `self`.
pub const OWN_PREFIXES: [&str; 3] = ["self", "global", "static"];

/// What a function is called on, and where it is looked up.
pub struct Receiver {
    pub node: Node,
    pub class: ClassId,
    pub state: Option<StateId>,
    pub dispatch: Dispatch,
}

/// A call, apart from what it is called on.
pub struct WrittenCall<'c, 'e> {
    pub name: Fragment<'e>,
    /// What stands before the dot, unless the call is on `self`.
    pub owner: Option<&'c Expr<'e>>,
    pub arguments: &'c Arguments<'e>,
    pub span: Span,
    pub is_on_super: bool,
}

impl<'c, 'e> WrittenCall<'c, 'e> {
    pub fn is_on_self(&self) -> bool {
        self.owner.is_none()
    }

    /// Its arguments, up to the last that is not omitted.
    pub fn given_arguments(&self) -> &'c Arguments<'e> {
        &self.arguments
            [..self.arguments.iter().rposition(Option::is_some).map_or(0, |last| last + 1)]
    }

    /// A parent's version has a name of its own, so that its stub does not replace the override too.
    pub fn stub_name(&self) -> String {
        format!("{}{}", if self.is_on_super { "Super." } else { "" }, self.name)
    }
}
