//! The syntax tree. Names are slices of the source, so each one knows its position.

use super::defaults::Defaults;
use crate::text::{CaselessStr, Problem, Span};

/// One file.
#[derive(Debug, Default)]
pub struct Class<'a> {
    /// `None` in a file of bare functions.
    pub name: Option<&'a str>,
    pub parent: Option<&'a str>,
    /// The class of `Outer`, whose members are in scope too.
    pub within: Option<&'a str>,
    pub consts: Vec<Const<'a>>,
    pub enums: Vec<Enum<'a>>,
    pub structs: Vec<Struct<'a>>,
    pub variables: Vec<Variable<'a>>,
    pub functions: Vec<Function<'a>>,
    /// Code that only a running game reaches: the functions and labelled code of states, and
    /// replication conditions.
    pub game_code: Vec<Function<'a>>,
    pub defaults: Vec<Defaults<'a>>,
    pub ue3_syntax: Vec<Ue3Syntax>,
    pub errors: Vec<Problem>,
}

/// A use of syntax that older engines lack.
#[derive(Clone, Copy, Debug)]
pub struct Ue3Syntax {
    pub span: Span,
    pub what: &'static str,
}

#[derive(Debug)]
pub struct Const<'a> {
    pub name: &'a str,
    pub value: Expr<'a>,
}

#[derive(Debug)]
pub struct Enum<'a> {
    pub name: &'a str,
    pub tags: Vec<&'a str>,
}

impl Enum<'_> {
    pub fn position_of(&self, tag: &str) -> Option<usize> {
        self.tags.iter().position(|own| own.is(tag))
    }
}

#[derive(Debug)]
pub struct Struct<'a> {
    pub name: &'a str,
    pub parent: Option<&'a str>,
    pub fields: Vec<Variable<'a>>,
    pub defaults: Option<Defaults<'a>>,
}

#[derive(Clone, Debug)]
pub enum TypeName<'a> {
    Named(&'a str),
    /// `array<T>`
    Array(Box<Self>),
    /// `class<T>`
    Class(&'a str),
}

impl<'a> TypeName<'a> {
    /// The name inside any `array<>`.
    pub fn innermost(&self) -> &'a str {
        match self {
            Self::Named(name) => name,
            Self::Array(element) => element.innermost(),
            Self::Class(_) => "class",
        }
    }
}

#[derive(Debug)]
pub struct Variable<'a> {
    pub name: &'a str,
    pub type_name: TypeName<'a>,
    /// The size of a static array: a number, a const or an enum.
    pub size: Option<&'a str>,
    /// Script cannot assign to it.
    pub is_const: bool,
}

#[derive(Debug)]
pub struct Parameter<'a> {
    pub variable: Variable<'a>,
    pub is_out: bool,
    pub is_optional: bool,
    pub is_coerced: bool,
    pub default: Option<Expr<'a>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Notation {
    #[default]
    Call,
    Prefix,
    Postfix,
    Infix,
}

#[derive(Debug, Default)]
pub struct Function<'a> {
    pub name: &'a str,
    pub notation: Notation,
    /// For an infix operator. Lower binds tighter.
    pub precedence: Option<u8>,
    pub is_static: bool,
    pub is_native: bool,
    pub returns: Option<TypeName<'a>>,
    pub parameters: Vec<Parameter<'a>>,
    pub locals: Vec<Variable<'a>>,
    pub body: Vec<Statement<'a>>,
    /// From the first modifier to the closing brace.
    pub span: Option<Span>,
}

impl<'a> Function<'a> {
    /// The parameters, then the locals.
    pub fn variables(&self) -> impl Iterator<Item = &Variable<'a>> {
        let parameters = self.parameters.iter().map(|parameter| &parameter.variable);
        parameters.chain(&self.locals)
    }
}

#[derive(Debug)]
pub enum Statement<'a> {
    Expr(Expr<'a>),
    /// The target, then the value.
    Assign(Box<[Expr<'a>; 2]>),
    /// With its opening brace.
    Block(&'a str, Vec<Self>),
    /// A lone `;`, or a declaration that was taken out of the code.
    Empty,
    /// An `if` and each `else if`, then the `else`.
    If(Vec<(Expr<'a>, Self)>, Option<Box<Self>>),
    Loop(Box<Loop<'a>>),
    ForEach(Expr<'a>, Box<Self>),
    Switch(Expr<'a>, Vec<Self>),
    /// `case X:`, or `default:` with no value.
    Case(&'a str, Option<Expr<'a>>),
    Return(&'a str, Option<Expr<'a>>),
    Break(&'a str),
    Continue(&'a str),
    Label(&'a str),
    Goto(Expr<'a>),
    Assert(Expr<'a>),
    /// A `local` line after the first statement. Its variables are with the function's others.
    LateLocal(&'a str),
}

/// `for`, `while` and `do`.
#[derive(Debug)]
pub struct Loop<'a> {
    pub keyword: &'a str,
    pub first: Option<Statement<'a>>,
    pub condition: Option<Expr<'a>>,
    pub body: Statement<'a>,
    pub step: Option<Statement<'a>>,
    pub until: Option<Expr<'a>>,
}

#[derive(Debug)]
pub struct Expr<'a> {
    pub kind: ExprKind<'a>,
    pub span: Span,
    /// The depth of this tree, which the parser bounds so that walking it is safe.
    pub height: u16,
    /// Brackets do more than group in UE1, where they may convert what they hold.
    pub is_bracketed: bool,
}

/// `None` is an argument that was skipped with two commas, or left out after a last one.
pub type Arguments<'a> = [Option<Expr<'a>>];

#[derive(Debug)]
pub enum ExprKind<'a> {
    Number(&'a str),
    /// With its quotes and escapes.
    String(&'a str),
    /// `'Name'`
    Name(&'a str),
    /// `Texture'Package.Name'`: the class, then the path.
    Object(&'a str, &'a str),
    /// Also `self`, `none`, `true`, `default` and the like: the language reserves no word.
    Identifier(&'a str),
    Member(Box<Expr<'a>>, &'a str),
    Index(Box<[Expr<'a>; 2]>),
    /// Also a cast, and `vect()`.
    Call(Box<Expr<'a>>, Box<Arguments<'a>>),
    Prefix(&'a str, Box<Expr<'a>>),
    Postfix(&'a str, Box<Expr<'a>>),
    Infix(&'a str, Box<[Expr<'a>; 2]>),
    Conditional(Box<[Expr<'a>; 3]>),
    /// `class<T>(X)`
    ClassCast(&'a str, Box<Expr<'a>>),
    New(Box<Expr<'a>>),
    /// A macro that is built in, or not defined among the inputs.
    Macro(&'a str, Box<Arguments<'a>>),
    /// `[A, B]`, which only `uplane eval` has.
    List(Vec<Expr<'a>>),
}

impl<'a> ExprKind<'a> {
    pub fn each_child<'e>(&'e self, mut visit: impl FnMut(&'e Expr<'a>)) {
        match self {
            Self::Number(_) | Self::String(_) | Self::Name(_) => {}
            Self::Object(..) | Self::Identifier(_) => {}
            Self::Member(inner, _)
            | Self::Prefix(_, inner)
            | Self::Postfix(_, inner)
            | Self::ClassCast(_, inner)
            | Self::New(inner) => visit(inner),
            Self::Index(pair) | Self::Infix(_, pair) => pair.iter().for_each(visit),
            Self::Conditional(parts) => parts.iter().for_each(visit),
            Self::Call(callee, arguments) => {
                visit(callee);
                arguments.iter().flatten().for_each(visit);
            }
            Self::Macro(_, arguments) => arguments.iter().flatten().for_each(visit),
            Self::List(items) => items.iter().for_each(visit),
        }
    }
}

impl<'a> Expr<'a> {
    pub fn identifier(&self) -> Option<&'a str> {
        match self.kind {
            ExprKind::Identifier(name) => Some(name),
            _ => None,
        }
    }

    pub fn is_word(&self, word: &str) -> bool {
        self.identifier().is_some_and(|name| name.is(word))
    }

    /// `C` in `C`, `A.B.C` and `A.C[i]`.
    pub fn last_name(&self) -> Option<&'a str> {
        match &self.kind {
            ExprKind::Identifier(name) | ExprKind::Member(_, name) => Some(name),
            ExprKind::Index(pair) => pair[0].last_name(),
            _ => None,
        }
    }

    /// The arguments, if this calls a function of that name in any class.
    pub fn call_of(&self, function: &str) -> Option<&Arguments<'a>> {
        match &self.kind {
            ExprKind::Call(callee, arguments) if callee.last_name()?.is(function) => {
                Some(arguments)
            }
            _ => None,
        }
    }

    /// The sign, which may be empty, and the digits of a number.
    pub fn signed_number(&self) -> Option<(&'a str, &'a str)> {
        match &self.kind {
            ExprKind::Number(digits) => Some(("", digits)),
            ExprKind::Prefix(sign @ ("-" | "+"), inner) => match inner.kind {
                ExprKind::Number(digits) => Some((sign, digits)),
                _ => None,
            },
            _ => None,
        }
    }

    /// To UT99's compiler `-1` is a number, but `- 1` and `-(1)` are operations.
    pub fn has_detached_sign(&self) -> bool {
        self.signed_number()
            .is_some_and(|(sign, digits)| !sign.is_empty() && !Span::from(sign).touches(digits))
    }

    /// The value of a number with an optional sign.
    pub fn literal_number(&self) -> Option<f32> {
        match &self.kind {
            ExprKind::Number(text) => crate::text::number::parse(text),
            ExprKind::Prefix("-", inner) => inner.literal_number().map(|value| -value),
            ExprKind::Prefix("+", inner) => inner.literal_number(),
            _ => None,
        }
    }

    /// The arguments of a call to `function`, if all are literal numbers.
    pub fn literal_call<const N: usize>(&self, function: &str) -> Option<[f32; N]> {
        let arguments = self.call_of(function)?.iter();
        let numbers = arguments.map(|argument| argument.as_ref()?.literal_number());
        numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
    }
}

impl<'a> Statement<'a> {
    /// Visits each outermost expression, with the target that it is assigned to.
    pub fn each_expr<'e>(&'e self, visit: &mut impl FnMut(&'e Expr<'a>, Option<&'e Expr<'a>>)) {
        match self {
            Self::Expr(expr) | Self::Goto(expr) | Self::Assert(expr) => visit(expr, None),
            Self::Assign(pair) => {
                let [target, value] = &**pair;
                visit(target, None);
                visit(value, Some(target));
            }
            Self::Block(_, body) => body.iter().for_each(|inner| inner.each_expr(visit)),
            Self::If(branches, otherwise) => {
                for (condition, body) in branches {
                    visit(condition, None);
                    body.each_expr(visit);
                }
                otherwise.iter().for_each(|body| body.each_expr(visit));
            }
            Self::Loop(parts) => {
                let tests = parts.condition.iter().chain(&parts.until);
                tests.for_each(|test| visit(test, None));
                let inner = parts.first.iter().chain(&parts.step).chain([&parts.body]);
                inner.for_each(|inner| inner.each_expr(visit));
            }
            Self::ForEach(iterator, body) => {
                visit(iterator, None);
                body.each_expr(visit);
            }
            Self::Switch(subject, body) => {
                visit(subject, None);
                body.iter().for_each(|inner| inner.each_expr(visit));
            }
            Self::Case(_, value) | Self::Return(_, value) => {
                value.iter().for_each(|value| visit(value, None));
            }
            Self::Empty | Self::Break(_) | Self::Continue(_) => {}
            Self::Label(_) | Self::LateLocal(_) => {}
        }
    }
}
