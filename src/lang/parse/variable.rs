//! Variables, their types, and structs. A variable's type can be the declaration of a struct, which
//! has variables in turn, so the three are parsed together.
//!
//! A variable has the form `modifiers type name`. Every licensee added modifiers, so none is listed:
//! the last term is the name, the one before it is the type, and the rest are modifiers.

use nom::Parser;
use nom::combinator::{cond, cut};
use nom::multi::{many_till, many0};
use nom::sequence::{delimited, preceded, terminated};

use super::declaration::{
    BEFORE_PARENT, Declaration, Declarations, constant, enumeration, parent, starts_constant,
};
use super::expression::expression;
use super::input::{
    Input, Parsed, name, qualified_name, reaching, skip_any, skip_brackets, symbol,
};
use crate::lang::ast::{Extension, Parameter, ParameterDefault, Struct, TypeName, Variable};
use crate::lang::block::Defaults;
use crate::lang::lexer::Kind;
use crate::text::{CaselessStr, Fragment};

/// Taking one of these for a modifier would hide a missing comma or semicolon.
const NEVER_MODIFIERS: [&str; 10] =
    ["int", "float", "bool", "byte", "string", "name", "vector", "plane", "var", "local"];

/// A modifier, a type or a declared name.
pub struct Term<'a> {
    /// The first word of `array<T>`, or the last of `Package.Name`.
    pub word: Fragment<'a>,
    pub type_name: TypeName<'a>,
    pub size: Option<Fragment<'a>>,
    /// The enum or struct, if the term is its whole declaration.
    declared: Declarations<'a>,
}

impl<'a> Term<'a> {
    pub fn plain(word: Fragment<'a>) -> Self {
        Self { word, type_name: TypeName::Named(word), size: None, declared: Vec::new() }
    }
}

pub fn term<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Term<'a>> {
    let (mut rest, (type_name, declared)) = type_name(input)?;
    let word = match type_name {
        TypeName::Named(word) => word,
        _ => input.fragment(),
    };
    let mut size = None;
    // Besides a size, these are metadata and native types.
    while rest.at("[") || rest.at("<") || rest.at("{") {
        if rest.at("[") {
            size = Some(array_size(rest.next()));
        }
        rest = skip_brackets(rest)?.0;
    }
    Ok((rest, Term { word, type_name, size, declared }))
}

/// The token that gives the size in `[8]`, `[Max]`, `[EKind.EnumCount]` or `[class'A'.const.Max]`.
fn array_size<'a>(input: Input<'_, 'a>) -> Fragment<'a> {
    let mut last = input;
    while last.next().at(".") || last.next().at_kind(Kind::Name) {
        let following = if last.next().at(".") { last.next().next() } else { last.next() };
        if following.at_word("EnumCount") {
            break;
        }
        last = following;
    }
    last.fragment()
}

fn type_name<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, (TypeName<'a>, Declarations<'a>)> {
    let (next, third) = (input.next(), input.next().next());
    if input.at_word("enum") && next.at_kind(Kind::Word) && third.at("{") {
        let (rest, declared) = enumeration(input)?;
        return Ok((rest, (TypeName::Named(declared.name), vec![Declaration::Enum(declared)])));
    }
    if input.at_word("struct") && next.at_kind(Kind::Word) && !third.at_any(&[";", ",", ")"]) {
        return structure.map(|(name, declared)| (TypeName::Named(name), declared)).parse(input);
    }
    if next.at("<") && input.at_word("array") {
        let (after_element, (element, declared)) = third.nested(element_type)?;
        // A struct that is declared here has semicolons, at which skipping would give up.
        let (rest, ()) =
            if declared.is_empty() { skip_brackets(next)? } else { symbol(">")(after_element)? };
        return Ok((rest, (TypeName::Array(Box::new(element)), declared)));
    }
    if next.at("<") && input.at_word("class") {
        let (rest, ()) = skip_brackets(next)?;
        return Ok((rest, (TypeName::Class(qualified_name(third)?.1), Vec::new())));
    }
    qualified_name.map(|name| (TypeName::Named(name), Vec::new())).parse(input)
}

/// An element type may have modifiers of its own.
fn element_type<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, (TypeName<'a>, Declarations<'a>)> {
    let is_type =
        |rest: Input<'_, '_>| !rest.next().at_kind(Kind::Word) || rest.at_any(&["enum", "struct"]);
    type_name(input.skipping_to(is_type))
}

/// All that comes before a variable's name.
struct Heading<'a> {
    modifiers: Vec<Fragment<'a>>,
    type_term: Term<'a>,
}

impl<'a> Heading<'a> {
    fn has(&self, modifier: &str) -> bool {
        self.modifiers.iter().any(|own| own.is(modifier))
    }

    fn variable(&self, name: &Term<'a>) -> Variable<'a> {
        Variable {
            name: name.word,
            type_name: self.type_term.type_name.clone(),
            size: name.size,
            is_const: self.has("const"),
            is_config: self.has("config") || self.has("globalconfig"),
        }
    }
}

fn heading_and_name<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, (Heading<'a>, Term<'a>)> {
    let mut modifiers = Vec::new();
    let (mut rest, mut earlier) = term(input)?;
    loop {
        let (after, later) = preceded(skip_any("("), term).parse(rest)?;
        let has_more = after.at_name() || after.at("(");
        if !has_more || earlier.word.is_any(&NEVER_MODIFIERS) {
            return Ok((after, (Heading { modifiers, type_term: earlier }, later)));
        }
        modifiers.push(earlier.word);
        (rest, earlier) = (after, later);
    }
}

/// UE2.5 takes strings after a variable's name.
fn tool_tip<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Option<Declaration<'a>>> {
    let rest = input.skipping_to(|rest| !rest.at_kind(Kind::String));
    let found = || Declaration::Extension(Extension::ToolTip, input.fragment().into());
    Ok((rest, input.is_before(rest).then(found)))
}

/// What follows `var` or `local`, with its semicolon: the variables, and any type declared there.
pub fn variables<'t, 'a>(
    input: Input<'t, 'a>,
) -> Parsed<'t, 'a, (Vec<Variable<'a>>, Declarations<'a>)> {
    let (rest, ((heading, first), first_tip)) = (heading_and_name, tool_tip).parse(input)?;
    let another = preceded(symbol(","), cut(terminated(term, tool_tip)));
    let others = many0(another.map(|name| heading.variable(&name)));
    let (rest, mut variables) = terminated(others, symbol(";")).parse(rest)?;
    variables.insert(0, heading.variable(&first));
    let mut declared = heading.type_term.declared;
    declared.extend(first_tip);
    Ok((rest, (variables, declared)))
}

pub fn parameter<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Parameter<'a>> {
    let (rest, (heading, name)) = heading_and_name(input)?;
    let equals_sign = rest.fragment().into();
    let (rest, default) = cond(rest.at("="), preceded(symbol("="), expression)).parse(rest)?;
    let parameter = Parameter {
        variable: heading.variable(&name),
        is_out: heading.has("out"),
        is_optional: heading.has("optional") || default.is_some(),
        is_coerced: heading.has("coerce"),
        default: default.map(|value| Box::new(ParameterDefault { equals_sign, value })),
    };
    Ok((rest, parameter))
}

/// Whether something starts here that a struct can hold as well as a class.
pub fn starts_member(input: Input<'_, '_>) -> bool {
    matches!(input.kind(), Kind::Defaults | Kind::Macro)
        || input.at_any(&["var", "struct", "enum", ";"])
        || starts_constant(input)
}

/// The declaration at which [`starts_member`] holds.
pub fn member<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, Declarations<'a>> {
    if input.at_word("var") {
        let (rest, (variables, mut declared)) = member_variables(input)?;
        declared.push(Declaration::Variables(variables));
        Ok((rest, declared))
    } else if input.at_word("struct") {
        structure.map(|(_, declared)| declared).parse(input)
    } else if input.at_word("enum") {
        enumeration.map(|declared| vec![Declaration::Enum(declared)]).parse(input)
    } else if input.at_word("const") {
        constant.map(|declared| vec![Declaration::Const(declared)]).parse(input)
    } else if input.at_kind(Kind::Defaults) {
        Ok((input.next(), vec![Declaration::Defaults(Defaults { text: input.fragment() })]))
    } else if input.at_kind(Kind::Macro) {
        let (rest, ()) = skip_any("(")(input.next())?;
        Ok((rest, vec![Declaration::Extension(Extension::Macro, input.fragment().into())]))
    } else {
        symbol(";").map(|()| Vec::new()).parse(input)
    }
}

pub fn member_variables<'t, 'a>(
    input: Input<'t, 'a>,
) -> Parsed<'t, 'a, (Vec<Variable<'a>>, Declarations<'a>)> {
    let editor_group = skip_any("(");
    preceded(editor_group, variables).parse(input.next())
}

/// The struct's name; and all that is declared inside it, followed by the struct itself.
fn structure<'t, 'a>(input: Input<'t, 'a>) -> Parsed<'t, 'a, (Fragment<'a>, Declarations<'a>)> {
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
        if !starts_member(rest) {
            return rest.expected("`var` or `}`");
        }
        let members;
        (rest, members) = rest.nested(member)?;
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
