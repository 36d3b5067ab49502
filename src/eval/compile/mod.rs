//! Type-checks a function for one dialect, and lowers it to [`ir`](super::ir).

mod argument;
mod call;
mod convert;
mod destination;
mod expression;
mod literal;
mod number;
mod operator;
mod own_class;
mod place;
mod setting;
mod statement;
mod structure;
mod top_level;

use rustc_hash::FxHashMap;

use self::top_level::TopLevel;
pub use self::top_level::top_level;
use super::ir::{Body, Instruction, Node, Operation, Place, Root};
use super::natives::NEEDS_GAME;
use super::{Context, Stored};
use crate::lang::ast::{Statement, Variable};
use crate::lang::dialect::{Support, is_evidently_ue3};
use crate::lang::{ClassId, Engine, EnumId, FunctionId, Program, StateId, StructId, Type};
use crate::text::{CaselessStr, Fragment, Problem, Span};

/// Why code was not lowered. It is boxed to keep the type checker's stack frames small.
enum Refusal {
    /// The compiler would reject it, so the whole function is refused.
    Invalid(Box<Problem>),
    /// It may be valid, but cannot be run here. Only reaching it is an error.
    Unavailable(Box<Problem>),
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Self::Invalid(Box::new(problem))
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        let (Refusal::Invalid(problem) | Refusal::Unavailable(problem)) = refusal;
        *problem
    }
}

type Lowered<T = Operand> = Result<T, Refusal>;

fn invalid<T>(span: impl Into<Span>, message: impl Into<String>) -> Lowered<T> {
    Err(Problem::error("unnamed", span, message).into())
}

fn unavailable<T>(span: impl Into<Span>, what: &str) -> Lowered<T> {
    let problem = Problem::error("unnamed", span, format!("cannot evaluate {what}"));
    Err(Refusal::Unavailable(Box::new(problem)))
}

fn needs_game<T>(function: Fragment<'_>) -> Lowered<T> {
    let problem = Problem::error(
        "unnamed",
        function,
        format!("cannot evaluate `{function}`, a native function that needs a running game"),
    );
    let help = "use --set or the arguments to take a branch without it, or evaluate the maths around it with its result as a value";
    Err(Refusal::Unavailable(Box::new(problem.with_help(help))))
}

/// A lowered expression and its type.
struct Operand {
    node: Node,
    ty: Type,
}

impl Operand {
    fn constant(value: impl Into<Stored>, ty: Type, span: Span) -> Self {
        Self { node: Node { form: Form::Constant(value.into()), span }, ty }
    }

    /// The value of an expression that may have none.
    fn from_effect((node, ty): (Node, Option<Type>), span: Span) -> Lowered {
        match ty {
            None => invalid(span, "this has no value"),
            Some(Type::Unknown) => unavailable(span, "this, whose type no given class declares"),
            Some(ty) => Ok(Self { node, ty }),
        }
    }

    /// An enum's value is a byte.
    fn tag(id: EnumId, position: usize, span: Span) -> Self {
        Self::constant(position as i32 & 0xFF, Type::Enum(id), span)
    }

    fn local(slot: usize, ty: Type, span: Span) -> Self {
        Self { node: Place::local(slot, span).load(), ty }
    }
}

struct Compiler<'s, 'p> {
    context: &'s mut Context<'p>,
    program: &'p Program<'p>,
    class: ClassId,
    /// The function's name, or the whole expression.
    span: Span,
    /// The state that the function is declared in.
    state: Option<StateId>,
    /// The engine whose compiler is followed where they differ.
    engine: Engine,
    has_instance: bool,
    /// How many expressions the one being lowered is inside.
    depth: usize,
    /// Inside `ArrayCount()`, which reads nothing.
    is_measuring: bool,
    /// Whether the statement so far has a call, or an operator that changes a variable.
    has_effect: bool,
    /// A name that is about to be lowered, and the enum that is expected there.
    expected_tag: Option<(Span, EnumId)>,
    /// The same for a struct literal.
    expected_struct: Option<(Span, StructId)>,
    /// Why the statement so far cannot be run, if a type in it that no class declares turns out not
    /// to be a class.
    doubt: Option<Box<Problem>>,
    returns: Option<Type>,
    locals: Vec<Stored>,
    /// Slot and type, by lower-case name.
    local_names: FxHashMap<String, (usize, Type)>,
    code: Vec<(Control, Span)>,
    jumps: statement::Jumps,
    top_level: Option<TopLevel>,
}

pub fn function(context: &mut Context<'_>, id: FunctionId) -> Result<Routine, Problem> {
    let program = context.program;
    let function = program.function(id);
    if function.is_native {
        return Err(Problem::error("unnamed", function.name, "cannot evaluate a native function"));
    }
    let body = valid_body(context, id)?;

    let mut compiler = Compiler::new(context, id.class, function.name.into());
    compiler.state = id.state();
    compiler.has_instance = !function.is_static;
    compiler.returns = program.return_type(id).map(|ty| compiler.or_stand_in(ty));
    let mut variables: Vec<_> =
        function.parameters.iter().map(|parameter| &parameter.variable).collect();
    for statement in &body {
        statement.walk(&mut |inner| {
            if let Statement::Local(_, locals) = inner {
                variables.extend(locals);
            }
        });
    }
    for variable in variables {
        compiler.add_local(
            &variable.name,
            program.type_of(id.class, variable),
            variable.name.into(),
        )?;
    }
    let parameters = function.parameters.iter().zip(program.parameter_types(id));
    for (position, (parameter, ty)) in parameters.enumerate() {
        if let Some(default) = &parameter.default {
            compiler.parameter_default(position, &default.value, &ty)?;
        }
    }
    compiler.body(&body)?;

    let blank_result = match &compiler.returns {
        Some(ty) => compiler.context.blank(ty, compiler.span)?,
        None => Stored::NOTHING,
    };
    Ok(Routine { locals: compiler.locals, code: compiler.code, blank_result, span: compiler.span })
}

/// A function's statements, if the dialect's compiler would get as far as their types.
fn valid_body<'p>(context: &Context<'p>, id: FunctionId) -> Result<Vec<Statement<'p>>, Problem> {
    let function = context.program.function(id);
    let mut body = Vec::new();
    context.program.each_statement(function, |statement| body.push(statement));
    if let Some(error) = body.iter().find_map(Statement::first_error) {
        return Err(error.clone());
    }
    let mut inspector = context.inspector(id.class);
    inspector.signature(function);
    body.iter().for_each(|statement| inspector.statement(statement));
    inspector.verdict().map(|()| body)
}

impl<'s, 'p> Compiler<'s, 'p> {
    fn new(context: &'s mut Context<'p>, class: ClassId, span: Span) -> Self {
        let is_ue3 = context.dialect.engine().is_none() && is_evidently_ue3(context.program, class);
        Self {
            program: context.program,
            engine: if is_ue3 { Engine::Ue3 } else { context.dialect.behaviour() },
            context,
            class,
            span,
            state: None,
            has_instance: false,
            depth: 0,
            is_measuring: false,
            has_effect: false,
            expected_tag: None,
            expected_struct: None,
            doubt: None,
            returns: None,
            locals: Vec::new(),
            local_names: FxHashMap::default(),
            code: Vec::new(),
            jumps: statement::Jumps::default(),
            top_level: None,
        }
    }

    /// Fails if the chosen engine is older than the first one with a feature.
    fn require(&self, since: Engine, span: impl Into<Span>, what: &str) -> Lowered<()> {
        Ok(self.context.dialect.require(Support::Since(since), span, what)?)
    }

    /// Fails if UE1 is chosen. `what` completes "UE1 does not allow".
    fn forbid_in_ue1(&self, span: impl Into<Span>, what: &str) -> Lowered<()> {
        Ok(self.context.dialect.require(Support::NotInUe1, span, what)?)
    }

    /// A type that no given class declares is taken for one of the game's classes.
    fn or_stand_in(&self, ty: Type) -> Type {
        match (ty, self.program.stand_in()) {
            (Type::Unknown, Some(class)) => Type::Object(class),
            (ty, _) => ty,
        }
    }

    /// The type of a class's variable, if the dialect allows its declaration.
    fn checked_type(&self, class: ClassId, variable: &Variable<'_>) -> Lowered<Type> {
        let mut inspector = self.context.inspector(class);
        inspector.variable(variable);
        inspector.verdict()?;
        Ok(self.program.type_of(class, variable))
    }

    fn add_local(&mut self, name: &str, ty: Type, span: Span) -> Lowered<usize> {
        let blank = self.context.blank(&ty, span)?;
        let slot = self.add_slot(blank);
        match self.local_names.insert(name.to_ascii_lowercase(), (slot, ty)) {
            Some(_) => invalid(span, format!("`{name}` is declared twice")),
            None => Ok(slot),
        }
    }

    fn emit(&mut self, code: Code) {
        self.code.extend(code.steps);
    }

    fn add_slot(&mut self, initial: Stored) -> usize {
        self.locals.push(initial);
        self.locals.len() - 1
    }

    fn local(&self, name: &str) -> Option<&(usize, Type)> {
        self.local_names.get(&name.to_ascii_lowercase())
    }

    /// A name may come from an ancestor that is not among the inputs.
    fn not_found<T>(&self, class: ClassId, kind: &str, name: Fragment<'_>) -> Lowered<T> {
        let ancestor = match self.program.missing_ancestor(class) {
            Some(ancestor) => ancestor.as_str(),
            None if Some(class) == self.program.stand_in() => "the object's own class",
            None => return invalid(name, format!("there is no {kind} named `{name}` here")),
        };
        if name.is_any(NEEDS_GAME) {
            return needs_game(name);
        }
        let problem = Problem::error(
            "unnamed",
            name,
            format!("cannot evaluate `{name}`, which no given class declares"),
        );
        let help = format!(
            "it may come from {ancestor}; unless it needs a running game, add that class with --script"
        );
        Err(Refusal::Unavailable(Box::new(problem.with_help(help))))
    }
}
