//! What a class declares.

use nom::Parser;
use nom::combinator::cond;
use nom::sequence::{delimited, preceded};

use super::expression::{expression, parenthesized};
use super::function::{after_modifiers, function, starts_function};
use super::input::{
    Cause, Fault, Input, Parsed, keyword, name, qualified_name, skip_brackets, symbol,
};
use super::statement::push_statement;
use super::variable::variables;
use crate::script::ast::{Const, Enum, Function, Statement, Struct, Variable};
use crate::script::defaults::Defaults;
use crate::script::lexer::Kind;
use crate::text::CaselessStr;

pub fn file(mut input: Input<'_, '_>) {
    while !input.at_kind(Kind::End) {
        input = match declaration(input).map_err(Fault::of) {
            Ok((rest, ())) => rest,
            Err(fault) if fault.cause == Cause::TooDeep => {
                input.report(fault);
                return;
            }
            Err(fault) => resume(input.report(fault), input),
        };
    }
}

/// The next place where a declaration can start.
fn resume<'t, 'a>(mut input: Input<'t, 'a>, failed: Input<'t, 'a>) -> Input<'t, 'a> {
    if input.is_level_with(failed) {
        input = input.next();
    }
    while !matches!(input.peek().kind, Kind::End | Kind::Defaults)
        && !input.peek().text.is_any(&["var", "const", "struct", "enum"])
        && !starts_function(input)
    {
        input = input.next();
    }
    input
}

fn declaration<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, ()> {
    let class = &input.context.class;
    let word = input.peek().text;
    let rest = match input.peek().kind {
        Kind::Defaults => {
            class.borrow_mut().defaults.push(Defaults::parse(word));
            input.next()
        }
        Kind::Macro => skip_macro(input)?.0,
        _ if word == ";" => input.next(),
        _ if word.is("var") => {
            let (rest, declared) = member_variables(input)?;
            class.borrow_mut().variables.extend(declared);
            rest
        }
        _ if word.is_any(&["class", "interface"]) => header(input)?.0,
        _ if word.is("const") && input.next().next().at("=") => constant(input)?.0,
        _ if word.is("enum") => enumeration(input)?.0,
        _ if word.is("struct") => structure(input)?.0,
        _ if word.is("replication") => replication(input.next())?.0,
        _ if word.is_any(&["import", "ignores"]) => skip_to_semicolon(input)?.0,
        _ => match after_modifiers(input) {
            Some(keyword) if keyword.at_word("state") => state(keyword.next())?.0,
            Some(keyword) => {
                let (rest, function) = function(input, keyword)?;
                class.borrow_mut().functions.push(function);
                rest
            }
            None => return input.expected("a declaration"),
        },
    };
    Ok((rest, ()))
}

fn skip_macro<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, ()> {
    input.note_ue3("macros");
    let rest = input.next();
    if rest.at("(") { skip_brackets(rest) } else { Ok((rest, ())) }
}

fn skip_to_semicolon<'t, 'a>(mut input: Input<'t, 'a>) -> Parsed<'t, 'a, &'a str> {
    while !input.at(";") && !input.at_kind(Kind::End) {
        input = input.next();
    }
    symbol(";")(input)
}

fn parent<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Option<&'a str>> {
    let has_parent = input.peek().text.is_any(&["extends", "expands"]);
    cond(has_parent, preceded(name, qualified_name)).parse(input)
}

fn header<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, ()> {
    let (mut rest, (own_name, parent)) = (name, parent).parse(input.next())?;
    let mut class = input.context.class.borrow_mut();
    (class.name, class.parent) = (Some(own_name), parent);
    while !rest.at(";") {
        rest = if rest.at_word("within") {
            let (after, outer) = qualified_name(rest.next())?;
            class.within = Some(outer);
            after
        } else if rest.at("(") {
            skip_brackets(rest)?.0
        } else if matches!(rest.peek().text, "." | ",")
            || name(rest).is_ok() && !rest.at_word("var") && !rest.at_word("function")
        {
            rest.next()
        } else {
            return rest.fail(Cause::Symbol(";"));
        };
    }
    Ok((rest.next(), ()))
}

fn member_variables<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Vec<Variable<'a>>> {
    let rest = input.next();
    let (rest, _editor_group) = cond(rest.at("("), skip_brackets).parse(rest)?;
    variables(rest)
}

pub fn constant<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, ()> {
    let value = delimited(symbol("="), expression, symbol(";"));
    let (rest, (name, value)) = (name, value).parse(input.next())?;
    input.context.class.borrow_mut().consts.push(Const { name, value });
    Ok((rest, ()))
}

/// Declares the enum and returns its name.
pub fn enumeration<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, &'a str> {
    let (mut rest, (own_name, _)) = (name, symbol("{")).parse(input.next())?;
    let mut tags = Vec::new();
    while !rest.at("}") {
        let (after, tag) = name(rest)?;
        let (after, _metadata) = cond(after.at("<"), skip_brackets).parse(after)?;
        tags.push(tag);
        rest = if after.at("}") { after } else { symbol(",")(after)?.0 };
    }
    input.context.class.borrow_mut().enums.push(Enum { name: own_name, tags });
    Ok((rest.next(), own_name))
}

/// Declares the struct and returns its name.
pub fn structure<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, &'a str> {
    let rest = input.next();
    let (rest, _native_name) = cond(rest.at("{"), skip_brackets).parse(rest)?;
    let (mut rest, mut own_name) = name(rest)?;
    while !rest.at("{") && !rest.peek().text.is_any(&["extends", "expands"]) {
        (rest, own_name) = name(rest)?;
    }
    let (mut rest, (parent, _)) = (parent, symbol("{")).parse(rest)?;
    let mut declared = Struct { name: own_name, parent, fields: Vec::new(), defaults: None };
    while !rest.at("}") {
        rest = if rest.at_word("var") {
            let (after, fields) = rest.nested(member_variables)?;
            declared.fields.extend(fields);
            after
        } else if rest.at_kind(Kind::Defaults) {
            declared.defaults = Some(Defaults::parse(rest.peek().text));
            rest.next()
        } else if rest.at_kind(Kind::Macro)
            || rest.peek().text.is_any(&[";", "struct", "enum", "const"])
        {
            rest.nested(declaration)?.0
        } else {
            return rest.expected("`var` or `}`");
        };
    }
    input.context.class.borrow_mut().structs.push(declared);
    Ok((rest.next(), own_name))
}

fn replication<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, ()> {
    let (mut rest, _) = symbol("{")(input)?;
    let mut conditions = Vec::new();
    while !rest.at("}") {
        if rest.peek().text.is_any(&["reliable", "unreliable"]) {
            rest = rest.next();
        }
        let test = preceded(keyword("if"), parenthesized);
        let (after, (condition, _)) = (test, skip_to_semicolon).parse(rest)?;
        conditions.push(Statement::Expr(condition));
        rest = after;
    }
    add_game_code(input, conditions);
    Ok((rest.next(), ()))
}

fn add_game_code<'a>(input: Input<'_, 'a>, body: Vec<Statement<'a>>) {
    let locals = input.context.locals.take();
    let code = Function { locals, body, ..Function::default() };
    input.context.class.borrow_mut().game_code.push(code);
}

/// What follows the keyword `state`.
fn state<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, ()> {
    let editable = cond(input.at("("), skip_brackets);
    let (mut rest, _) = (editable, name, parent, symbol("{")).parse(input)?;
    let mut code = Vec::new();
    while !rest.at("}") {
        rest = if matches!(rest.peek().kind, Kind::End | Kind::Defaults) {
            return rest.fail(Cause::Symbol("}"));
        } else if rest.at_word("ignores") {
            skip_to_semicolon(rest)?.0
        } else if let Some(keyword) = after_modifiers(rest).filter(|_| starts_function(rest)) {
            let (after, function) = function(rest, keyword)?;
            input.context.class.borrow_mut().game_code.push(function);
            after
        } else {
            push_statement(rest, &mut code)?.0
        };
    }
    add_game_code(input, code);
    Ok((rest.next(), ()))
}
