//! Lowers each function when it is first called, and has the machine run it.

use std::cell::Cell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::flatten::flatten;
use super::machine::{Aftermath, Machine};
use super::routine::Routine;
use super::stored::{Identity, Reference};
use super::{FloatModel, Stored, Value, compile};
use crate::lang::defaults::Resolver;
use crate::lang::dialect::Inspector;
use crate::lang::{ClassId, Dialect, FunctionId, Program, StateId, StockClass, VariableId};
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

/// What is chosen before an expression runs.
#[derive(Default)]
pub struct Settings {
    /// The name of the class that is `self`.
    pub own_class: Option<Source>,
    /// The name of the state that `self` is in.
    pub state: Option<Source>,
    pub variables: Vec<Setting>,
    /// They are for many expressions, so one that has no use for a setting is only warned.
    pub are_shared: bool,
}

/// A variable to set.
pub struct Setting {
    /// `NAME=VALUE`
    pub text: Source,
    /// Whether any expression so far has had that variable.
    pub is_used: Cell<bool>,
}

impl From<Source> for Setting {
    fn from(text: Source) -> Self {
        Self { text, is_used: Cell::new(false) }
    }
}

/// What `self` is in an expression.
#[derive(Clone, Copy)]
pub(super) struct Own {
    pub class: ClassId,
    pub state: Option<StateId>,
}

/// An object that an expression or a setting names.
pub(super) struct StandIn {
    pub name: String,
    /// Only the declaration of a variable or a parameter tells its class.
    pub may_be_subclass: bool,
    /// The class that the expression gave it, if that is not among the inputs.
    pub stock: Option<StockClass>,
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
    /// Those of the current expression.
    pub(super) own: Option<Own>,
    pub(super) stand_ins: Vec<StandIn>,
}

impl<'p> Context<'p> {
    pub(super) fn inspector(&self, class: ClassId) -> Inspector<'p> {
        Inspector::new(self.program, class, self.dialect)
    }

    /// Every object is in its auto state, unless it is `self` and another was chosen.
    pub(super) fn state_of(&self, object: Reference) -> Option<StateId> {
        let is_stand_in = matches!(object.identity, Identity::StandIn(_));
        match self.own {
            Some(own) if own.class == object.class && !is_stand_in => own.state,
            _ => self.program.auto_state(object.class),
        }
    }

    pub(super) fn spend(&mut self, steps: usize, span: Span) -> Result<(), Problem> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps <= self.step_limit {
            return Ok(());
        }
        let limit = self.step_limit;
        Err(Problem::error("unnamed", span, format!("stopped at the limit of {limit} steps"))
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
                own: None,
                stand_ins: Vec::new(),
            },
            routines: FxHashMap::default(),
            defaults: FxHashMap::default(),
        }
    }

    /// Evaluates an expression. It sees the functions of `self`, and then those of the library.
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

        let printed = outs.iter().map(|out| &locals[out.slot]).chain([&result]);
        printed
            .chain(variables.iter().map(|held| &held.value))
            .try_for_each(Stored::check_known)?;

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

    /// Calls a function on a fresh instance of a class, and returns its result and the final
    /// value of each parameter. The arguments must have the declared types; `None` omits one.
    pub fn call(
        &mut self,
        class: ClassId,
        function: FunctionId,
        arguments: Vec<Option<Stored>>,
    ) -> Result<(Stored, Vec<Stored>), Problem> {
        self.context.steps = 0;
        self.context.own = None;
        let routine = self.routine(function)?;
        let aftermath = Machine::run(self, routine, class, arguments)?;
        let parameters = self.context.program.function(function).parameters.iter();
        let outs = parameters.zip(&aftermath.locals).filter(|(parameter, _)| parameter.is_out);
        outs.map(|(_, value)| value)
            .chain([&aftermath.result])
            .try_for_each(Stored::check_known)?;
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
