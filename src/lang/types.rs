//! Resolved types.

use super::ids::{ClassId, EnumId, StructId};

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Byte,
    Int,
    Float,
    Bool,
    String,
    Name,
    Enum(EnumId),
    Struct(StructId),
    /// An instance of the class.
    Object(ClassId),
    /// `class<T>`
    Class(ClassId),
    /// The type of `none`.
    None,
    StaticArray(Box<Self>, usize),
    DynamicArray(Box<Self>),
    /// Declared somewhere that is not among the inputs.
    Unknown,
}

impl Type {
    pub const VECTOR: Self = Self::Struct(StructId::VECTOR);
    pub const PLANE: Self = Self::Struct(StructId::PLANE);
    pub const ROTATOR: Self = Self::Struct(StructId::ROTATOR);

    pub fn element(&self) -> Option<&Self> {
        match self {
            Self::StaticArray(element, _) | Self::DynamicArray(element) => Some(element),
            _ => None,
        }
    }

    /// The element type of an array, or else the type itself.
    pub fn innermost(&self) -> &Self {
        self.element().map_or(self, Self::innermost)
    }

    pub fn is_reference(&self) -> bool {
        matches!(self, Self::Object(_) | Self::Class(_) | Self::None)
    }
}
