//! Statements and blocks.

use nom::Parser;
use nom::sequence::{preceded, terminated};

use super::declaration::constant;
use super::expression::{expression, parenthesized};
use super::function::starts_function;
use super::input::{Cause, Fault, Input, Parsed, keyword, symbol};
use super::variable::variables;
use crate::script::ast::{Expr, ExprKind, Loop, Statement};
use crate::script::lexer::Kind;
use crate::text::CaselessStr;

/// `{ ... }`. An error inside is reported, and parsing goes on with the next statement.
pub fn block<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Vec<Statement<'a>>> {
    let (mut rest, _) = symbol("{")(input)?;
    let mut statements = Vec::new();
    while !rest.at("}") {
        if matches!(rest.peek().kind, Kind::End | Kind::Defaults) || starts_function(rest) {
            let unclosed = rest.fail::<()>(Cause::Symbol("}"));
            let reported = unclosed.err().map(|error| rest.report(Fault::of(error)));
            return Ok((reported.unwrap_or(rest), statements));
        }
        rest = push_statement(rest, &mut statements)?.0;
    }
    // Every tree is kept until the end, and touching fresh memory is slow.
    statements.shrink_to_fit();
    Ok((rest.next(), statements))
}

/// Adds the next statement to a block, or reports an error and steps over it.
pub fn push_statement<'t, 'a>(
    input: Input<'t, 'a>,
    statements: &mut Vec<Statement<'a>>,
) -> Parsed<'t, 'a, ()> {
    // After an error in an `if`, its `else` is not a second mistake.
    let follows_error = || !input.context.class.borrow().errors.is_empty();
    if input.at(";") || (input.at_word("else") && follows_error()) {
        return Ok((input.next(), ()));
    }
    match statement(input).map_err(Fault::of) {
        Ok((rest, Statement::LateLocal(_))) if statements.is_empty() => Ok((rest, ())),
        Ok((rest, Statement::Empty)) => Ok((rest, ())),
        Ok((rest, statement)) => {
            statements.push(statement);
            Ok((rest, ()))
        }
        Err(fault) if fault.cause == Cause::TooDeep => Err(nom::Err::Failure(fault)),
        Err(fault) => {
            let mut rest = input.report(fault);
            while !matches!(rest.peek().text, ";" | "{" | "}" | "") && !rest.at_kind(Kind::Defaults)
            {
                rest = rest.next();
            }
            Ok((rest, ()))
        }
    }
}

fn statement<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Statement<'a>> {
    let (word, next) = (input.peek().text, input.next());
    if word == "{" {
        return input.nested(block).map(|(rest, body)| (rest, Statement::Block(word, body)));
    }
    if word == ";" {
        return Ok((next, Statement::Empty));
    }
    // No word is reserved, so `Switch = 1;` and `Default.Speed` are ordinary.
    if !input.at_kind(Kind::Word) || matches!(next.peek().text, "=" | "." | "[") {
        return simple_statement(input);
    }
    match word {
        _ if word.is("if") => conditional(input),
        _ if word.is("local") => {
            let (rest, locals) = variables(next)?;
            input.context.locals.borrow_mut().extend(locals);
            Ok((rest, Statement::LateLocal(word)))
        }
        _ if word.is("return") => {
            let value = terminated(unless_at(";", expression), symbol(";"));
            value.map(|value| Statement::Return(word, value)).parse(next)
        }
        _ if word.is("case") => terminated(expression, symbol(":"))
            .map(|value| Statement::Case(word, Some(value)))
            .parse(next),
        _ if word.is("default") && next.at(":") => Ok((next.next(), Statement::Case(word, None))),
        _ if next.at(":") => Ok((next.next(), Statement::Label(word))),
        _ if word.is("break") => symbol(";").map(|_| Statement::Break(word)).parse(next),
        _ if word.is("continue") => symbol(";").map(|_| Statement::Continue(word)).parse(next),
        _ if word.is_any(&["for", "while", "do"]) => repetition(input),
        _ if word.is("foreach") => (expression, body)
            .map(|(iterator, body)| Statement::ForEach(iterator, Box::new(body)))
            .parse(next),
        _ if word.is("switch") => (expression, |input: Input<'t, 'a>| input.nested(block))
            .map(|(subject, body)| Statement::Switch(subject, body))
            .parse(next),
        _ if word.is("goto") => {
            terminated(expression, symbol(";")).map(Statement::Goto).parse(next)
        }
        _ if word.is("assert") => {
            terminated(expression, symbol(";")).map(Statement::Assert).parse(next)
        }
        _ if word.is("const") => Ok((constant(input)?.0, Statement::Empty)),
        _ => simple_statement(input),
    }
}

/// The statement that an `if` or a loop controls. A block counts its own level.
fn body<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Statement<'a>> {
    match input.peek().text {
        "{" => statement(input),
        // Shipped script has `if (X) }`, left behind when a line was commented out.
        "}" => Ok((input, Statement::Empty)),
        _ => input.nested(statement),
    }
}

fn unless_at<'t, 'a: 't, T>(
    symbol: &'static str,
    parser: fn(Input<'t, 'a>) -> Parsed<'t, 'a, T>,
) -> impl Fn(Input<'t, 'a>) -> Parsed<'t, 'a, Option<T>> {
    move |input| nom::combinator::cond(!input.at(symbol), parser).parse(input)
}

fn simple_statement<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Statement<'a>> {
    let (rest, statement) = action(input)?;
    match &statement {
        // A macro may bring its own semicolon, or stand for `if (...)`.
        Statement::Expr(Expr { kind: ExprKind::Macro(..), .. }) => {
            Ok((rest.skipping(";"), statement))
        }
        _ => Ok((symbol(";")(rest)?.0, statement)),
    }
}

/// An assignment or a call.
fn action<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Statement<'a>> {
    let (rest, left) = expression(input)?;
    if !rest.at("=") {
        return Ok((rest, Statement::Expr(left)));
    }
    let (rest, value) = expression(rest.next())?;
    Ok((rest, Statement::Assign(Box::new([left, value]))))
}

/// A chain of `else if` stays flat, so that its length does not count as nesting.
fn conditional<'t, 'a>(mut input: Input<'t, 'a>) -> Parsed<'t, 'a, Statement<'a>> {
    let mut branches = Vec::with_capacity(1);
    loop {
        let (rest, branch) = (parenthesized, body).parse(input.next())?;
        branches.push(branch);
        if !rest.at_word("else") {
            return Ok((rest, Statement::If(branches, None)));
        }
        input = rest.next();
        if !input.at_word("if") {
            let (rest, otherwise) = body(input)?;
            return Ok((rest, Statement::If(branches, Some(Box::new(otherwise)))));
        }
    }
}

fn repetition<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Statement<'a>> {
    let (rest, (first, condition, step)) = if input.at_word("for") {
        (
            preceded(symbol("("), unless_at(";", action)),
            preceded(symbol(";"), unless_at(";", expression)),
            terminated(preceded(symbol(";"), unless_at(")", action)), symbol(")")),
        )
            .parse(input.next())?
    } else if input.at_word("while") {
        parenthesized.map(|test| (None, Some(test), None)).parse(input.next())?
    } else {
        (input.next(), (None, None, None))
    };
    let (rest, body) = body(rest)?;
    let until = preceded(keyword("until"), parenthesized);
    let (rest, until) =
        nom::combinator::cond(input.at_word("do") && rest.at_word("until"), until).parse(rest)?;
    let rest = if until.is_some() { rest.skipping(";") } else { rest };
    let parts = Loop { keyword: input.peek().text, first, condition, body, step, until };
    Ok((rest, Statement::Loop(Box::new(parts))))
}
