//! A whole class: its header, its states, and the choice among its other declarations.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::multi::many_till;
use nom::sequence::{delimited, preceded};

use super::declaration::{
    Declaration, Declarations, constant, missing_brace, parent, skip_through_semicolon,
    starts_constant,
};
use super::expression::parenthesized;
use super::function::{after_modifiers, ends_statement, function, starts_function};
use super::input::{
    Cause, Fault, Input, Parsed, keyword, name, qualified_name, reaching, skip_any, skip_brackets,
    symbol,
};
use super::statement::Statements;
use super::variable::{member, member_variables, starts_member};
use crate::lang::ast::{Class, Expr, Extension, State};
use crate::lang::lexer::Kind;
use crate::text::{Fragment, Span};

pub fn class<'a>(mut input: Input<'_, 'a>) -> Class<'a> {
    let mut class = Class::default();
    while !input.at_kind(Kind::End) {
        match declaration(input).map_err(Fault::from_nom) {
            Ok((rest, declared)) => {
                declared.into_iter().for_each(|declaration| declaration.add_to(&mut class));
                class.extensions.extend(extension_at(input));
                input = rest;
            }
            Err(fault) => {
                let (at_fault, problem) = input.recover(fault);
                class.errors.push(problem);
                if fault.cause == Cause::TooDeep {
                    break;
                }
                let progress = if input.is_before(at_fault) { at_fault } else { input.next() };
                input = progress.skipping_to(is_sure_start);
            }
        }
    }
    class
}

/// What the first words of a declaration show of it.
fn extension_at(input: Input<'_, '_>) -> Option<(Extension, Span)> {
    let (extension, word) = if input.at_word("interface") {
        (Extension::Interface, input)
    } else if input.at_word("cppbitmask") {
        (Extension::BitMask, input)
    } else if input.at_any(&["const", "enum"]) && input.next().at_word("noexport") {
        (Extension::NoExport, input.next())
    } else {
        return None;
    };
    Some((extension, word.fragment().into()))
}

/// Whether a declaration starts here, even if the text before is not understood.
fn is_sure_start(input: Input<'_, '_>) -> bool {
    input.at_kind(Kind::Defaults)
        || input.at_any(&["var", "const", "struct", "enum"])
        || starts_function(input)
}

fn declaration<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Declarations<'a>> {
    if starts_member(input) {
        member(input)
    } else if input.at_any(&["class", "interface"]) {
        header(input)
    } else if input.at_any(&["import", "ignores"]) {
        skip_through_semicolon.map(|()| Vec::new()).parse(input)
    } else if input.at("*") && input.next().at("/") {
        // This is left over from a comment that was closed twice.
        Ok((input.next().next(), Vec::new()))
    } else if input.at_word("cppbitmask") {
        bit_mask(input)
    } else if input.at_word("replication") {
        replication.map(|conditions| vec![Declaration::Replication(conditions)]).parse(input)
    } else {
        state_or_function(input)
    }
}

fn state_or_function<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Declarations<'a>> {
    let Some(keyword) = after_modifiers(input) else {
        return input.expected("a declaration");
    };
    if keyword.at_word("state") {
        return state(input, keyword);
    }
    let (rest, (function, mut declared)) = function(input, keyword)?;
    declared.push(Declaration::Function(function));
    Ok((rest, declared))
}

/// The class keeps its name and its parent even if the rest of the line is wrong.
fn header<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Declarations<'a>> {
    let (rest, (name, parent)) = (name, parent).parse(input.next())?;
    let mut declared = vec![Declaration::Header { name, parent }];
    match many_till(class_modifier, symbol(";")).parse(rest) {
        Ok((rest, (outers, ()))) => {
            declared.extend(outers.into_iter().flatten().map(Declaration::Within));
            Ok((rest, declared))
        }
        Err(error) => {
            let (at_fault, problem) = input.recover(Fault::from_nom(error));
            declared.push(Declaration::Error(problem));
            Ok((at_fault.skipping_to(is_sure_start), declared))
        }
    }
}

/// Gives the class after `within`. No other modifier matters.
fn class_modifier<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Option<Fragment<'a>>> {
    if input.at_word("within") {
        qualified_name.map(Some).parse(input.next())
    } else if input.at("(") {
        skip_brackets.map(|()| None).parse(input)
    } else if input.at_any(&[".", ","]) || (input.at_name() && !input.at_any(&["var", "function"]))
    {
        Ok((input.next(), None))
    } else {
        input.fail(Cause::Symbol(";"))
    }
}

/// Unreal 227's block of bools that share an int. They are ordinary variables of the class.
fn bit_mask<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Declarations<'a>> {
    let line = preceded(reaching(|rest| rest.at_word("var")), member_variables);
    let lines = many_till(line.map(|(bools, _)| Declaration::Variables(bools)), symbol("}"));
    preceded((skip_any("("), symbol("{")), lines).map(|(declared, ())| declared).parse(input.next())
}

/// The conditions of the block.
fn replication<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Vec<Expr<'a>>> {
    let reliability = opt(alt((keyword("reliable"), keyword("unreliable"))));
    let opening = (reliability, opt(keyword("always")), keyword("if"));
    let rule = delimited(opening, parenthesized, skip_replicated_names);
    let block = preceded(symbol("{"), many_till(rule, symbol("}")));
    block.map(|(conditions, ())| conditions).parse(input.next())
}

/// Decompilers leave out the semicolon.
fn skip_replicated_names<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, ()> {
    let ends_list = |rest: Input<'_, '_>| {
        ends_statement(rest) || rest.at_any(&["reliable", "unreliable", "if"])
    };
    Ok((input.skipping_to(ends_list).skipping(";"), ()))
}

/// The state whose modifiers begin at `start`.
fn state<'t, 'a>(start: Input<'t, 'a>, keyword: Input<'t, 'a>) -> Parsed<'t, 'a, Declarations<'a>> {
    let editable = skip_any("(");
    let (rest, ((), name, parent)) = (editable, name, parent).parse(keyword.next())?;
    // The UDK's states end their headings with a macro, whose file may not have been given.
    let (mut rest, ()) =
        symbol("{").parse(if rest.at_kind(Kind::Macro) { rest.next() } else { rest })?;
    let mut state = State {
        name,
        parent,
        is_auto: start.skipping_to(|word| word.at_any(&["auto", "state"])).at_word("auto"),
        ignored: Vec::new(),
        functions: Vec::new(),
        code: Vec::new(),
    };
    let mut declared = Vec::new();
    while !rest.at("}") && !rest.at_end_of_code() {
        if rest.at_word("ignores") {
            let (after, ()) = skip_through_semicolon(rest)?;
            let line = std::iter::successors(Some(rest.next()), |token| Some(token.next()));
            let names =
                line.take_while(|token| token.is_before(after)).filter(|token| token.at_name());
            state.ignored.extend(names.map(Input::fragment));
            rest = after;
        } else if starts_function(rest)
            && let Some(keyword) = after_modifiers(rest)
        {
            let (after, (function, inner)) = function(rest, keyword)?;
            state.functions.push(function);
            declared.extend(inner);
            rest = after;
        } else if starts_constant(rest) {
            let (after, constant) = constant(rest)?;
            declared.push(Declaration::Const(constant));
            rest = after;
        } else {
            let mut statements = Statements::new(rest);
            let is_declaration =
                |next: Input<'_, '_>| next.at_word("ignores") || starts_constant(next);
            while !is_declaration(statements.rest)
                && let Some(statement) = statements.next()
            {
                state.code.push(statement.map_err(nom::Err::Failure)?);
            }
            rest = statements.rest;
        }
    }
    declared.push(Declaration::State(state));
    declared.extend(missing_brace(rest));
    Ok((rest.skipping("}"), declared))
}
