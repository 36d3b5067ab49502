//! A script function's parameters, in the catalogue's terms.

use super::Datum;
use crate::eval::Stored;
use crate::script::{FunctionId, Program, Type};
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
#[derive(Debug)]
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
        let declared = program.function(id).parameters.iter().zip(program.parameter_types(id));
        let mut parameters = declared.enumerate().peekable();
        let mut formals = Vec::new();
        while let Some((position, (parameter, ty))) = parameters.next() {
            let capacity = match ty {
                Type::StaticArray(_, size) => {
                    parameters.next_if(|(_, (_, next))| *next == Type::Int).map(|_| size)?.into()
                }
                _ => None,
            };
            let shape = Shape::of(&ty)?;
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
        let returns = Shape::of(&program.return_type(id)?)?;
        Some(Self { formals, returns })
    }
}

impl Formal<'_> {
    /// The declaration for an argument that cannot be written in the call.
    pub fn local(&self) -> Option<String> {
        let name = self.name;
        match (self.shape, self.capacity) {
            (Shape::Planes, Some(capacity)) => Some(format!("plane {name}[{capacity}]")),
            (Shape::Planes, None) => Some(format!("array<plane> {name}")),
            (shape, _) => {
                self.is_out.then(|| format!("{} {name}", format!("{shape:?}").to_lowercase()))
            }
        }
    }

    /// The evaluator's value for each of its parameters.
    pub fn values(&self, datum: &Datum) -> Vec<Stored> {
        let of_plane = |plane: &Plane| Stored::from(<[f32; 4]>::from(*plane));
        vec![match datum {
            Datum::Bool(truth) => (*truth).into(),
            Datum::Int(number) => (*number).into(),
            Datum::Float(number) => (*number).into(),
            Datum::String(text) => text.as_str().into(),
            Datum::Vector(vector) => <[f32; 3]>::from(*vector).into(),
            &Datum::Rotator(Rotator { pitch, yaw, roll }) => [pitch, yaw, roll].into(),
            Datum::Plane(plane) | Datum::Printed(plane) => of_plane(plane),
            Datum::Planes(planes) => {
                let mut items: Vec<_> = planes.iter().map(of_plane).collect();
                if let Some(capacity) = self.capacity {
                    items.resize(capacity, of_plane(&UNUSED_PLANE));
                    return vec![Stored::List(items), (planes.len() as i32).into()];
                }
                Stored::List(items)
            }
        }]
    }
}

/// Fills a static array past its count, so that reading too far changes the answer.
const UNUSED_PLANE: Plane = Plane::new(0.0, 0.6, 0.8, -7.0);

impl Shape {
    fn of(ty: &Type) -> Option<Self> {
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

    pub fn read(self, value: &Stored) -> Datum {
        match self {
            Self::Bool => Datum::Bool(value.bool()),
            Self::Int => Datum::Int(value.int()),
            Self::Float => Datum::Float(value.float()),
            Self::String => Datum::String(value.text().to_owned()),
            Self::Vector => Datum::Vector(value.floats().into()),
            Self::Rotator => {
                let [pitch, yaw, roll] = value.angles();
                Datum::Rotator(Rotator::new(pitch, yaw, roll))
            }
            Self::Plane => Datum::Plane(value.floats().into()),
            Self::Planes => {
                Datum::Planes(value.items().iter().map(|item| Plane::from(item.floats())).collect())
            }
        }
    }

    /// What an `out` variable holds before a call, so that one left unset is noticed.
    pub fn stale_value(self) -> Datum {
        match self {
            Self::Vector => Datum::Vector(Vector::new(99.0, 99.0, 99.0)),
            Self::Plane => Datum::Plane(Plane::new(99.0, 99.0, 99.0, 99.0)),
            Self::Int => Datum::Int(99),
            _ => Datum::Float(99.0),
        }
    }
}
