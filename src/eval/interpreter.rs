//! Lowers each function when it is first called, and has the machine run it.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::changes::{made_call, writes};
use super::compile::{Expression, Routines, assumed_variables, top_level};
use super::context::{Context, Remarks};
use super::fault::is_limit;
use super::float_model::FloatModel;
use super::machine::Machine;
use super::made_call::{CallKind, MadeCall};
use super::route::Route;
use super::settings::Settings;
use super::stored::Stored;
use super::stub::Stub;
use super::value::Value;
use crate::lang::defaults::Resolver;
use crate::lang::{ClassId, Dialect, FunctionId, Program};
use crate::text::{Fragment, Problem};

/// What an expression gave.
pub struct Results {
    pub value: Option<Value>,
    /// Each variable that it declared.
    pub outs: Vec<(String, Value)>,
    /// Each variable of an object or a class that it changed.
    pub changed: Vec<(String, Value)>,
}

pub struct Interpreter<'p> {
    pub(super) context: Context<'p>,
    routines: Routines,
    pub(super) effects: Vec<String>,
    pub(super) calls: Vec<MadeCall>,
}

impl<'p> Interpreter<'p> {
    pub fn new(
        program: &'p Program<'p>,
        dialect: Dialect,
        model: FloatModel,
        step_limit: usize,
    ) -> Self {
        let context = Context {
            program,
            resolver: Resolver::new(program),
            dialect,
            model,
            step_limit,
            steps: 0,
            remarks: Remarks::default(),
            defaults: FxHashMap::default(),
            stubs: Vec::new(),
            assumed: Vec::new(),
            own: None,
            stand_ins: Vec::new(),
            reads: Vec::new(),
            route: Route::STRAIGHT,
            entered_states: Vec::new(),
        };
        Self { context, routines: Routines::default(), effects: Vec::new(), calls: Vec::new() }
    }

    pub fn add_stub(&mut self, stub: Stub) {
        self.context.stubs.push(Rc::new(stub));
        // Stubs are part of the code that calls them.
        self.routines = Routines::default();
    }

    /// Evaluates an expression. It sees the functions of `self`, and then those of the library.
    pub fn evaluate(
        &mut self,
        text: Fragment<'_>,
        settings: &Settings,
    ) -> Result<Results, Problem> {
        self.context.start_afresh();
        let assumed = assumed_variables(&mut self.context, settings);
        if assumed != self.context.assumed {
            self.context.assumed = assumed;
            self.routines = Routines::default();
        }
        let Expression { routine, returns, outs } = top_level(&mut self.context, text, settings)?;
        let (context, routine) = (&mut self.context, Rc::new(routine));
        let mut machine = Machine::new(context, &mut self.routines, routine, ClassId::OBJECT);
        machine.is_making_settings = true;
        let result = machine.run(Vec::new());
        let Machine { locals, variables, mut calls, .. } = machine;
        let writes = writes(context, &variables);
        if result.as_ref().is_err_and(is_limit) {
            calls.clear();
        }
        calls.retain(|call| call.shape.kind != CallKind::Unlisted);
        let effects = calls.iter().filter(|call| call.shape.kind == CallKind::Effect);
        self.effects = effects.map(|call| call.shape.text.clone()).collect();
        let standing = writes.as_deref().unwrap_or_default();
        self.calls =
            calls.iter().map(|call| made_call(context, call, &variables, standing)).collect();
        let result = result?;

        let mut printed = outs.iter().map(|out| &locals[out.slot]).chain([&result]);
        printed.try_for_each(Stored::check_known)?;

        let outs = outs
            .into_iter()
            .map(|out| (out.name, Value::from_stored(context, &locals[out.slot], &out.ty)));
        Ok(Results {
            value: returns.map(|ty| Value::from_stored(context, &result, &ty)),
            outs: outs.collect(),
            changed: writes?
                .into_iter()
                .filter(|write| write.is_change)
                .map(|write| (write.path, write.after))
                .collect(),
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
        self.context.start_afresh();
        let routine = self.routines.get(&mut self.context, function)?;
        let mut machine = Machine::new(&mut self.context, &mut self.routines, routine, class);
        let (result, locals) = (machine.run(arguments)?, machine.locals);
        let parameters = self.context.program.function(function).parameters.iter();
        let outs = parameters.zip(&locals).filter(|(parameter, _)| parameter.is_out);
        outs.map(|(_, value)| value).chain([&result]).try_for_each(Stored::check_known)?;
        Ok((result, locals))
    }

    /// Fails where a compiler would, without running the function.
    pub fn type_check(&mut self, function: FunctionId) -> Result<(), Problem> {
        self.context.steps = 0;
        self.routines.get(&mut self.context, function).map(drop)
    }

    /// The log and warnings since the last call of this.
    pub fn take_remarks(&mut self) -> Remarks {
        std::mem::take(&mut self.context.remarks)
    }
}
