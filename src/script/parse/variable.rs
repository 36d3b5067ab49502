//! Types, and declarations of the form `modifiers type name`.
//!
//! Every licensee added modifiers, so none is listed: the last term is the name, the one before
//! it is the type, and the rest are modifiers.

use nom::Parser;
use nom::sequence::preceded;

use super::declaration::{enumeration, structure};
use super::expression::expression;
use super::input::{Input, Parsed, qualified_name, skip_brackets, symbol};
use crate::script::ast::{Parameter, TypeName, Variable};
use crate::script::lexer::Kind;
use crate::text::CaselessStr;

/// Taking one of these for a modifier would hide a missing comma or semicolon.
const NEVER_MODIFIERS: [&str; 10] =
    ["int", "float", "bool", "byte", "string", "name", "vector", "plane", "var", "local"];

/// A modifier, a type or a declared name.
pub struct Term<'a> {
    /// The first word of `array<T>`, or the last of `Package.Name`.
    pub word: &'a str,
    pub type_name: TypeName<'a>,
    pub size: Option<&'a str>,
}

impl<'a> Term<'a> {
    pub fn plain(word: &'a str) -> Self {
        Self { word, type_name: TypeName::Named(word), size: None }
    }
}

pub fn term<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Term<'a>> {
    let (mut rest, type_name) = type_name(input)?;
    let word = match type_name {
        TypeName::Named(word) => word,
        _ => input.peek().text,
    };
    let mut size = None;
    // Besides a size, these are metadata and native types.
    while matches!(rest.peek().text, "[" | "<" | "{") {
        if rest.at("[") {
            size = Some(array_size(rest.next()));
        }
        rest = skip_brackets(rest)?.0;
    }
    Ok((rest, Term { word, type_name, size }))
}

/// The token that gives the size in `[8]`, `[Max]`, `[EKind.EnumCount]` or `[class'A'.const.Max]`.
fn array_size<'a>(input: Input<'_, 'a>) -> &'a str {
    let mut last = input;
    while last.next().at(".") || last.next().at_kind(Kind::Name) {
        let following = if last.next().at(".") { last.next().next() } else { last.next() };
        if following.at_word("EnumCount") {
            break;
        }
        last = following;
    }
    last.peek().text
}

fn type_name<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, TypeName<'a>> {
    let next = input.next();
    if input.at_word("enum") && next.at_kind(Kind::Word) && next.next().at("{") {
        return enumeration.map(TypeName::Named).parse(input);
    }
    if input.at_word("struct")
        && next.at_kind(Kind::Word)
        && !matches!(next.next().peek().text, ";" | "," | ")")
    {
        return structure.map(TypeName::Named).parse(input);
    }
    if next.at("<") && input.at_word("array") {
        let (rest, ()) = skip_brackets(next)?;
        let (_, element) = next.next().nested(element_type)?;
        return Ok((rest, TypeName::Array(Box::new(element))));
    }
    if next.at("<") && input.at_word("class") {
        let (rest, ()) = skip_brackets(next)?;
        return Ok((rest, TypeName::Class(qualified_name(next.next())?.1)));
    }
    qualified_name.map(TypeName::Named).parse(input)
}

/// An element type may have modifiers of its own.
fn element_type<'t, 'a>(mut input: Input<'t, 'a>) -> Parsed<'t, 'a, TypeName<'a>> {
    while input.next().at_kind(Kind::Word) && !input.peek().text.is_any(&["enum", "struct"]) {
        input = input.next();
    }
    type_name(input)
}

/// `modifiers type name`, and the modifiers.
fn declared<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, (Variable<'a>, Vec<&'a str>)> {
    let mut modifiers = Vec::new();
    let (mut rest, mut kind) = term(input)?;
    loop {
        if rest.at("(") {
            rest = skip_brackets(rest)?.0;
        }
        let (after, name) = term(rest)?;
        let has_more = matches!(after.peek().kind, Kind::Word | Kind::Macro) || after.at("(");
        if !has_more || kind.word.is_any(&NEVER_MODIFIERS) {
            let declared = variable(&name, kind.type_name, &modifiers);
            return Ok((after, (declared, modifiers)));
        }
        modifiers.push(kind.word);
        (rest, kind) = (after, name);
    }
}

fn variable<'a>(name: &Term<'a>, type_name: TypeName<'a>, modifiers: &[&str]) -> Variable<'a> {
    Variable { name: name.word, type_name, size: name.size, is_const: "const".is_any(modifiers) }
}

/// What follows `var` or `local`, with its semicolon.
pub fn variables<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Vec<Variable<'a>>> {
    let (mut rest, (first, modifiers)) = declared(input)?;
    let mut variables = vec![first];
    loop {
        // UE2.5 takes a tool tip here.
        if rest.at_kind(Kind::String) {
            rest = rest.next();
        }
        if !rest.at(",") {
            return Ok((symbol(";")(rest)?.0, variables));
        }
        let (after, name) = term(rest.next())?;
        variables.push(variable(&name, variables[0].type_name.clone(), &modifiers));
        rest = after;
    }
}

pub fn parameter<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Parameter<'a>> {
    let (rest, (variable, modifiers)) = declared(input)?;
    if rest.at("=") {
        rest.note_ue3("default parameter values");
    }
    let default = preceded(symbol("="), expression);
    let (rest, default) = nom::combinator::cond(rest.at("="), default).parse(rest)?;
    let parameter = Parameter {
        variable,
        is_out: "out".is_any(&modifiers),
        is_optional: "optional".is_any(&modifiers) || default.is_some(),
        is_coerced: "coerce".is_any(&modifiers),
        default,
    };
    Ok((rest, parameter))
}
