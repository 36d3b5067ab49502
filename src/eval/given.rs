//! Values that come from outside, as the machine stores them.

use super::context::Context;
use super::stored::{Identity, Reference, Stored};
use super::world::class_and_name;
use crate::Rotator;
use crate::lang::{ClassId, Type};
use crate::text::{CaselessStr, Code, Problem, Span};
use crate::value::Value;

impl Context<'_> {
    /// A member or an element that the value lacks is zero. A stand-in is made if there is none of its name.
    pub fn stored(&mut self, value: &Value, ty: &Type, span: Span) -> Result<Stored, Problem> {
        let program = self.program;
        let own_class = self.own.map_or(ClassId::OBJECT, |own| own.class);
        let stored = match (value, ty) {
            (&Value::Bool(truth), Type::Bool) => Some(truth.into()),
            (&Value::Int(number), Type::Int) => Some(number.into()),
            (&Value::Int(number), Type::Byte | Type::Enum(_)) => match u8::try_from(number) {
                Ok(_) => Some(number.into()),
                Err(_) => {
                    return Err(Problem::error(Code::UnfitValue, span, "this does not fit a byte"));
                }
            },
            (&Value::Float(number), Type::Float) => Some(number.into()),
            (Value::String(text), Type::String) => Some(text.as_str().into()),
            (Value::Name(name), Type::Name) => Some(Stored::name(name)),
            (Value::Tag(tag), &Type::Enum(id)) => {
                program.enumeration(id).position_of(tag).map(|position| (position as i32).into())
            }
            (&Value::Vector(vector), &Type::VECTOR) => Some(<[f32; 3]>::from(vector).into()),
            (&Value::Plane(plane), &Type::PLANE) => Some(<[f32; 4]>::from(plane).into()),
            (&Value::Rotator(Rotator { pitch, yaw, roll }), &Type::ROTATOR) => {
                Some([pitch, yaw, roll].into())
            }
            (Value::Struct(members), &Type::Struct(id)) => {
                let fields = program.fields(id).map(|(class, field)| {
                    let ty = program.type_of(class, field);
                    match members.iter().find(|(name, _)| name.is(&field.name)) {
                        Some((_, member)) => self.stored(member, &ty, span),
                        None => self.blank(&ty, span),
                    }
                });
                Some(Stored::List(fields.collect::<Result<_, _>>()?))
            }
            (Value::Array(items), Type::StaticArray(element, _) | Type::DynamicArray(element)) => {
                let items = items.iter().map(|item| self.stored(item, element, span));
                let mut items: Vec<_> = items.collect::<Result<_, _>>()?;
                if let &Type::StaticArray(_, size) = ty {
                    items.resize(size, self.blank(element, span)?);
                }
                Some(Stored::List(items))
            }
            (Value::None, Type::Object(_) | Type::Class(_) | Type::Unknown) => {
                Some(Stored::Object(None))
            }
            (Value::Class(name), Type::Class(_)) => {
                program.class_named(name, own_class).map(|class| Reference::from(class).into())
            }
            (Value::Object(_), Type::Object(_) | Type::Unknown) => {
                Some(Reference { class: own_class, identity: Identity::Own }.into())
            }
            (Value::StandIn(text), &Type::Object(class)) => Some(self.object(text, class).into()),
            (Value::StandIn(text), Type::Unknown) => {
                program.stand_in().map(|class| self.object(text, class).into())
            }
            _ => None,
        };
        stored.ok_or_else(|| {
            let message = format!(
                "the versions cannot both be given {value} here, since this one needs {}",
                program.describe(ty)
            );
            Problem::error(Code::IncomparableTypes, span, message)
                .with_help("set the variable to a value that suits both")
        })
    }

    fn object(&mut self, text: &str, declared: ClassId) -> Reference {
        let (class, name) = class_and_name(text);
        match (self.stand_in_named(name), class.and_then(|class| self.exact_class(class))) {
            (Some(known), _) => known,
            (None, Some(class)) => self.add_exact_stand_in(name, class),
            (None, None) => self.add_stand_in(name, declared),
        }
    }

    /// The value as a setting or a stub would have it. A stand-in has its class only where it is new.
    pub fn as_written(&self, value: Value) -> Value {
        match &value {
            Value::StandIn(text) if self.stand_in_named(class_and_name(text).1).is_some() => {
                Value::StandIn(class_and_name(text).1.to_owned())
            }
            _ => value,
        }
    }
}
