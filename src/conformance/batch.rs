//! Cases that are script. The game and the evaluator run the very same classes.

use anyhow::bail;

use super::Difference;
use super::installation::{Class, Compilation, Installation, PACKAGE};
use super::recording::{Build, Observation};
use crate::eval::{Interpreter, MAX_STEPS, Settings, Value};
use crate::lang::{ClassId, Program, ScriptFile};
use crate::text::Fragment;
use crate::text::wording::Decimal;
use crate::text::{CaselessStr, Problem};

/// The start of a result that is followed by the compiler's own words.
pub const REJECTED: &str = "rejected";

const STOPPED: &str = "stops the game";

pub struct Batch {
    /// `Harness`, and whatever else the cases need.
    support: Vec<Class>,
    /// Each has or inherits `static function string Run()`.
    cases: Vec<Class>,
}

impl Batch {
    /// Each body becomes a class that extends `parent`, which is or extends `Harness`.
    pub fn new(parent: &str, bodies: impl Iterator<Item = String>) -> Self {
        let cases = bodies.enumerate().map(|(number, body)| Class {
            name: format!("Case{number}"),
            text: format!("class Case{number} extends {parent};\n{body}\n"),
        });
        Self { support: Vec::new(), cases: cases.collect() }
            .with("Harness", include_str!("script/Harness.uc"))
    }

    pub fn with(mut self, name: &str, text: impl Into<String>) -> Self {
        self.support.push(Class { name: name.to_owned(), text: text.into() });
        self
    }

    pub fn in_game(&self, game: &Installation) -> anyhow::Result<Vec<String>> {
        let mut results = self.compile(game)?;
        while let Some(next) = results.iter().position(Option::is_none) {
            // Output can be lost when the game stops, so a case is only blamed when it runs alone.
            for end in [results.len(), next + 1] {
                if results[next].is_none() {
                    run(game, next..end, &mut results)?;
                }
            }
            results[next].get_or_insert_with(|| STOPPED.to_owned());
        }
        Ok(results.into_iter().flatten().collect())
    }

    /// Compiles again without each case that is rejected, and gives those their result.
    fn compile(&self, game: &Installation) -> anyhow::Result<Vec<Option<String>>> {
        let runner = Class { name: "Runner".into(), text: include_str!("script/Runner.uc").into() };
        let mut results = vec![None; self.cases.len()];
        loop {
            let cases = self.cases.iter().zip(&results).filter(|(_, result)| result.is_none());
            let classes = self.support.iter().chain([&runner]).chain(cases.map(|(case, _)| case));
            let Compilation::Rejected { class, message } = game.compile(classes)? else {
                return Ok(results);
            };
            match self.cases.iter().position(|case| case.name.is(&class)) {
                Some(number) => results[number] = Some(format!("{REJECTED}: {message}")),
                None => bail!("{class} does not compile: {message}"),
            }
        }
    }

    pub fn files(&self) -> Vec<ScriptFile> {
        let classes = self.cases.iter().chain(&self.support);
        classes
            .map(|class| ScriptFile::standalone(&format!("{}.uc", class.name), &*class.text))
            .collect()
    }

    /// Where the evaluator's result is not the game's. The reasons for a rejection may differ.
    pub fn differences(&self, build: &Build, observations: &[Observation]) -> Vec<Difference> {
        assert_eq!(self.cases.len(), observations.len());
        let files = self.files();
        let program = Program::new(&files);
        let mut interpreter = Interpreter::new(&program, build.dialect(), build.model, MAX_STEPS);
        let differences =
            program.input_classes().zip(observations).filter_map(|(class, observed)| {
                let result = in_evaluator(&program, &mut interpreter, class);
                let are_both_rejected =
                    result.starts_with(REJECTED) && observed.result.starts_with(REJECTED);
                (result != observed.result && !are_both_rejected)
                    .then(|| observed.difference("the evaluator", result))
            });
        differences.collect()
    }
}

fn run(
    game: &Installation,
    cases: std::ops::Range<usize>,
    results: &mut [Option<String>],
) -> anyhow::Result<()> {
    let (first, end) = (cases.start.to_string(), cases.end.to_string());
    for line in game.ucc(&[&format!("{PACKAGE}.Runner"), &first, &end])?.lines() {
        if let Some((_, logged)) = line.split_once("Result of ")
            && let Some((number, text)) = logged.split_once(':')
            && let Some(result) =
                number.parse().ok().and_then(|number: usize| results.get_mut(number))
        {
            result.get_or_insert_with(|| readable(text));
        }
    }
    Ok(())
}

fn in_evaluator(
    program: &Program<'_>,
    interpreter: &mut Interpreter<'_>,
    class: ClassId,
) -> String {
    if let Err(problem) = type_check(program, interpreter, class) {
        return format!("{REJECTED}: {}", problem.message);
    }
    let call = format!("class'{}'.static.Run()", program.class(class).name);
    match interpreter
        .evaluate(Fragment::unplaced(&call), &Settings::default())
        .map(|results| results.value)
    {
        Ok(Some(Value::String(text))) => readable(&text),
        Ok(other) => format!("error: the result is {other:?}"),
        Err(problem) if problem.message.ends_with("s the game") => STOPPED.to_owned(),
        Err(problem) => format!("error: {}", problem.message),
    }
}

/// Does what a compiler does with a class, as far as the evaluator can.
pub fn type_check(
    program: &Program<'_>,
    interpreter: &mut Interpreter<'_>,
    class: ClassId,
) -> Result<(), Problem> {
    if let Some(error) = program.first_syntax_error(class) {
        return Err(error);
    }
    program.functions_of(class).try_for_each(|function| interpreter.type_check(function))
}

/// Turns each float that `Harness` spelled as `12582912p-23` into a plain decimal.
fn readable(result: &str) -> String {
    let exact_float = |word: &str| {
        let (digits, exponent) = word.split_once('p')?;
        let float = digits.parse::<f64>().ok()? * 2.0_f64.powi(exponent.parse().ok()?);
        Some(Decimal(float as f32).to_string())
    };
    let words =
        result.trim().split(' ').map(|word| exact_float(word).unwrap_or_else(|| word.to_owned()));
    words.collect::<Vec<_>>().join(" ")
}

/// A float as an expression of script that extends `Harness`.
pub fn float_literal(float: f32) -> String {
    match float {
        f32::INFINITY => "1.0e40".to_owned(),
        f32::NEG_INFINITY => "-1.0e40".to_owned(),
        _ if float.is_nan() => "NaN()".to_owned(),
        _ => Decimal(float).to_string(),
    }
}

/// Floats as they stand in a result.
pub fn shown(floats: &[f32]) -> String {
    floats.iter().map(|&float| Decimal(float).to_string()).collect::<Vec<_>>().join(" ")
}
