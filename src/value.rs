//! A result with its type, as data, as text and as JSON.

use std::borrow::Cow;
use std::fmt;

use serde::{Serialize, Serializer};

use crate::text::plane_literal::MEMBERS;
use crate::text::wording::Decimal;
use crate::{Plane, Rotator, Vector};

/// A value of UnrealScript.
///
/// It displays as `defaultproperties` would have it, with every digit that tells one float from
/// another, and a struct serialises as a map with its members' names in lower case.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// An `int`, a `byte`, or a value of an enum that has no tag.
    Int(i32),
    /// A `float`.
    Float(f32),
    /// A `bool`.
    Bool(bool),
    /// A `string`.
    String(String),
    /// A `name`.
    Name(String),
    /// The tag of an enum.
    Tag(String),
    /// A `vector`.
    Vector(Vector),
    /// A `plane`.
    Plane(Plane),
    /// A `rotator`.
    Rotator(Rotator),
    /// Any other struct, as the name and value of each member.
    Struct(Vec<(String, Self)>),
    /// A static or dynamic array.
    Array(Vec<Self>),
    /// The class of that name.
    Class(String),
    /// `self`, which is an instance of the class of that name.
    Object(String),
    /// The stand-in of that name.
    StandIn(String),
    /// `none`.
    None,
}

impl Value {
    /// Unlike `==`, this takes a NaN for the same as another, and tells `-0.0` from `0.0`.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        let is_same = |(a, b): (&Self, &Self)| a.is_same_as(b);
        match (self, other) {
            (Self::Float(a), Self::Float(b)) => {
                a.to_bits() == b.to_bits() || (a.is_nan() && b.is_nan())
            }
            (Self::Array(a), Self::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(is_same),
            (Self::Vector(_) | Self::Plane(_) | Self::Struct(_), _) => {
                let (own, others) = (self.members(), other.members());
                own.len() == others.len()
                    && own.iter().zip(&*others).all(|((_, a), (_, b))| is_same((a, b)))
            }
            _ => self == other,
        }
    }

    /// The members of any kind of struct.
    fn members(&self) -> Cow<'_, [(String, Self)]> {
        fn named<const N: usize>(names: &[&str], values: [Value; N]) -> Vec<(String, Value)> {
            names.iter().map(|&name| name.to_owned()).zip(values).collect()
        }
        match *self {
            Self::Vector(vector) => {
                named(&MEMBERS, <[f32; 3]>::from(vector).map(Self::Float)).into()
            }
            Self::Plane(plane) => named(&MEMBERS, <[f32; 4]>::from(plane).map(Self::Float)).into(),
            Self::Rotator(Rotator { pitch, yaw, roll }) => {
                named(&["Pitch", "Yaw", "Roll"], [pitch, yaw, roll].map(Self::Int)).into()
            }
            Self::Struct(ref members) => members.into(),
            _ => Cow::default(),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(number) => write!(f, "{number}"),
            Self::Float(number) => write!(f, "{}", Decimal(*number)),
            Self::Bool(truth) => write!(f, "{truth}"),
            Self::String(text) => {
                write!(f, "\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
            }
            Self::Name(name) => write!(f, "'{name}'"),
            Self::Tag(word) | Self::StandIn(word) => f.write_str(word),
            Self::Vector(_) | Self::Plane(_) | Self::Rotator(_) | Self::Struct(_) => {
                let members: Vec<_> =
                    self.members().iter().map(|(name, value)| format!("{name}={value}")).collect();
                write!(f, "({})", members.join(","))
            }
            Self::Array(elements) => {
                let elements: Vec<_> = elements.iter().map(Self::to_string).collect();
                write!(f, "[{}]", elements.join(", "))
            }
            Self::Class(name) => write!(f, "class'{name}'"),
            Self::Object(_) => f.write_str("self"),
            Self::None => f.write_str("none"),
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Int(number) => number.serialize(serializer),
            Self::Float(number) => Decimal(*number).serialize(serializer),
            Self::Bool(truth) => truth.serialize(serializer),
            Self::String(text) | Self::Name(text) | Self::Tag(text) => text.serialize(serializer),
            Self::Vector(_) | Self::Plane(_) | Self::Rotator(_) | Self::Struct(_) => serializer
                .collect_map(
                    self.members().iter().map(|(name, value)| (name.to_lowercase(), value)),
                ),
            Self::Array(elements) => elements.serialize(serializer),
            Self::Class(_) | Self::Object(_) | Self::StandIn(_) => serializer.collect_str(self),
            Self::None => serializer.serialize_none(),
        }
    }
}

/// Serializes as a map, in the order given.
pub struct ByName<'v>(pub &'v [(String, Value)]);

impl Serialize for ByName<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}
