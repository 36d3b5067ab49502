//! What UT99's compiler refuses, though the evaluator could give it a meaning.
//!
//! None of this is measured for UE2 or UE3, so there it is all accepted.

use super::{Compiler, Lowered, MAX_PARAMETERS, invalid};
use crate::script::ast::{Expr, ExprKind, Function, Loop, Statement};
use crate::script::{ClassId, Type};
use crate::text::{CaselessStr, Span};

/// The structs and constants of the built-in `Object` that only later engines have.
#[rustfmt::skip]
const LATER_NAMES: [&str; 11] = [
    "Quat", "Range", "Box", "Matrix", "Vector2D", "Vector4",
    "INDEX_NONE", "RadToDeg", "DegToRad", "UnrRotToRad", "RadToUnrRot",
];

impl Compiler<'_, '_> {
    /// Fails if UE1 is chosen. `what` completes "UE1 does not allow".
    pub(super) fn forbid_in_ue1(&self, span: impl Into<Span>, what: &str) -> Lowered<()> {
        if self.context.dialect.is_ue1() {
            return invalid(span, format!("UE1 does not allow {what}"));
        }
        Ok(())
    }

    pub(super) fn check_signature(&self, function: &Function<'_>) -> Lowered<()> {
        let parameters = &function.parameters;
        if function.returns.is_some() && parameters.len() == MAX_PARAMETERS {
            let what = format!("a result as well as {MAX_PARAMETERS} parameters");
            self.forbid_in_ue1(function.name, &what)?;
        }
        if let Some(constant) = parameters.iter().find(|parameter| parameter.variable.is_const) {
            self.forbid_in_ue1(constant.variable.name, "`const` parameters")?;
        }
        let mut from_first_optional = parameters.iter().skip_while(|early| !early.is_optional);
        if let Some(required) = from_first_optional.find(|late| !late.is_optional) {
            self.forbid_in_ue1(
                required.variable.name,
                "a required parameter after an optional one",
            )?;
        }
        Ok(())
    }

    /// `name` is used where `declarer` is the class that gives it its meaning.
    pub(super) fn check_built_in(&self, declarer: ClassId, name: &str) -> Lowered<()> {
        if declarer == ClassId::OBJECT && name.is_any(&LATER_NAMES) {
            self.forbid_in_ue1(name, &format!("`{name}`, which only later engines declare"))?;
        }
        Ok(())
    }

    /// Checks a statement that stands in a list of them.
    pub(super) fn check_listed(&self, statement: &Statement<'_>) -> Lowered<()> {
        match statement {
            Statement::Block(brace, _) => {
                self.forbid_in_ue1(*brace, "a block that belongs to no `if`, loop or `switch`")
            }
            _ => Ok(()),
        }
    }

    pub(super) fn check_loop(&self, parts: &Loop<'_>) -> Lowered<()> {
        let is_complete =
            parts.first.is_some() && parts.condition.is_some() && parts.step.is_some();
        if parts.keyword.is("for") && !is_complete {
            self.forbid_in_ue1(parts.keyword, "a `for` with an empty part")?;
        }
        Ok(())
    }

    pub(super) fn check_cases(&self, subject: Span, body: &[Statement<'_>]) -> Lowered<()> {
        if body.first().is_some_and(|first| !matches!(first, Statement::Case(..))) {
            self.forbid_in_ue1(subject, "a statement before the first `case`")?;
        }
        let from_default = body.iter().skip_while(|case| !matches!(case, Statement::Case(_, None)));
        for statement in from_default {
            if let Statement::Case(keyword, Some(_)) = statement {
                self.forbid_in_ue1(*keyword, "a `case` after `default`")?;
            }
        }
        Ok(())
    }

    /// A prefix operator takes no operation but a bracketed one, so even `-I++` is an error.
    pub(super) fn check_prefixed(&self, operand: &Expr<'_>) -> Lowered<()> {
        let is_number = operand.signed_number().is_some() && !operand.has_detached_sign();
        let is_operation = matches!(operand.kind, ExprKind::Prefix(..) | ExprKind::Postfix(..));
        if is_operation && !is_number && !operand.is_bracketed {
            self.forbid_in_ue1(operand.span, "this after a prefix operator, unless in brackets")?;
        }
        Ok(())
    }

    /// Checks a cast that is written out, as in `int(F)`.
    pub(super) fn check_cast(&self, from: &Type, to: &Type, span: Span) -> Lowered<()> {
        let is_allowed = match (from, to) {
            (Type::Byte | Type::Enum(_) | Type::Int | Type::Float, Type::Enum(_)) => true,
            (_, Type::Enum(_)) | (Type::Enum(_), Type::Byte) => false,
            (_, &Type::Struct(id)) => !self.program.is_struct(from, id),
            _ => from != to || from.is_reference(),
        };
        if is_allowed {
            return Ok(());
        }
        let (from, to) = (self.program.describe(from), self.program.describe(to));
        self.forbid_in_ue1(span, &format!("a cast from {from} to {to}"))
    }
}
