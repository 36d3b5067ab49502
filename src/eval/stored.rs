//! Values as variables store them. Types are checked beforehand, so these do not carry their own.

use std::sync::Arc;

use crate::lang::ClassId;
use crate::text::{Code, Problem, Span};

/// The bytes of a string that count as one step.
const BYTES_PER_STEP: usize = 8;

#[derive(Clone, Debug)]
pub enum Stored {
    /// Also a byte or an enum.
    Int(i32),
    Float(f32),
    Bool(bool),
    String(String),
    Name(String),
    Object(Option<Reference>),
    /// An object that only a running game has, and so cannot be read. In a setting's value, a member
    /// that was left out.
    Absent,
    /// The `W` of a plane that was assigned a vector there. It can be copied with the plane, but not used.
    UnknownW(Span),
    /// What only a game knows, and the error that it is to read it. It is never a whole struct or array.
    Unknown(Arc<Problem>),
    /// A struct's fields or an array's elements.
    List(Vec<Self>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Reference {
    pub class: ClassId,
    pub identity: Identity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Identity {
    /// The class itself, whose variables are its defaults.
    Class,
    /// The one instance of the class that stands for `self`.
    Own,
    /// Another instance, by the position of its name in the context's list.
    StandIn(usize),
}

impl Reference {
    /// The class itself, or else the instance of it that this is or stands for.
    pub fn instance_or_class(self, is_instance: bool) -> Self {
        let identity = match (is_instance, self.identity) {
            (false, _) => Identity::Class,
            (true, Identity::Class) => Identity::Own,
            (true, instance) => instance,
        };
        Self { identity, ..self }
    }
}

impl From<ClassId> for Reference {
    fn from(class: ClassId) -> Self {
        Self { class, identity: Identity::Class }
    }
}

pub fn unknown_w(assignment: Span) -> Problem {
    let message = "the plane's W is needed, but it is not known what UE3 leaves there when this vector is assigned";
    Problem::error(Code::UnknownBehaviour, assignment, message)
        .with_help("set the plane's W after this assignment")
}

impl Stored {
    /// The result of a function that has none.
    pub const NOTHING: Self = Self::Object(None);

    pub fn name(name: &str) -> Self {
        Self::Name(if name.is_empty() { "None" } else { name }.to_owned())
    }

    /// Fails if any part of it is unknown.
    pub fn check_known(&self) -> Result<(), Problem> {
        match self {
            Self::UnknownW(assignment) => Err(unknown_w(*assignment)),
            Self::Unknown(why) => Err(Problem::clone(why)),
            Self::List(items) => items.iter().try_for_each(Self::check_known),
            _ => Ok(()),
        }
    }

    /// Whether it is known, and has no object in it.
    pub fn is_plain(&self) -> bool {
        match self {
            Self::Absent | Self::UnknownW(_) | Self::Unknown(_) => false,
            Self::List(items) => items.iter().all(Self::is_plain),
            _ => true,
        }
    }

    /// Why it cannot be read, if any part of it is known only to a game.
    pub fn why_unknown(&self) -> Option<&Problem> {
        match self {
            Self::Unknown(why) => Some(why),
            Self::List(items) => items.iter().find_map(Self::why_unknown),
            _ => None,
        }
    }

    /// Makes every part of it unknown.
    pub fn obscure(&mut self, why: &Arc<Problem>) {
        match self {
            Self::List(items) => items.iter_mut().for_each(|item| item.obscure(why)),
            _ => *self = Self::Unknown(Arc::clone(why)),
        }
    }

    fn mistyped(&self) -> ! {
        unreachable!("the type checker let {self:?} through")
    }

    pub fn int(&self) -> i32 {
        let Self::Int(value) = self else { self.mistyped() };
        *value
    }

    pub fn float(&self) -> f32 {
        let Self::Float(value) = self else { self.mistyped() };
        *value
    }

    /// An int or a float.
    pub fn number(&self) -> f64 {
        match *self {
            Self::Int(whole) => whole.into(),
            _ => self.float().into(),
        }
    }

    pub fn bool(&self) -> bool {
        let Self::Bool(value) = self else { self.mistyped() };
        *value
    }

    pub fn text(&self) -> &str {
        let (Self::String(text) | Self::Name(text)) = self else { self.mistyped() };
        text
    }

    pub fn reference(&self) -> Option<Reference> {
        let Self::Object(reference) = self else { self.mistyped() };
        *reference
    }

    pub fn items(&self) -> &[Self] {
        let Self::List(items) = self else { self.mistyped() };
        items
    }

    pub fn items_mut(&mut self) -> &mut Vec<Self> {
        match self {
            Self::List(items) => items,
            other => other.mistyped(),
        }
    }

    /// The members of a vector or a plane.
    pub fn floats<const N: usize>(&self) -> [f32; N] {
        std::array::from_fn(|index| self.items()[index].float())
    }

    /// The members of a rotator.
    pub fn angles(&self) -> [i32; 3] {
        std::array::from_fn(|index| self.items()[index].int())
    }

    /// Like `==`, but a NaN is the same as another, and letter case counts in a string.
    pub fn is_same_as(&self, other: &Self) -> bool {
        match self {
            Self::Float(value) if value.is_nan() => other.float().is_nan(),
            Self::Unknown(_) => matches!(other, Self::Unknown(_)),
            Self::String(text) => text == other.text(),
            Self::List(items) => {
                items.len() == other.items().len()
                    && items.iter().zip(other.items()).all(|(a, b)| a.is_same_as(b))
            }
            _ => self == other,
        }
    }

    /// How `switch` compares: a NaN matches itself, and 0.0 does not match -0.0.
    pub fn has_bytes_of(&self, other: &Self) -> bool {
        match self {
            Self::Float(value) => value.to_bits() == other.float().to_bits(),
            Self::List(items) => {
                items.len() == other.items().len()
                    && items.iter().zip(other.items()).all(|(a, b)| a.has_bytes_of(b))
            }
            _ => self == other,
        }
    }

    /// Takes every part of `other` that is not absent.
    pub fn merge(&mut self, other: Self) {
        match (self, other) {
            (_, Self::Absent) => {}
            (Self::List(own), Self::List(others)) if own.len() == others.len() => {
                own.iter_mut().zip(others).for_each(|(own, other)| own.merge(other));
            }
            (own, other) => *own = other,
        }
    }

    /// How many steps a copy costs.
    pub fn weight(&self) -> usize {
        match self {
            Self::List(items) => 1 + items.iter().map(Self::weight).sum::<usize>(),
            Self::String(text) | Self::Name(text) => 1 + text.len() / BYTES_PER_STEP,
            _ => 1,
        }
    }
}

/// The script's `==` on structs, which unlike that on strings ignores letter case.
impl PartialEq for Stored {
    fn eq(&self, other: &Self) -> bool {
        if matches!(other, Self::Absent | Self::Unknown(_)) {
            return matches!((self, other), (Self::Absent, Self::Absent));
        }
        match self {
            Self::Absent | Self::UnknownW(_) | Self::Unknown(_) => false,
            Self::Int(value) => *value == other.int(),
            Self::Float(value) => *value == other.float(),
            Self::Bool(value) => *value == other.bool(),
            Self::String(text) | Self::Name(text) => text.eq_ignore_ascii_case(other.text()),
            Self::Object(reference) => *reference == other.reference(),
            Self::List(items) => items == other.items(),
        }
    }
}

macro_rules! value_from {
    ($($source:ty => $variant:ident),*) => {$(
        impl From<$source> for Stored {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

value_from!(i32 => Int, f32 => Float, bool => Bool, String => String, &str => String);

impl From<Reference> for Stored {
    fn from(reference: Reference) -> Self {
        Self::Object(Some(reference))
    }
}

impl<T: Into<Self>, const N: usize> From<[T; N]> for Stored {
    fn from(members: [T; N]) -> Self {
        Self::List(members.into_iter().map(Into::into).collect())
    }
}
