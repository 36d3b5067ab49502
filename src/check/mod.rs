//! Looks for mistakes in script, by the rules.

mod rules;
mod silence;

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use self::rules::{Code, PlaneDefaults, RULES};
use self::silence::Silencers;
use crate::generate::CATALOGUE;
use crate::script::ast::Expr;
use crate::script::literals::Finder;
use crate::script::{ClassId, Dialect, Engine, Program, Scope};
use crate::text::{Caseless, Diagnostic, Problem};

const SYNTAX: &str = "syntax";

/// A mod is often checked without the helpers or the game's own script.
static WELL_KNOWN_PLANES: LazyLock<FxHashSet<Caseless<'static>>> = LazyLock::new(|| {
    let makers =
        CATALOGUE.iter().filter(|helper| helper.signature(Engine::Ue2).starts_with("plane "));
    let of_engines =
        ["GetRenderBoundingSphere", "ColorModulate", "CollisionPlanes", "FrustumPlanes"];
    makers.map(|helper| helper.name).chain(of_engines).map(Caseless::new).collect()
});

/// Every finding in one class, in file order.
pub fn lint(program: &Program<'_>, class: ClassId, dialect: Dialect) -> Vec<Diagnostic> {
    let file = program.class(class).file;
    let is_evidently_ue3 =
        || program.lineage(class).any(|id| !program.class(id).ast.ue3_syntax.is_empty());
    let mut linter = Linter {
        program,
        class,
        engine: dialect.engine().or_else(|| is_evidently_ue3().then_some(Engine::Ue3)),
        findings: Vec::new(),
    };
    linter.check_syntax(dialect);
    linter.check_code();
    linter.check_defaults();
    let findings = linter.findings.into_iter().map(|finding| file.relocate(finding));
    let mut diagnostics = file.source.diagnose(findings.collect());
    if !diagnostics.is_empty() {
        let silencers = Silencers::of(&file.source.text);
        diagnostics.retain(|found| found.rule == Some(SYNTAX) || !silencers.cover(found));
    }
    diagnostics
}

struct Linter<'p> {
    program: &'p Program<'p>,
    class: ClassId,
    engine: Option<Engine>,
    findings: Vec<Problem>,
}

impl<'p> Linter<'p> {
    fn add(&mut self, rule: &'static str, findings: impl IntoIterator<Item = Problem>) {
        let named = findings.into_iter().map(|finding| Problem { rule: Some(rule), ..finding });
        self.findings.extend(named);
    }

    fn check_syntax(&mut self, dialect: Dialect) {
        let ast = &self.program.class(self.class).ast;
        let in_defaults = ast.defaults.iter().flat_map(|block| &block.errors);
        self.add(SYNTAX, ast.errors.iter().chain(in_defaults).cloned());
        if let Some(engine) = dialect.predating(Engine::Ue3) {
            let too_new = ast.ue3_syntax.iter();
            self.add(
                SYNTAX,
                too_new.map(|used| {
                    Problem::error(used.span, format!("{engine} does not have {}", used.what))
                }),
            );
        }
    }

    fn check_code(&mut self) {
        let ast = &self.program.class(self.class).ast;
        let constants =
            Scope::new(self.program, self.class, std::iter::empty(), &WELL_KNOWN_PLANES);
        for constant in &ast.consts {
            self.visit(&constants, &constant.value, None, None);
        }
        for function in ast.functions.iter().chain(&ast.game_code) {
            let scope =
                Scope::new(self.program, self.class, function.variables(), &WELL_KNOWN_PLANES);
            for default in function.parameters.iter().flat_map(|parameter| &parameter.default) {
                self.visit(&scope, default, None, None);
            }
            for statement in &function.body {
                statement.each_expr(&mut |expr, target| self.visit(&scope, expr, None, target));
            }
        }
    }

    fn visit(
        &mut self,
        scope: &Scope<'p>,
        expr: &Expr<'_>,
        parent: Option<&Expr<'_>>,
        target: Option<&Expr<'_>>,
    ) {
        // The commonest expression is a bare name, which no rule is about.
        if expr.identifier().is_some() {
            return;
        }
        let code = Code { scope, engine: self.engine, expr, parent, target };
        for rule in RULES {
            self.add(rule.id, (rule.in_code)(&code));
        }
        // `ArrayCount` reads nothing, but UT99 compiles its argument as if it did.
        if expr.call_of("ArrayCount").is_none() || self.engine == Some(Engine::Ue1) {
            expr.kind.each_child(|child| self.visit(scope, child, Some(expr), None));
        }
    }

    fn check_defaults(&mut self) {
        let finder = Finder::new(self.program);
        let found = finder.in_class(self.class);
        let (program, class, engine) = (self.program, self.class, self.engine);
        let defaults =
            PlaneDefaults { program, class, engine, resolver: &finder.resolver, found: &found };
        for rule in RULES {
            self.add(rule.id, (rule.in_defaults)(&defaults));
        }
    }
}
