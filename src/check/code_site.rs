//! What a rule is shown of one expression, and of the function and the class around it.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use super::converter::Converter;
use super::mentions::Mentions;
use super::quantity::{measured_in, number_type};
use crate::lang::ast::{Expr, Function};
use crate::lang::natives::functions_named;
use crate::lang::{ClassId, Dialect, Engine, Program, Scope, StructId, Type};
use crate::text::seal::is_sealed;
use crate::text::{CaselessStr, Fix, Problem, Span, abbreviated};

/// Longer code is described in advice, and not quoted.
const MAX_QUOTED_LENGTH: usize = 200;

pub struct CodeSite<'a> {
    pub scope: &'a Scope<'a>,
    pub dialect: Dialect,
    /// The engine that was chosen, or that the class gives away.
    pub engine: Option<Engine>,
    pub class: &'a ClassFacts,
    pub function: Option<&'a FunctionFacts<'a>>,
    pub expr: &'a Expr<'a>,
    pub purpose: Purpose<'a>,
    /// The one that it is an operand of.
    pub operation: Option<&'a Expr<'a>>,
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
    Index,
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
    measured: OnceCell<FxHashSet<String>>,
}

impl<'p> FunctionFacts<'p> {
    pub fn new(declaration: &'p Function<'p>) -> Self {
        Self { declaration, mentions: OnceCell::new(), measured: OnceCell::new() }
    }
}

impl CodeSite<'_> {
    fn converter(&self) -> &Converter {
        self.class.converter.get_or_init(|| Converter::choose(self.scope.program, self.scope.class))
    }

    /// `None` outside a function.
    pub fn mentions(&self) -> Option<&Mentions> {
        let FunctionFacts { declaration, mentions, .. } = self.function?;
        Some(mentions.get_or_init(|| {
            Mentions::in_function(self.scope.program, self.scope.class, declaration)
        }))
    }

    /// Whether this function assigns a coordinate or a distance to the variable.
    pub fn is_measured(&self, variable: &str) -> bool {
        self.function.is_some_and(|FunctionFacts { declaration, measured, .. }| {
            let names = measured.get_or_init(|| measured_in(self.scope, declaration));
            names.contains(&variable.to_ascii_lowercase())
        })
    }

    /// Whether its numbers are likely to be pixels.
    pub fn is_drawing(&self) -> bool {
        let parameters = self.function.iter().flat_map(|function| &function.declaration.parameters);
        let mut types = parameters.filter_map(|parameter| parameter.variable.type_name.innermost());
        types.any(|name| name.is_any(&["Canvas", "HUD"]))
            || self.scope.program.class(self.scope.class).name.mentions("HUD")
    }

    /// Whether the value goes where only a plane can.
    pub fn is_bound_for_plane(&self) -> bool {
        match self.purpose {
            Purpose::AssignedTo(target) => self.scope.is_plane(target),
            _ => self
                .destination()
                .is_some_and(|wanted| self.scope.program.is_struct(&wanted, StructId::PLANE)),
        }
    }

    /// The type that its [`Purpose`] asks for. A cast asks for none.
    pub fn destination(&self) -> Option<Type> {
        let (scope, program) = (self.scope, self.scope.program);
        match self.purpose {
            Purpose::AssignedTo(target) => number_type(scope, target),
            Purpose::Returned => {
                let name = self.function?.declaration.returns.as_ref()?.innermost()?;
                Some(program.named_type(scope.class, &name))
            }
            Purpose::Argument { callee, position } => match scope.callee(callee) {
                Some(id) => program.parameter_types(id).nth(position),
                None => {
                    let native = functions_named(&callee.identifier()?).next()?;
                    native.parameters.get(position).map(|&ty| ty.into())
                }
            },
            Purpose::Index => Some(Type::Int),
            Purpose::Iterated | Purpose::Other => None,
        }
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
        self.with_correction(finding, replacement, in_words, false)
    }

    /// The same, but the fix is a safe one if it is certain that the other code was meant.
    pub fn with_correction(
        &self,
        finding: Problem,
        replacement: String,
        in_words: &str,
        is_certain: bool,
    ) -> Problem {
        let help = advise(&replacement).unwrap_or_else(|| in_words.to_owned());
        let edits = vec![self.edit(self.expr.span, replacement)];
        let fix = if is_certain { Fix::safe(edits) } else { Fix::guess(edits) };
        finding.with_help(help).with_fix(fix)
    }

    /// In `return(A)`, what replaces the brackets must not run into the keyword.
    fn edit(&self, span: Span, replacement: String) -> (Span, String) {
        let text = self.scope.program.class(self.scope.class).file.text();
        let before = text.get(text.span().start().to(span.start())).unwrap_or_default();
        let gap = if before.ends_with(char::is_alphanumeric) { " " } else { "" };
        (span, format!("{gap}{replacement}"))
    }

    /// Gives a finding about the first of these planes the advice to take their normals, and a fix.
    pub fn with_normals(&self, finding: Problem, planes: &[&Expr<'_>]) -> Problem {
        let converter = self.converter();
        let (callee, addition) = converter.callee_in(self.scope);
        let wrapped =
            |plane: &&Expr<'_>| self.edit(plane.span, format!("{callee}({})", self.source(plane)));
        let mut edits: Vec<_> = planes.iter().map(wrapped).collect();

        let mut help = advise(edits[0].1.trim_start())
            .unwrap_or_else(|| format!("pass the plane through {callee}"));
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
