//! Literals and constants.

use super::code::Node;
use super::compiler::Compiler;
use super::lowered::{Lowered, Operand, Refusal, invalid, unavailable};
use crate::eval::initial::{ambiguity, missing_class};
use crate::eval::routine::{Action, NamedObject};
use crate::eval::stored::{Reference, Stored};
use crate::lang::ast::{Arguments, Expr, ExprKind};
use crate::lang::lexer::unescaped;
use crate::lang::{ClassId, Engine, Number, Type};
use crate::text::{CaselessStr, Code, Fragment, Problem, Span};

impl Compiler<'_, '_> {
    /// `None` if the expression is not a literal.
    pub(super) fn literal(&mut self, expr: &Expr<'_>) -> Lowered<Option<Operand>> {
        if let Some(number) = self.number(expr)? {
            return Ok(Some(match number {
                Number::Int(whole) => Operand::constant(whole, Type::Int, expr.span),
                Number::Float(float) => Operand::constant(float, Type::Float, expr.span),
            }));
        }
        let (value, ty) = match &expr.kind {
            ExprKind::String(quoted) => {
                let inside = self.context.program.as_compiled(quoted.slice(1..quoted.len() - 1));
                (unescaped(&inside).into(), Type::String)
            }
            ExprKind::Name(name) => (Stored::name(name), Type::Name),
            ExprKind::Object(kind, path) if kind.is("class") => {
                let class = self.class_named(*path)?;
                (Reference::from(class).into(), Type::Class(class))
            }
            ExprKind::Members(text) => self.members(*text)?,
            ExprKind::Braced(_) => {
                return unavailable(expr.span, "what Unreal 227's compiler makes of braces");
            }
            &ExprKind::Object(kind, path) => {
                let Type::Object(class) =
                    self.or_stand_in(self.program.named_type(self.class, &kind))
                else {
                    return unavailable(expr.span, "an object from a package");
                };
                let name = format!("{kind}'{path}'");
                let object =
                    Action::NamedObject(Box::new(NamedObject { name, class, is_spawned: false }));
                return Ok(Some(Operand {
                    node: Node::combine([], object, expr.span),
                    ty: Type::Object(class),
                }));
            }
            ExprKind::Identifier(word) if word.is_any(&["true", "false"]) => {
                (word.is("true").into(), Type::Bool)
            }
            ExprKind::Identifier(word) if word.is("none") => (Stored::Object(None), Type::None),
            ExprKind::Call(callee, arguments) if callee.is_word("vect") => {
                (self.triple(arguments, expr.span)?.map(Number::as_float).into(), Type::VECTOR)
            }
            ExprKind::Call(callee, arguments) if callee.is_word("rot") => {
                (self.angles(arguments, expr.span)?.into(), Type::ROTATOR)
            }
            _ => return Ok(None),
        };
        Ok(Some(Operand::constant(value, ty, expr.span)))
    }

    /// The arguments of `vect()` or `rot()`.
    fn triple(&mut self, arguments: &Arguments<'_>, span: Span) -> Lowered<[Number; 3]> {
        let [Some(x), Some(y), Some(z)] = arguments else {
            return invalid(Code::BadLiteral, span, "`vect()` and `rot()` take three numbers");
        };
        Ok([self.member_number(x)?, self.member_number(y)?, self.member_number(z)?])
    }

    fn angles(&mut self, arguments: &Arguments<'_>, span: Span) -> Lowered<[i32; 3]> {
        let numbers = self.triple(arguments, span)?;
        if numbers.iter().any(|number| number.as_exact_int().is_none()) {
            self.require(Engine::Ue2, span, "fractions in `rot()`")?;
        }
        Ok(numbers.map(|number| number.as_exact_int().unwrap_or(number.as_float() as i32)))
    }

    pub(super) fn class_named(&self, path: Fragment<'_>) -> Lowered<ClassId> {
        let from = self.own_class().unwrap_or(self.class);
        if let Some(problem) = ambiguity(self.program, path, from) {
            return Err(Refusal::Unavailable(Box::new(problem)));
        }
        let class = self.program.class_named(&path, from);
        class.ok_or_else(|| Refusal::Unavailable(Box::new(missing_class(&path, path.span()))))
    }

    /// A `const` or an enum's tag.
    pub(super) fn named_constant(
        &mut self,
        class: ClassId,
        name: Fragment<'_>,
    ) -> Lowered<Option<Operand>> {
        if let Some((declarer, value)) = self.program.find_const(class, &name) {
            let mut inspector = self.context.inspector(class);
            inspector.name(declarer, name);
            inspector.verdict()?;

            let Some(mut constant) = self.literal(value)? else {
                let message = "a `const` takes a literal, not an expression";
                return invalid(Code::BadLiteral, value.span, message);
            };
            constant.node.span = name.into();
            return Ok(Some(constant));
        }
        // Several enums may have a tag of one name, and the expected type says which is meant.
        let expected = self.expected_tag.filter(|&(span, _)| span == name.into());
        let expected = expected
            .and_then(|(_, id)| Some((id, self.program.enumeration(id).position_of(&name)?)));
        let Some((id, value)) = expected.or_else(|| self.program.find_tag(class, &name)) else {
            return Ok(None);
        };
        if expected.is_none() && self.context.dialect.is_ue1() {
            let enumeration = self.program.enumeration(id).name;
            let message =
                format!("UE1 knows `{name}` only where a value of {enumeration} is expected");
            let problem = Problem::error(Code::Dialect, name, message);
            return Err(problem.with_help(format!("write `{enumeration}.{name}`")).into());
        }
        Ok(Some(Operand::tag(id, value, name.into())))
    }
}
