//! What a class declares.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cond, opt};
use nom::multi::many_till;
use nom::sequence::{delimited, preceded, terminated};

use super::expression::{expression, parenthesized};
use super::function::{after_modifiers, ends_statement, function, starts_function};
use super::input::{
    Cause, Fault, Input, Parsed, keyword, name, qualified_name, reaching, skip_any, skip_brackets,
    symbol,
};
use super::statement::Statements;
use super::variable::variables;
use crate::lang::ast::{Class, Const, Enum, Expr, Extension, Function, State, Struct, Variable};
use crate::lang::block::Defaults;
use crate::lang::lexer::Kind;
use crate::text::{Fragment, Problem, Span};

const BEFORE_PARENT: [&str; 2] = ["extends", "expands"];

/// One thing that belongs to the class. Some stand inside others, as an `enum` can in a `var` line
/// and a `const` in a function, so parsers give a list of these.
pub enum Declaration<'a> {
    Header { name: Fragment<'a>, parent: Option<Fragment<'a>> },
    Within(Fragment<'a>),
    Const(Const<'a>),
    Enum(Enum<'a>),
    Struct(Struct<'a>),
    Variables(Vec<Variable<'a>>),
    Function(Function<'a>),
    State(State<'a>),
    Replication(Vec<Expr<'a>>),
    Defaults(Defaults<'a>),
    Extension(Extension, Span),
    Error(Problem),
}

pub type Declarations<'a> = Vec<Declaration<'a>>;

impl<'a> Declaration<'a> {
    fn add_to(self, class: &mut Class<'a>) {
        match self {
            Self::Header { name, parent } => (class.name, class.parent) = (Some(name), parent),
            Self::Within(outer) => class.within = Some(outer),
            Self::Const(constant) => class.consts.push(constant),
            Self::Enum(enumeration) => class.enums.push(enumeration),
            Self::Struct(structure) => class.structs.push(structure),
            Self::Variables(variables) => class.variables.extend(variables),
            Self::Function(function) => class.functions.push(function),
            Self::State(state) => class.states.push(state),
            Self::Replication(conditions) => class.replicated_when.extend(conditions),
            Self::Defaults(block) => class.defaults.push(block),
            Self::Extension(extension, span) => class.extensions.push((extension, span)),
            Self::Error(problem) => class.errors.push(problem),
        }
    }
}

pub fn class<'a>(mut input: Input<'_, 'a>) -> Class<'a> {
    let mut class = Class::default();
    while !input.at_kind(Kind::End) {
        match declaration(input).map_err(Fault::of) {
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
    let (extension, word) = match input.next() {
        _ if input.at_word("interface") => (Extension::Interface, input),
        _ if input.at_word("cppbitmask") => (Extension::BitMask, input),
        next if next.at_word("noexport") && input.at_any(&["const", "enum"]) => {
            (Extension::NoExport, next)
        }
        _ => return None,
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
    let (rest, only) = match input.kind() {
        Kind::Defaults => {
            (input.next(), Declaration::Defaults(Defaults { text: input.fragment() }))
        }
        Kind::Macro => (
            skip_any("(")(input.next())?.0,
            Declaration::Extension(Extension::Macro, input.fragment().into()),
        ),
        _ if input.at_any(&[";", "import", "ignores"]) => {
            return skip_through_semicolon.map(|()| Vec::new()).parse(input);
        }
        // What is left of a comment that was closed twice.
        _ if input.at("*") && input.next().at("/") => return Ok((input.next().next(), Vec::new())),
        _ if input.at_word("cppbitmask") => return bit_mask(input),
        _ if input.at_word("var") => {
            let (rest, (variables, mut declared)) = member_variables(input)?;
            declared.push(Declaration::Variables(variables));
            return Ok((rest, declared));
        }
        _ if input.at_any(&["class", "interface"]) => return header(input),
        _ if starts_constant(input) => constant.map(Declaration::Const).parse(input)?,
        _ if input.at_word("enum") => enumeration.map(Declaration::Enum).parse(input)?,
        _ if input.at_word("struct") => return structure.map(|(_, all)| all).parse(input),
        _ if input.at_word("replication") => {
            replication.map(Declaration::Replication).parse(input)?
        }
        _ => match after_modifiers(input) {
            Some(keyword) if keyword.at_word("state") => return state(input, keyword),
            Some(keyword) => {
                let (rest, (function, mut declared)) = function(input, keyword)?;
                declared.push(Declaration::Function(function));
                return Ok((rest, declared));
            }
            None => return input.expected("a declaration"),
        },
    };
    Ok((rest, vec![only]))
}

fn skip_through_semicolon<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, ()> {
    symbol(";")(input.skipping_to(|rest| rest.at(";")))
}

fn parent<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Option<Fragment<'a>>> {
    cond(input.at_any(&BEFORE_PARENT), preceded(name, qualified_name)).parse(input)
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
            let (at_fault, problem) = input.recover(Fault::of(error));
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

fn member_variables<'t, 'a>(
    input: Input<'t, 'a>,
) -> Parsed<'t, 'a, (Vec<Variable<'a>>, Declarations<'a>)> {
    let editor_group = skip_any("(");
    preceded(editor_group, variables).parse(input.next())
}

/// Unreal 227's block of bools that share an int. They are ordinary variables of the class.
fn bit_mask<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Declarations<'a>> {
    let line = preceded(reaching(|rest| rest.at_word("var")), member_variables);
    let lines = many_till(line.map(|(bools, _)| Declaration::Variables(bools)), symbol("}"));
    preceded((skip_any("("), symbol("{")), lines).map(|(declared, ())| declared).parse(input.next())
}

/// The input at the name of a `const` or an `enum`, before which Unreal 227 takes a modifier.
fn after_keyword<'t, 'a>(keyword: Input<'t, 'a>) -> Input<'t, 'a> {
    let next = keyword.next();
    if next.at_word("noexport") && next.next().at_name() { next.next() } else { next }
}

/// `const` is also a modifier.
pub fn starts_constant(input: Input<'_, '_>) -> bool {
    input.at_word("const") && after_keyword(input).next().at("=")
}

pub fn constant<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Const<'a>> {
    let value = delimited(symbol("="), expression, symbol(";"));
    (name, value).map(|(name, value)| Const { name, value }).parse(after_keyword(input))
}

pub fn enumeration<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Enum<'a>> {
    let metadata = skip_any("<");
    let separator = alt((reaching(|rest| rest.at("}")), symbol(",")));
    let tags = many_till(terminated(name, (metadata, separator)), symbol("}"));
    (name, symbol("{"), tags)
        .map(|(name, (), (tags, ()))| Enum { name, tags })
        .parse(after_keyword(input))
}

/// The struct's name; and all that is declared inside it, followed by the struct itself.
pub fn structure<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, (Fragment<'a>, Declarations<'a>)> {
    let native_name = skip_any("{");
    let is_past_name = |rest: Input<'_, '_>| rest.at("{") || rest.at_any(&BEFORE_PARENT);
    let words = (name, many_till(name, reaching(is_past_name)));
    let after_modifiers =
        words.map(|(first, (others, ()))| others.last().copied().unwrap_or(first));
    let mut heading = delimited(native_name, (after_modifiers, parent), symbol("{"));
    let (mut rest, (name, parent)) = heading.parse(input.next())?;

    let mut structure = Struct { name, parent, fields: Vec::new(), defaults: None };
    let mut declared = Vec::new();
    while !rest.at("}") {
        let is_member = rest.at_any(&["var", ";", "struct", "enum", "const"]);
        if !is_member && !matches!(rest.kind(), Kind::Defaults | Kind::Macro) {
            return rest.expected("`var` or `}`");
        }
        let members;
        (rest, members) = rest.nested(declaration)?;
        for member in members {
            match member {
                Declaration::Variables(fields) => structure.fields.extend(fields),
                Declaration::Defaults(block) => structure.defaults = Some(block),
                other => declared.push(other),
            }
        }
    }
    declared.push(Declaration::Struct(structure));
    Ok((rest.next(), (name, declared)))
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
    let (mut rest, ((), name, parent, ())) =
        (editable, name, parent, symbol("{")).parse(keyword.next())?;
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
            while !is_declaration(statements.rest())
                && let Some(statement) = statements.next()
            {
                state.code.push(statement.map_err(nom::Err::Failure)?);
            }
            rest = statements.rest();
        }
    }
    declared.push(Declaration::State(state));
    declared.extend(missing_brace(rest));
    Ok((rest.skipping("}"), declared))
}

/// The error for a block that ends here, unless it ends as it should.
pub fn missing_brace<'a>(end: Input<'_, 'a>) -> Option<Declaration<'a>> {
    (!end.at("}")).then(|| Declaration::Error(end.fault(Cause::Symbol("}")).problem()))
}
