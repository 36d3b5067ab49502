//! `NAME=VALUE`, which sets a variable before an `eval` expression runs.

use super::argument::Parameter;
use super::code::Node;
use super::compiler::Compiler;
use super::lowered::{Lowered, Operand, Refusal, invalid};
use super::place::changeable;
use crate::eval::routine::Action;
use crate::eval::settings::Setting;
use crate::eval::stored::Stored;
use crate::lang::Type;
use crate::lang::ast::{Expr, ExprKind};
use crate::text::literal::{self, PropertyValue};
use crate::text::{CaselessStr, Code, Fragment, Problem, Severity, number, split_word};

impl Compiler<'_, '_> {
    /// With `is_shared`, a name that means nothing to this expression is only a warning.
    pub(super) fn setting(&mut self, setting: &Setting, is_shared: bool) -> Lowered<()> {
        let (name, value) = setting.text.whole().name_and_value();
        let path = self.parse(name)?;
        let Operand { node, ty } = match self.target(&path, name) {
            Err(refusal) if is_shared => {
                let problem = Problem { severity: Severity::Warning, ..refusal.into() };
                self.context.remarks.warn(problem);
                return Ok(());
            }
            target => target?,
        };
        setting.is_used.set(true);
        let place = changeable(node)?;
        let code = match self.as_in_defaults(value, &ty)? {
            Some(written) => place.merge(written),
            None => {
                let expr = self.parse(value)?;
                place.assign(self.given_value(&expr, ty)?)
            }
        };
        self.emit(code);
        Ok(())
    }

    /// The value of a setting or a stub. Script would cut a number to fit an int or a byte, but a user
    /// who gives one means that very number.
    pub(super) fn given_value(&mut self, expr: &Expr<'_>, ty: Type) -> Lowered<Node> {
        if let Some(limits) = ty.whole_numbers() {
            let Operand { node, ty: found } = self.value(expr)?;
            let is_number = matches!(found, Type::Int | Type::Float);
            let node = if is_number { node.apply(Action::ExpectWhole(limits)) } else { node };
            return self.convert(Operand { node, ty: found }, &ty, false);
        }
        let parameter =
            Parameter { name: "", ty, is_out: false, is_optional: false, coerces: false };
        let operand = self.argument(expr, &parameter)?;
        self.convert(operand, &parameter.ty, false)
    }

    /// The variable that a path names. Each object on the way to it is given a stand-in.
    fn target(&mut self, path: &Expr<'_>, text: Fragment<'_>) -> Lowered {
        let is_keyword =
            |owner: &Expr<'_>| owner.last_name().is_some_and(|word| word.is("default"));
        let operand = match &path.kind {
            ExprKind::Identifier(name) => self.first_name(*name)?,
            ExprKind::Member(owner, name) if owner.is_word("self") => self.first_name(*name)?,
            ExprKind::Member(owner, _) if is_keyword(owner) => self.value(path)?,
            ExprKind::Member(owner, name) => {
                let whole = self.target(owner, text)?;
                match self.provided(whole, text.get(owner.span).unwrap_or_default())? {
                    Operand { node, ty: Type::Object(class) } => {
                        self.class_member(node, class, *name, false, path.span)?
                    }
                    whole => self.part(whole, *name, path.span)?,
                }
            }
            ExprKind::Index(pair) => self.indexed_target(&pair[0], &pair[1], text)?,
            ExprKind::Call(array, arguments) if let [Some(index)] = &arguments[..] => {
                self.indexed_target(array, index, text)?
            }
            _ => {
                let message = "expected a variable, or a path such as `Wall.Location.Z`";
                return invalid(Code::BadSetting, path.span, message);
            }
        };
        Ok(Operand { ty: self.or_stand_in(operand.ty), ..operand })
    }

    fn first_name(&mut self, name: Fragment<'_>) -> Lowered {
        if self.local(&name).is_some()
            || (self.is_in_reach(&name)
                && self.program.find_variable(self.variable_home(name)?, &name).is_some())
        {
            return self.identifier(name);
        }
        if let Some(object) = self.stubbed_object(name)? {
            return Ok(object);
        }
        let has_absent_ancestor =
            self.own_class().is_some_and(|class| self.absent_declarer(class).is_some());
        if has_absent_ancestor && self.assumed_member(&name).is_some() {
            return self.identifier(name);
        }
        let message = format!("there is no variable named `{name}` to set");
        let problem = Problem::error(Code::UnknownVariable, name, message);
        let help = "name a variable of `self`, or an object that the expression passes; \
                    if another class declares it, give that class as well";
        Err(Refusal::from(problem.with_help(help)))
    }

    fn indexed_target(
        &mut self,
        array: &Expr<'_>,
        index: &Expr<'_>,
        text: Fragment<'_>,
    ) -> Lowered {
        let (whole, position) = (self.target(array, text)?, self.value_as(index, &Type::Int)?);
        self.element(whole, position, array.span.to(index.span))
    }

    /// `None` if the text is better taken for an expression.
    pub(super) fn as_in_defaults(
        &mut self,
        text: Fragment<'_>,
        ty: &Type,
    ) -> Lowered<Option<Stored>> {
        let Ok(("", value)) = literal::group(text) else {
            return Ok(None);
        };
        if ty.is_reference() {
            return Ok(None);
        }
        let is_text = matches!(ty, Type::String | Type::Name);
        match value {
            // No expression looks like these, so what is wrong with one is the error.
            PropertyValue::Group(group) if group.has_keys || ty.element().is_some() => {
                Ok(Some(self.context.written(&value, ty, self.class)?))
            }
            PropertyValue::Word(word) if word.is_empty() => {
                invalid(Code::BadSetting, text, "a value is missing here")
            }
            PropertyValue::Word(word) if is_text && !split_word(&word).1.is_empty() => Ok(None),
            PropertyValue::Word(word)
                if ty.whole_numbers().is_some() && number::parse::<f64>(&word).is_some() =>
            {
                Ok(Some(self.context.written(&value, ty, self.class)?))
            }
            PropertyValue::Word(_) if ty.element().is_none() => {
                Ok(self.context.written(&value, ty, self.class).ok())
            }
            _ => Ok(None),
        }
    }
}
