//! Parses code when it is asked for, and says where in the files a problem lies.

use super::names::Program;
use crate::lang::ast::{self, Expr, Statement};
use crate::lang::{ClassId, parse};
use crate::text::{Diagnostic, Fragment, Problem, Span};

impl<'a> Program<'a> {
    /// Parses an expression that may use the operators these classes declare.
    pub fn parse_expression<'e>(&self, text: Fragment<'e>) -> Result<Expr<'e>, Problem> {
        parse::expression(text, &self.custom_operators)
    }

    /// Parses a function's code, and hands over its outermost statements in turn.
    pub fn each_statement(&self, function: &ast::Function<'a>, visit: impl FnMut(Statement<'a>)) {
        if let Some(code) = function.code {
            parse::code(code, &self.custom_operators, visit);
        }
    }

    /// The first syntax error in a class's declarations or code.
    pub fn first_syntax_error(&self, class: ClassId) -> Option<Problem> {
        let ast = &self.class(class).ast;
        let mut errors = Vec::new();
        for function in ast.all_functions() {
            self.each_statement(function, |statement| {
                errors.extend(statement.first_error().cloned())
            });
        }
        let state_code = ast.states.iter().flat_map(|state| &state.code);
        errors.extend(state_code.filter_map(Statement::first_error).chain(&ast.errors).cloned());
        errors.into_iter().min_by_key(|error| error.span)
    }

    /// The class whose text has the span.
    pub fn class_at(&self, span: Span) -> Option<ClassId> {
        self.by_file.get(&span.file).copied()
    }

    /// Locates a problem that arose from these classes.
    pub fn locate(&self, problem: Problem) -> Diagnostic {
        let prelude = &self.class(ClassId::OBJECT).file.source;
        self.diagnose(&problem).unwrap_or_else(|| prelude.diagnose(problem))
    }

    /// Locates a problem, if it is in one of these classes.
    pub fn diagnose(&self, problem: &Problem) -> Option<Diagnostic> {
        let file = self.class(self.class_at(problem.span)?).file;
        Some(file.source.diagnose(file.relocate(problem.clone())))
    }
}
