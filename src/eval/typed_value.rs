//! From what the machine stores, which has no type, to a [`Value`].

use super::context::Context;
use super::stored::{Identity, Stored};
use crate::Rotator;
use crate::lang::Type;
use crate::value::Value;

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
}
