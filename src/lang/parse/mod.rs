//! Tokens to a syntax tree, for the language of all three engines and their licensees.
//!
//! Parsing always gives a tree. After an error it resumes at the next statement or declaration, and
//! the error is a part of the tree.

mod class;
mod declaration;
mod expression;
mod function;
mod input;
mod statement;
mod variable;

use nom::Parser;
use nom::combinator::opt;
use nom::sequence::terminated;

pub use self::expression::built_in_precedence;
pub use self::input::CustomOperators;
use self::input::{Fault, Tokens, end, symbol};
use self::statement::Statements;
use super::ast::{Class, Expr, Statement};
use super::block::Defaults;
use crate::text::{Fragment, Problem};

/// A class's declarations. The code of its functions is left for [`code`].
pub fn class<'a>(text: Fragment<'a>, operators: &CustomOperators<'_>) -> Class<'a> {
    let tokens = Tokens::new(text, operators);
    let mut class = class::class(tokens.input());
    // Whatever an error left open may have swallowed them.
    if class.defaults.is_empty() && !class.errors.is_empty() {
        class.defaults.extend(tokens.last_defaults().map(|text| Defaults { text }));
    }
    Class { has_ue3_tokens: tokens.has_any_of_ue3(), ..class }
}

/// Hands over a function's statements one at a time, so that a long one is never all in memory.
pub fn code<'a>(
    text: Fragment<'a>,
    operators: &CustomOperators<'_>,
    mut visit: impl FnMut(Statement<'a>),
) {
    let tokens = Tokens::new(text, operators);
    for statement in Statements::new(tokens.input()) {
        visit(statement.unwrap_or_else(|too_deep| Statement::Error(Box::new(too_deep.problem()))));
    }
}

/// One expression as the evaluator takes it: it may hold `[A, B]` and `(X=1)`, and end in a semicolon.
pub fn expression<'a>(
    text: Fragment<'a>,
    operators: &CustomOperators<'_>,
) -> Result<Expr<'a>, Problem> {
    let mut tokens = Tokens::new(text, operators);
    tokens.is_for_eval = true;
    let mut whole = terminated(expression::expression, (opt(symbol(";")), end));
    match whole.parse(tokens.input()) {
        Ok((_, expr)) => Ok(expr),
        Err(error) => Err(Fault::from_nom(error).problem()),
    }
}

#[cfg(test)]
mod tests;
