//! A script function's parameters, in the catalogue's terms.

use std::borrow::Cow;

use super::Datum;
use crate::lang::{FunctionId, Program, Type};
use crate::{Plane, Rotator, Vector};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Bool,
    Int,
    Float,
    String,
    Vector,
    Rotator,
    Plane,
    Planes,
}

/// One thing that a function takes. In UE1 a list of planes takes two parameters: a static array and a count.
#[derive(Clone, Debug)]
pub struct Formal<'a> {
    pub name: &'a str,
    pub shape: Shape,
    pub is_out: bool,
    pub is_optional: bool,
    /// The size of the static array, for a list that is one.
    pub capacity: Option<usize>,
    /// Its place among the function's parameters.
    pub position: usize,
}

#[derive(Debug)]
pub struct Signature<'a> {
    pub formals: Vec<Formal<'a>>,
    pub returns: Shape,
}

impl<'a> Signature<'a> {
    /// `None` if the function uses a type that no helper does.
    pub fn of(program: &Program<'a>, id: FunctionId) -> Option<Self> {
        let returns = Shape::of(&program.return_type(id)?)?;
        Some(Self { formals: Formal::all_of(program, id)?, returns })
    }
}

impl<'a> Formal<'a> {
    /// `None` if one that cannot be left out has a type that no helper uses.
    pub fn all_of(program: &Program<'a>, id: FunctionId) -> Option<Vec<Self>> {
        let declared = program.function(id).parameters.iter().zip(program.parameter_types(id));
        let mut parameters = declared.enumerate().peekable();
        let mut formals = Vec::new();
        while let Some((position, (parameter, ty))) = parameters.next() {
            let capacity = match ty {
                Type::StaticArray(_, size) => {
                    let _count = parameters.next_if(|(_, (_, next))| *next == Type::Int)?;
                    Some(size)
                }
                _ => None,
            };
            let shape = match Shape::of(&ty) {
                None if parameter.is_optional => continue,
                shape => shape?,
            };
            formals.push(Formal {
                name: parameter.variable.name.as_str(),
                shape,
                // Modders mark arrays `out` only to save a copy.
                is_out: parameter.is_out && !parameter.variable.is_const && shape != Shape::Planes,
                is_optional: parameter.is_optional,
                capacity,
                position,
            });
        }
        Some(formals)
    }

    /// Whether its argument cannot be written in the call.
    pub fn needs_variable(&self) -> bool {
        self.is_out || self.shape == Shape::Planes
    }
}

impl Shape {
    pub fn of(ty: &Type) -> Option<Self> {
        Some(match ty {
            Type::Bool => Self::Bool,
            Type::Int => Self::Int,
            Type::Float => Self::Float,
            Type::String => Self::String,
            &Type::VECTOR => Self::Vector,
            &Type::ROTATOR => Self::Rotator,
            &Type::PLANE => Self::Plane,
            array if array.element() == Some(&Type::PLANE) => Self::Planes,
            _ => return None,
        })
    }

    pub fn type_name(self) -> &'static str {
        match self {
            Self::Bool => "bool",
            Self::Int => "int",
            Self::Float => "float",
            Self::String => "string",
            Self::Vector => "vector",
            Self::Rotator => "rotator",
            Self::Plane => "plane",
            Self::Planes => "array<plane>",
        }
    }

    /// What an `out` variable holds before a call, so that one left unset is noticed.
    pub fn stale_value(self) -> Datum {
        match self {
            Self::Vector => Datum::Vector(Vector::new(99.0, 99.0, 99.0)),
            Self::Plane => Datum::Plane(Plane::new(99.0, 99.0, 99.0, 99.0)),
            Self::Int => Datum::Int(99),
            Self::Bool => Datum::Bool(false),
            Self::String => Datum::String(String::new()),
            Self::Rotator => Datum::Rotator(Rotator::new(99, 99, 99)),
            Self::Planes => Datum::Planes(Cow::default()),
            Self::Float => Datum::Float(99.0),
        }
    }
}
