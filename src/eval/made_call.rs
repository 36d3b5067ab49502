//! A call that script made of the game, with the values that it passed.

use std::fmt;
use std::sync::Arc;

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::text::Problem;
use crate::value::{ByName, Value};

/// A call that was not run, because it is the game's to answer or has a stub.
///
/// It displays as the call with a value for each argument. It serialises as `{function, on, arguments}`,
/// with `before` as well if that has anything.
///
/// ```
/// # use uplane::{Scripts, Source};
/// let code = "class Dart extends Actor; function Arm(float Delay) { SetTimer(2 * Delay, false); }";
/// let scripts = Scripts::load([Source::new("Dart.uc", code)?], None)?;
/// let evaluation = scripts.evaluator().evaluate("Arm(0.25)");
/// assert_eq!(evaluation.calls[0].to_string(), "SetTimer(0.5, false)");
/// # Ok::<(), uplane::Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MadeCall {
    /// The name of the function. A parent's version has `Super.` before it.
    pub function: String,
    /// The object that it was called on.
    pub on: Argument,
    /// The arguments, up to the last that was not left out.
    pub arguments: Vec<Argument>,
    /// Each variable that script had set for the call to find, and that does not keep that value to the end.
    pub before: Vec<(String, Value)>,
    /// All that script had set and that the call could find.
    pub(crate) seen: Vec<(String, Value)>,
    pub(crate) kind: CallKind,
    /// As it is written.
    pub(crate) text: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CallKind {
    /// It is made for what it does.
    Effect,
    /// It is made for its result.
    Question,
    /// Only a comparison lists it.
    Unlisted,
}

/// What a [`MadeCall`] was passed. It serialises as null, as the value, or as `{text}`.
#[derive(Clone, Debug)]
pub enum Argument {
    /// Nothing, or a variable for the call to fill in.
    Omitted,
    /// A value, of the parameter's type if that is known.
    Value(Value),
    /// Code that could not be worked out.
    Text(Unworked),
}

/// An argument that could not be worked out. It displays as it is written.
#[derive(Clone, Debug)]
pub struct Unworked {
    pub(crate) text: String,
    /// It is one name or one literal, so its text says all that there is to say of it.
    pub(crate) is_lone: bool,
    pub(crate) why: Arc<Problem>,
}

impl MadeCall {
    /// The object, and then the arguments.
    pub(crate) fn operands(&self) -> impl Iterator<Item = &Argument> {
        std::iter::once(&self.on).chain(&self.arguments)
    }
}

impl Argument {
    /// Whether a comparison can tell if the two are the same.
    pub(crate) fn can_be_compared_with(&self, other: &Self) -> bool {
        let is_literal = |own: &Unworked| own.is_lone && own.text.contains('\'');
        match (self, other) {
            (Self::Text(a), Self::Text(b)) => a.is_lone && b.is_lone,
            (Self::Text(text), _) | (_, Self::Text(text)) => is_literal(text),
            _ => true,
        }
    }
}

impl fmt::Display for MadeCall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !matches!(self.on, Argument::Value(Value::Object(_))) {
            write!(f, "{}.", self.on)?;
        }
        write!(f, "{}(", self.function)?;
        for (index, argument) in self.arguments.iter().enumerate() {
            match argument {
                _ if index == 0 => write!(f, "{argument}")?,
                Argument::Omitted => f.write_str(",")?,
                _ => write!(f, ", {argument}")?,
            }
        }
        f.write_str(")")?;
        for (index, (path, value)) in self.before.iter().enumerate() {
            write!(f, " {} {path} = {value}", if index == 0 { "while" } else { "and" })?;
        }
        Ok(())
    }
}

impl fmt::Display for Argument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Omitted => Ok(()),
            Self::Value(value) => value.fmt(f),
            Self::Text(unworked) => unworked.fmt(f),
        }
    }
}

impl fmt::Display for Unworked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Serialize for MadeCall {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("function", &self.function)?;
        map.serialize_entry("on", &self.on.to_string())?;
        map.serialize_entry("arguments", &self.arguments)?;
        if !self.before.is_empty() {
            map.serialize_entry("before", &ByName(&self.before))?;
        }
        map.end()
    }
}

impl Serialize for Argument {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Omitted => serializer.serialize_none(),
            Self::Value(value) => value.serialize(serializer),
            Self::Text(unworked) => serializer.collect_map([("text", &unworked.text)]),
        }
    }
}
