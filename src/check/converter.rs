//! The function that gives a plane's normal, which the fixes wrap a plane in.
//!
//! A call works in any expression, evaluates the plane once, and keeps every bit. A local variable
//! would not do in a loop's condition or after `&&`, nor a sum of products where builds round
//! differently. It is not `final`, so that a class and its parent can each be given one.

use super::code::{Code, advise};
use super::layout::Layout;
use crate::script::ast::Expr;
use crate::script::lexer::skip_trivia;
use crate::script::{ClassId, FunctionId, Program, Type};
use crate::text::{CaselessStr, Fix, Problem, Span};

/// Many mods have a variable of the helper's name, which would hide a function.
const HELPER: &str = "PlaneNormal";
const NAME: &str = "PlaneToVector";

/// The same as the helper's.
const BODY: [&str; 6] =
    ["local vector N;", "", "N.X = P.X;", "N.Y = P.Y;", "N.Z = P.Z;", "return N;"];

pub struct Converter {
    /// Whether the class has the helper.
    has_helper: bool,
    name: String,
    /// The edit that adds it, unless the class has it.
    addition: Option<(Span, String)>,
}

impl Converter {
    pub fn of(program: &Program<'_>, class: ClassId) -> Self {
        let has = |name: &str| {
            program.find_function(class, name).is_some_and(|id| is_converter(program, id))
        };
        let is_free = |name: &str| {
            !program.class(class).file.text().mentions(name)
                && program.find_function(class, name).is_none()
                && program.find_variable(class, name).is_none()
        };
        let (mut name, mut number) = (NAME.to_owned(), 1);
        while !has(&name) && !is_free(&name) {
            number += 1;
            name = format!("{NAME}{number}");
        }
        let addition = (!has(&name)).then(|| addition(program, class, &name));
        Self { has_helper: has(HELPER), name, addition }
    }
}

fn is_converter(program: &Program<'_>, id: FunctionId) -> bool {
    let function = program.function(id);
    let words = |code: &str| code.split_whitespace().collect::<String>();
    function.is_static
        && program.parameter_types(id).eq([Type::PLANE])
        && program.return_type(id) == Some(Type::VECTOR)
        && function.code.is_some_and(|code| words(&code) == words(&BODY.concat()) + "}")
}

fn heading(name: &str) -> String {
    format!("static function vector {name}(plane P)")
}

/// Functions must follow variables, so it goes after all the rest but the defaults.
fn addition(program: &Program<'_>, class: ClassId, name: &str) -> (Span, String) {
    let (text, ast) = (program.class(class).file.text(), &program.class(class).ast);
    let layout = Layout::of(text);
    let (newline, indent) = (layout.newline(), layout.indent());
    let body =
        BODY.map(|line| if line.is_empty() { String::new() } else { format!("{indent}{line}") });
    let function = [&heading(name), "{", &body.join(newline), "}", ""].join(newline);

    let is_last = |span: &Span| skip_trivia(layout.after(*span)).is_empty();
    let defaults = ast.defaults.last().map(|block| block.text.span()).filter(is_last);
    let place = defaults.map_or(text.span().end(), Span::start);
    let (place, opening) = match layout.indentation_before(place) {
        Some(indentation) => (indentation.span().start(), ""),
        None => (place, newline),
    };
    match defaults {
        Some(_) => (place, format!("{opening}{function}{newline}")),
        None => (place, format!("{opening}{newline}{function}")),
    }
}

impl Code<'_> {
    /// Gives a finding about the first of these planes the advice to take their normals, and a fix.
    pub fn with_normals(&self, finding: Problem, planes: &[&Expr<'_>]) -> Problem {
        let converter = self.converter();
        let (name, addition) = if converter.has_helper && !self.scope.is_local(HELPER) {
            (HELPER, None)
        } else {
            (converter.name.as_str(), converter.addition.as_ref())
        };
        let wrapped = |plane: &&Expr<'_>| (plane.span, format!("{name}({})", self.source(plane)));
        let mut edits: Vec<_> = planes.iter().map(wrapped).collect();

        let mut help =
            advise(&edits[0].1).unwrap_or_else(|| format!("pass the plane through {name}"));
        if let Some(addition) = addition {
            let body = BODY.join(" ").replace("  ", " ");
            help += &format!(", and give the class `{} {{ {body} }}`", heading(name));
            edits.push(addition.clone());
        }
        finding.with_help(help).with_fix(Fix::safe(edits))
    }
}
