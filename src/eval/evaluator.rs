//! Expressions in, and plain results out.

use std::fmt;

use super::compile::{choose_own, given_class};
use super::conduct::{Conduct, TypedCall};
use super::context::Context;
use super::evaluation::Evaluation;
use super::float_model::FloatModel;
use super::interpreter::Interpreter;
use super::made_call::CallKind;
use super::settings::{Setting, Settings};
use super::setup::Setup;
use super::stub::Stub;
use super::trace::Checkpoint;
use super::world::World;
use crate::lang::lexer::skip_trivia;
use crate::lang::{ClassId, Dialect, FunctionId, Program};
use crate::text::{Code, Problem, Span};
use crate::value::Value;
use crate::{Diagnostic, Source};

/// What messages call the text of a setting.
const SETTING: &str = "<setting>";

/// Evaluates expressions, each starting from the classes' defaults. It keeps the functions that it
/// has type-checked, so use one for many expressions.
pub struct Evaluator<'s> {
    program: &'s Program<'s>,
    interpreter: Interpreter<'s>,
    settings: Settings,
}

impl<'s> Evaluator<'s> {
    pub(crate) fn new(program: &'s Program<'s>, dialect: Dialect, model: FloatModel) -> Self {
        let interpreter = Interpreter::new(Context::new(program, dialect, model));
        Self { program, interpreter, settings: Settings::default() }
    }

    /// Sets a variable before each later expression. `name` is a variable of `self`, or a path such
    /// as `Wall.Location.Z`, and `value` is an expression or is written as in `defaultproperties`.
    /// A mistake in either is the error of those expressions.
    ///
    /// ```
    /// # use uplane::{Scripts, Source};
    /// let code = "class Ball extends Actor; function Stop() { Velocity.Z = 0; }";
    /// let scripts = Scripts::load([Source::new("Ball.uc", code)?], None)?;
    /// let mut evaluator = scripts.evaluator();
    /// evaluator.set("Velocity", "(X=100,Z=-50)");
    /// assert_eq!(evaluator.evaluate("Stop()").changed[0].1.to_string(), "(X=100.0,Y=0.0,Z=0.0)");
    /// # Ok::<(), uplane::Diagnostic>(())
    /// ```
    pub fn set(&mut self, name: &str, value: &str) {
        let text = Source::from_text(SETTING, format!("{name}={value}"));
        self.settings.variables.push(Setting { text, is_used: false.into() });
    }

    /// Gives the result of each later call of a function, in place of running it. If a name is given
    /// several values, the calls get them in turn, and then the last again. A name such as
    /// `Trace.HitNormal` gives what the call leaves in that variable.
    ///
    /// ```
    /// # use uplane::{Scripts, eval::Value};
    /// let scripts = Scripts::load([], None)?;
    /// let mut evaluator = scripts.evaluator();
    /// assert_eq!(evaluator.evaluate("FRand() * 8").result.unwrap_err().code(), "needs-game");
    /// evaluator.stub("FRand", "0.25");
    /// assert_eq!(evaluator.evaluate("FRand() * 8").result?, Some(Value::Float(2.0)));
    /// # Ok::<(), uplane::Diagnostic>(())
    /// ```
    pub fn stub(&mut self, name: &str, value: &str) {
        self.interpreter.add_stub(Stub::new(name, value));
    }

    /// Takes the state, the variables and the stubs of a setup.
    pub fn apply(&mut self, setup: &Setup) {
        setup.state.iter().for_each(|state| self.set_state(state));
        setup.settings.iter().for_each(|(name, value)| self.set(name, value));
        setup.stubs.iter().for_each(|(name, value)| self.stub(name, value));
        let fixed = setup
            .fixed
            .iter()
            .map(|(name, value)| Source::from_text("<fixed>", format!("{name}={value}")));
        self.settings.fixed.extend(fixed);
    }

    /// From now on, a call that has no use for a setting passes over it.
    pub(crate) fn share_settings(&mut self) {
        self.settings.are_shared = true;
    }

    /// Calls a function with values, and notes down all that it does.
    pub(crate) fn call(&mut self, call: &TypedCall<'_>, world: &mut dyn World) -> Conduct {
        let mut conduct = self.interpreter.call(call, &self.settings, world);
        if self.settings.are_shared {
            let settings = self.settings.variables.iter().map(|setting| setting.text.id());
            conduct.warnings.retain(|warning| !settings.clone().any(|id| id == warning.span.file));
        }
        conduct
    }

    pub(crate) fn checkpoints(&mut self, function: FunctionId) -> Vec<Checkpoint> {
        self.interpreter.checkpoints(function)
    }

    /// Makes the next call give every warning that it would give a new evaluator.
    pub(crate) fn forget_warnings(&mut self) {
        self.interpreter.forget_code();
    }

    /// The default of a variable in a class, if all of it is known and none of it is an object.
    pub(crate) fn default_value(&mut self, class: ClassId, name: &str) -> Option<Value> {
        let (context, id) =
            (&mut self.interpreter.context, self.program.find_variable(class, name)?);
        context.start_afresh();
        let stored = context
            .class_default(class, id, Span::NOWHERE)
            .ok()
            .filter(|stored| stored.is_plain())?;
        Some(Value::from_stored(context, &stored, &self.program.variable_type(id)))
    }

    /// The class that `self` would be in a plain call of that function, unless it is a helper.
    pub(crate) fn class_that_runs(&self, function: &str) -> Result<Option<ClassId>, Diagnostic> {
        let call = Source::from_text("<expression>", format!("{function}()"));
        let own = self
            .program
            .parse_expression(call.whole())
            .and_then(|call| choose_own(self.program, &call, &self.settings));
        own.map(|own| own.map(|own| own.class))
            .map_err(|problem| self.diagnose(&problem).unwrap_or_else(|| call.diagnose(problem)))
    }

    /// Makes `self` an instance of that class in each later expression. It may be a subclass of the
    /// one that declares a function. If there is no such class, that is their error.
    ///
    /// ```
    /// # use uplane::{Scripts, Source, eval::Value};
    /// let ball = "class Ball extends Actor; function int Grip() { return 1; }
    ///     state Wet { function int Grip() { return 0; } }";
    /// let puck = "class Puck extends Ball; function int Grip() { return 2; }";
    /// let scripts = Scripts::load([Source::new("Ball.uc", ball)?, Source::new("Puck.uc", puck)?], None)?;
    /// let mut evaluator = scripts.evaluator();
    /// assert_eq!(evaluator.evaluate("Grip()").result?, Some(Value::Int(1)));
    /// evaluator.set_self("Puck");
    /// assert_eq!(evaluator.evaluate("Grip()").result?, Some(Value::Int(2)));
    /// evaluator.set_state("Wet");
    /// assert_eq!(evaluator.evaluate("Grip()").result?, Some(Value::Int(0)));
    /// # Ok::<(), uplane::Diagnostic>(())
    /// ```
    pub fn set_self(&mut self, class: &str) {
        self.settings.own_class = Some(Source::from_text("<self>", class));
    }

    /// Puts `self` in that state in each later expression, or with `"None"` in no state. If it has no
    /// such state, that is their error.
    pub fn set_state(&mut self, state: &str) {
        self.settings.state = Some(Source::from_text("<state>", state));
    }

    /// Stops each later expression with the error `step-limit` after that many steps, in place of ten
    /// million. One operation, or one copied value, is a step, so this bounds memory as well as time.
    ///
    /// ```
    /// # use uplane::{Scripts, Source};
    /// let scripts = Scripts::load([Source::new("A.uc", "function Spin() { while (true); }")?], None)?;
    /// let mut evaluator = scripts.evaluator();
    /// evaluator.set_step_limit(1000);
    /// assert_eq!(evaluator.evaluate("Spin()").result.unwrap_err().code(), "step-limit");
    /// # Ok::<(), uplane::Diagnostic>(())
    /// ```
    pub fn set_step_limit(&mut self, steps: usize) {
        self.interpreter.context.step_limit = steps;
    }

    /// Reads a class as a compiler would, without running it. This gives its first syntax error, or
    /// else the first error in each of its functions and then any warnings. Code that could not be run
    /// here, such as a call of `Spawn`, is passed over, and so is the code after a state's labels.
    ///
    /// ```
    /// # use uplane::{Scripts, Source};
    /// let code = "class Old extends Object; function float F(vector V) { return V; }";
    /// let scripts = Scripts::load([Source::new("Old.uc", code)?], None)?;
    /// assert_eq!(scripts.evaluator().type_check("Old")[0].code(), "type-mismatch");
    /// # Ok::<(), uplane::Diagnostic>(())
    /// ```
    pub fn type_check(&mut self, class: &str) -> Vec<Diagnostic> {
        let program = self.program;
        let name = Source::from_text("<class>", class);
        let class = match given_class(program, name.whole()) {
            Ok(class) => class,
            Err(problem) => return vec![name.diagnose(problem)],
        };
        if let Some(error) = program.first_syntax_error(class) {
            return vec![program.locate(error)];
        }
        let states = program.states(class).filter(|state| state.class == class);
        let in_states = states.flat_map(|state| {
            let functions = program.state(state).functions.iter();
            functions.filter_map(move |function| program.state_function(state, &function.name))
        });
        let functions = program.functions_of(class).chain(in_states);
        let mut problems: Vec<_> = functions
            .filter(|&id| !program.function(id).is_native)
            .filter_map(|id| self.interpreter.type_check(id).err())
            .collect();
        problems.extend(std::mem::take(&mut self.interpreter.context.remarks).warnings);
        problems.into_iter().map(|problem| program.locate(problem)).collect()
    }

    /// A new name in an `out` position is declared, and one for an object is a stand-in. `[A, B]`
    /// stands for an array, and `(X=1,Y=2)` for a struct.
    pub fn evaluate(&mut self, expression: &str) -> Evaluation {
        self.evaluate_at(&Source::from_text("<expression>", expression), 1)
    }

    /// Goes on to evaluate the lines of a file or a stream, which messages call `name`.
    pub fn into_session(mut self, name: &str) -> Session<'s> {
        self.share_settings();
        Session { evaluator: self, name: name.to_owned(), lines: 0, has_failed: false }
    }

    fn evaluate_at(&mut self, expression: &Source, line: usize) -> Evaluation {
        let conduct = self.interpreter.evaluate(expression.whole(), &self.settings);
        self.evaluation_with(conduct, |problem| {
            self.diagnose(&problem)
                .unwrap_or_else(|| expression.diagnose(problem).at_line(Some(line)))
        })
    }

    /// The last typed call, as it would be if an expression had made it.
    pub(crate) fn evaluation(&self, conduct: Conduct) -> Evaluation {
        self.evaluation_with(conduct, |problem| self.locate(problem))
    }

    fn evaluation_with(
        &self,
        conduct: Conduct,
        locate: impl Fn(Problem) -> Diagnostic,
    ) -> Evaluation {
        let changed =
            conduct.changes().map(|(path, value)| (path.to_owned(), value.clone())).collect();
        let Conduct { result, outs, mut calls, log, warnings, .. } = conduct;
        calls.retain(|call| call.kind != CallKind::Unlisted);
        let effects = calls.iter().filter(|call| call.kind == CallKind::Effect);
        Evaluation {
            result: result.map_err(&locate),
            own_class: self
                .interpreter
                .context
                .own
                .map(|own| self.program.class(own.class).name.to_owned()),
            outs,
            changed,
            effects: effects.map(|call| call.text.clone()).collect(),
            calls,
            log,
            warnings: warnings.into_iter().map(locate).collect(),
        }
    }

    /// For a problem of a typed call.
    pub(crate) fn locate(&self, problem: Problem) -> Diagnostic {
        self.diagnose(&problem).unwrap_or_else(|| self.program.locate(problem))
    }

    /// `None` unless the problem is in a class, or in something that this evaluator was told.
    fn diagnose(&self, problem: &Problem) -> Option<Diagnostic> {
        let Settings { own_class, state, variables, fixed, .. } = &self.settings;
        let stubs = self.interpreter.context.stubs.iter().map(|stub| &stub.text);
        let settings = variables.iter().map(|setting| &setting.text);
        let mut texts = settings.chain(stubs).chain(fixed).chain(own_class).chain(state);
        match texts.find(|text| text.id() == problem.span.file) {
            Some(text) => Some(text.diagnose(problem.clone())),
            None => self.program.diagnose(problem),
        }
    }
}

impl fmt::Debug for Evaluator<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Evaluator").finish_non_exhaustive()
    }
}

/// Evaluates one expression on each line of an input. The lines share the evaluator's settings, so a
/// line that has no use for a setting gets only a warning.
///
/// ```
/// # use uplane::{Scripts, eval::Value};
/// let scripts = Scripts::load([], None)?;
/// let mut evaluator = scripts.evaluator();
/// evaluator.set("Wall.Location.Z", "64");
/// let mut session = evaluator.into_session("heights.txt");
/// assert!(session.evaluate_line("// the top of the wall").is_none());
/// let top = session.evaluate_line("Wall.Location.Z + 8").unwrap();
/// assert_eq!(top.result?, Some(Value::Float(72.0)));
/// assert!(session.finish().is_empty());
/// # Ok::<(), uplane::Diagnostic>(())
/// ```
#[derive(Debug)]
pub struct Session<'s> {
    evaluator: Evaluator<'s>,
    name: String,
    lines: usize,
    has_failed: bool,
}

impl Session<'_> {
    /// Evaluates the next line. It gives `None` if the line is blank, or holds only a comment.
    pub fn evaluate_line(&mut self, line: &str) -> Option<Evaluation> {
        self.lines += 1;
        if skip_trivia(line).is_empty() {
            return None;
        }
        let evaluation =
            self.evaluator.evaluate_at(&Source::from_text(&*self.name, line), self.lines);
        self.has_failed |= evaluation.result.is_err();
        Some(evaluation)
    }

    /// Gives an error for each setting that no line used. If a line failed it gives none, since that
    /// line may have been the one that would use them.
    pub fn finish(self) -> Vec<Diagnostic> {
        if self.has_failed {
            return Vec::new();
        }
        let settings = self.evaluator.settings.variables.iter();
        let errors = settings.filter(|setting| !setting.is_used.get()).map(|setting| {
            let message = "no expression used this setting";
            let problem = Problem::error(Code::UnusedSetting, setting.text.whole(), message);
            setting.text.diagnose(problem)
        });
        errors.collect()
    }
}
