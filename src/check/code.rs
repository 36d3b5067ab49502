//! What a rule is shown of one expression, and of the function and the class around it.

use std::cell::OnceCell;

use super::converter::Converter;
use super::mentions::Mentions;
use crate::lang::ast::{Expr, Function};
use crate::lang::{ClassId, Dialect, Engine, Program, Scope, StructId};
use crate::text::seal::is_sealed;
use crate::text::{Fix, Problem, abbreviated};

/// Longer code is described in advice, and not quoted.
const MAX_QUOTED_LENGTH: usize = 200;

pub struct Code<'a> {
    pub scope: &'a Scope<'a>,
    pub dialect: Dialect,
    /// The engine that was chosen, or that the class gives away.
    pub engine: Option<Engine>,
    pub class: &'a ClassFacts,
    pub function: Option<&'a FunctionFacts<'a>>,
    pub expr: &'a Expr<'a>,
    pub purpose: Purpose<'a>,
}

/// Where the value of an expression goes, or that of the operation that it is an operand of.
#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    AssignedTo(&'a Expr<'a>),
    Returned,
    Argument {
        callee: &'a Expr<'a>,
        position: usize,
    },
    /// It follows `foreach`.
    Iterated,
    Other,
}

pub struct ClassFacts {
    pub extends_generated: bool,
    /// Few classes need one, so it is chosen when first asked for.
    converter: OnceCell<Converter>,
}

impl ClassFacts {
    pub fn new(program: &Program<'_>, class: ClassId) -> Self {
        let extends_generated = program.lineage(class).any(|id| is_generated(program, id));
        Self { extends_generated, converter: OnceCell::new() }
    }
}

pub struct FunctionFacts<'p> {
    declaration: &'p Function<'p>,
    /// These cost a second parse, so they are listed when first asked for.
    mentions: OnceCell<Mentions>,
}

impl<'p> FunctionFacts<'p> {
    pub fn new(declaration: &'p Function<'p>) -> Self {
        Self { declaration, mentions: OnceCell::new() }
    }
}

impl Code<'_> {
    fn converter(&self) -> &Converter {
        self.class.converter.get_or_init(|| Converter::choose(self.scope.program, self.scope.class))
    }

    /// `None` outside a function.
    pub fn mentions(&self) -> Option<&Mentions> {
        let FunctionFacts { declaration, mentions } = self.function?;
        Some(mentions.get_or_init(|| {
            Mentions::in_function(self.scope.program, self.scope.class, declaration)
        }))
    }

    /// Whether the value goes where only a plane can.
    pub fn is_bound_for_plane(&self) -> bool {
        let program = self.scope.program;
        let wanted = match self.purpose {
            Purpose::AssignedTo(target) => return self.scope.is_plane(target),
            Purpose::Returned => self
                .function
                .and_then(|function| function.declaration.returns.as_ref()?.innermost())
                .map(|name| program.named_type(self.scope.class, &name)),
            Purpose::Argument { callee, position } => {
                self.scope.callee(callee).and_then(|id| program.parameter_types(id).nth(position))
            }
            Purpose::Iterated | Purpose::Other => None,
        };
        wanted.is_some_and(|wanted| program.is_struct(&wanted, StructId::PLANE))
    }

    pub fn source(&self, expr: &Expr<'_>) -> &str {
        self.scope.program.class(self.scope.class).file.text().get(expr.span).unwrap_or_default()
    }

    /// An expression's source, on one line and cut to suit a message. It is no good as advice.
    pub fn text(&self, expr: &Expr<'_>) -> String {
        let text = abbreviated(self.source(expr));
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Gives a finding the advice to write other code for this expression, which is only a guess.
    /// `in_words` is for code that cannot be quoted.
    pub fn with_replacement(
        &self,
        finding: Problem,
        replacement: String,
        in_words: &str,
    ) -> Problem {
        let help = advise(&replacement).unwrap_or_else(|| in_words.to_owned());
        finding.with_help(help).with_fix(Fix::guess(vec![(self.expr.span, replacement)]))
    }

    /// Gives a finding about the first of these planes the advice to take their normals, and a fix.
    pub fn with_normals(&self, finding: Problem, planes: &[&Expr<'_>]) -> Problem {
        let converter = self.converter();
        let (callee, addition) = converter.callee_in(self.scope);
        let wrapped = |plane: &&Expr<'_>| (plane.span, format!("{callee}({})", self.source(plane)));
        let mut edits: Vec<_> = planes.iter().map(wrapped).collect();

        let mut help =
            advise(&edits[0].1).unwrap_or_else(|| format!("pass the plane through {callee}"));
        if let Some(addition) = addition {
            help += &format!(", and give the class `{}`", converter.definition());
            edits.push(addition.clone());
        }
        finding.with_help(help).with_fix(Fix::safe(edits))
    }
}

pub fn is_generated(program: &Program<'_>, class: ClassId) -> bool {
    is_sealed(program.class(class).file.source.text())
}

/// Advice to write this code, if it can be quoted whole on one line.
pub fn advise(code: &str) -> Option<String> {
    let is_quotable =
        code.len() <= MAX_QUOTED_LENGTH && !code.contains("//") && !code.contains('`');
    is_quotable
        .then(|| format!("write `{}`", code.lines().map(str::trim).collect::<Vec<_>>().join(" ")))
}
