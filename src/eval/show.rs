//! Values as text and as JSON.

use std::fmt;

use serde::{Serialize, Serializer};

use super::Stored;
use crate::script::{Program, Type};
use crate::text::number::Decimal;

/// A value with the type that names its parts.
pub struct Typed<'p> {
    pub(super) program: &'p Program<'p>,
    pub value: Stored,
    pub(super) ty: Type,
}

impl<'p> Typed<'p> {
    /// A struct's fields with their names, or an array's elements without.
    fn parts(&self) -> Vec<(&'p str, Self)> {
        let program = self.program;
        let typed = |value: &Stored, ty| Self { program, value: value.clone(), ty };
        let items = self.value.items().iter();
        match (&self.ty, self.ty.element()) {
            (&Type::Struct(id), _) => {
                let fields = program.fields(id).zip(items);
                fields
                    .map(|((class, field), value)| {
                        (field.name.as_str(), typed(value, program.type_of(class, field)))
                    })
                    .collect()
            }
            (_, Some(element)) => items.map(|value| ("", typed(value, element.clone()))).collect(),
            (_, None) => Vec::new(),
        }
    }

    fn tag(&self) -> Option<&'p str> {
        let Type::Enum(id) = self.ty else { return None };
        let position = usize::try_from(self.value.int()).ok()?;
        self.program.enumeration(id).tags.get(position).map(|tag| tag.as_str())
    }
}

/// As `defaultproperties` would have it, with every digit that tells one float from another.
impl fmt::Display for Typed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.value {
            _ if let Some(tag) = self.tag() => f.write_str(tag),
            Stored::Int(number) => write!(f, "{number}"),
            Stored::Float(number) => write!(f, "{}", Decimal(*number)),
            Stored::Bool(truth) => write!(f, "{truth}"),
            Stored::String(text) => {
                write!(f, "\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
            }
            Stored::Name(name) => write!(f, "'{name}'"),
            Stored::Object(None) => f.write_str("none"),
            Stored::Object(Some(object)) if object.is_instance => f.write_str("self"),
            Stored::Object(Some(object)) => {
                write!(f, "class'{}'", self.program.class(object.class).name)
            }
            Stored::List(_) => {
                let parts = self.parts().into_iter().map(|(name, part)| match name {
                    "" => part.to_string(),
                    name => format!("{name}={part}"),
                });
                let parts: Vec<_> = parts.collect();
                match self.ty {
                    Type::Struct(_) => write!(f, "({})", parts.join(",")),
                    _ => write!(f, "[{}]", parts.join(", ")),
                }
            }
        }
    }
}

impl Serialize for Typed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.value {
            _ if let Some(tag) = self.tag() => tag.serialize(serializer),
            Stored::Int(number) => number.serialize(serializer),
            Stored::Float(number) => Decimal(*number).serialize(serializer),
            Stored::Bool(truth) => truth.serialize(serializer),
            Stored::String(text) | Stored::Name(text) => text.serialize(serializer),
            Stored::Object(None) => serializer.serialize_none(),
            Stored::Object(Some(_)) => serializer.collect_str(self),
            Stored::List(_) if matches!(self.ty, Type::Struct(_)) => {
                let fields = self.parts().into_iter();
                serializer.collect_map(fields.map(|(name, part)| (name.to_lowercase(), part)))
            }
            Stored::List(_) => {
                serializer.collect_seq(self.parts().into_iter().map(|(_, part)| part))
            }
        }
    }
}
