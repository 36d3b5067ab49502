//! Conversions between types, and their cost when choosing an overload.

use super::argument::native_call;
use super::code::{Node, Passed};
use super::compiler::Compiler;
use super::lowered::{Lowered, Operand, invalid, unavailable};
use crate::eval::routine::{Action, CastTarget};
use crate::eval::stored::Stored;
use crate::lang::natives::{CASTS, Conversions};
use crate::lang::{ClassId, Engine, StructId, Type};
use crate::text::{Code, Span};

impl Compiler<'_, '_> {
    /// The cost of converting without a cast, if the language does.
    pub(super) fn cost(&self, from: &Type, to: &Type, coerces: bool) -> Option<u32> {
        let conversions = Conversions::new(self.program, self.context.dialect);
        let presumed =
            || self.presumed_class(from, to).and(conversions.cost(&Type::None, to, false));
        conversions.cost(from, to, coerces).or_else(presumed)
    }

    /// The class that a value must be of, if only its absent ancestors could show that it is. The
    /// game's compiler had them, and accepted the code.
    fn presumed_class(&self, from: &Type, to: &Type) -> Option<ClassId> {
        match (from, to) {
            (&Type::Object(class), &Type::Object(wanted))
            | (&Type::Class(class), &Type::Class(wanted)) => {
                (!self.program.inherits(class, wanted) && self.program.may_extend(class, wanted))
                    .then_some(wanted)
            }
            _ => None,
        }
    }

    /// Converts as an assignment or an argument does.
    pub(super) fn convert(&mut self, operand: Operand, to: &Type, coerces: bool) -> Lowered<Node> {
        let to = &self.or_stand_in(to.clone());
        if self.cost(&operand.ty, to, coerces).is_none() {
            if *to == self.or_stand_in(Type::Unknown) {
                let what = "this value, because no given class declares the type that it must have";
                return unavailable(operand.node.span, what);
            }
            if let (Type::DynamicArray(from), Type::DynamicArray(to)) = (&operand.ty, to)
                && matches!(**to, Type::Struct(id) if self.program.is_struct(from, id))
            {
                let what =
                    "an array of structs as an array of smaller ones, though UT99 compiles it";
                return unavailable(operand.node.span, what);
            }
            let (wanted, found) = (self.program.describe(to), self.program.describe(&operand.ty));
            let message = format!("expected {wanted}, found {found}");
            return invalid(Code::TypeMismatch, operand.node.span, message);
        }
        match self.presumed_class(&operand.ty, to) {
            Some(class) => Ok(operand.node.apply(Action::Presume(class))),
            None => self.cast(operand, to),
        }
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

    /// Converts as `type(value)` does.
    pub(super) fn cast(&mut self, operand: Operand, to: &Type) -> Lowered<Node> {
        let Operand { node, ty: from } = operand;
        let span = node.span;
        if from == *to {
            return Ok(node);
        }
        match (&from, to) {
            (Type::Byte | Type::Enum(_), Type::Byte | Type::Enum(_) | Type::Int)
            | (Type::None, Type::Object(_) | Type::Class(_))
            | (Type::DynamicArray(_), Type::DynamicArray(_)) => Ok(node),
            (Type::Object(_), &Type::Object(class)) | (Type::Class(_), &Type::Class(class)) => {
                Ok(node.apply(Action::Downcast(CastTarget::Given(class))))
            }
            (Type::Class(_), Type::Object(_)) | (Type::Object(_), Type::Class(_)) => {
                unavailable(span, "a class as an object")
            }
            (_, Type::String) if from.is_reference() => unavailable(span, "an object's name"),
            (&Type::Enum(id), Type::String) if self.context.dialect.behaviour() == Engine::Ue3 => {
                let tags = self.program.enumeration(id).tags.iter().map(|tag| tag.as_str().into());
                let names = Operand::constant(Stored::List(tags.collect()), Type::Unknown, span);
                Ok(self.place_of(names.node).element(node, None, span).load())
            }
            (_, &Type::Struct(ancestor)) if self.program.is_struct(&from, ancestor) => {
                Ok(node.upcast(self.program.fields(ancestor).count()))
            }
            _ => self.native_cast(Operand { node, ty: from }, to),
        }
    }

    fn native_cast(&mut self, operand: Operand, to: &Type) -> Lowered<Node> {
        let span = operand.node.span;
        let from = match &operand.ty {
            Type::Byte | Type::Enum(_) => &Type::Int,
            other => other,
        };
        let stored_as = if matches!(to, Type::Enum(_)) { &Type::Byte } else { to };
        let found = CASTS.iter().find(|cast| {
            Type::from(cast.parameters[0]) == *from
                && cast.returns.map(Type::from).as_ref() == Some(stored_as)
        });
        let (from_name, to_name) = (self.program.describe(&operand.ty), self.program.describe(to));
        match found {
            Some(cast) => {
                let what = format!("a cast from {from_name} to {to_name}");
                self.require(cast.engines[0], span, &what)?;
                Ok(native_call(cast, Passed::default().value(operand.node), span))
            }
            None if self.program.is_struct(&operand.ty, StructId::PLANE) && *to == Type::String => {
                let message = "a plane does not convert to a string; use PlaneToString";
                invalid(Code::TypeMismatch, span, message)
            }
            None => invalid(
                Code::TypeMismatch,
                span,
                format!("{from_name} does not convert to {to_name}"),
            ),
        }
    }
}
