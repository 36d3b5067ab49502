//! Expressions.

use nom::Parser;
use nom::combinator::{cond, cut, opt, peek};
use nom::multi::{separated_list0, separated_list1};
use nom::sequence::{delimited, preceded, separated_pair, terminated};

use super::input::{
    Cause, Fault, Input, MAX_HEIGHT, Parsed, name, qualified_name, skip_brackets, symbol,
};
use crate::lang::ast::{Arguments, Expr, ExprKind, GivenMember};
use crate::lang::lexer::Kind;
use crate::text::{Caseless, CaselessStr, Fragment};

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
    input.nested(operations)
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
    let span = start.up_to(rest).into();
    Ok((rest, Expr { kind, span, height, is_bracketed: false }))
}

fn precedence(input: Input<'_, '_>) -> Option<u8> {
    // Most operands end at one of these.
    if input.at(")") || input.at(";") || input.at(",") || input.at("=") {
        return None;
    }
    let text = input.text();
    let custom = input.all.operators;
    built_in_precedence(text).or_else(|| custom.infix.get(&Caseless::new(text)).copied())
}

/// A left operand and its operator, which wait for the right operand.
struct Waiting<'t, 'a> {
    start: Input<'t, 'a>,
    left: Expr<'a>,
    operator: &'a str,
    precedence: u8,
}

/// Operands with operators between them. A list stands in for recursion on each tighter operator.
fn operations<'t, 'a>(mut start: Input<'t, 'a>) -> Parsed<'t, 'a, Expr<'a>> {
    let mut waiting: Vec<Waiting<'t, 'a>> = Vec::new();
    let (mut rest, mut last) = operand(start)?;
    loop {
        let infix = precedence(rest);
        let next = infix.or(rest.at("?").then_some(CONDITIONAL));
        let binds_first =
            |earlier: &mut Waiting<'_, '_>| next.is_none_or(|next| earlier.precedence <= next);
        if let Some(earlier) = waiting.pop_if(binds_first) {
            start = earlier.start;
            let kind = ExprKind::Infix(earlier.operator, Box::new([earlier.left, last]));
            (rest, last) = node(start, rest, kind)?;
        } else if let Some(precedence) = infix {
            waiting.push(Waiting { start, left: last, operator: rest.text(), precedence });
            start = rest.next();
            (rest, last) = operand(start)?;
        } else if next.is_some() {
            (rest, last) = conditional(start, last, rest)?;
        } else {
            return Ok((rest, last));
        }
    }
}

/// `input` is at the `?`, after a condition that began at `start`.
fn conditional<'t, 'a>(
    start: Input<'t, 'a>,
    condition: Expr<'a>,
    input: Input<'t, 'a>,
) -> Parsed<'t, 'a, Expr<'a>> {
    let (rest, (yes, no)) =
        separated_pair(expression, symbol(":"), expression).parse(input.next())?;
    node(start, rest, ExprKind::Conditional(input.fragment(), Box::new([condition, yes, no])))
}

/// Before a bracket or a sign, such a word is taken for a function or a variable.
fn is_at_prefix_word(input: Input<'_, '_>) -> bool {
    let words = &input.all.operators.prefix;
    !words.is_empty()
        && words.contains(&Caseless::new(input.text()))
        && input.next().kind() != Kind::Symbol
        && precedence(input.next()).is_none()
}

fn operand<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Expr<'a>> {
    if ["-", "+", "!", "~", "++", "--", "#"].iter().any(|sign| input.at(sign))
        || is_at_prefix_word(input)
    {
        let (rest, inner) = input.next().nested(operand)?;
        return node(input, rest, ExprKind::Prefix(input.fragment(), Box::new(inner)));
    }
    let (mut rest, mut expr) = primary(input)?;
    loop {
        let (after, kind) = match rest.kind() {
            Kind::Symbol if rest.at(".") => {
                let (after, member) = name(rest.next())?;
                (after, ExprKind::Member(Box::new(expr), member))
            }
            Kind::Symbol if rest.at("[") => {
                let (after, index) = terminated(expression, symbol("]")).parse(rest.next())?;
                (after, ExprKind::Index(Box::new([expr, index])))
            }
            Kind::Symbol if rest.at("(") && is_callable(&expr) => {
                let (after, arguments) = arguments(rest)?;
                (after, ExprKind::Call(Box::new(expr), arguments))
            }
            Kind::Symbol if rest.at("++") || rest.at("--") => {
                (rest.next(), ExprKind::Postfix(rest.text(), Box::new(expr)))
            }
            _ => return Ok((rest, expr)),
        };
        (rest, expr) = node(input, after, kind)?;
    }
}

fn is_callable(expr: &Expr<'_>) -> bool {
    matches!(expr.kind, ExprKind::Identifier(_) | ExprKind::Member(..))
}

fn arguments<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Box<Arguments<'a>>> {
    let inside = input.next();
    if inside.at(")") {
        return Ok((inside.next(), Box::default()));
    }
    let argument =
        |input: Input<'t, 'a>| cond(!input.at(",") && !input.at(")"), expression).parse(input);
    let (rest, arguments) = separated_list1(symbol(","), cut(argument)).parse(inside)?;
    if !rest.at(")") {
        return rest.expected("`,` or `)`");
    }
    Ok((rest.next(), arguments.into_boxed_slice()))
}

fn primary<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Expr<'a>> {
    let (text, next) = (input.fragment(), input.next());
    let (rest, kind) = match input.kind() {
        Kind::Number => (next, ExprKind::Number(text)),
        Kind::String => (next, ExprKind::String(text)),
        Kind::Name => (next, ExprKind::Name(without_quotes(text))),
        Kind::Macro => macro_call(input)?,
        Kind::Word if next.at_kind(Kind::Name) => {
            (next.next(), ExprKind::Object(text, without_quotes(next.fragment())))
        }
        Kind::Word if text.is("new") && starts_operand(next) => input.nested(construction)?,
        Kind::Word
            if text.is("class")
                && let Ok((rest, class)) = type_argument(next) =>
        {
            let (rest, inner) = parenthesized(rest)?;
            (rest, ExprKind::ClassCast(class, Box::new(inner)))
        }
        Kind::Word
            if next.at("<")
                && text.is("Construct")
                && let Ok((rest, structure)) = type_argument(next) =>
        {
            let (rest, members) = given_members(rest)?;
            (rest, ExprKind::Construct(structure, members.into_boxed_slice()))
        }
        Kind::Word => (next, ExprKind::Identifier(text)),
        _ => return bracketed(input),
    };
    node(input, rest, kind)
}

/// An operand that starts with any kind of bracket.
fn bracketed<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Expr<'a>> {
    let (next, is_for_eval) = (input.next(), input.all.is_for_eval);
    let is_struct_literal = is_for_eval && input.at("(") && next.at_name() && next.next().at("=");
    if is_struct_literal {
        let (rest, ()) = skip_brackets(input)?;
        node(input, rest, ExprKind::Members(input.up_to(rest)))
    } else if input.at("(") {
        let (rest, inner) = parenthesized(input)?;
        let span = input.up_to(rest).into();
        Ok((rest, Expr { span, is_bracketed: true, ..inner }))
    } else if input.at("{") {
        let (rest, inner) = terminated(expression, symbol("}")).parse(next)?;
        node(input, rest, ExprKind::Braced(Box::new(inner)))
    } else if input.at("[") && is_for_eval {
        let items = cond(!next.at("]"), separated_list1(symbol(","), cut(expression)));
        let (rest, items) = terminated(items, symbol("]")).parse(next)?;
        node(input, rest, ExprKind::List(items.unwrap_or_default()))
    } else {
        input.expected("an expression")
    }
}

fn without_quotes(name: Fragment<'_>) -> Fragment<'_> {
    name.cut(|name| name.trim_matches('\''))
}

fn starts_operand(input: Input<'_, '_>) -> bool {
    input.at("(") || input.at_name()
}

fn type_argument<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Fragment<'a>> {
    delimited(symbol("<"), qualified_name, symbol(">")).parse(input)
}

/// `(1, 2)` or `(X=1, Y=2)`.
fn given_members<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Vec<GivenMember<'a>>> {
    let member = (opt(terminated(name, symbol("="))), expression);
    let members =
        separated_list0(symbol(","), member.map(|(name, value)| GivenMember { name, value }));
    delimited(symbol("("), members, symbol(")")).parse(input)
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
    let next = input.next();
    let (rest, arguments) = match next.at("(").then(|| arguments(next).map_err(Fault::from_nom)) {
        None => (next, Box::default()),
        Some(Ok(parsed)) => parsed,
        Some(Err(fault)) if fault.cause == Cause::TooDeep => return Err(nom::Err::Error(fault)),
        Some(Err(_)) => (skip_brackets(next)?.0, Box::default()),
    };
    Ok((rest, ExprKind::Macro(input.fragment(), arguments)))
}
