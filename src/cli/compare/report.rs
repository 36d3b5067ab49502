//! One function's verdict, as JSON and as text.

use std::io::{self, Write};

use crate::cli::arguments::quoted;
use crate::compare::{Comparison, Counterexample, Pair, Verdict};
use crate::text::wording::rounded;
use crate::text::{CaselessStr, counted};

pub struct Report<'a> {
    pub pair: Pair<'a>,
    pub comparison: Comparison,
    pub cases: u32,
    /// `uplane eval` with the options that load the same scripts.
    pub eval_command: &'a str,
}

#[derive(serde::Serialize)]
pub struct JsonReport<'a> {
    class: &'a str,
    function: &'a str,
    helper: &'a str,
    verdict: &'a str,
    cases: u32,
    max_error: Option<f64>,
    cause: Option<&'a str>,
    corner: bool,
    counterexample: Option<JsonExample<'a>>,
    notes: &'a [String],
    warnings: Vec<String>,
}

#[derive(serde::Serialize)]
struct JsonExample<'a> {
    command: String,
    expression: &'a str,
    actual: &'a str,
    expected: &'a str,
}

impl Report<'_> {
    fn command(&self, example: &Counterexample) -> String {
        format!("{} {}", self.eval_command, quoted(&example.expression))
    }

    pub fn json(&self) -> JsonReport<'_> {
        let (verdict, max_error, example) = match &self.comparison.verdict {
            Verdict::Identical => ("identical", Some(0.0), None),
            Verdict::WithinRounding(error) => ("rounding", Some(*error), None),
            Verdict::Different(example) => ("different", None, Some(example)),
        };
        JsonReport {
            class: self.pair.class(),
            function: self.pair.function(),
            helper: self.pair.helper(),
            verdict,
            cases: self.cases,
            max_error,
            cause: example.and_then(|example| example.cause.as_deref()),
            corner: example.is_some_and(|example| example.is_corner),
            counterexample: example.map(|example| JsonExample {
                command: self.command(example),
                expression: &example.expression,
                actual: &example.actual,
                expected: &example.expected,
            }),
            notes: &self.comparison.notes,
            warnings: self.comparison.warnings.iter().map(ToString::to_string).collect(),
        }
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let (function, helper) = (self.pair.function(), self.pair.helper());
        let mut title = if function.is(helper) {
            function.to_owned()
        } else {
            format!("{function} (as {helper})")
        };
        if self.pair.is_from_package() {
            title = format!("{}.{title}", self.pair.class());
        }
        let cases = counted(self.cases as usize, "case");
        match &self.comparison.verdict {
            Verdict::Identical => writeln!(out, "{title}: identical in {cases}")?,
            Verdict::WithinRounding(error) => {
                let error = rounded(*error);
                writeln!(
                    out,
                    "{title}: equal within rounding in {cases}; the largest error is {error}"
                )?;
            }
            Verdict::Different(example) => {
                match &example.cause {
                    Some(corner) if example.is_corner => {
                        writeln!(out, "{title}: different: {corner}")?
                    }
                    Some(cause) => writeln!(out, "{title}: different\n  cause: {cause}")?,
                    None => writeln!(out, "{title}: different")?,
                }
                writeln!(out, "  {}", self.command(example))?;
                writeln!(out, "  yours:     {}", example.actual)?;
                writeln!(out, "  reference: {}", example.expected)?;
            }
        }
        self.comparison.notes.iter().try_for_each(|note| writeln!(out, "  note: {note}"))
    }
}
