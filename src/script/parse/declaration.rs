//! What a class declares.

use nom::Parser;
use nom::combinator::{cond, cut};
use nom::multi::separated_list1;
use nom::sequence::{delimited, preceded};

use super::expression::{expression, parenthesized};
use super::input::{Cause, Fault, Input, Parsed, name, qualified_name, skip_brackets, symbol};
use super::statement::{block, push_statement};
use super::variable::{Term, parameter, term, variables};
use crate::script::ast::{Const, Enum, Function, Notation, Statement, Struct, TypeName, Variable};
use crate::script::defaults::Defaults;
use crate::script::lexer::Kind;
use crate::text::CaselessStr;

const FUNCTION_KEYWORDS: [&str; 6] = [
    "function",
    "event",
    "delegate",
    "operator",
    "preoperator",
    "postoperator",
];

/// After the keyword, these must be told from a return type.
const FUNCTION_MODIFIERS: [&str; 20] = [
    "static",
    "final",
    "native",
    "intrinsic",
    "simulated",
    "singular",
    "latent",
    "iterator",
    "exec",
    "private",
    "protected",
    "public",
    "reliable",
    "unreliable",
    "server",
    "client",
    "coerce",
    "noexport",
    "function",
    "event",
];

/// No real declaration has more, and the bound keeps looking ahead cheap.
const MAX_MODIFIERS: usize = 16;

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
    if nom::Input::input_len(&input) == nom::Input::input_len(&failed) {
        input = input.next();
    }
    while !matches!(input.peek().kind, Kind::End | Kind::Defaults)
        && !input
            .peek()
            .text
            .is_any(&["var", "const", "struct", "enum"])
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
    if rest.at("(") {
        skip_brackets(rest)
    } else {
        Ok((rest, ()))
    }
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
    input
        .context
        .class
        .borrow_mut()
        .consts
        .push(Const { name, value });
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
        rest = if after.at("}") {
            after
        } else {
            symbol(",")(after)?.0
        };
    }
    input.context.class.borrow_mut().enums.push(Enum {
        name: own_name,
        tags,
    });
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
    let mut declared = Struct {
        name: own_name,
        parent,
        fields: Vec::new(),
        defaults: None,
    };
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
        let test = preceded(super::input::keyword("if"), parenthesized);
        let (after, (condition, _)) = (test, skip_to_semicolon).parse(rest)?;
        conditions.push(Statement::Expr(condition));
        rest = after;
    }
    add_game_code(input, conditions);
    Ok((rest.next(), ()))
}

fn add_game_code<'a>(input: Input<'_, 'a>, body: Vec<Statement<'a>>) {
    let locals = input.context.locals.take();
    let code = Function {
        locals,
        body,
        ..Function::default()
    };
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

/// The input at `function`, `state` or the like, if only modifiers come before it.
fn after_modifiers<'t, 'a>(mut input: Input<'t, 'a>) -> Option<Input<'t, 'a>> {
    for _ in 0..MAX_MODIFIERS {
        let (mut rest, word) = name(input).ok()?;
        if word.is("state") || word.is_any(&FUNCTION_KEYWORDS) {
            return Some(input);
        }
        if rest.at("(") && word.is_any(&["native", "intrinsic"])
            || rest.at("{") && word.is_any(&FUNCTION_MODIFIERS)
        {
            rest = skip_brackets(rest).ok()?.0;
        }
        input = rest;
    }
    None
}

/// Whether a function starts here. `Event` is also a common variable.
pub fn starts_function(input: Input<'_, '_>) -> bool {
    let is_statement = || {
        input
            .peek()
            .text
            .is_any(&["local", "return", "else", "case"])
    };
    let could_be = matches!(input.next().peek().kind, Kind::Word | Kind::Macro) && !is_statement();
    (could_be || input.at_word("native"))
        && after_modifiers(input).is_some_and(|keyword| {
            !keyword.at_word("state")
                && (name(keyword.next()).is_ok() || keyword.at_word("operator"))
        })
}

fn function<'t, 'a>(start: Input<'t, 'a>, keyword: Input<'t, 'a>) -> Parsed<'t, 'a, Function<'a>> {
    let mut function = Function::default();
    let (rest, ()) = signature(start, keyword, &mut function)?;
    let parameters = cond(
        !rest.next().at(")"),
        separated_list1(symbol(","), cut(parameter)),
    );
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
        rest = symbol(";")(rest)
            .or_else(|_| rest.expected("`{` or `;`"))?
            .0;
    }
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
        is_past_keyword |= nom::Input::input_len(&rest) == nom::Input::input_len(&keyword);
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
