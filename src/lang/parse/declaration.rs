//! What a class can declare, and the declarations that hold no others.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::cond;
use nom::multi::many_till;
use nom::sequence::{delimited, preceded, terminated};

use super::expression::expression;
use super::input::{Cause, Input, Parsed, name, qualified_name, reaching, skip_any, symbol};
use crate::lang::ast::{Class, Const, Enum, Expr, Extension, Function, State, Struct, Variable};
use crate::lang::block::Defaults;
use crate::text::{Fragment, Problem, Span};

pub const BEFORE_PARENT: [&str; 2] = ["extends", "expands"];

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
    pub fn add_to(self, class: &mut Class<'a>) {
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

pub fn skip_through_semicolon<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, ()> {
    symbol(";")(input.skipping_to(|rest| rest.at(";")))
}

pub fn parent<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Option<Fragment<'a>>> {
    cond(input.at_any(&BEFORE_PARENT), preceded(name, qualified_name)).parse(input)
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

/// The error for a block that ends here, unless it ends as it should.
pub fn missing_brace<'a>(end: Input<'_, 'a>) -> Option<Declaration<'a>> {
    (!end.at("}")).then(|| Declaration::Error(end.fault(Cause::Symbol("}")).problem()))
}
