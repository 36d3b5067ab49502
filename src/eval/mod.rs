//! Runs UnrealScript that needs no game.
//!
//! A function is type-checked and flattened when it is first called, and a stack machine runs
//! that. Nothing here calls the plane helpers in `geometry`: this is the independent side of the
//! proof.

mod compile;
mod flatten;
mod initial;
mod ir;
mod machine;
mod maths;
pub mod natives;
mod routine;
mod show;
mod stored;
mod surprise;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use self::flatten::flatten;
use self::machine::Machine;
use self::routine::Routine;
pub use self::show::Typed;
pub use self::stored::Stored;
use crate::script::defaults::Resolver;
use crate::script::dialect::Inspector;
use crate::script::{ClassId, Dialect, FunctionId, Program, VariableId};
use crate::text::{Fragment, Problem, Span};

/// One operation, or one copied value, is a step. This bounds memory as well as time.
pub const MAX_STEPS: usize = 10_000_000;

/// The engines abort at the same depth.
const MAX_CALL_DEPTH: usize = 250;

const MAX_ARRAY_LENGTH: usize = 65_536;

/// How wide the intermediates of `dot`, `cross`, `VSize` and similar natives are.
#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum FloatModel {
    /// Round to 32 bits after every product and sum, as UT99 469 does
    #[default]
    Single,
    /// Compute each native operation in 64 bits and round once, as UT99 451 does
    X87,
}

/// The result of an expression.
pub struct Evaluation<'p> {
    /// `None` from a function that returns nothing.
    pub value: Option<Typed<'p>>,
    /// Each variable that was declared by standing in an `out` position.
    pub outs: Vec<(String, Typed<'p>)>,
}

/// What the script said, and what it did that deserves a warning.
#[derive(Default)]
pub struct Remarks {
    pub log: Vec<String>,
    pub warnings: Vec<Problem>,
    warned: FxHashSet<Span>,
}

impl Remarks {
    fn warn(&mut self, warning: Problem) {
        if self.warned.insert(warning.span) {
            self.warnings.push(warning);
        }
    }
}

/// What compiling and running share.
struct Context<'p> {
    program: &'p Program<'p>,
    resolver: Resolver<'p>,
    dialect: Dialect,
    model: FloatModel,
    step_limit: usize,
    steps: usize,
    remarks: Remarks,
}

impl<'p> Context<'p> {
    fn inspector(&self, class: ClassId) -> Inspector<'p> {
        Inspector::new(self.program, class, self.dialect)
    }

    fn spend(&mut self, steps: usize, span: Span) -> Result<(), Problem> {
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
    context: Context<'p>,
    routines: FxHashMap<FunctionId, Rc<Routine>>,
    defaults: FxHashMap<(ClassId, VariableId), Stored>,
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
            },
            routines: FxHashMap::default(),
            defaults: FxHashMap::default(),
        }
    }

    /// Evaluates an expression. It sees the members of every class, and those of `library` last.
    pub fn evaluate(
        &mut self,
        text: Fragment<'_>,
        library: Option<ClassId>,
    ) -> Result<Evaluation<'p>, Problem> {
        self.context.steps = 0;
        let program = self.context.program;
        let (body, outs) = compile::top_level(&mut self.context, text, library)?;
        let returns = body.returns.clone();
        let (result, locals) =
            Machine::run(self, Rc::new(flatten(body)), ClassId::OBJECT, Vec::new())?;
        let typed = |value, ty| Typed { program, value, ty };
        let outs = outs.into_iter().map(|out| (out.name, typed(locals[out.slot].clone(), out.ty)));
        let value = returns.map(|ty| typed(result, ty));
        Ok(Evaluation { value, outs: outs.collect() })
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
        Machine::run(self, routine, function.class, arguments)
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

    fn routine(&mut self, function: FunctionId) -> Result<Rc<Routine>, Problem> {
        if let Some(routine) = self.routines.get(&function) {
            return Ok(Rc::clone(routine));
        }
        let routine = Rc::new(flatten(compile::function(&mut self.context, function)?));
        self.routines.insert(function, Rc::clone(&routine));
        Ok(routine)
    }
}

#[cfg(test)]
mod tests;
