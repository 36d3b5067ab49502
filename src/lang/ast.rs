//! The syntax tree. Names are fragments of the source, so each one knows its position.

use super::block::Defaults;
use crate::text::{CaselessStr, Fragment, Problem, Span};

/// One file.
#[derive(Debug, Default)]
pub struct Class<'a> {
    /// `None` in a file of bare functions.
    pub name: Option<Fragment<'a>>,
    pub parent: Option<Fragment<'a>>,
    /// The class of `Outer`, whose members are in scope too.
    pub within: Option<Fragment<'a>>,
    pub consts: Vec<Const<'a>>,
    pub enums: Vec<Enum<'a>>,
    pub structs: Vec<Struct<'a>>,
    pub variables: Vec<Variable<'a>>,
    pub functions: Vec<Function<'a>>,
    pub states: Vec<State<'a>>,
    /// The conditions of its `replication` block.
    pub replicated_when: Vec<Expr<'a>>,
    pub defaults: Vec<Defaults<'a>>,
    /// What its declarations use that some engine lacks, and that the tree does not otherwise show.
    pub extensions: Vec<(Extension, Span)>,
    /// Whether there is a macro or a `?` anywhere in it.
    pub has_ue3_tokens: bool,
    /// Those in a function's code or a state's are among its statements instead.
    pub errors: Vec<Problem>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Extension {
    /// One that stands in the place of a declaration.
    Macro,
    Interface,
    Delegate,
    /// `private` or `protected` on a function.
    Access,
    ToolTip,
    /// `noexport` on a `const` or an `enum`.
    NoExport,
    BitMask,
}

impl<'a> Class<'a> {
    /// Whether a macro that was not expanded may declare something.
    pub fn may_hide_members(&self) -> bool {
        self.extensions.iter().any(|&(extension, _)| extension == Extension::Macro)
    }

    /// Its own functions, then those of its states.
    pub fn all_functions(&self) -> impl Iterator<Item = &Function<'a>> {
        self.functions.iter().chain(self.states.iter().flat_map(|state| &state.functions))
    }
}

#[derive(Debug)]
pub struct State<'a> {
    pub name: Fragment<'a>,
    /// The state that it `extends`.
    pub parent: Option<Fragment<'a>>,
    pub is_auto: bool,
    /// The functions that it `ignores`.
    pub ignored: Vec<Fragment<'a>>,
    pub functions: Vec<Function<'a>>,
    pub code: Vec<Statement<'a>>,
}

#[derive(Debug)]
pub struct Const<'a> {
    pub name: Fragment<'a>,
    pub value: Expr<'a>,
}

#[derive(Debug)]
pub struct Enum<'a> {
    pub name: Fragment<'a>,
    pub tags: Vec<Fragment<'a>>,
}

impl Enum<'_> {
    pub fn position_of(&self, tag: &str) -> Option<usize> {
        self.tags.iter().position(|own| own.is(tag))
    }
}

#[derive(Debug)]
pub struct Struct<'a> {
    pub name: Fragment<'a>,
    pub parent: Option<Fragment<'a>>,
    pub fields: Vec<Variable<'a>>,
    pub defaults: Option<Defaults<'a>>,
}

#[derive(Clone, Debug)]
pub enum TypeName<'a> {
    Named(Fragment<'a>),
    /// `array<T>`
    Array(Box<Self>),
    /// `class<T>`
    Class(Fragment<'a>),
}

impl<'a> TypeName<'a> {
    /// The name inside any `array<>`, unless that is `class<T>`.
    pub fn innermost(&self) -> Option<Fragment<'a>> {
        match self {
            Self::Named(name) => Some(*name),
            Self::Array(element) => element.innermost(),
            Self::Class(_) => None,
        }
    }

    /// The name that an object or a class is declared with.
    pub fn class_name(&self) -> Option<Fragment<'a>> {
        match self {
            Self::Named(name) | Self::Class(name) => Some(*name),
            Self::Array(_) => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Variable<'a> {
    pub name: Fragment<'a>,
    pub type_name: TypeName<'a>,
    /// The size of a static array: a number, a const or an enum.
    pub size: Option<Fragment<'a>>,
    /// Script cannot assign to it.
    pub is_const: bool,
    /// An `.ini` file can set it.
    pub is_config: bool,
}

#[derive(Debug)]
pub struct Parameter<'a> {
    pub variable: Variable<'a>,
    pub is_out: bool,
    pub is_optional: bool,
    pub is_coerced: bool,
    pub default: Option<Box<ParameterDefault<'a>>>,
}

#[derive(Debug)]
pub struct ParameterDefault<'a> {
    pub equals_sign: Span,
    pub value: Expr<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Notation {
    Call,
    Prefix,
    Postfix,
    Infix,
}

#[derive(Debug)]
pub struct Function<'a> {
    pub name: Fragment<'a>,
    pub notation: Notation,
    /// For an infix operator. Lower binds tighter.
    pub precedence: Option<u8>,
    pub is_static: bool,
    pub is_final: bool,
    /// A call of it is skipped while it is running.
    pub is_singular: bool,
    pub is_simulated: bool,
    pub is_native: bool,
    pub returns: Option<TypeName<'a>>,
    pub parameters: Vec<Parameter<'a>>,
    /// What follows its opening brace. Trees take many times the memory of their text, so this is
    /// parsed only by whoever reads it.
    pub code: Option<Fragment<'a>>,
}

#[derive(Debug)]
pub enum Statement<'a> {
    Expr(Expr<'a>),
    /// The target, then the value.
    Assign(Box<[Expr<'a>; 2]>),
    /// With its opening brace, or in a part of a `for` its first comma.
    Block(Fragment<'a>, Vec<Self>),
    /// A lone `;`, or a `const`, which belongs to the class.
    Empty,
    /// An `if` and each `else if`, then the `else`.
    If(Vec<(Expr<'a>, Self)>, Option<Box<Self>>),
    Loop(Box<Loop<'a>>),
    ForEach(Expr<'a>, Box<Self>),
    Switch(Expr<'a>, Vec<Self>),
    /// `case X:`, or `default:` with no value.
    Case(Fragment<'a>, Option<Expr<'a>>),
    Return(Fragment<'a>, Option<Expr<'a>>),
    Break(Fragment<'a>),
    Continue(Fragment<'a>),
    Label(Fragment<'a>),
    Goto(Expr<'a>),
    Assert(Expr<'a>),
    /// With its keyword.
    Local(Fragment<'a>, Vec<Variable<'a>>),
    /// Text that is no statement.
    Error(Box<Problem>),
}

/// `for`, `while` and `do`.
#[derive(Debug)]
pub struct Loop<'a> {
    pub keyword: Fragment<'a>,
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
    Number(Fragment<'a>),
    /// With its quotes and escapes.
    String(Fragment<'a>),
    /// `'Name'`
    Name(Fragment<'a>),
    /// `Texture'Package.Name'`: the class, then the path.
    Object(Fragment<'a>, Fragment<'a>),
    /// Also `self`, `none`, `true`, `default` and the like: the language reserves no word.
    Identifier(Fragment<'a>),
    Member(Box<Expr<'a>>, Fragment<'a>),
    Index(Box<[Expr<'a>; 2]>),
    /// Also a cast, and `vect()`.
    Call(Box<Expr<'a>>, Box<Arguments<'a>>),
    Prefix(Fragment<'a>, Box<Expr<'a>>),
    Postfix(&'a str, Box<Expr<'a>>),
    Infix(&'a str, Box<[Expr<'a>; 2]>),
    /// With its `?`.
    Conditional(Fragment<'a>, Box<[Expr<'a>; 3]>),
    /// `class<T>(X)`
    ClassCast(Fragment<'a>, Box<Expr<'a>>),
    New(Box<Expr<'a>>),
    /// Unreal 227's `Construct<T>(A, B)`.
    Construct(Fragment<'a>, Box<[GivenMember<'a>]>),
    /// Unreal 227's `{A * B}`, which its compiler works out.
    Braced(Box<Expr<'a>>),
    /// A macro that is built in, or not defined among the inputs. Its name has its backtick.
    Macro(Fragment<'a>, Box<Arguments<'a>>),
    /// `[A, B]`, which only an expression for the evaluator has.
    List(Vec<Expr<'a>>),
    /// `(X=1,Y=2)`, which only an expression for the evaluator has too.
    Members(Fragment<'a>),
}

#[derive(Debug)]
pub struct GivenMember<'a> {
    /// Without one, it is known by its position.
    pub name: Option<Fragment<'a>>,
    pub value: Expr<'a>,
}

impl<'a> ExprKind<'a> {
    pub fn each_child<'e>(&'e self, mut visit: impl FnMut(&'e Expr<'a>)) {
        match self {
            Self::Number(_) | Self::String(_) | Self::Name(_) => {}
            Self::Object(..) | Self::Identifier(_) | Self::Members(_) => {}
            Self::Member(inner, _)
            | Self::Prefix(_, inner)
            | Self::Postfix(_, inner)
            | Self::ClassCast(_, inner)
            | Self::Braced(inner)
            | Self::New(inner) => visit(inner),
            Self::Construct(_, members) => members.iter().for_each(|member| visit(&member.value)),
            Self::Index(pair) | Self::Infix(_, pair) => pair.iter().for_each(visit),
            Self::Conditional(_, parts) => parts.iter().for_each(visit),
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
    pub fn identifier(&self) -> Option<Fragment<'a>> {
        match self.kind {
            ExprKind::Identifier(name) => Some(name),
            _ => None,
        }
    }

    pub fn is_word(&self, word: &str) -> bool {
        self.identifier().is_some_and(|name| name.is(word))
    }

    /// `C` in `C`, `A.B.C` and `A.C[i]`.
    pub fn last_name(&self) -> Option<Fragment<'a>> {
        match &self.kind {
            ExprKind::Identifier(name) | ExprKind::Member(_, name) => Some(*name),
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
    pub fn signed_number(&self) -> Option<(&'a str, Fragment<'a>)> {
        match &self.kind {
            ExprKind::Number(digits) => Some(("", *digits)),
            ExprKind::Prefix(sign, inner) if sign.is_any(&["-", "+"]) => match inner.kind {
                ExprKind::Number(digits) => Some((sign.as_str(), digits)),
                _ => None,
            },
            _ => None,
        }
    }

    /// To UT99's compiler `-1` is a number, but `- 1` and `-(1)` are operations.
    pub fn has_detached_sign(&self) -> bool {
        match (&self.kind, self.signed_number()) {
            (ExprKind::Prefix(sign, _), Some((_, digits))) => !sign.span().touches(digits),
            _ => false,
        }
    }

    /// The value of a number with an optional sign.
    pub fn literal_number(&self) -> Option<f32> {
        match &self.kind {
            ExprKind::Number(text) => crate::text::number::parse(text),
            ExprKind::Prefix(sign, inner) if *sign == "-" => Some(-inner.literal_number()?),
            ExprKind::Prefix(sign, inner) if *sign == "+" => inner.literal_number(),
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
    /// Visits this statement and then each one inside it, in the order of the text.
    pub fn walk<'s>(&'s self, visit: &mut impl FnMut(&'s Self)) {
        visit(self);
        self.each_child(|child| child.walk(visit));
    }

    pub fn first_error(&self) -> Option<&Problem> {
        let mut first = None;
        self.walk(&mut |statement| {
            if let Self::Error(problem) = statement {
                first.get_or_insert(&**problem);
            }
        });
        first
    }

    /// Visits the statements that are directly inside this one.
    pub fn each_child<'s>(&'s self, mut visit: impl FnMut(&'s Self)) {
        match self {
            Self::Block(_, body) | Self::Switch(_, body) => body.iter().for_each(visit),
            Self::If(branches, otherwise) => {
                branches.iter().map(|(_, body)| body).chain(otherwise.as_deref()).for_each(visit);
            }
            Self::Loop(parts) => {
                parts.first.iter().chain(&parts.step).chain([&parts.body]).for_each(visit);
            }
            Self::ForEach(_, body) => visit(body),
            _ => {}
        }
    }

    /// Visits its own outermost expressions, each with the target that it is assigned to.
    pub fn each_expr<'e>(&'e self, mut visit: impl FnMut(&'e Expr<'a>, Option<&'e Expr<'a>>)) {
        match self {
            Self::Expr(expr)
            | Self::Goto(expr)
            | Self::Assert(expr)
            | Self::ForEach(expr, _)
            | Self::Switch(expr, _)
            | Self::Case(_, Some(expr))
            | Self::Return(_, Some(expr)) => visit(expr, None),
            Self::Assign(pair) => {
                let [target, value] = &**pair;
                visit(target, None);
                visit(value, Some(target));
            }
            Self::If(branches, _) => branches.iter().for_each(|(test, _)| visit(test, None)),
            Self::Loop(parts) => {
                parts.condition.iter().chain(&parts.until).for_each(|test| visit(test, None));
            }
            _ => {}
        }
    }
}
