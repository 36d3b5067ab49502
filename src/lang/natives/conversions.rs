//! What the language converts without a cast.

use crate::lang::{ClassId, Dialect, Program, Type};

const WIDENING: u32 = 1;
const TO_FLOAT: u32 = 3;
const NARROWING: u32 = 10;
const COERCION: u32 = 100;

/// How a variable fits an `out` parameter.
#[derive(Clone, Copy, PartialEq)]
pub enum OutFit {
    Whole,
    /// The parameter is a struct that the variable's extends, and has that many of its fields.
    /// UT99 refuses this, and it is not known whether later engines do.
    FirstFields(usize),
}

pub struct Conversions<'p> {
    program: &'p Program<'p>,
    dialect: Dialect,
}

impl<'p> Conversions<'p> {
    pub fn new(program: &'p Program<'p>, dialect: Dialect) -> Self {
        Self { program, dialect }
    }

    /// The cost of a conversion, if the language makes it. The cheapest overload is the one that is
    /// called. `coerces` is for a `coerce` parameter.
    pub fn cost(&self, from: &Type, to: &Type, coerces: bool) -> Option<u32> {
        if from == to {
            return Some(0);
        }
        match (from, to) {
            (Type::Byte | Type::Enum(_), Type::Byte | Type::Int) => Some(WIDENING),
            (Type::Byte, Type::Enum(_)) if !self.dialect.is_ue1() => Some(WIDENING),
            (Type::Byte | Type::Enum(_) | Type::Int, Type::Float) => Some(TO_FLOAT),
            (Type::Int | Type::Float, Type::Byte | Type::Int) => Some(NARROWING),
            (_, &Type::Struct(ancestor)) => {
                self.program.is_struct(from, ancestor).then_some(WIDENING)
            }
            (Type::None, Type::Object(_) | Type::Class(_)) => Some(WIDENING),
            (&Type::Object(class), &Type::Object(ancestor))
            | (&Type::Class(class), &Type::Class(ancestor)) => {
                self.program.inherits(class, ancestor).then_some(WIDENING)
            }
            (Type::Class(_), &Type::Object(ancestor)) => {
                self.program.inherits(ClassId::OBJECT, ancestor).then_some(WIDENING)
            }
            (Type::DynamicArray(from), Type::DynamicArray(to)) if from.is_reference() => {
                self.cost(from, to, false)
            }
            _ => (coerces && from.element().is_none()).then_some(COERCION),
        }
    }

    /// `None` if a variable of that type cannot be passed for that `out` parameter.
    pub fn out_fit(&self, variable: &Type, parameter: &Type) -> Option<OutFit> {
        if variable == parameter {
            return Some(OutFit::Whole);
        }
        self.cost(variable, parameter, false)?;
        match *parameter {
            Type::Struct(id) => Some(OutFit::FirstFields(self.program.fields(id).count())),
            Type::DynamicArray(_) => Some(OutFit::Whole),
            _ => None,
        }
    }
}
