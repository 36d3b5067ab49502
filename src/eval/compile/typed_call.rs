//! A call whose arguments are values, and not text.

use super::argument::{Overload, Parameter};
use super::code::Passed;
use super::compiler::Compiler;
use super::lowered::{Effect, Lowered, Operand};
use crate::eval::conduct::TypedCall;
use crate::eval::routine::Dispatch;
use crate::eval::stored::Stored;
use crate::eval::world::class_and_name;
use crate::text::{CaselessStr, Fragment, Source, Span};
use crate::value::Value;

impl Compiler<'_, '_> {
    /// Each of `fixed` is `NAME=VALUE`.
    pub(super) fn typed_call(&mut self, call: &TypedCall<'_>, fixed: &[Source]) -> Effect {
        let (overload, span) = (Overload::Script(call.function), self.span);
        let mut passed = Passed::default();
        for (parameter, value) in self.parameters(overload).iter().zip(call.arguments) {
            let mut fixed = fixed.iter().map(|text| text.whole().name_and_value());
            let operand = match (fixed.rfind(|(name, _)| name.is(parameter.name)), value) {
                (Some((_, text)), _) => self.argument(&self.parse(text)?, parameter)?,
                (None, Some(value)) => self.given_argument(value, parameter, span)?,
                (None, None) if parameter.is_out && !parameter.is_optional => {
                    self.declare_out(parameter.name, &parameter.ty, None, span)?
                }
                (None, None) => {
                    passed = passed.omitted();
                    continue;
                }
            };
            passed = self.pass(passed, operand, parameter)?;
        }
        let receiver = self.this(call.own.class, true, span).node;
        Ok(self.invoke(overload, receiver, Dispatch::Virtual, passed, span))
    }

    fn given_argument(&mut self, value: &Value, parameter: &Parameter<'_>, span: Span) -> Lowered {
        let stored = self.context.stored(value, &parameter.ty, span)?;
        // A setting may name the object.
        if let (Value::StandIn(text), &Stored::Object(Some(object))) = (value, &stored)
            && let (_, name) = class_and_name(text)
            && self.local(name).is_none()
        {
            self.declare_object(Fragment::unplaced(name), object)?;
        }
        let operand = Operand::constant(stored, parameter.ty.clone(), span);
        if !parameter.is_out {
            return Ok(operand);
        }
        self.declare_out(parameter.name, &parameter.ty, Some(operand.node), span)
    }
}
