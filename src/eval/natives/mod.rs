//! What `Object` implements natively and needs no game for, with the engines that have each.

mod casts;
mod functions;
mod invocation;
mod operators;

pub use self::casts::CASTS;
pub use self::functions::{FUNCTIONS, NEEDS_GAME, NOT_MODELLED, native_takes_vector};
pub use self::invocation::Invocation;
pub use self::operators::{INFIX, POSTFIX, PREFIX};
use super::Stored;
use crate::lang::{Dialect, Engine, StructId, Type};

/// A native's parameter or result type.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Byte,
    Int,
    Float,
    Bool,
    Text,
    Name,
    Vector,
    Rotator,
    /// Another of the built-in structs.
    Struct(StructId),
}

impl From<Kind> for Type {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Byte => Self::Byte,
            Kind::Int => Self::Int,
            Kind::Float => Self::Float,
            Kind::Bool => Self::Bool,
            Kind::Text => Self::String,
            Kind::Name => Self::Name,
            Kind::Vector => Self::VECTOR,
            Kind::Rotator => Self::ROTATOR,
            Kind::Struct(id) => Self::Struct(id),
        }
    }
}

pub struct Native {
    pub name: &'static str,
    pub parameters: &'static [Kind],
    pub returns: Option<Kind>,
    /// The positions of its `out` parameters.
    pub outs: &'static [usize],
    /// Its string parameters take any type.
    pub coerces: bool,
    pub engines: &'static [Engine],
    /// Patch 469 gave it to UT99, though UE1 is not among its engines.
    is_in_469: bool,
    /// `None` if only its signature is known. A call is type-checked, and is an error if it is reached.
    pub run: Option<Run>,
}

type Run = fn(&mut Invocation) -> Stored;

const UE1_AND_UE2: &[Engine] = &[Engine::Ue1, Engine::Ue2];
const SINCE_UE2: &[Engine] = &[Engine::Ue2, Engine::Ue3];
const UE2: &[Engine] = &[Engine::Ue2];
const UE3: &[Engine] = &[Engine::Ue3];

const fn native(
    name: &'static str,
    parameters: &'static [Kind],
    returns: Kind,
    run: Run,
) -> Native {
    Native { returns: Some(returns), ..procedure(name, parameters, run) }
}

const fn procedure(name: &'static str, parameters: &'static [Kind], run: Run) -> Native {
    Native { run: Some(run), ..signature(name, parameters, None) }
}

const fn signature(
    name: &'static str,
    parameters: &'static [Kind],
    returns: Option<Kind>,
) -> Native {
    Native {
        name,
        parameters,
        returns,
        outs: &[],
        coerces: false,
        engines: &Engine::ALL,
        is_in_469: false,
        run: None,
    }
}

impl Native {
    /// Whether the engine that the dialect behaves as has it.
    pub fn is_in(&self, dialect: Dialect) -> bool {
        self.engines.contains(&dialect.behaviour()) || (self.is_in_469 && dialect == Dialect::Ut469)
    }

    const fn and_469(self) -> Self {
        Self { is_in_469: true, ..self }
    }

    const fn only(self, engines: &'static [Engine]) -> Self {
        Self { engines, ..self }
    }

    const fn writing(self, outs: &'static [usize]) -> Self {
        Self { outs, ..self }
    }

    const fn coercing(self) -> Self {
        Self { coerces: true, ..self }
    }
}
