//! The dialects, and which of them have a construct.

use crate::lang::Engine;
use crate::text::{Code, Problem, Span};

/// Which dialects have a construct.
#[derive(Clone, Copy)]
pub enum Support {
    Since(Engine),
    /// UE2 and later, and UT99 with patch 469.
    Since469,
    /// UT99's compiler refuses it. The others are not measured, so there it is accepted.
    NotInUe1,
    /// Only the compiler of Unreal's patch 227, which no dialect stands for.
    Only227,
}

/// The language that script is read in.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Dialect {
    /// What any engine accepts.
    #[default]
    Any,
    /// Retail UE1. Where it is not known to differ from [`Self::Ut469`], it is taken to be the same.
    Ue1,
    /// UT99 with patch 469, which adds some of UE2's language. This is the one that was measured.
    Ut469,
    /// What any engine accepts, with the results of [`Self::Ut469`]. A package shows that it is of UE1,
    /// but not which patch compiled it.
    AnyUe1,
    Ue2,
    Ue3,
}

impl Dialect {
    pub fn engine(self) -> Option<Engine> {
        match self {
            Self::Any => None,
            Self::Ue1 | Self::Ut469 | Self::AnyUe1 => Some(Engine::Ue1),
            Self::Ue2 => Some(Engine::Ue2),
            Self::Ue3 => Some(Engine::Ue3),
        }
    }

    pub fn is_ue1(self) -> bool {
        self.engine() == Some(Engine::Ue1)
    }

    pub fn has_all_of_469(self) -> bool {
        matches!(self, Self::Ut469 | Self::AnyUe1)
    }

    /// The engine to follow where they differ.
    pub fn behaviour(self) -> Engine {
        self.engine().unwrap_or(Engine::Ue2)
    }

    /// This dialect, or that engine's if this names none.
    pub fn or(self, engine: Engine) -> Self {
        if self == Self::Any { engine.into() } else { self }
    }

    /// Fails if this dialect lacks a construct. `what` completes "UE1 does not have".
    pub fn require(
        self,
        support: Support,
        span: impl Into<Span>,
        what: &str,
    ) -> Result<(), Problem> {
        let (lacking, verb) = match support {
            _ if self == Self::AnyUe1 => return Ok(()),
            Support::Since469 if self == Self::Ut469 => return Ok(()),
            Support::Since469 => (self.predating(Engine::Ue2), "have"),
            Support::Since(first) => (self.predating(first), "have"),
            Support::NotInUe1 => (self.predating(Engine::Ue2), "allow"),
            Support::Only227 => (self.engine(), "have Unreal 227's"),
        };
        let Some(engine) = lacking else { return Ok(()) };
        let message = format!("{engine} does not {verb} {what}");
        Err(Problem::error(Code::Dialect, span, message).with_cause(what))
    }

    /// The chosen engine, if it is older than `needed`.
    pub fn predating(self, needed: Engine) -> Option<Engine> {
        self.engine().filter(|&engine| engine < needed)
    }
}

impl From<Engine> for Dialect {
    fn from(engine: Engine) -> Self {
        match engine {
            Engine::Ue1 => Self::Ue1,
            Engine::Ue2 => Self::Ue2,
            Engine::Ue3 => Self::Ue3,
        }
    }
}
