//! What a script function takes and gives, in the few types that helpers use.

use std::fmt;

use crate::lang::{FunctionId, Program, Type};
use crate::value::Value;
use crate::{Plane, Rotator, Vector};

/// More than any helper gives, so that a list which is not cut to its length is noticed.
const STALE_ITEMS: usize = 7;

/// The parameters and the result of a function.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Signature {
    /// The parameters, in the order in which they are declared.
    pub parameters: Vec<Parameter>,
    /// The type of the result, if there is one.
    pub returns: Option<ValueType>,
}

/// One thing that a function takes. UE1 passes a list as a static array and then a count,
/// and the two together are one parameter here.
#[derive(Clone, Debug)]
pub struct Parameter {
    /// The name that it is declared with.
    pub name: String,
    /// Its type.
    pub ty: ValueType,
    /// Whether the function gives a result in it.
    pub is_out: bool,
    /// The size of the static array, for a list that is passed as one.
    pub capacity: Option<usize>,
    pub(crate) is_optional: bool,
    /// Its place in the declaration, where the count of a list has a place of its own.
    pub(crate) position: usize,
}

/// A type that a helper takes or gives. It displays as script declares it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ValueType {
    /// A `bool`.
    Bool,
    /// An `int`.
    Int,
    /// A `float`.
    Float,
    /// A `string`.
    String,
    /// A `vector`.
    Vector,
    /// A `rotator`.
    Rotator,
    /// A `plane`, which may hold a sphere.
    Plane,
    /// A list of planes. Its value is a [`Value::Array`].
    Planes,
    /// A list of vectors. Its value is a [`Value::Array`].
    Points,
}

impl Signature {
    /// `None` if the result, or a parameter that cannot be left out, has a type that no helper uses.
    /// The parameters that are fixed are no part of it.
    pub(crate) fn read(
        program: &Program<'_>,
        function: FunctionId,
        is_fixed: impl Fn(&str) -> bool,
    ) -> Option<Self> {
        let returns = match program.return_type(function) {
            Some(declared) => Some(ValueType::from_declared(&declared)?),
            None => None,
        };
        let declarations = program.function(function).parameters.iter();
        let mut remaining =
            declarations.zip(program.parameter_types(function)).enumerate().peekable();
        let mut parameters = Vec::new();
        while let Some((position, (declaration, declared))) = remaining.next() {
            if is_fixed(&declaration.variable.name) {
                continue;
            }
            let mut is_out = declaration.is_out && !declaration.variable.is_const;
            let capacity = match declared {
                Type::StaticArray(_, size) => {
                    let (_, (count, _)) = remaining.next_if(|(_, (_, next))| *next == Type::Int)?;
                    is_out &= count.is_out;
                    Some(size)
                }
                _ => None,
            };
            let ty = match ValueType::from_declared(&declared) {
                None if declaration.is_optional => continue,
                ty => ty?,
            };
            parameters.push(Parameter {
                name: declaration.variable.name.as_str().to_owned(),
                ty,
                is_out,
                capacity,
                is_optional: declaration.is_optional,
                position,
            });
        }
        Some(Self { parameters, returns })
    }

    /// Each `out` parameter, with its index.
    pub(crate) fn outs(&self) -> impl Iterator<Item = (usize, &Parameter)> {
        self.parameters.iter().enumerate().filter(|(_, parameter)| parameter.is_out)
    }
}

impl Parameter {
    /// Whether its argument must be a variable, because it cannot be written out in the call.
    pub(crate) fn needs_variable(&self) -> bool {
        self.is_out || self.ty.element().is_some()
    }
}

impl ValueType {
    fn from_declared(declared: &Type) -> Option<Self> {
        match declared {
            Type::Bool => Some(Self::Bool),
            Type::Int => Some(Self::Int),
            Type::Float => Some(Self::Float),
            Type::String => Some(Self::String),
            &Type::VECTOR => Some(Self::Vector),
            &Type::ROTATOR => Some(Self::Rotator),
            &Type::PLANE => Some(Self::Plane),
            list => match *list.element()? {
                Type::PLANE => Some(Self::Planes),
                Type::VECTOR => Some(Self::Points),
                _ => None,
            },
        }
    }

    /// The type of each item, if this is a list.
    pub fn element(self) -> Option<Self> {
        match self {
            Self::Planes => Some(Self::Plane),
            Self::Points => Some(Self::Vector),
            _ => None,
        }
    }

    pub(super) fn holds(self, value: &Value) -> bool {
        match value {
            Value::Bool(_) => self == Self::Bool,
            Value::Int(_) => self == Self::Int,
            Value::Float(_) => self == Self::Float,
            Value::String(_) => self == Self::String,
            Value::Vector(_) => self == Self::Vector,
            Value::Rotator(_) => self == Self::Rotator,
            Value::Plane(_) => self == Self::Plane,
            Value::Array(items) => {
                self.element().is_some_and(|element| items.iter().all(|item| element.holds(item)))
            }
            _ => false,
        }
    }

    /// A value to put in an `out` variable before a call, so that one that is left unset is noticed.
    pub fn stale_value(self) -> Value {
        match self {
            Self::Bool => Value::Bool(false),
            Self::Int => Value::Int(99),
            Self::Float => Value::Float(99.0),
            Self::String => Value::String(String::new()),
            Self::Vector => Value::Vector(Vector::new(99.0, 99.0, 99.0)),
            Self::Rotator => Value::Rotator(Rotator::new(99, 99, 99)),
            Self::Plane => Value::Plane(Plane::new(99.0, 99.0, 99.0, 99.0)),
            Self::Planes => Value::Array(vec![Self::Plane.stale_value(); STALE_ITEMS]),
            Self::Points => Value::Array(vec![Self::Vector.stale_value(); STALE_ITEMS]),
        }
    }
}

impl fmt::Display for ValueType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Bool => "bool",
            Self::Int => "int",
            Self::Float => "float",
            Self::String => "string",
            Self::Vector => "vector",
            Self::Rotator => "rotator",
            Self::Plane => "plane",
            Self::Planes => "array<plane>",
            Self::Points => "array<vector>",
        })
    }
}
