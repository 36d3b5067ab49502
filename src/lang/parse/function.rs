//! Functions, events, delegates and operators.

use nom::Parser;
use nom::combinator::{cond, cut, opt};
use nom::multi::{many_till, separated_list1};
use nom::sequence::{delimited, terminated};

use super::declaration::{Declaration, Declarations, constant, missing_brace, starts_constant};
use super::input::{Input, Parsed, keyword, name, reaching, skip_any, symbol};
use super::variable::{Term, parameter, term};
use crate::lang::ast::{Extension, Function, Notation, Parameter};
use crate::text::{CaselessStr, Fragment};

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
        if !input.at_name() {
            return None;
        }
        if input.at_word("state") || input.at_any(&FUNCTION_KEYWORDS) {
            return Some(input);
        }
        let mut rest = input.next();
        // `native(123)` and `private{protected}`.
        if (rest.at("(") || rest.at("{")) && input.at_any(&FUNCTION_MODIFIERS) {
            let mut inside = [rest.next(), rest.next().next()].into_iter();
            rest = inside.find(|closing| closing.at_any(&[")", "}"]))?.next();
        }
        input = rest;
    }
    None
}

/// Whether a function starts here. `Event` is also a common variable.
pub fn starts_function(input: Input<'_, '_>) -> bool {
    let could_be = input.next().at_name() && !input.at_any(&["local", "return", "else", "case"]);
    (could_be || input.at_word("native"))
        && after_modifiers(input).is_some_and(|keyword| {
            !keyword.at_word("state") && (keyword.next().at_name() || keyword.at_word("operator"))
        })
}

/// The function that starts at `start`, and what it declares for the class.
pub fn function<'t, 'a>(
    start: Input<'t, 'a>,
    keyword: Input<'t, 'a>,
) -> Parsed<'t, 'a, (Function<'a>, Declarations<'a>)> {
    let (rest, signature) = signature(start, keyword)?;
    let extension = extension(start, keyword);
    if rest.at(";") {
        Ok((rest.next(), (signature, Vec::from_iter(extension))))
    } else if rest.at("{") {
        let (rest, (code, mut declared)) = skim(rest.next());
        declared.extend(extension);
        Ok((rest, (Function { code: Some(code), ..signature }, declared)))
    } else {
        rest.expected("`{` or `;`")
    }
}

fn extension<'t, 'a>(start: Input<'t, 'a>, keyword: Input<'t, 'a>) -> Option<Declaration<'a>> {
    let word = start
        .skipping_to(|rest| !rest.is_before(keyword) || rest.at_any(&["private", "protected"]));
    let extension = if word.is_before(keyword) {
        Extension::Access
    } else if word.at_word("delegate") {
        Extension::Delegate
    } else {
        return None;
    };
    Some(Declaration::Extension(extension, word.fragment().into()))
}

/// Finds where a function's code ends without parsing it, and picks out its constants. If its
/// closing brace is missing, it ends where the next function starts.
fn skim<'t, 'a>(start: Input<'t, 'a>) -> (Input<'t, 'a>, (Fragment<'a>, Declarations<'a>)) {
    let mut declared = Vec::new();
    let (mut rest, mut depth) = (start, 0_usize);
    while !rest.at_end_of_code() && !starts_function(rest) {
        if starts_constant(rest)
            && let Ok((_, constant)) = constant(rest)
        {
            declared.push(Declaration::Const(constant));
        }
        rest = rest.skipping_to(ends_statement);
        if rest.at("{") {
            depth += 1;
        } else if rest.at("}") && depth > 0 {
            depth -= 1;
        } else if !rest.at(";") {
            break;
        }
        rest = rest.next();
    }
    declared.extend(missing_brace(rest));
    let rest = rest.skipping("}");
    (rest, (start.up_to(rest), declared))
}

pub fn ends_statement(input: Input<'_, '_>) -> bool {
    input.at(";") || input.at("{") || input.at("}") || input.at_end_of_code()
}

/// A modifier, the keyword or the return type.
struct Qualifier<'a> {
    term: Term<'a>,
    /// As in `operator(16)`.
    number: Option<u8>,
}

fn qualifier<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Qualifier<'a>> {
    // The `<` of `bool < (` is the operator's name, not the start of metadata.
    let is_last = input.next().next().at("(") && !input.next().at("{");
    let (rest, term) = if is_last { name.map(Term::plain).parse(input)? } else { term(input)? };
    let number = if rest.at("(") { rest.next().text().parse().ok() } else { None };
    let (rest, ()) = skip_any("(")(rest)?;
    Ok((rest, Qualifier { term, number }))
}

/// The function without its code. Modifiers can come on either side of the keyword.
fn signature<'t, 'a>(start: Input<'t, 'a>, keyword: Input<'t, 'a>) -> Parsed<'t, 'a, Function<'a>> {
    let is_past_keyword = |rest| keyword.is_before(rest);
    let is_at_name =
        |rest: Input<'_, '_>| rest.next().at("(") && !rest.at_any(&["native", "operator"]);
    let (rest, (through_keyword, ())) =
        many_till(qualifier, reaching(is_past_keyword)).parse(start)?;
    let (at_name, (after_keyword, ())) = many_till(qualifier, reaching(is_at_name)).parse(rest)?;

    let find = |word: &str| {
        through_keyword.iter().chain(&after_keyword).find(|own| own.term.word.is(word))
    };
    let (notation, precedence) = if let Some(operator) = find("operator") {
        (Notation::Infix, operator.number)
    } else if find("preoperator").is_some() {
        (Notation::Prefix, None)
    } else if find("postoperator").is_some() {
        (Notation::Postfix, None)
    } else {
        (Notation::Call, None)
    };
    if notation == Notation::Call && !at_name.at_name() {
        return at_name.expected("a name");
    }
    let is_type = |term: &&Term<'_>| {
        !term.word.is_any(&FUNCTION_MODIFIERS) && !term.word.is_any(&FUNCTION_KEYWORDS)
    };
    let result = after_keyword.iter().map(|qualifier| &qualifier.term).rfind(is_type);

    let (rest, parameters) = parameters(at_name.next())?;
    let function = Function {
        name: at_name.fragment(),
        notation,
        precedence,
        is_static: find("static").is_some(),
        is_final: find("final").is_some(),
        is_singular: find("singular").is_some(),
        is_simulated: find("simulated").is_some(),
        is_native: find("native").or(find("intrinsic")).is_some(),
        returns: result.filter(|term| !term.word.is("void")).map(|term| term.type_name.clone()),
        parameters,
        code: None,
    };
    Ok((rest, function))
}

fn parameters<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Vec<Parameter<'a>>> {
    let list = cond(!input.next().at(")"), separated_list1(symbol(","), cut(parameter)));
    let mut whole = terminated(delimited(symbol("("), list, symbol(")")), opt(keyword("const")));
    let (rest, parameters) = whole.parse(input)?;
    let mut parameters = parameters.unwrap_or_default();
    parameters.shrink_to_fit();
    Ok((rest, parameters))
}
