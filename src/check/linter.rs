//! Takes the rules through one class.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use super::code_site::{ClassFacts, CodeSite, FunctionFacts, Purpose};
use super::rule::{PlaneDefaults, attributed};
use super::rules::{RULES, dialect};
use super::silence::Silencers;
use crate::generate::CATALOGUE;
use crate::lang::ast::{Expr, ExprKind, Statement};
use crate::lang::defaults::Defaults;
use crate::lang::dialect::{Inspector, is_evidently_ue3};
use crate::lang::literals::Finder;
use crate::lang::{ClassId, Dialect, Engine, Program, Scope};
use crate::text::{Caseless, Code, Diagnostic, Problem};

/// A mod is often checked without the helpers or the game's own script.
static WELL_KNOWN_PLANES: LazyLock<FxHashSet<Caseless<'static>>> = LazyLock::new(|| {
    let makers = CATALOGUE.iter().filter(|helper| helper.returns_plane());
    let engines_own =
        ["GetRenderBoundingSphere", "ColorModulate", "CollisionPlanes", "FrustumPlanes"];
    makers.map(|helper| helper.name).chain(engines_own).map(Caseless::new).collect()
});

/// Every finding in one class, in file order.
pub fn lint(program: &Program<'_>, class: ClassId, dialect: Dialect) -> Vec<Diagnostic> {
    let file = program.class(class).file;
    let engine =
        dialect.engine().or_else(|| is_evidently_ue3(program, class).then_some(Engine::Ue3));
    let mut linter = Linter {
        scope: Scope::new(program, class, &WELL_KNOWN_PLANES),
        dialect,
        engine,
        class: ClassFacts::new(program, class),
        function: None,
        inspector: dialect.engine().map(|_| Inspector::new(program, class, dialect)),
        syntax_errors: Vec::new(),
        findings: Vec::new(),
    };
    linter.check_code();
    linter.check_defaults();

    let findings = linter.finish().into_iter().map(|finding| file.relocate(finding));
    let mut diagnostics = file.source.diagnose_findings(findings.collect());
    if !diagnostics.is_empty() {
        let silencers = Silencers::parse(file.source.text());
        diagnostics.retain(|found| found.kind() == Code::Syntax || !silencers.cover(found));
    }
    diagnostics
}

struct Linter<'p> {
    scope: Scope<'p>,
    dialect: Dialect,
    /// The engine that was chosen, or that the class gives away.
    engine: Option<Engine>,
    class: ClassFacts,
    /// The one that is being checked.
    function: Option<FunctionFacts<'p>>,
    /// `None` if no engine was chosen.
    inspector: Option<Inspector<'p>>,
    syntax_errors: Vec<Problem>,
    findings: Vec<Problem>,
}

impl<'p> Linter<'p> {
    fn add(&mut self, rule: Code, findings: impl IntoIterator<Item = Problem>) {
        self.findings.extend(findings.into_iter().map(|finding| attributed(rule, finding)));
    }

    fn finish(mut self) -> Vec<Problem> {
        let class = self.scope.program.class(self.scope.class);
        let ast = &class.ast;
        let in_defaults = ast.defaults.iter().flat_map(Defaults::errors);
        let mut errors = std::mem::take(&mut self.syntax_errors);
        errors.extend(ast.errors.iter().cloned().chain(in_defaults));
        // Text that is cut short leaves a statement and each block around it open at one place.
        errors.sort_by_key(|error| error.span);
        errors.dedup_by_key(|error| error.span);
        // What the parser could not read, a fix might make worse. And a package is never edited.
        if !errors.is_empty() || class.file.source.is_compiled() {
            withdraw_fixes(&mut self.findings);
        }
        self.add(Code::Syntax, errors);
        self.findings
    }

    fn inspect(&mut self, part: impl FnOnce(&mut Inspector<'p>)) {
        let Some(inspector) = &mut self.inspector else { return };
        part(inspector);
        let certain = inspector.take_violations().into_iter().filter(|found| found.is_certain);
        self.add(dialect::ID, certain.map(|violation| violation.problem));
    }

    fn check_code(&mut self) {
        let program = self.scope.program;
        let ast = &program.class(self.scope.class).ast;
        self.inspect(Inspector::declarations);
        for expr in ast.consts.iter().map(|constant| &constant.value).chain(&ast.replicated_when) {
            self.visit(expr, Purpose::Other);
        }
        for state in &ast.states {
            self.scope.forget_locals();
            state.code.iter().for_each(|statement| self.check_statement(statement));
        }
        for function in ast.all_functions() {
            self.inspect(|inspector| inspector.signature(function));
            self.scope.forget_locals();
            self.function = Some(FunctionFacts::new(function));
            for parameter in &function.parameters {
                self.scope.declare(&parameter.variable);
                if let Some(default) = &parameter.default {
                    self.visit(&default.value, Purpose::Other);
                }
            }
            program.each_statement(function, |statement| {
                self.inspect(|inspector| inspector.statement(&statement));
                self.check_statement(&statement);
            });
        }
    }

    fn check_statement(&mut self, outermost: &Statement<'p>) {
        outermost.walk(&mut |statement| match statement {
            Statement::Error(problem) => self.syntax_errors.push(Problem::clone(problem)),
            Statement::Local(_, locals) => {
                locals.iter().for_each(|local| self.scope.declare(local))
            }
            Statement::Return(_, Some(value)) => self.visit(value, Purpose::Returned),
            Statement::ForEach(iterator, _) => self.visit(iterator, Purpose::Iterated),
            _ => statement.each_expr(|expr, target| {
                if let Some(target) = target.filter(|_| self.dialect == Dialect::Ue3) {
                    self.add(dialect::ID, dialect::unsettable_default(&self.scope, target));
                }
                self.visit(expr, target.map_or(Purpose::Other, Purpose::AssignedTo));
            }),
        });
    }

    fn visit(&mut self, expr: &Expr<'_>, purpose: Purpose<'_>) {
        self.visit_within(None, expr, purpose);
    }

    fn visit_within(
        &mut self,
        operation: Option<&Expr<'_>>,
        expr: &Expr<'_>,
        purpose: Purpose<'_>,
    ) {
        // The commonest expression is a bare name, which no rule is about.
        if expr.identifier().is_some() {
            return;
        }
        let code = CodeSite {
            scope: &self.scope,
            dialect: self.dialect,
            engine: self.engine,
            class: &self.class,
            function: self.function.as_ref(),
            expr,
            purpose,
            operation,
        };
        for rule in RULES {
            if let Some(finding) = (rule.in_code)(&code) {
                self.findings.push(attributed(rule.id, finding));
            }
        }
        self.visit_children(expr, purpose);
    }

    fn visit_children(&mut self, expr: &Expr<'_>, purpose: Purpose<'_>) {
        match &expr.kind {
            // `ArrayCount` reads nothing, but UT99 compiles its argument as if it did.
            ExprKind::Call(callee, _)
                if callee.is_word("ArrayCount") && self.engine != Some(Engine::Ue1) => {}
            ExprKind::Call(callee, arguments) => {
                self.visit(callee, Purpose::Other);
                for (position, argument) in arguments.iter().enumerate() {
                    if let Some(argument) = argument {
                        self.visit(argument, Purpose::Argument { callee, position });
                    }
                }
            }
            ExprKind::Infix(..) | ExprKind::Prefix(..) | ExprKind::Conditional(..) => {
                expr.kind.each_child(|operand| self.visit_within(Some(expr), operand, purpose));
            }
            ExprKind::Index(pair) => {
                self.visit(&pair[0], Purpose::Other);
                self.visit(&pair[1], Purpose::Index);
            }
            kind => {
                let before = self.findings.len();
                kind.each_child(|child| self.visit(child, Purpose::Other));
                if matches!(kind, ExprKind::Macro(..)) {
                    withdraw_fixes(&mut self.findings[before..]);
                }
            }
        }
    }

    fn check_defaults(&mut self) {
        let (program, class, engine) = (self.scope.program, self.scope.class, self.engine);
        let finder = Finder::new(program);
        let mut found = Vec::new();
        finder.in_class(class, |&setting, sighting| found.push((setting, sighting)));
        let defaults =
            PlaneDefaults { program, class, engine, resolver: &finder.resolver, found: &found };
        for rule in RULES {
            self.add(rule.id, (rule.in_defaults)(&defaults));
        }
    }
}

fn withdraw_fixes(findings: &mut [Problem]) {
    for finding in findings {
        finding.fix = None;
    }
}
