//! Properties, once they are decoded.

use crate::package::tables::Name;
use crate::text::CaselessStr;

#[derive(Debug)]
pub struct Property {
    pub name: Name,
    /// Its place in a static array. A package does not mark element 0, so that has one only if
    /// the declaration is at hand.
    pub index: Option<usize>,
    pub value: Value,
}

#[derive(Debug)]
pub enum Value {
    /// Also a byte.
    Int(i32),
    Float(f32),
    Bool(bool),
    /// Also an enum's tag in UE3.
    Name(Name),
    Text(String),
    /// A reference.
    Object(i32),
    /// The type's name, which an array does not store for its elements, and the members.
    Struct(Option<Name>, Vec<Property>),
    Array(Vec<Value>),
    /// Bytes of a type whose layout no package at hand declares.
    Unread {
        could_hold_plane: bool,
    },
}

/// The value of the first property of that name.
pub fn find<'v>(properties: &'v [Property], name: &str) -> Option<&'v Value> {
    properties.iter().find(|property| property.name.is(name)).map(|property| &property.value)
}

impl Value {
    /// Only a struct has any.
    pub fn members(&self) -> &[Property] {
        match self {
            Self::Struct(_, members) => members,
            _ => &[],
        }
    }

    pub fn member(&self, name: &str) -> Option<&Self> {
        find(self.members(), name)
    }

    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Int(number) => Some(number.into()),
            Self::Float(number) => Some(number.into()),
            _ => None,
        }
    }

    /// Whether all its bits are zero, as those of a variable that nothing has set.
    pub fn is_blank(&self) -> bool {
        match self {
            Self::Int(number) | Self::Object(number) => *number == 0,
            Self::Float(number) => number.to_bits() == 0,
            Self::Bool(truth) => !truth,
            Self::Name(name) => name.is("None"),
            Self::Text(text) => text.is_empty(),
            Self::Struct(_, members) => members.iter().all(|member| member.value.is_blank()),
            Self::Array(elements) => elements.is_empty(),
            Self::Unread { .. } => false,
        }
    }

    /// Whether it, or anything in it, is a plane or like one, or could be.
    pub fn could_hold_plane(&self) -> bool {
        match self {
            Self::Struct(name, members) => {
                name.as_ref().is_some_and(|name| name.is("Plane"))
                    || members
                        .iter()
                        .any(|member| member.name.is("W") || member.value.could_hold_plane())
            }
            // An empty one may take the place of a parent's planes.
            Self::Array(elements) => {
                elements.is_empty() || elements.iter().any(Self::could_hold_plane)
            }
            &Self::Unread { could_hold_plane } => could_hold_plane,
            _ => false,
        }
    }
}
