//! Functions, events, delegates and operators.

use nom::Parser;
use nom::combinator::{cond, cut};
use nom::multi::separated_list1;
use nom::sequence::delimited;

use super::input::{Input, Parsed, name, skip_brackets, symbol};
use super::statement::block;
use super::variable::{Term, parameter, term};
use crate::script::ast::{Function, Notation, TypeName};
use crate::script::lexer::Kind;
use crate::text::CaselessStr;

const FUNCTION_KEYWORDS: [&str; 6] =
    ["function", "event", "delegate", "operator", "preoperator", "postoperator"];

/// After the keyword, these must be told from a return type.
#[rustfmt::skip]
const FUNCTION_MODIFIERS: [&str; 18] = [
    "static", "final", "native", "intrinsic", "simulated", "singular", "latent", "iterator", "exec",
    "private", "protected", "public", "reliable", "unreliable", "server", "client", "coerce",
    "noexport",
];

/// No real declaration has more, and the bound keeps looking ahead cheap.
const MAX_MODIFIERS: usize = 16;

/// The input at `function`, `state` or the like, if only modifiers come before it.
pub fn after_modifiers<'t, 'a>(mut input: Input<'t, 'a>) -> Option<Input<'t, 'a>> {
    for _ in 0..MAX_MODIFIERS {
        let (mut rest, word) = name(input).ok()?;
        if word.is("state") || word.is_any(&FUNCTION_KEYWORDS) {
            return Some(input);
        }
        // `native(123)` and `private{protected}`.
        if (rest.at("(") || rest.at("{")) && word.is_any(&FUNCTION_MODIFIERS) {
            let closing = [rest.next(), rest.next().next()]
                .into_iter()
                .find(|at| at.at(")") || at.at("}"))?;
            rest = closing.next();
        }
        input = rest;
    }
    None
}

/// Whether a function starts here. `Event` is also a common variable.
pub fn starts_function(input: Input<'_, '_>) -> bool {
    let is_statement = || input.peek().text.is_any(&["local", "return", "else", "case"]);
    let could_be = matches!(input.next().peek().kind, Kind::Word | Kind::Macro) && !is_statement();
    (could_be || input.at_word("native"))
        && after_modifiers(input).is_some_and(|keyword| {
            !keyword.at_word("state")
                && (name(keyword.next()).is_ok() || keyword.at_word("operator"))
        })
}

pub fn function<'t, 'a>(
    start: Input<'t, 'a>,
    keyword: Input<'t, 'a>,
) -> Parsed<'t, 'a, Function<'a>> {
    let mut function = Function::default();
    let (rest, ()) = signature(start, keyword, &mut function)?;
    let parameters = cond(!rest.next().at(")"), separated_list1(symbol(","), cut(parameter)));
    let (mut rest, parameters) = delimited(symbol("("), parameters, symbol(")")).parse(rest)?;
    function.parameters = parameters.unwrap_or_default();
    if rest.at_word("const") {
        rest = rest.next();
    }
    if rest.at("{") {
        // A state's own locals wait while its functions are parsed.
        let outer_locals = start.context.locals.take();
        (rest, function.body) = block(rest)?;
        function.locals = start.context.locals.replace(outer_locals);
    } else {
        rest = symbol(";")(rest).or_else(|_| rest.expected("`{` or `;`"))?.0;
    }
    function.parameters.shrink_to_fit();
    function.locals.shrink_to_fit();
    function.span = Some(start.span_to(rest));
    Ok((rest, function))
}

/// All that comes before the parameter list.
fn signature<'t, 'a>(
    start: Input<'t, 'a>,
    keyword: Input<'t, 'a>,
    function: &mut Function<'a>,
) -> Parsed<'t, 'a, ()> {
    let mut rest = start;
    let mut last: Option<Term<'a>> = None;
    let mut is_past_keyword = false;
    while !is_past_keyword
        || !rest.next().at("(")
        || rest.peek().text.is_any(&["native", "operator"])
    {
        is_past_keyword |= rest.is_level_with(keyword);
        let (after, term) = match rest.next().next().at("(") && !rest.next().at("{") {
            // The `<` of `bool < (` is the operator's name, not the start of metadata.
            true => name.map(Term::plain).parse(rest)?,
            false => term(rest)?,
        };
        match term.word {
            word if word.is("static") => function.is_static = true,
            word if word.is_any(&["native", "intrinsic"]) => function.is_native = true,
            word if word.is("preoperator") => function.notation = Notation::Prefix,
            word if word.is("postoperator") => function.notation = Notation::Postfix,
            word if word.is("operator") => {
                function.notation = Notation::Infix;
                function.precedence = after.next().peek().text.parse().ok();
            }
            _ => {}
        }
        let is_modifier =
            term.word.is_any(&FUNCTION_MODIFIERS) || term.word.is_any(&FUNCTION_KEYWORDS);
        if is_past_keyword && !is_modifier {
            last = Some(term);
        }
        rest = cond(after.at("("), skip_brackets).parse(after)?.0;
    }
    function.returns = last
        .map(|term| term.type_name)
        .filter(|returned| !matches!(returned, TypeName::Named(word) if word.is("void")));
    function.name = rest.peek().text;
    if function.notation == Notation::Call {
        name(rest)?;
    }
    Ok((rest.next(), ()))
}
