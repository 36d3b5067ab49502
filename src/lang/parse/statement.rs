//! Statements and blocks.

use nom::Parser;
use nom::combinator::{cond, cut};
use nom::multi::many1;
use nom::sequence::{delimited, preceded, terminated};

use super::declaration::{constant, starts_constant};
use super::expression::{expression, parenthesized};
use super::function::{ends_statement, starts_function};
use super::input::{Cause, Fault, Input, Parsed, keyword, symbol};
use super::variable::variables;
use crate::lang::ast::{Expr, ExprKind, Loop, Statement};
use crate::lang::lexer::Kind;
use crate::text::CaselessStr;

/// The statements up to a closing brace or the next function. One that is wrong becomes a
/// [`Statement::Error`]. Only code that nests too deep gives a fault, and that ends the list.
pub struct Statements<'t, 'a> {
    pub rest: Input<'t, 'a>,
    has_error: bool,
}

impl<'t, 'a> Statements<'t, 'a> {
    pub fn new(input: Input<'t, 'a>) -> Self {
        Self { rest: input, has_error: false }
    }
}

impl<'t, 'a> Iterator for Statements<'t, 'a> {
    type Item = Result<Statement<'a>, Fault<'t, 'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.rest.at("}") && !self.rest.at_end_of_code() && !starts_function(self.rest) {
            // After an error in an `if`, its `else` is not a second mistake.
            if self.has_error && self.rest.at_word("else") {
                self.rest = self.rest.next();
                continue;
            }
            match statement(self.rest).map_err(Fault::from_nom) {
                Ok((rest, Statement::Empty)) => self.rest = rest,
                Ok((rest, statement)) => {
                    self.rest = rest;
                    return Some(Ok(statement));
                }
                Err(fault) if fault.cause == Cause::TooDeep => {
                    self.rest = self.rest.skipping_to(|_| false);
                    return Some(Err(fault));
                }
                Err(fault) => {
                    let (at_fault, problem) = self.rest.recover(fault);
                    (self.rest, self.has_error) = (at_fault.skipping_to(ends_statement), true);
                    return Some(Ok(Statement::Error(Box::new(problem))));
                }
            }
        }
        None
    }
}

/// `{ ... }`. A missing brace is reported for the function or state that the block is in.
fn block<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Vec<Statement<'a>>> {
    let mut statements = Statements::new(symbol("{")(input)?.0);
    let list = statements.by_ref().collect::<Result<_, _>>().map_err(nom::Err::Failure)?;
    Ok((statements.rest.skipping("}"), list))
}

fn statement<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Statement<'a>> {
    let (word, next) = (input.fragment(), input.next());
    if input.at("{") {
        return input.nested(block).map(|(rest, body)| (rest, Statement::Block(word, body)));
    }
    if input.at(";") {
        return Ok((next, Statement::Empty));
    }
    if input.at_kind(Kind::Number) && next.at(":") {
        return Ok((next.next(), Statement::Label(word)));
    }
    // No word is reserved, so `Switch = 1;` and `Default.Speed` are ordinary.
    if !input.at_kind(Kind::Word) || next.at("=") || next.at(".") || next.at("[") {
        return simple_statement(input);
    }
    if word.is("if") {
        conditional(input)
    } else if word.is("local") {
        variables.map(|(locals, _)| Statement::Local(word, locals)).parse(next)
    } else if word.is("return") {
        let value = terminated(unless_at(";", expression), symbol(";"));
        value.map(|value| Statement::Return(word, value)).parse(next)
    } else if word.is("case") {
        let value = terminated(expression, symbol(":"));
        value.map(|value| Statement::Case(word, Some(value))).parse(next)
    } else if word.is("default") && next.at(":") {
        Ok((next.next(), Statement::Case(word, None)))
    } else if next.at(":") {
        Ok((next.next(), Statement::Label(word)))
    } else if word.is("break") {
        symbol(";").map(|()| Statement::Break(word)).parse(next)
    } else if word.is("continue") {
        symbol(";").map(|()| Statement::Continue(word)).parse(next)
    } else if word.is_any(&["for", "while", "do"]) {
        repetition(input)
    } else if word.is("foreach") {
        let parts = (expression, body);
        parts.map(|(iterator, body)| Statement::ForEach(iterator, Box::new(body))).parse(next)
    } else if word.is("switch") {
        let parts = (expression, |input: Input<'t, 'a>| input.nested(block));
        parts.map(|(subject, body)| Statement::Switch(subject, body)).parse(next)
    } else if word.is("goto") {
        terminated(expression, symbol(";")).map(Statement::Goto).parse(next)
    } else if word.is("assert") {
        terminated(expression, symbol(";")).map(Statement::Assert).parse(next)
    } else if starts_constant(input) {
        constant.map(|_| Statement::Empty).parse(input)
    } else {
        simple_statement(input)
    }
}

/// The statement that an `if` or a loop controls. A block counts its own level.
fn body<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Statement<'a>> {
    match input.text() {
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
    move |input| cond(!input.at(symbol), parser).parse(input)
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

/// A part of a `for`. Unreal 227 takes several, with commas between.
fn actions<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Statement<'a>> {
    let (at_comma, first) = action(input)?;
    if !at_comma.at(",") {
        return Ok((at_comma, first));
    }
    let (rest, mut all) = many1(preceded(symbol(","), cut(action))).parse(at_comma)?;
    all.insert(0, first);
    Ok((rest, Statement::Block(at_comma.fragment(), all)))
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
            preceded(symbol("("), unless_at(";", actions)),
            preceded(symbol(";"), unless_at(";", expression)),
            delimited(symbol(";"), unless_at(")", actions), symbol(")")),
        )
            .parse(input.next())?
    } else if input.at_word("while") {
        parenthesized.map(|test| (None, Some(test), None)).parse(input.next())?
    } else {
        (input.next(), (None, None, None))
    };
    let (rest, body) = body(rest)?;
    let until = preceded(keyword("until"), parenthesized);
    let (rest, until) = cond(input.at_word("do") && rest.at_word("until"), until).parse(rest)?;
    let rest = if until.is_some() { rest.skipping(";") } else { rest };
    let parts = Loop { keyword: input.fragment(), first, condition, body, step, until };
    Ok((rest, Statement::Loop(Box::new(parts))))
}
