//! Lowers each function when it is first called, and has the machine run it.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::flatten::flatten;
use super::machine::{Aftermath, Machine};
use super::routine::Routine;
use super::{FloatModel, Stored, Value, compile};
use crate::script::defaults::Resolver;
use crate::script::dialect::Inspector;
use crate::script::{ClassId, Dialect, FunctionId, Program, VariableId};
use crate::text::{Fragment, Problem, Source, Span};

/// What an expression gave.
#[derive(Default)]
pub struct Results {
    pub value: Option<Value>,
    /// Each variable that it declared.
    pub outs: Vec<(String, Value)>,
    /// Each variable of an object or a class that it changed.
    pub changed: Vec<(String, Value)>,
}

/// Variables to set before an expression runs, each as `NAME=VALUE`.
#[derive(Default)]
pub struct Settings {
    pub texts: Vec<Source>,
    /// They are for many expressions, so one that has no use for a setting is only warned.
    pub are_shared: bool,
}

/// What the script said, and what it did that deserves a warning.
#[derive(Default)]
pub struct Remarks {
    pub log: Vec<String>,
    pub warnings: Vec<Problem>,
    warned: FxHashSet<Span>,
}

impl Remarks {
    pub(super) fn warn(&mut self, warning: Problem) {
        if self.warned.insert(warning.span) {
            self.warnings.push(warning);
        }
    }
}

/// What compiling and running share.
pub(super) struct Context<'p> {
    pub(super) program: &'p Program<'p>,
    pub(super) resolver: Resolver<'p>,
    pub(super) dialect: Dialect,
    pub(super) model: FloatModel,
    step_limit: usize,
    steps: usize,
    pub(super) remarks: Remarks,
    /// The name of each stand-in of the current expression.
    pub(super) stand_ins: Vec<String>,
}

impl<'p> Context<'p> {
    pub(super) fn inspector(&self, class: ClassId) -> Inspector<'p> {
        Inspector::new(self.program, class, self.dialect)
    }

    pub(super) fn spend(&mut self, steps: usize, span: Span) -> Result<(), Problem> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps <= self.step_limit {
            return Ok(());
        }
        let limit = self.step_limit;
        Err(Problem::error(span, format!("stopped at the limit of {limit} steps"))
            .with_help("a loop may never end, or a value may grow without bound"))
    }
}

pub struct Interpreter<'p> {
    pub(super) context: Context<'p>,
    routines: FxHashMap<FunctionId, Rc<Routine>>,
    pub(super) defaults: FxHashMap<(ClassId, VariableId), Stored>,
}

impl<'p> Interpreter<'p> {
    pub fn new(
        program: &'p Program<'p>,
        dialect: Dialect,
        model: FloatModel,
        step_limit: usize,
    ) -> Self {
        Self {
            context: Context {
                program,
                resolver: Resolver::new(program),
                dialect,
                model,
                step_limit,
                steps: 0,
                remarks: Remarks::default(),
                stand_ins: Vec::new(),
            },
            routines: FxHashMap::default(),
            defaults: FxHashMap::default(),
        }
    }

    /// Evaluates an expression. It sees the members of every class, and those of the library last.
    pub fn evaluate(
        &mut self,
        text: Fragment<'_>,
        settings: &Settings,
    ) -> Result<Results, Problem> {
        self.context.steps = 0;
        self.context.stand_ins.clear();
        let (body, outs) = compile::top_level(&mut self.context, text, settings)?;
        let returns = body.returns.clone();
        let Aftermath { result, locals, variables } =
            Machine::run(self, Rc::new(flatten(body)), ClassId::OBJECT, Vec::new())?;

        let context = &self.context;
        let outs =
            outs.into_iter().map(|out| (out.name, Value::of(context, &locals[out.slot], &out.ty)));
        let changed =
            variables.iter().filter(|variable| variable.is_changed()).filter_map(|variable| {
                let (owner, id) = variable.declaration?;
                Some((
                    context.path_of(owner, id),
                    Value::of(context, &variable.value, &context.program.variable_type(id)),
                ))
            });
        Ok(Results {
            value: returns.map(|ty| Value::of(context, &result, &ty)),
            outs: outs.collect(),
            changed: changed.collect(),
        })
    }

    /// Calls a function on a fresh instance of its class, and returns its result and the final
    /// value of each parameter. The arguments must have the declared types; `None` omits one.
    pub fn call(
        &mut self,
        function: FunctionId,
        arguments: Vec<Option<Stored>>,
    ) -> Result<(Stored, Vec<Stored>), Problem> {
        self.context.steps = 0;
        let routine = self.routine(function)?;
        let aftermath = Machine::run(self, routine, function.class, arguments)?;
        Ok((aftermath.result, aftermath.locals))
    }

    /// Fails where a compiler would, without running the function.
    #[cfg(any(feature = "conformance", test))]
    pub fn type_check(&mut self, function: FunctionId) -> Result<(), Problem> {
        self.context.steps = 0;
        self.routine(function).map(drop)
    }

    /// The log and warnings since the last call of this.
    pub fn take_remarks(&mut self) -> Remarks {
        std::mem::take(&mut self.context.remarks)
    }

    pub(super) fn routine(&mut self, function: FunctionId) -> Result<Rc<Routine>, Problem> {
        if let Some(routine) = self.routines.get(&function) {
            return Ok(Rc::clone(routine));
        }
        let routine = Rc::new(flatten(compile::function(&mut self.context, function)?));
        self.routines.insert(function, Rc::clone(&routine));
        Ok(routine)
    }
}
