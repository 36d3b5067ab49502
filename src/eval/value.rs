//! A result with its type, as data, as text and as JSON.

use std::borrow::Cow;
use std::fmt;

use serde::{Serialize, Serializer};

use super::context::Context;
use super::stored::{Identity, Stored};
use crate::lang::Type;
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
    pub(super) fn from_stored(context: &Context<'_>, stored: &Stored, ty: &Type) -> Self {
        let program = context.program;
        match (stored, ty) {
            (&Stored::Int(number), &Type::Enum(id)) => {
                let tag = program.enumeration(id).tags.get(number as usize);
                tag.map_or(Self::Int(number), |tag| Self::Tag(tag.to_string()))
            }
            (&Stored::Int(number), _) => Self::Int(number),
            (&Stored::Float(number), _) => Self::Float(number),
            (&Stored::Bool(truth), _) => Self::Bool(truth),
            (Stored::String(text), _) => Self::String(text.clone()),
            (Stored::Name(name), _) => Self::Name(name.clone()),
            (
                Stored::Object(None) | Stored::Absent | Stored::UnknownW(_) | Stored::Unknown(_),
                _,
            ) => Self::None,
            (Stored::Object(Some(object)), _) => {
                let class = program.class(object.class).name.to_owned();
                match object.identity {
                    Identity::Class => Self::Class(class),
                    Identity::Own => Self::Object(class),
                    Identity::StandIn(number) => {
                        Self::StandIn(context.stand_ins[number].name.clone())
                    }
                }
            }
            (Stored::List(_), &Type::VECTOR) => Self::Vector(stored.floats().into()),
            (Stored::List(_), &Type::PLANE) => Self::Plane(stored.floats().into()),
            (Stored::List(_), &Type::ROTATOR) => {
                let [pitch, yaw, roll] = stored.angles();
                Self::Rotator(Rotator::new(pitch, yaw, roll))
            }
            (Stored::List(items), &Type::Struct(id)) => {
                let members = program.fields(id).zip(items).map(|((class, field), item)| {
                    let ty = program.type_of(class, field);
                    (field.name.to_string(), Self::from_stored(context, item, &ty))
                });
                Self::Struct(members.collect())
            }
            (Stored::List(items), array) => {
                let element = array.element().unwrap_or(&Type::Unknown);
                let items = items.iter().map(|item| Self::from_stored(context, item, element));
                Self::Array(items.collect())
            }
        }
    }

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
