//! Literals and constants.

use super::{Compiler, Lowered, Operand, invalid, unavailable};
use crate::script::ast::{Arguments, Expr, ExprKind};
use crate::script::eval::Value;
use crate::script::eval::value::Reference;
use crate::script::lexer::has_signed_exponent;
use crate::script::{ClassId, Type};
use crate::text::number::{self, Decimal};
use crate::text::{CaselessStr, Problem, Span};

/// A string's text, with each backslash giving the character after it.
pub fn unescaped(text: &str) -> String {
    let mut characters = text.chars();
    let unescaped = std::iter::from_fn(|| match characters.next()? {
        '\\' => characters.next(),
        plain => Some(plain),
    });
    unescaped.collect()
}

pub fn name_value(name: &str) -> Value {
    Value::Name(if name.is_empty() { "None" } else { name }.to_owned())
}

fn number(text: &str) -> Lowered<(Value, Type)> {
    if let Some(digits) = text.strip_start("0x") {
        return match u32::from_str_radix(digits, 16) {
            Ok(bits) => Ok((Value::Int(bits as i32), Type::Int)),
            Err(_) => invalid(text, "this number does not fit in 32 bits"),
        };
    }
    let Some(float) = number::parse::<f32>(text) else {
        return invalid(text, "this is not a number");
    };
    let fault = if has_signed_exponent(text) {
        "the compiler may read a signed exponent as a sum or a subtraction"
    } else if text.starts_with('.') {
        "a number starts with a digit"
    } else if text.contains('.') {
        return Ok((Value::Float(float), Type::Float));
    } else if let Ok(whole) = text.parse() {
        return Ok((Value::Int(whole), Type::Int));
    } else {
        "this is not an int, and a float needs a dot"
    };
    Err(Problem::error(text, fault).with_help(format!("write {}", Decimal(float))).into())
}

impl Compiler<'_, '_> {
    /// `None` if the expression is not a literal.
    pub(super) fn literal(&mut self, expr: &Expr<'_>) -> Lowered<Option<Operand>> {
        let (value, of) = match &expr.kind {
            ExprKind::Number(text) => number(text)?,
            ExprKind::Prefix(sign @ ("-" | "+"), inner)
                if let ExprKind::Number(text) = inner.kind =>
            {
                match (*sign, text) {
                    ("-", "2147483648") => (Value::Int(i32::MIN), Type::Int),
                    ("-", _) => match number(text)? {
                        (Value::Int(whole), of) => (whole.wrapping_neg().into(), of),
                        (float, of) => ((-float.float()).into(), of),
                    },
                    _ => number(text)?,
                }
            }
            ExprKind::String(quoted) => {
                (unescaped(&quoted[1..quoted.len() - 1]).into(), Type::String)
            }
            ExprKind::Name(name) => (name_value(name), Type::Name),
            ExprKind::Object(kind, path) if kind.is("class") => {
                let class = self.class_named(path)?;
                (Value::Object(Some(Reference { class, is_instance: false })), Type::Class(class))
            }
            ExprKind::Object(..) => return unavailable(expr.span, "an object from a package"),
            ExprKind::Identifier(word) if word.is_any(&["true", "false"]) => {
                (word.is("true").into(), Type::Bool)
            }
            ExprKind::Identifier(word) if word.is("none") => (Value::Object(None), Type::None),
            ExprKind::Call(callee, arguments) if callee.is_word("vect") => {
                (triple(arguments, expr.span)?.map(|member| member.0).into(), Type::VECTOR)
            }
            ExprKind::Call(callee, arguments) if callee.is_word("rot") => {
                (triple(arguments, expr.span)?.map(|member| member.1).into(), Type::ROTATOR)
            }
            _ => return Ok(None),
        };
        Ok(Some(Operand::constant(value, of, expr.span)))
    }

    pub(super) fn class_named(&self, path: &str) -> Lowered<ClassId> {
        match self.program.class_named(path, self.class) {
            Some(class) => Ok(class),
            None => {
                unavailable(path, &format!("class {path}, which is not among the scripts given"))
            }
        }
    }

    /// A `const` or an enum's tag.
    pub(super) fn named_constant(
        &mut self,
        class: ClassId,
        name: &str,
    ) -> Lowered<Option<Operand>> {
        if let Some((_, value)) = self.program.find_const(class, name) {
            let Some(mut constant) = self.literal(value)? else {
                return invalid(value.span, "a `const` takes a literal, not an expression");
            };
            constant.node.span = name.into();
            return Ok(Some(constant));
        }
        let tag = self.program.find_tag(class, name);
        Ok(tag.map(|(id, value)| Operand::tag(id, value, name.into())))
    }
}

/// The arguments of `vect()` or `rot()`, each as a float and as an int.
fn triple(arguments: &Arguments<'_>, span: Span) -> Lowered<[(f32, i32); 3]> {
    let [Some(x), Some(y), Some(z)] = arguments else {
        return invalid(span, "`vect()` and `rot()` take three numbers");
    };
    let member = |expr: &Expr<'_>| {
        let (is_negative, unsigned) = match &expr.kind {
            ExprKind::Prefix(sign @ ("-" | "+"), inner) => (*sign == "-", &**inner),
            _ => (false, expr),
        };
        let ExprKind::Number(text) = unsigned.kind else {
            return invalid(expr.span, "`vect()` and `rot()` take literal numbers only");
        };
        let (float, whole) = match number(text)?.0 {
            Value::Int(whole) => (whole as f32, whole),
            float => (float.float(), float.float() as i32),
        };
        Ok(if is_negative { (-float, whole.wrapping_neg()) } else { (float, whole) })
    };
    Ok([member(x)?, member(y)?, member(z)?])
}
