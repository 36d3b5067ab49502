//! Expressions, by precedence climbing.

use nom::Parser;
use nom::combinator::{cond, cut, opt, peek};
use nom::multi::separated_list1;
use nom::sequence::{delimited, preceded, terminated};

use super::input::{Cause, Fault, Input, Parsed, name, qualified_name, skip_brackets, symbol};
use crate::script::ast::{Arguments, Expr, ExprKind};
use crate::script::lexer::Kind;
use crate::text::{Caseless, CaselessStr};

/// How tall an expression's tree may grow. A chain such as `A $ B $ C` adds a level per operator.
pub const MAX_HEIGHT: u16 = 512;

/// Between the comparisons and the assigning operators.
const CONDITIONAL: u8 = 33;

/// The precedence that `Object` gives an infix operator. Lower binds tighter.
pub fn built_in_precedence(operator: &str) -> Option<u8> {
    Some(match operator {
        "**" => 12,
        "*" | "/" => 16,
        "%" => 18,
        "+" | "-" => 20,
        "<<" | ">>" | ">>>" => 22,
        "<" | ">" | "<=" | ">=" | "==" | "~=" => 24,
        "!=" => 26,
        "&" | "^" | "|" => 28,
        "&&" | "^^" => 30,
        "||" => 32,
        "*=" | "/=" | "+=" | "-=" => 34,
        "$" | "@" => 40,
        "$=" | "@=" => 44,
        word if word.is_any(&["dot", "cross"]) => 16,
        word if word.is("ClockwiseFrom") => 24,
        _ => return None,
    })
}

pub fn expression<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Expr<'a>> {
    input.nested(|input| tighter_than(u8::MAX, input))
}

pub fn parenthesized<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Expr<'a>> {
    delimited(symbol("("), expression, symbol(")")).parse(input)
}

fn node<'t, 'a>(
    start: Input<'t, 'a>,
    rest: Input<'t, 'a>,
    kind: ExprKind<'a>,
) -> Parsed<'t, 'a, Expr<'a>> {
    let mut height = 1;
    kind.each_child(|child| height = height.max(child.height + 1));
    if height > MAX_HEIGHT {
        return rest.fail(Cause::TooLong);
    }
    let span = start.span_to(rest);
    Ok((rest, Expr { kind, span, height, is_bracketed: false }))
}

fn precedence(input: Input<'_, '_>) -> Option<u8> {
    let text = input.peek().text;
    if matches!(text.as_bytes(), [b')' | b',' | b';' | b'=' | b']']) {
        return None;
    }
    let custom = input.context.operators;
    built_in_precedence(text).or_else(|| custom.get(&Caseless::new(text)).copied())
}

fn tighter_than<'t, 'a>(limit: u8, input: Input<'t, 'a>) -> Parsed<'t, 'a, Expr<'a>> {
    let (mut rest, mut left) = operand(input)?;
    loop {
        let operator = rest.peek().text;
        let (after, kind) = match precedence(rest) {
            Some(precedence) if precedence < limit => {
                let (after, right) = tighter_than(precedence, rest.next())?;
                (after, ExprKind::Infix(operator, Box::new([left, right])))
            }
            None if operator == "?" && CONDITIONAL < limit => {
                rest.note_ue3("the `?:` operator");
                let branches = (terminated(expression, symbol(":")), expression).parse(rest.next());
                let (after, (yes, no)) = branches?;
                (after, ExprKind::Conditional(Box::new([left, yes, no])))
            }
            _ => return Ok((rest, left)),
        };
        (rest, left) = node(input, after, kind)?;
    }
}

fn operand<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Expr<'a>> {
    let operator = input.peek().text;
    if matches!(operator, "-" | "+" | "!" | "~" | "++" | "--") {
        let (rest, inner) = input.next().nested(operand)?;
        return node(input, rest, ExprKind::Prefix(operator, Box::new(inner)));
    }
    let (mut rest, mut expr) = primary(input)?;
    loop {
        let (after, kind) = match rest.peek().text {
            "." => {
                let (after, member) = name(rest.next())?;
                (after, ExprKind::Member(Box::new(expr), member))
            }
            "[" => {
                let (after, index) = terminated(expression, symbol("]")).parse(rest.next())?;
                (after, ExprKind::Index(Box::new([expr, index])))
            }
            "(" if matches!(expr.kind, ExprKind::Identifier(_) | ExprKind::Member(..)) => {
                let (after, arguments) = arguments(rest)?;
                (after, ExprKind::Call(Box::new(expr), arguments))
            }
            operator @ ("++" | "--") => (rest.next(), ExprKind::Postfix(operator, Box::new(expr))),
            _ => return Ok((rest, expr)),
        };
        (rest, expr) = node(input, after, kind)?;
    }
}

fn arguments<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Box<Arguments<'a>>> {
    let mut rest = input.next();
    let mut arguments = Vec::new();
    while !rest.at(")") {
        if rest.at(",") {
            arguments.push(None);
        } else {
            let (after, argument) = expression(rest)?;
            arguments.push(Some(argument));
            rest = after;
        }
        if !rest.at(")") && !rest.at(",") {
            return rest.expected("`,` or `)`");
        }
        if rest.at(",") && rest.next().at(")") {
            arguments.push(None);
        }
        rest = rest.skipping(",");
    }
    Ok((rest.next(), arguments.into_boxed_slice()))
}

fn primary<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Expr<'a>> {
    let (text, next) = (input.peek().text, input.next());
    let (rest, kind) = match input.peek().kind {
        Kind::Number => (next, ExprKind::Number(text)),
        Kind::String => (next, ExprKind::String(text)),
        Kind::Name => (next, ExprKind::Name(text.trim_matches('\''))),
        Kind::Macro => macro_call(input)?,
        Kind::Word if next.at_kind(Kind::Name) => {
            (next.next(), ExprKind::Object(text, next.peek().text.trim_matches('\'')))
        }
        Kind::Word if text.is("new") && starts_operand(next) => input.nested(construction)?,
        Kind::Word
            if text.is("class")
                && let Ok((rest, class)) = class_limit(next) =>
        {
            let (rest, inner) = parenthesized(rest)?;
            (rest, ExprKind::ClassCast(class, Box::new(inner)))
        }
        Kind::Word => (next, ExprKind::Identifier(text)),
        _ if text == "(" => {
            let (rest, inner) = parenthesized(input)?;
            let span = input.span_to(rest);
            return Ok((rest, Expr { span, is_bracketed: true, ..inner }));
        }
        _ if text == "[" && input.context.allows_lists => {
            let (rest, items) = match next.at("]") {
                true => (next, Vec::new()),
                false => separated_list1(symbol(","), cut(expression)).parse(next)?,
            };
            (symbol("]")(rest)?.0, ExprKind::List(items))
        }
        _ => return input.expected("an expression"),
    };
    node(input, rest, kind)
}

fn starts_operand(input: Input<'_, '_>) -> bool {
    input.at("(") || matches!(input.peek().kind, Kind::Word | Kind::Macro)
}

fn class_limit<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, &'a str> {
    delimited(symbol("<"), qualified_name, symbol(">")).parse(input)
}

/// `new(Outer, Name) Class(Template)`, of which only the class matters here.
fn construction<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, ExprKind<'a>> {
    let (rest, placement) = cond(input.next().at("("), arguments).parse(input.next())?;
    // With nothing after the brackets, what they hold is the class.
    if !starts_operand(rest) {
        return match placement.into_iter().flatten().flatten().next() {
            Some(class) => Ok((rest, ExprKind::New(Box::new(class)))),
            None => rest.expected("a class"),
        };
    }
    let template = opt(preceded(peek(symbol("(")), cut(arguments)));
    let (rest, class) = terminated(operand, template).parse(rest)?;
    Ok((rest, ExprKind::New(Box::new(class))))
}

/// A macro's arguments are any text, so those that are not expressions are stepped over.
fn macro_call<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, ExprKind<'a>> {
    input.note_ue3("macros");
    let name = input.peek().text.trim_matches(['`', '{', '}']);
    let next = input.next();
    let (rest, arguments) = match next.at("(").then(|| arguments(next).map_err(Fault::of)) {
        None => (next, Box::default()),
        Some(Ok(parsed)) => parsed,
        Some(Err(fault)) if fault.cause == Cause::TooDeep => return Err(nom::Err::Error(fault)),
        Some(Err(_)) => (skip_brackets(next)?.0, Box::default()),
    };
    Ok((rest, ExprKind::Macro(name, arguments)))
}
