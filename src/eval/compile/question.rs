//! What a typed call asks its world, where an expression would need a stub.

use super::code::Node;
use super::compiler::Compiler;
use super::lowered::Operand;
use super::step_over::SkippedCall;
use super::written_call::WrittenCall;
use crate::eval::game_function::{Chance, GameFunction, Role};
use crate::eval::routine::{Action, Question};
use crate::eval::world::Need;
use crate::lang::Type;
use crate::lang::ast::Expr;
use crate::text::{CaselessStr, Span};

impl Compiler<'_, '_> {
    /// Whether the result of a function comes from the world, if it has no stub.
    pub(super) fn asks_world(&self, function: &str) -> bool {
        let has_result = |known: &GameFunction| {
            known.returns.is_some() && !matches!(known.role, Role::Native(_))
        };
        self.context.is_watched
            && self.top_level.is_none()
            && GameFunction::named(function).is_some_and(has_result)
    }

    /// `arguments` are the locals that hold those of the call.
    pub(super) fn result_from_world(
        &self,
        skipped: &SkippedCall<'_, '_>,
        ty: Type,
        arguments: Vec<usize>,
    ) -> Operand {
        let call = skipped.call;
        let (function, role) =
            skipped.known.map_or(("", Role::Question), |known| (known.name, known.role));
        let chance = if let Role::Chance(chance) = role { Some(chance) } else { None };
        let (need, key, name) = match chance {
            Some(Chance::FRand | Chance::RandRange) => (Need::Draw, "FRand", function),
            Some(Chance::Rand) => (Need::Draw, function, function),
            Some(Chance::VRand) => (Need::Answer, function, "Normal"),
            None if function.is("Spawn") => (Need::Spawned, function, function),
            Some(Chance::RotRand) | None => (Need::Answer, function, function),
        };
        let is_used = !(role == Role::Effect && self.is_whole_statement(call));
        let (key, name, stub) = (key.to_owned(), name.to_owned(), call.stub_name());
        asking(Question { need, key, name, ty, stub, chance, arguments, is_used }, call.span)
    }

    /// The next actor that an iterator puts in the variable.
    pub(super) fn found_by_world(
        &self,
        call: &WrittenCall<'_, '_>,
        variable: &Expr<'_>,
        ty: Type,
    ) -> Operand {
        let (function, name) = (call.name.to_string(), variable.last_name().unwrap_or(call.name));
        let question = plain(Need::Answer, function.clone(), &name, ty, function);
        asking(question, call.span)
    }

    /// What the world says that a call leaves in a variable. For an `out` argument, it is asked by the
    /// position, since another version may give the variable another name.
    pub(super) fn leavings_from_world(
        &self,
        skipped: &SkippedCall<'_, '_>,
        (variable, position): (&str, Option<usize>),
        ty: &Type,
    ) -> Option<Operand> {
        if !self.context.is_watched || matches!(ty, Type::DynamicArray(_)) {
            return None;
        }
        let function = skipped.call.stub_name();
        let stub = format!("{function}.{variable}");
        let (need, key, name) = match (position, skipped.known) {
            (None, _) => (Need::Aftermath, stub.clone(), variable),
            // These need not be declared.
            (Some(position), Some(known))
                if matches!((known.name, position), ("Trace", 1) | ("TraceActors", 3)) =>
            {
                (Need::Answer, format!("{function}.{position}"), "HitNormal")
            }
            (Some(position), _) => {
                let declared = skipped
                    .declared
                    .and_then(|id| self.program.function(id).parameters.get(position));
                let name = declared.map_or("", |parameter| parameter.variable.name.as_str());
                (Need::Answer, format!("{function}.{position}"), name)
            }
        };
        let question = plain(need, key, name, self.or_stand_in(ty.clone()), stub);
        Some(asking(question, skipped.call.span))
    }
}

/// One that is not about chance, and has no arguments to compare.
fn plain(need: Need, key: String, name: &str, ty: Type, stub: String) -> Question {
    let name = name.to_owned();
    Question { need, key, name, ty, stub, chance: None, arguments: Vec::new(), is_used: true }
}

fn asking(question: Question, span: Span) -> Operand {
    let ty = question.ty.clone();
    Operand { node: Node::combine([], Action::Ask(Box::new(question)), span), ty }
}
