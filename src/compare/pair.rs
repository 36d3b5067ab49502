//! Which function is compared with which helper, and the outcome in the user's terms.

use std::fmt;

use rustc_hash::FxHashSet;

use super::binding::Outs;
use super::choice::Choice;
use super::trials::{self, Case, Difference};
use super::{Binding, Comparison, Counterexample, Trials, Verdict, cause, choice, notes};
use crate::Diagnostic;
use crate::eval::{FloatModel, Interpreter, MAX_STEPS};
use crate::generate::{DEFAULT_CLASS, Helper};
use crate::lang::{ClassId, Dialect, FunctionId, Program};
use crate::text::{CaselessStr, Problem};

/// A script function, and the helper that it should equal.
#[derive(Clone, Copy)]
pub struct Pair<'s> {
    program: &'s Program<'s>,
    dialect: Dialect,
    /// The class that was asked about, which may only inherit the function.
    class: ClassId,
    function: FunctionId,
    helper: &'static Helper,
}

/// Why a function and a helper cannot be paired.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PairingError {
    /// No script was loaded.
    #[error("there is no class to compare")]
    NoClass,
    /// The class has no such function.
    #[error("{file} has no function named `{function}`")]
    NoFunction {
        /// The class's file.
        file: String,
        /// The name that was given.
        function: String,
    },
    /// There is no helper of that name.
    #[error("there is no helper named `{0}`; `uplane generate --list` shows them all")]
    NoHelper(String),
}

/// See [`Scripts::pairs`](crate::Scripts::pairs).
pub(crate) fn pairs<'s>(
    program: &'s Program<'s>,
    dialect: Dialect,
    renamed: &[(&str, &str)],
) -> Result<Vec<Pair<'s>>, PairingError> {
    let classes = classes_to_compare(program)?;
    let mut chosen = Vec::new();
    for &(own, helper) in renamed {
        let helper =
            Helper::named(helper).ok_or_else(|| PairingError::NoHelper(helper.to_owned()))?;
        let functions = functions_named(program, &classes, own)?.into_iter();
        chosen.extend(functions.map(|(class, function)| Pair {
            program,
            dialect,
            class,
            function,
            helper,
        }));
    }
    let mut pairs = Vec::new();
    for &class in &classes {
        for declared in program.class(class).ast.all_functions() {
            if let Some(helper) = Helper::named(&declared.name)
                && let Some(function) = function_at_start(program, class, helper.name)
                && !chosen
                    .iter()
                    .chain(&pairs)
                    .any(|pair| (pair.class, pair.function) == (class, function))
            {
                pairs.push(Pair { program, dialect, class, function, helper });
            }
        }
    }
    pairs.extend(chosen);
    Ok(pairs)
}

fn classes_to_compare(program: &Program<'_>) -> Result<Vec<ClassId>, PairingError> {
    let first = program.input_classes().next().ok_or(PairingError::NoClass)?;
    let package_of = |&class: &ClassId| program.class(class).file.source.package();
    Ok(match package_of(&first) {
        None => vec![first],
        package => program.input_classes().filter(|class| package_of(class) == package).collect(),
    })
}

/// Each of the classes that declares it, or else the first that inherits it.
fn functions_named(
    program: &Program<'_>,
    classes: &[ClassId],
    name: &str,
) -> Result<Vec<(ClassId, FunctionId)>, PairingError> {
    let (qualifier, function) =
        name.rsplit_once('.').map_or((None, name), |(class, function)| (Some(class), function));
    let meant = classes
        .iter()
        .filter(|&&class| qualifier.is_none_or(|name| name.is(program.class(class).name)));
    let found =
        meant.filter_map(|&class| Some((class, function_at_start(program, class, function)?)));
    let (declared, inherited): (Vec<_>, Vec<_>) =
        found.partition(|(class, function)| function.class == *class);
    match inherited.first() {
        _ if !declared.is_empty() => Ok(declared),
        Some(&first) => Ok(vec![first]),
        None => {
            let source = &program.class(classes[0]).file.source;
            let file = source.package().unwrap_or(source.name()).to_owned();
            Err(PairingError::NoFunction { file, function: name.to_owned() })
        }
    }
}

/// The version that a new object has, which is the one that `eval` runs.
fn function_at_start(program: &Program<'_>, class: ClassId, name: &str) -> Option<FunctionId> {
    program.find_function_in_state(class, program.auto_state(class), name)
}

impl<'s> Pair<'s> {
    /// The name of the script function.
    pub fn function(&self) -> &'s str {
        self.program.function(self.function).name.as_str()
    }

    /// The name of the class that has it.
    pub fn class(&self) -> &'s str {
        self.program.class(self.class).name
    }

    pub(crate) fn is_from_package(&self) -> bool {
        self.program.class(self.class).file.source.is_compiled()
    }

    /// The name of the helper.
    pub fn helper(&self) -> &'static str {
        self.helper.name
    }

    /// Runs both on the same inputs.
    ///
    /// # Errors
    ///
    /// If the function's types cannot stand for the helper's, or it cannot be run.
    pub fn compare(&self, trials: Trials) -> Result<Comparison, Diagnostic> {
        let program = self.program;
        let Choice { binding, swapped, .. } =
            self.choice().map_err(|problem| program.locate(problem))?;
        let mut interpreter = self.interpreter();
        let tally = trials::run(&mut interpreter, &binding, trials)
            .map_err(|problem| program.locate(problem))?;

        let verdict = match (tally.difference(&binding), tally.largest_error) {
            (Some(Difference { example, cause, is_corner }), _) => {
                let (outputs, outs) = example.as_example(&mut interpreter, &binding);
                let cause = match swapped {
                    Some(swapped) if !is_corner => Some(cause::swap(&binding, &swapped, cause)),
                    _ => cause,
                };
                Verdict::Different(Counterexample {
                    expression: self.call_of(&binding, &example, outs),
                    actual: binding.describe(&outputs),
                    expected: binding.describe(&binding.outputs(&example.expected)),
                    cause,
                    is_corner,
                })
            }
            (None, Some(error)) => Verdict::WithinRounding(error),
            (None, None) => Verdict::Identical,
        };
        let mut said = FxHashSet::default();
        let warnings = interpreter.take_remarks().warnings.into_iter();
        let warnings = warnings.filter(|warning| said.insert(warning.message.clone()));
        Ok(Comparison {
            verdict,
            notes: notes::of(&binding, tally.differs_after_miss),
            warnings: warnings.map(|warning| program.locate(warning)).collect(),
        })
    }

    fn interpreter(&self) -> Interpreter<'s> {
        Interpreter::new(self.program, self.dialect, FloatModel::Single, MAX_STEPS)
    }

    fn choice(&self) -> Result<Choice<'s>, Problem> {
        let (program, engine) = (self.program, self.dialect.behaviour());
        let reference =
            program.library().and_then(|library| program.find_function(library, self.helper.name));
        let bindings = reference
            .ok_or(None)
            .and_then(|reference| {
                Binding::all(program, self.class, self.function, reference, engine)
            })
            .map_err(|spare| self.misfit(spare))?;
        // What a wrong reading makes the evaluator warn of goes no further than this interpreter.
        let choice =
            choice::best(&mut self.interpreter(), bindings).ok_or_else(|| self.misfit(None))?;
        match &choice.spare_parameter {
            Some(spare) => Err(self.misfit(Some(spare))),
            None => Ok(choice),
        }
    }

    /// The error for a function whose parameters cannot stand for the helper's.
    fn misfit(&self, spare_parameter: Option<&str>) -> Problem {
        let name = self.program.function(self.function).name;
        let wanted = self.helper.signature(self.dialect.behaviour());
        let cause = match spare_parameter {
            Some(spare) => format!("`{spare}` stands for nothing in the helper, `{wanted}`"),
            None => format!("its types are not those of `{wanted}`, and cannot stand for them"),
        };
        let help = "write a small function with that signature that calls yours, and compare it";
        Problem::error("unnamed", name, format!("`{name}` cannot be compared: {cause}"))
            .with_help(help)
    }

    fn call_of(&self, binding: &Binding<'_>, case: &Case, outs: Outs) -> String {
        let (program, name) = (self.program, self.function());
        let declarers =
            |name| program.input_classes().filter(move |&id| program.declares_function(id, name));
        // A MakePlane of the user's own would hide ours, and may be the very thing that is wrong.
        let constructor = match declarers("MakePlane").next() {
            Some(_) => format!("class'{DEFAULT_CLASS}'.static.MakePlane"),
            None => "MakePlane".to_owned(),
        };
        let call =
            format!("{name}({})", binding.arguments_text(&case.arguments, outs, &constructor));
        if declarers(name).eq([self.class]) {
            call
        } else {
            format!("class'{}'.static.{call}", program.class(self.class).name)
        }
    }
}

impl fmt::Debug for Pair<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Pair").field(&self.function()).field(&self.helper()).finish()
    }
}
