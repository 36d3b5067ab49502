//! Resolved types.

use super::ids::{ClassId, EnumId, StructId};
use crate::text::{Code, Problem, Span};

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

    /// What an int, a byte or an enum can hold.
    pub fn whole_numbers(&self) -> Option<WholeNumbers> {
        match self {
            Self::Int => Some(WholeNumbers(i32::MIN, i32::MAX)),
            Self::Byte | Self::Enum(_) => Some(WholeNumbers(0, u8::MAX.into())),
            _ => None,
        }
    }

    pub fn is_reference(&self) -> bool {
        matches!(self, Self::Object(_) | Self::Class(_) | Self::None)
    }
}

/// The least and the greatest.
#[derive(Clone, Copy)]
pub struct WholeNumbers(i32, i32);

impl WholeNumbers {
    /// Fails unless the number is one of them.
    pub fn check(self, number: f64, span: impl Into<Span>) -> Result<(), Problem> {
        let Self(least, greatest) = self;
        if number.fract() == 0.0 && (least.into()..=greatest.into()).contains(&number) {
            return Ok(());
        }
        let message = format!("this must be a whole number from {least} to {greatest}");
        Err(Problem::error(Code::BadSetting, span, message))
    }
}
