//! Type-checks a function for one dialect, and lowers it to [`ir`](super::ir).

mod argument;
mod call;
mod convert;
mod destination;
mod expression;
mod literal;
mod number;
mod operator;
mod statement;
mod ue1;

use rustc_hash::FxHashMap;

use super::ir::{Instruction, Node, Operation, Place, Root, Routine};
use super::{Context, Stored};
use crate::script::EnumId;
use crate::script::ast::{Parameter, Ue3Syntax, Variable};
use crate::script::{ClassId, Dialect, Engine, FunctionId, Program, Type};
use crate::text::{Problem, Span};

const MAX_PARAMETERS: usize = 16;
const MIN_STATIC_ARRAY_SIZE: usize = 2;

/// Patch 469 has no such limit.
const MAX_STATIC_ARRAY_SIZE: usize = 2048;

/// Why code was not lowered.
enum Refusal {
    /// The compiler would reject it, so the whole function is refused.
    Invalid(Problem),
    /// It may be valid, but cannot be run here. Only reaching it is an error.
    Unavailable(Problem),
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Self::Invalid(problem)
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        let (Refusal::Invalid(problem) | Refusal::Unavailable(problem)) = refusal;
        problem
    }
}

type Lowered<T = Operand> = Result<T, Refusal>;

fn invalid<T>(span: impl Into<Span>, message: impl Into<String>) -> Lowered<T> {
    Err(Refusal::Invalid(Problem::error(span, message)))
}

fn unavailable<T>(span: impl Into<Span>, what: &str) -> Lowered<T> {
    Err(Refusal::Unavailable(Problem::error(span, format!("cannot evaluate {what}"))))
}

/// A lowered expression and its type.
struct Operand {
    node: Node,
    ty: Type,
}

impl Operand {
    fn new(operation: Operation, ty: Type, span: Span) -> Self {
        let node = Node { operation, span };
        Self { node, ty }
    }

    fn constant(value: impl Into<Stored>, ty: Type, span: Span) -> Self {
        Self::new(Operation::Constant(value.into()), ty, span)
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

    fn load(root: Root, is_read_only: bool, ty: Type, span: Span) -> Self {
        let place = Place { root, selectors: Vec::new(), is_read_only, span };
        Self::new(Operation::Load(place), ty, span)
    }
}

/// A variable that an `eval` expression declared by naming it in an `out` position.
pub struct OutVariable {
    pub name: String,
    pub slot: usize,
    pub ty: Type,
}

/// What only an `eval` expression has.
struct TopLevel {
    /// The class whose members any other's hide.
    library: Option<ClassId>,
    outs: Vec<OutVariable>,
}

struct Compiler<'s, 'p> {
    context: &'s mut Context<'p>,
    program: &'p Program<'p>,
    class: ClassId,
    has_instance: bool,
    /// Inside `ArrayCount()`, which reads nothing.
    is_measuring: bool,
    /// Whether the statement so far has a call, or an operator that changes a variable.
    has_effect: bool,
    /// A name that is about to be lowered, and the enum that is expected there.
    expected_tag: Option<(Span, EnumId)>,
    returns: Option<Type>,
    locals: Vec<Stored>,
    /// Slot and type, by lower-case name.
    local_names: FxHashMap<String, (usize, Type)>,
    code: Vec<Instruction>,
    jumps: statement::Jumps,
    top_level: Option<TopLevel>,
}

pub fn function(context: &mut Context<'_>, id: FunctionId) -> Result<Routine, Problem> {
    let program = context.program;
    let (class, function) = (&program.class(id.class).ast, program.function(id));
    let span = function.span.unwrap_or(function.name.into());
    if let Some(error) = class.errors.iter().find(|error| span.contains(error.span)) {
        return Err(error.clone());
    }
    if function.is_native {
        return Err(Problem::error(function.name, "cannot evaluate a native function"));
    }
    let mut compiler = Compiler::new(context, id.class);
    if let Some(extra) = function.parameters.get(MAX_PARAMETERS) {
        compiler.require(
            Engine::Ue3,
            extra.variable.name,
            &format!("more than {MAX_PARAMETERS} parameters"),
        )?;
    }
    compiler.check_syntax(class.ue3_syntax.iter().filter(|used| span.contains(used.span)))?;
    compiler.check_signature(function)?;
    compiler.has_instance = !function.is_static;
    compiler.returns = program.return_type(id);
    for variable in function.variables() {
        compiler.declare(variable)?;
    }
    let defaults =
        function.parameters.iter().map(|parameter| compiler.parameter_default(parameter));
    let parameter_defaults = defaults.collect::<Lowered<_>>()?;
    compiler.body(&function.body)?;
    let blank_result = match &compiler.returns {
        Some(ty) => compiler.context.blank(ty, function.name.into())?,
        None => Stored::NOTHING,
    };
    Ok(Routine {
        locals: compiler.locals,
        parameter_defaults,
        code: compiler.code,
        returns: compiler.returns,
        blank_result,
        span: function.name.into(),
    })
}

pub fn top_level(
    context: &mut Context<'_>,
    text: &str,
    library: Option<ClassId>,
) -> Result<(Routine, Vec<OutVariable>), Problem> {
    let (expr, ue3_syntax) = context.program.parse_expression(text)?;
    let mut compiler = Compiler::new(context, ClassId::OBJECT);
    compiler.check_syntax(ue3_syntax.iter())?;
    compiler.top_level = Some(TopLevel { library, outs: Vec::new() });
    let (node, returns) = compiler.effect(&expr)?;
    compiler.code.push(Instruction::Return(node));
    let routine = Routine {
        locals: compiler.locals,
        parameter_defaults: Vec::new(),
        code: compiler.code,
        returns,
        blank_result: Stored::NOTHING,
        span: expr.span,
    };
    Ok((routine, compiler.top_level.map(|top| top.outs).unwrap_or_default()))
}

impl<'s, 'p> Compiler<'s, 'p> {
    fn new(context: &'s mut Context<'p>, class: ClassId) -> Self {
        Self {
            program: context.program,
            context,
            class,
            has_instance: false,
            is_measuring: false,
            has_effect: false,
            expected_tag: None,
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
        match self.context.dialect.predating(since) {
            Some(engine) => invalid(span, format!("{engine} does not have {what}")),
            None => Ok(()),
        }
    }

    fn require_ue2_or_469(&self, span: impl Into<Span>, what: &str) -> Lowered<()> {
        match self.context.dialect {
            Dialect::Ut469 => Ok(()),
            _ => self.require(Engine::Ue2, span, what),
        }
    }

    fn check_syntax<'u>(&self, mut used: impl Iterator<Item = &'u Ue3Syntax>) -> Lowered<()> {
        used.try_for_each(|used| self.require(Engine::Ue3, used.span, used.what))
    }

    /// The type of a variable, if the dialect allows its declaration.
    fn checked_type(&self, class: ClassId, variable: &Variable<'_>) -> Lowered<Type> {
        let ty = self.program.type_of(class, variable);
        if let Type::Struct(id) = *ty.innermost() {
            self.check_built_in(self.program.structure(id).0, variable.type_name.innermost())?;
        }
        if matches!(ty, Type::DynamicArray(_)) {
            self.require_ue2_or_469(variable.name, "dynamic arrays")?;
        }
        if let (Type::StaticArray(element, length), Some(size)) = (&ty, variable.size) {
            if size.parse::<usize>().is_err() {
                self.require_ue2_or_469(size, "named array sizes")?;
                if self.program.find_const(class, size).is_none() {
                    self.forbid_in_ue1(size, "an enum as the size of an array")?;
                }
            }
            if *length < MIN_STATIC_ARRAY_SIZE {
                return invalid(size, "the size of a static array must be known, and at least 2");
            }
            if *length > MAX_STATIC_ARRAY_SIZE && self.context.dialect != Dialect::Ut469 {
                let message =
                    format!("a static array has at most {MAX_STATIC_ARRAY_SIZE} elements");
                return invalid(size, message);
            }
            if **element == Type::Bool {
                return invalid(variable.name, "there are no static arrays of bool");
            }
        }
        Ok(ty)
    }

    fn declare(&mut self, variable: &Variable<'_>) -> Lowered<usize> {
        let ty = self.checked_type(self.class, variable)?;
        self.add_local(variable.name, ty, variable.name.into())
    }

    fn add_local(&mut self, name: &str, ty: Type, span: Span) -> Lowered<usize> {
        let blank = self.context.blank(&ty, span)?;
        let slot = self.add_slot(blank);
        match self.local_names.insert(name.to_ascii_lowercase(), (slot, ty)) {
            Some(_) => invalid(span, format!("`{name}` is declared twice")),
            None => Ok(slot),
        }
    }

    fn add_slot(&mut self, initial: Stored) -> usize {
        self.locals.push(initial);
        self.locals.len() - 1
    }

    fn local(&self, name: &str) -> Option<&(usize, Type)> {
        self.local_names.get(&name.to_ascii_lowercase())
    }

    fn parameter_default(&mut self, parameter: &Parameter<'_>) -> Lowered<Option<Node>> {
        let ty = self.program.type_of(self.class, &parameter.variable);
        if parameter.is_out && ty == Type::Bool {
            self.require(Engine::Ue3, parameter.variable.name, "`out bool` parameters")?;
        }
        parameter.default.as_ref().map(|default| self.value_as(default, &ty)).transpose()
    }

    /// The class to look a name up in. An `eval` expression looks in whichever one declares it.
    fn home(&self, name: &str, declarer: impl Fn(ClassId) -> Option<ClassId>) -> Lowered<ClassId> {
        let Some(TopLevel { library, .. }) = self.top_level else {
            return Ok(self.class);
        };
        let program = self.program;
        let declares = |&class: &ClassId| declarer(class) == Some(class);
        let mut homes: Vec<_> = program
            .input_classes()
            .filter(|&class| Some(class) != library)
            .filter(declares)
            .collect();
        let overridden: rustc_hash::FxHashSet<_> =
            homes.iter().flat_map(|&class| program.lineage(class).skip(1)).collect();
        homes.retain(|class| !overridden.contains(class));
        match homes[..] {
            [] => Ok(library.filter(declares).unwrap_or(self.class)),
            [home] => Ok(home),
            [first, second, ..] => {
                let (first, second) = (program.class(first).name, program.class(second).name);
                let problem =
                    Problem::error(name, format!("both {first} and {second} declare `{name}`"));
                Err(problem
                    .with_help(format!("name the class, as in `class'{first}'.static.{name}`"))
                    .into())
            }
        }
    }

    /// A name may come from an ancestor that is not among the inputs.
    fn not_found<T>(&self, class: ClassId, kind: &str, name: &str) -> Lowered<T> {
        if kind == "variable" && self.program.find_function(class, name).is_some() {
            return unavailable(name, &format!("the function or delegate `{name}` as a value"));
        }
        let Some(ancestor) = self.program.missing_ancestor(class) else {
            return invalid(name, format!("there is no {kind} named `{name}` here"));
        };
        let problem = Problem::error(
            name,
            format!("cannot evaluate `{name}`, which no given class declares"),
        );
        let help = format!(
            "it may come from {ancestor}; unless it needs a running game, add that class with --script"
        );
        Err(Refusal::Unavailable(problem.with_help(help)))
    }
}
