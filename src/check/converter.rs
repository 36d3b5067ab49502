//! The function that gives a plane's normal, which the fixes wrap a plane in.
//!
//! A call works in any expression, evaluates the plane once, and keeps every bit. A local variable
//! would not do in a loop's condition or after `&&`, nor a sum of products where builds round
//! differently.
//!
//! Classes that were not given must neither change what the call does nor stop compiling. So the
//! function is named after its class, which keeps it apart from what any other declares. It is called
//! through that class, where no override reaches. And it is not `final`, which would make an override
//! an error.

use super::layout::Layout;
use crate::lang::lexer::skip_trivia;
use crate::lang::{ClassId, FunctionId, Program, Scope, Type};
use crate::text::{CaselessStr, Span, is_word_byte};

/// Many mods have a variable of the helper's name, which would hide a function.
const HELPER: &str = "PlaneNormal";
const PREFIX: &str = "PlaneToVector_";
/// The longest name that is safe in every engine, less room for a number.
const MAX_NAME_LENGTH: usize = 29;

/// The same as the helper's.
const BODY: [&str; 6] =
    ["local vector N;", "", "N.X = P.X;", "N.Y = P.Y;", "N.Z = P.Z;", "return N;"];

pub struct Converter {
    /// Whether the class has the helper, in a form that no subclass can override.
    has_helper: bool,
    name: String,
    /// The name as a call has it.
    callee: String,
    /// The edit that adds it, unless the class has it.
    addition: Option<(Span, String)>,
}

impl Converter {
    pub fn choose(program: &Program<'_>, class: ClassId) -> Self {
        let declared = program.class(class);
        let find =
            |name: &str| program.find_function(class, name).filter(|&id| is_converter(program, id));
        let is_free = |name: &str| {
            !program.has_function_named(name)
                && program.find_variable(class, name).is_none()
                && !declared.file.text().mentions(name)
        };
        // A file of bare functions has its file's name, which may be any text.
        let letters =
            PREFIX.bytes().chain(declared.name.bytes()).filter(|&byte| is_word_byte(byte));
        let stem: String =
            letters.filter(u8::is_ascii).take(MAX_NAME_LENGTH).map(char::from).collect();
        let (mut name, mut number) = (stem.clone(), 1);
        while find(&name).is_none() && !is_free(&name) {
            number += 1;
            name = format!("{stem}{number}");
        }
        let callee = match declared.ast.name {
            Some(class) => format!("class'{class}'.static.{name}"),
            None => name.clone(),
        };
        Self {
            has_helper: find(HELPER).is_some_and(|id| program.function(id).is_final),
            addition: find(&name).is_none().then(|| addition(program, class, &name)),
            name,
            callee,
        }
    }

    /// The function to call in this scope, and the edit that adds it if the class lacks it.
    pub fn callee_in(&self, scope: &Scope<'_>) -> (&str, Option<&(Span, String)>) {
        if self.has_helper && !scope.is_local(HELPER) {
            (HELPER, None)
        } else {
            (&self.callee, self.addition.as_ref())
        }
    }

    /// The whole function on one line, to be quoted in advice.
    pub fn definition(&self) -> String {
        let body = BODY.join(" ").replace("  ", " ");
        format!("{} {{ {body} }}", heading(&self.name))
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
    let layout = Layout::new(text);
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
