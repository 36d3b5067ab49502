//! Cases that are script. The game and the evaluator run the very same classes.

use anyhow::bail;

use super::installation::{Class, Compilation, Installation, PACKAGE};
use super::recording::Difference;
use super::recording::{Build, Observation};
use uplane::eval::{Evaluator, Value};
use uplane::wording::Decimal;
use uplane::{Diagnostic, Scripts, Severity, Source};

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
            match self.cases.iter().position(|case| case.name.eq_ignore_ascii_case(&class)) {
                Some(number) => results[number] = Some(format!("{REJECTED}: {message}")),
                None => bail!("{class} does not compile: {message}"),
            }
        }
    }

    /// The cases in their order, and then the classes that they need.
    pub fn sources(&self) -> Vec<Source> {
        self.cases.iter().chain(&self.support).map(source).collect()
    }

    /// Where the evaluator's result is not the game's. The reasons for a rejection may differ.
    pub fn differences(&self, build: &Build, observations: &[Observation]) -> Vec<Difference> {
        assert_eq!(self.cases.len(), observations.len());
        let scripts =
            Scripts::load(self.sources(), Some(build.engine)).expect("the cases are small");
        let mut evaluator = scripts.evaluator_with(build.model);
        let differences = self.cases.iter().zip(observations).filter_map(|(case, observed)| {
            let result = in_evaluator(&mut evaluator, &case.name);
            let are_both_rejected =
                result.starts_with(REJECTED) && observed.result.starts_with(REJECTED);
            (result != observed.result && !are_both_rejected)
                .then(|| observed.difference("the evaluator", result))
        });
        differences.collect()
    }
}

pub fn source(class: &Class) -> Source {
    Source::new(&format!("{}.uc", class.name), &*class.text).expect("a class is text")
}

fn run(
    game: &Installation,
    cases: std::ops::Range<usize>,
    results: &mut [Option<String>],
) -> anyhow::Result<()> {
    let (first, end) = (cases.start.to_string(), cases.end.to_string());
    read_results(&game.ucc(&[&format!("{PACKAGE}.Runner"), &first, &end])?, results);
    Ok(())
}

/// Fills in each result that the game logged, by its number.
pub fn read_results(output: &str, results: &mut [Option<String>]) {
    for line in output.lines() {
        if let Some((_, logged)) = line.split_once("Result of ")
            && let Some((number, text)) = logged.split_once(':')
            && let Some(result) =
                number.parse().ok().and_then(|number: usize| results.get_mut(number))
        {
            result.get_or_insert_with(|| readable(text));
        }
    }
}

fn in_evaluator(evaluator: &mut Evaluator<'_>, class: &str) -> String {
    if let Some(error) = first_error(evaluator, class) {
        return format!("{REJECTED}: {}", error.message());
    }
    match evaluator.evaluate(&format!("class'{class}'.static.Run()")).result {
        Ok(Some(Value::String(text))) => readable(&text),
        Ok(other) => format!("error: the result is {other:?}"),
        Err(error) if error.code() == "stops-game" => STOPPED.to_owned(),
        Err(error) => format!("error: {}", error.message()),
    }
}

/// Why a compiler would reject the class, as far as the evaluator can tell.
pub fn first_error(evaluator: &mut Evaluator<'_>, class: &str) -> Option<Diagnostic> {
    evaluator.type_check(class).into_iter().find(|found| found.severity() == Severity::Error)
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
    if float.is_nan() {
        return "NaN()".to_owned();
    }
    match float {
        f32::INFINITY => "1.0e40".to_owned(),
        f32::NEG_INFINITY => "-1.0e40".to_owned(),
        _ => Decimal(float).to_string(),
    }
}

/// Floats as they stand in a result.
pub fn shown(floats: &[f32]) -> String {
    floats.iter().map(|&float| Decimal(float).to_string()).collect::<Vec<_>>().join(" ")
}
