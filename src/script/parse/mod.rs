//! Tokens to a syntax tree, for the language of all three engines and their licensees.
//!
//! Parsing always gives a tree and a list of errors. After an error it resumes at the next
//! statement or declaration.

mod declaration;
mod expression;
mod function;
mod input;
mod statement;
mod variable;

use nom::Parser;
use rustc_hash::FxHashMap;

use self::input::{Context, Input, of_kind};
use super::ast::{Class, Expr, Ue3Syntax};
use super::lexer::{Kind, tokenize};
use crate::text::{Caseless, Problem};

/// The precedence of each infix operator that scripts declare beyond the built-in ones.
pub type CustomOperators<'a> = FxHashMap<Caseless<'a>, u8>;

pub use expression::built_in_precedence;

pub fn class<'a>(text: &'a str, operators: &CustomOperators<'_>) -> Class<'a> {
    let tokens = tokenize(text);
    let context = Context::new(operators, false);
    declaration::file(Input::new(&tokens, &context));
    context.class.into_inner()
}

/// One expression as `uplane eval` takes it: it may hold `[A, B]` lists and end in a semicolon.
pub fn expression<'a>(
    text: &'a str,
    operators: &CustomOperators<'_>,
) -> Result<(Expr<'a>, Vec<Ue3Syntax>), Problem> {
    let tokens = tokenize(text);
    let context = Context::new(operators, true);
    let end = (nom::combinator::opt(input::symbol(";")), of_kind(Kind::End, "an operator"));
    let (_, (expr, _)) = (expression::expression, end)
        .parse(Input::new(&tokens, &context))
        .map_err(|error| input::Fault::of(error).problem())?;
    Ok((expr, context.class.take().ue3_syntax))
}

#[cfg(test)]
mod tests;
