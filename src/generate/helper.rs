//! One entry of the catalogue.

use super::CATALOGUE;
use super::datum::{Answer, Arguments, Datum};
use crate::lang::Engine;
use crate::lang::lexer::tokenize;
use crate::text::CaselessStr;

#[derive(Debug)]
pub struct Helper {
    pub name: &'static str,
    pub group: &'static str,
    /// The Rust item that does the same.
    pub rust: &'static str,
    /// What each parameter that is read expects, in order.
    pub inputs: &'static [Role],
    /// The self-test's arguments.
    pub examples: &'static [&'static [Datum]],
    pub(super) port: fn(&mut Arguments<'_>) -> Answer,
    pub(super) template: fn(Engine) -> String,
}

/// What a parameter expects, so that `compare` can make up fair arguments.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Number,
    /// Zero or more.
    Length,
    Point,
    /// Where a ray or a segment starts. It is always the first input.
    Start,
    /// Where a segment ends.
    End,
    Direction,
    /// Three lengths.
    Extent,
    Rotation,
    AnyPlane,
    UnitPlane,
    /// A unit plane whose W has no effect.
    Facing,
    Ball,
    PlaneList,
}

impl Role {
    pub fn is_plane(self) -> bool {
        matches!(self, Self::AnyPlane | Self::UnitPlane | Self::Facing)
    }
}

impl Helper {
    pub fn named(name: &str) -> Option<&'static Self> {
        CATALOGUE.iter().find(|helper| helper.name.is(name))
    }

    /// What the Rust port gives.
    pub fn answer(&self, inputs: &[Datum]) -> Answer {
        (self.port)(&mut Arguments(inputs.iter()))
    }

    pub fn is_about_spheres_only(&self) -> bool {
        self.group == "sphere" && !self.inputs.iter().any(|role| role.is_plane())
    }

    pub fn returns_plane(&self) -> bool {
        matches!(self.answer(self.examples[0]).value, Datum::Plane(_))
    }

    /// The function with its comment.
    pub fn script(&self, engine: Engine) -> String {
        (self.template)(engine)
    }

    /// Its return type, name and parameters.
    pub fn signature(&self, engine: Engine) -> String {
        let script = self.script(engine);
        let declaration =
            script.lines().find_map(|line| line.strip_prefix("static final function "));
        declaration.unwrap_or_default().to_owned()
    }

    /// The helpers that must be generated with it, itself among them.
    pub(super) fn calls(&self) -> Vec<&'static Self> {
        let script = self.script(Engine::Ue2);
        let names = tokenize(&script).into_iter().map(|token| &script[token.range()]);
        names.filter_map(Self::named).collect()
    }
}
