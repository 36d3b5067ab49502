//! The values of stubs, which take the place of calls.

use std::rc::Rc;

use super::assumed::{is_in_some_code, object_name};
use super::code::Node;
use super::compiler::Compiler;
use super::lowered::{Lowered, Operand, invalid};
use super::top_level::KEYWORDS;
use crate::eval::routine::{Action, CastTarget, NamedObject};
use crate::eval::stub::Stub;
use crate::lang::ast::{Expr, ExprKind};
use crate::lang::{ClassId, Type};
use crate::text::{CaselessStr, Code, Fragment, Problem, Span};

impl Compiler<'_, '_> {
    pub(super) fn has_stub(&self, name: &str) -> bool {
        self.context.stubs.iter().any(|stub| stub.name().is(name))
    }

    /// What the stubs of that name give. With no type, the first of them tells it.
    pub(super) fn answer(
        &mut self,
        name: &str,
        ty: Option<Type>,
        span: Span,
    ) -> Lowered<Option<Operand>> {
        self.answer_until(name, ty, None, span)
    }

    /// The same, but once each stub has had its turn it gives `last`, if there is one.
    pub(super) fn answer_until(
        &mut self,
        name: &str,
        ty: Option<Type>,
        last: Option<Node>,
        span: Span,
    ) -> Lowered<Option<Operand>> {
        let Some(first) = self.context.stubs.iter().position(|stub| stub.name().is(name)) else {
            return Ok(None);
        };
        let stubs: Vec<_> =
            self.context.stubs.iter().filter(|stub| stub.name().is(name)).map(Rc::clone).collect();
        let Some(ty) = ty.or_else(|| self.evident_type(stubs[0].value())) else {
            return invalid(
                Code::BadStub,
                stubs[0].value(),
                "expected a value, such as `0.5`, `true` or `None`",
            );
        };
        let values = stubs.iter().map(|stub| self.stub_value(stub, &ty)).chain(last.map(Ok));
        let values = values.collect::<Lowered<Vec<_>>>()?;
        let action = Action::Answer { stub: first, values: values.len() };
        Ok(Some(Operand { node: Node::combine(values, action, span), ty }))
    }

    fn stub_value(&mut self, stub: &Stub, ty: &Type) -> Lowered<Node> {
        let text = stub.value();
        if let Some(written) = self.as_in_defaults(text, ty)? {
            let mut value = self.context.blank(ty, text.span())?;
            value.merge(written);
            return Ok(Operand::constant(value, ty.clone(), text.span()).node);
        }
        let expr = self.parse(text)?;
        if let (&Type::Object(class), Some(name)) = (ty, new_name(&expr)) {
            return Ok(self.stand_in_named(name, class, stub.name().is("Spawn")));
        }
        // The value means the same in every function, and one stub cannot call another.
        let locals = std::mem::take(&mut self.local_names);
        let stubs = std::mem::take(&mut self.context.stubs);
        let value = self.given_value(&expr, ty.clone());
        (self.local_names, self.context.stubs) = (locals, stubs);
        value
    }

    fn stand_in_named(&self, name: Fragment<'_>, class: ClassId, is_spawned: bool) -> Node {
        let object = NamedObject { name: name.to_string(), class, is_spawned };
        let node = Node::combine([], Action::NamedObject(Box::new(object)), name.span());
        if Some(class) == self.program.stand_in() {
            return node;
        }
        node.apply(Action::Downcast(CastTarget::Given(class)))
    }

    /// A misspelt stub would otherwise let the real function run.
    pub(super) fn warn_of_idle_stubs(&mut self, expression: &str) {
        for stub in &self.context.stubs {
            let function = stub.function();
            if !*stub.is_in_code.get_or_init(|| is_in_some_code(self.program, function))
                && !expression.mentions(function)
            {
                let message = format!("no given code calls `{function}`");
                self.context.remarks.warn(Problem::warning(Code::UnusedStub, stub.name(), message));
            }
        }
    }

    /// Makes the stand-in of each stub whose value is written as `Pawn(Bot)`.
    pub(super) fn declare_stubbed_objects(&mut self) -> Lowered<()> {
        for stub in self.context.stubs.clone() {
            if let Ok(Expr { kind: ExprKind::Call(class, arguments), .. }) =
                self.parse(stub.value())
                && let (Some(class), [Some(object)]) = (class.identifier(), &arguments[..])
            {
                self.stand_in_of_class(&class, object)?;
            }
        }
        Ok(())
    }

    /// For a setting, the actor of that name that a stub gives.
    pub(super) fn stubbed_object(&mut self, name: Fragment<'_>) -> Lowered<Option<Operand>> {
        let is_given = self.context.stubs.iter().any(|stub| stub.value().is(&name));
        match self.or_stand_in(self.program.named_type(self.class, "Actor")) {
            Type::Object(class) if is_given => self.new_object(name, class).map(Some),
            _ => Ok(None),
        }
    }
}

fn new_name<'e>(expr: &Expr<'e>) -> Option<Fragment<'e>> {
    object_name(expr).filter(|name| !name.is_any(&KEYWORDS))
}
