//! The signature of one native, and the words that the tables are written in.

use crate::lang::{Dialect, Engine, StructId, Type};

/// How a call of a native is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NativeSyntax {
    /// `VSize(V)`
    Function,
    /// `int(F)`
    Cast,
    /// `-V`
    Prefix,
    /// `I++`
    Postfix,
    /// `A dot B`
    Infix,
}

/// The type of a native's parameter or result. Unlike a [`Type`], it can stand in a constant table.
#[derive(Clone, Copy, PartialEq)]
pub enum NativeType {
    Byte,
    Int,
    Float,
    Bool,
    Text,
    Name,
    Vector,
    Rotator,
    Quat,
    Matrix,
    Vector2D,
}

impl NativeType {
    /// The type as script spells it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Byte => "byte",
            Self::Int => "int",
            Self::Float => "float",
            Self::Bool => "bool",
            Self::Text => "string",
            Self::Name => "name",
            Self::Vector => "vector",
            Self::Rotator => "rotator",
            Self::Quat => "Quat",
            Self::Matrix => "Matrix",
            Self::Vector2D => "Vector2D",
        }
    }
}

impl From<NativeType> for Type {
    fn from(ty: NativeType) -> Self {
        match ty {
            NativeType::Byte => Self::Byte,
            NativeType::Int => Self::Int,
            NativeType::Float => Self::Float,
            NativeType::Bool => Self::Bool,
            NativeType::Text => Self::String,
            NativeType::Name => Self::Name,
            NativeType::Vector => Self::VECTOR,
            NativeType::Rotator => Self::ROTATOR,
            NativeType::Quat => Self::Struct(StructId::QUAT),
            NativeType::Matrix => Self::Struct(StructId::MATRIX),
            NativeType::Vector2D => Self::Struct(StructId::VECTOR_2D),
        }
    }
}

pub struct Native {
    /// A cast has the name of the type that it gives.
    pub name: &'static str,
    pub syntax: NativeSyntax,
    pub parameters: &'static [NativeType],
    pub returns: Option<NativeType>,
    /// The positions of its `out` parameters.
    pub outs: &'static [usize],
    /// Its string parameters take any type.
    pub coerces: bool,
    pub engines: &'static [Engine],
    /// Patch 469 gave it to UT99, though UE1 is not among its engines.
    is_in_469: bool,
}

impl Native {
    /// Whether the engine that the dialect behaves as has it.
    pub fn is_in(&self, dialect: Dialect) -> bool {
        self.engines.contains(&dialect.behaviour()) || (self.is_in_469 && dialect.has_all_of_469())
    }

    pub(super) const fn and_469(self) -> Self {
        Self { is_in_469: true, ..self }
    }

    pub(super) const fn only(self, engines: &'static [Engine]) -> Self {
        Self { engines, ..self }
    }

    pub(super) const fn writing(self, outs: &'static [usize]) -> Self {
        Self { outs, ..self }
    }

    pub(super) const fn coercing(self) -> Self {
        Self { coerces: true, ..self }
    }
}

pub const UE1_AND_UE2: &[Engine] = &[Engine::Ue1, Engine::Ue2];
pub const SINCE_UE2: &[Engine] = &[Engine::Ue2, Engine::Ue3];
pub const UE2: &[Engine] = &[Engine::Ue2];
pub const UE3: &[Engine] = &[Engine::Ue3];

type Parameters = &'static [NativeType];

pub const fn procedure(name: &'static str, parameters: Parameters) -> Native {
    Native {
        name,
        syntax: NativeSyntax::Function,
        parameters,
        returns: None,
        outs: &[],
        coerces: false,
        engines: &Engine::ALL,
        is_in_469: false,
    }
}

pub const fn function(name: &'static str, parameters: Parameters, returns: NativeType) -> Native {
    Native { returns: Some(returns), ..procedure(name, parameters) }
}

pub const fn cast(from: Parameters, to: NativeType) -> Native {
    Native { syntax: NativeSyntax::Cast, ..function(to.name(), from, to) }
}

pub const fn prefix(symbol: &'static str, operands: Parameters, returns: NativeType) -> Native {
    Native { syntax: NativeSyntax::Prefix, ..function(symbol, operands, returns) }
}

pub const fn postfix(symbol: &'static str, operands: Parameters, returns: NativeType) -> Native {
    Native { syntax: NativeSyntax::Postfix, ..function(symbol, operands, returns) }
}

pub const fn infix(symbol: &'static str, operands: Parameters, returns: NativeType) -> Native {
    Native { syntax: NativeSyntax::Infix, ..function(symbol, operands, returns) }
}
