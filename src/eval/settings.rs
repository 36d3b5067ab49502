//! What is chosen before an expression runs.

use std::cell::Cell;

use crate::text::Source;

#[derive(Default)]
pub struct Settings {
    /// The name of the class that is `self`.
    pub own_class: Option<Source>,
    /// The name of the state that `self` is in.
    pub state: Option<Source>,
    pub variables: Vec<Setting>,
    /// Each is `NAME=VALUE`, for a parameter of a typed call.
    pub fixed: Vec<Source>,
    /// They are for many expressions, so one that has no use for a setting is only warned.
    pub are_shared: bool,
}

/// A variable to set.
pub struct Setting {
    /// `NAME=VALUE`
    pub text: Source,
    /// Whether any expression so far has had that variable.
    pub is_used: Cell<bool>,
}
