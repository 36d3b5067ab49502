//! Lists what a dialect's compiler would refuse, as far as that shows without the types of
//! expressions. The evaluator's type checker finds the rest.

use super::support::Support::{NotInUe1, Only227, Since, Since469};
use super::support::{Dialect, Support};
use crate::lang::ast::{Expr, ExprKind, Extension, Function, Statement, Variable};
use crate::lang::{ClassId, Engine, Program, Type};
use crate::text::{CaselessStr, Code, Fragment, Problem, Span, split_word};

const MAX_PARAMETERS: usize = 16;
pub const MIN_ARRAY_SIZE: usize = 2;
/// Patch 469 has no such limit.
pub const MAX_ARRAY_SIZE: usize = 2048;

/// The structs and constants of the built-in `Object` that UE1 does not have.
#[rustfmt::skip]
const LATER_NAMES: [&str; 13] = [
    "Quat", "Range", "Box", "Matrix", "Vector2D", "Vector4",
    "INDEX_NONE", "RadToDeg", "DegToRad", "UnrRotToRad", "RadToUnrRot", "DegToUnrRot", "UnrRotToDeg",
];

pub struct Violation {
    pub problem: Problem,
    /// If not, a class that is not among the inputs may make it right.
    pub is_certain: bool,
}

/// Collects the violations in the parts of one class, which it can be shown in any order.
pub struct Inspector<'p> {
    program: &'p Program<'p>,
    class: ClassId,
    dialect: Dialect,
    violations: Vec<Violation>,
}

impl<'p> Inspector<'p> {
    pub fn new(program: &'p Program<'p>, class: ClassId, dialect: Dialect) -> Self {
        Self { program, class, dialect, violations: Vec::new() }
    }

    /// The violations since the last call of this.
    pub fn take_violations(&mut self) -> Vec<Violation> {
        std::mem::take(&mut self.violations)
    }

    /// Fails with the first violation.
    pub fn verdict(self) -> Result<(), Problem> {
        self.violations.into_iter().next().map_or(Ok(()), |first| Err(first.problem))
    }

    fn add(&mut self, problem: Problem, is_certain: bool) {
        self.violations.push(Violation { problem, is_certain });
    }

    fn require(&mut self, support: Support, span: impl Into<Span>, what: &str) {
        if let Err(problem) = self.dialect.require(support, span, what) {
            self.add(problem, true);
        }
    }

    /// All of the class but its functions.
    pub fn declarations(&mut self) {
        let ast = &self.program.class(self.class).ast;
        for &(extension, span) in &ast.extensions {
            let (support, what) = match extension {
                Extension::Macro => (Since(Engine::Ue3), "macros"),
                Extension::Interface => (Since(Engine::Ue3), "interfaces"),
                Extension::Delegate => (Since(Engine::Ue2), "delegates"),
                Extension::Access => (Since(Engine::Ue2), "private or protected functions"),
                Extension::ToolTip => (Since(Engine::Ue2), "a string after a variable's name"),
                Extension::NoExport => (Only227, "`noexport` here"),
                Extension::BitMask => (Only227, "`cppbitmask`"),
            };
            self.require(support, span, what);
        }
        for block in ast.structs.iter().flat_map(|declared| &declared.defaults) {
            let keyword = block.text.cut(|text| split_word(text).0);
            self.require(Since(Engine::Ue3), keyword, "defaults in a struct");
        }
        let fields = ast.structs.iter().flat_map(|declared| &declared.fields);
        for variable in ast.variables.iter().chain(fields) {
            self.variable(variable);
        }
        for expr in ast.consts.iter().map(|constant| &constant.value).chain(&ast.replicated_when) {
            self.expression(expr);
        }
        // A state's statements have rules of their own, which are not known here.
        for statement in ast.states.iter().flat_map(|state| &state.code) {
            statement.walk(&mut |inner| inner.each_expr(|expr, _| self.expression(expr)));
        }
    }

    pub fn signature(&mut self, function: &Function<'_>) {
        let parameters = &function.parameters;
        if let Some(extra) = parameters.get(MAX_PARAMETERS) {
            let what = format!("more than {MAX_PARAMETERS} parameters");
            self.require(Since(Engine::Ue3), extra.variable.name, &what);
        } else if function.returns.is_some() && parameters.len() == MAX_PARAMETERS {
            let what = format!("a result as well as {MAX_PARAMETERS} parameters");
            self.require(NotInUe1, function.name, &what);
        }
        let mut follows_optional = false;
        for parameter in parameters {
            let variable = &parameter.variable;
            if let Some(default) = &parameter.default {
                self.require(Since(Engine::Ue3), default.equals_sign, "default parameter values");
                self.expression(&default.value);
            }
            if variable.is_const {
                self.require(NotInUe1, variable.name, "`const` parameters");
            }
            if follows_optional && !parameter.is_optional {
                self.require(NotInUe1, variable.name, "a required parameter after an optional one");
            }
            if parameter.is_out && self.program.type_of(self.class, variable) == Type::Bool {
                self.require(Since(Engine::Ue3), variable.name, "`out bool` parameters");
            }
            self.variable(variable);
            follows_optional |= parameter.is_optional;
        }
    }

    pub fn variable(&mut self, variable: &Variable<'_>) {
        let ty = self.program.type_of(self.class, variable);
        if let (&Type::Struct(id), Some(name)) = (ty.innermost(), variable.type_name.innermost()) {
            self.name(self.program.structure(id).0, name);
        }
        match (ty, variable.size) {
            (Type::DynamicArray(_), _) => self.require(Since469, variable.name, "dynamic arrays"),
            (Type::StaticArray(element, length), Some(size)) => {
                self.array_size(size, length);
                if *element == Type::Bool {
                    let message = "there are no static arrays of bool";
                    let problem = Problem::error(Code::Dialect, variable.name, message)
                        .with_cause("array-of-bool");
                    self.add(problem, true);
                }
            }
            _ => {}
        }
    }

    fn array_size(&mut self, size: Fragment<'_>, length: usize) {
        if size.parse::<usize>().is_err() {
            self.require(Since469, size, "named array sizes");
            if matches!(self.program.named_type(self.class, &size), Type::Enum(_)) {
                self.require(NotInUe1, size, "an enum as the size of an array");
            }
        }
        if length < MIN_ARRAY_SIZE {
            let message =
                format!("the size of a static array must be known, and at least {MIN_ARRAY_SIZE}");
            let is_certain = self.program.size(self.class, &size).is_some();
            let problem =
                Problem::error(Code::Dialect, size, message).with_cause("array-too-small");
            self.add(problem, is_certain);
        } else if length > MAX_ARRAY_SIZE && !self.dialect.has_all_of_469() {
            let message = format!("a static array has at most {MAX_ARRAY_SIZE} elements");
            self.add(
                Problem::error(Code::Dialect, size, message).with_cause("array-too-large"),
                true,
            );
        }
    }

    /// A use of a struct or a constant that `declarer` declares.
    pub fn name(&mut self, declarer: ClassId, name: Fragment<'_>) {
        if declarer != ClassId::OBJECT || !name.is_any(&LATER_NAMES) {
            return;
        }
        let what = format!("`{name}`, which only later engines declare");
        if let Err(problem) = self.dialect.require(NotInUe1, name, &what) {
            let is_certain = self.program.sees_all_of_mod(self.class)
                && self.program.class_named(&name, self.class).is_none();
            self.add(problem, is_certain);
        }
    }

    /// One of a function's outermost statements.
    pub fn statement(&mut self, statement: &Statement<'_>) {
        self.listed(std::slice::from_ref(statement));
        self.nested(statement, false);
    }

    /// `is_in_switch` says whether a `switch` is nearer than any loop.
    fn nested(&mut self, statement: &Statement<'_>, mut is_in_switch: bool) {
        match statement {
            Statement::Local(_, locals) => locals.iter().for_each(|local| self.variable(local)),
            Statement::Block(_, body) => self.listed(body),
            Statement::Switch(subject, body) => {
                self.listed(body);
                self.cases(subject.span, body);
                is_in_switch = true;
            }
            Statement::Loop(parts) => {
                let is_complete =
                    parts.first.is_some() && parts.condition.is_some() && parts.step.is_some();
                if parts.keyword.is("for") && !is_complete {
                    self.require(NotInUe1, parts.keyword, "a `for` with an empty part");
                }
                for part in parts.first.iter().chain(&parts.step) {
                    if let Statement::Block(comma, _) = part {
                        self.require(Only227, *comma, "commas in a `for`");
                    }
                }
                is_in_switch = false;
            }
            Statement::ForEach(..) => is_in_switch = false,
            Statement::Continue(keyword) if is_in_switch => {
                self.require(NotInUe1, *keyword, "`continue` in a `switch`");
            }
            Statement::Goto(label) if label.is_bracketed => {
                self.require(NotInUe1, label.span, "brackets round a label in a function");
            }
            _ => {}
        }
        statement.each_expr(|expr, _| self.expression(expr));
        statement.each_child(|child| self.nested(child, is_in_switch));
    }

    fn listed(&mut self, statements: &[Statement<'_>]) {
        for statement in statements {
            if let Statement::Block(brace, _) = statement {
                self.require(NotInUe1, *brace, "a block that belongs to no `if`, loop or `switch`");
            }
        }
    }

    fn cases(&mut self, subject: Span, body: &[Statement<'_>]) {
        if body.first().is_some_and(|first| !matches!(first, Statement::Case(..))) {
            self.require(NotInUe1, subject, "a statement before the first `case`");
        }
        let from_default = body.iter().skip_while(|case| !matches!(case, Statement::Case(_, None)));
        for statement in from_default {
            if let Statement::Case(keyword, Some(_)) = statement {
                self.require(NotInUe1, *keyword, "a `case` after `default`");
            }
        }
    }

    pub fn expression(&mut self, expr: &Expr<'_>) {
        match &expr.kind {
            ExprKind::Conditional(mark, _) => {
                self.require(Since(Engine::Ue3), *mark, "the `?:` operator")
            }
            ExprKind::Macro(name, _) => self.require(Since(Engine::Ue3), *name, "macros"),
            ExprKind::Construct(structure, _) => self.require(Only227, *structure, "`Construct`"),
            ExprKind::Braced(_) => self.require(Only227, expr.span, "braces round an expression"),
            // A prefix operator takes no operation but a bracketed one, so even `-I++` is an error.
            ExprKind::Prefix(_, operand) if is_unbracketed_operation(operand) => {
                let what = "this after a prefix operator, unless in brackets";
                self.require(NotInUe1, operand.span, what);
            }
            _ => {}
        }
        expr.kind.each_child(|child| self.expression(child));
    }
}

fn is_unbracketed_operation(expr: &Expr<'_>) -> bool {
    let is_number = expr.signed_number().is_some() && !expr.has_detached_sign();
    let is_operation = matches!(expr.kind, ExprKind::Prefix(..) | ExprKind::Postfix(..));
    is_operation && !is_number && !expr.is_bracketed
}

/// Whether the class or an ancestor has syntax that only UE3 does.
pub fn is_evidently_ue3(program: &Program<'_>, class: ClassId) -> bool {
    program.lineage(class).map(|id| &program.class(id).ast).any(|ast| {
        let mut parameters = ast.all_functions().flat_map(|function| &function.parameters);
        ast.has_ue3_tokens || parameters.any(|parameter| parameter.default.is_some())
    })
}
