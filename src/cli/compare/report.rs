//! One function's verdict, as JSON and as text.

use std::io::{self, Write};

use crate::compare::Binding;
use crate::generate::{Answer, Datum};
use crate::text::number::rounded;
use crate::text::{CaselessStr, counted};

#[derive(serde::Serialize)]
pub struct Report<'a> {
    pub function: &'a str,
    pub helper: &'static str,
    pub verdict: &'static str,
    pub cases: u32,
    pub max_error: Option<f64>,
    pub cause: Option<&'static str>,
    pub counterexample: Option<Example>,
    pub notes: Vec<&'static str>,
}

#[derive(serde::Serialize)]
pub struct Example {
    pub command: String,
    pub expression: String,
    pub actual: String,
    pub expected: String,
}

pub fn describe(answer: &Answer, binding: &Binding<'_>) -> String {
    let shown = |datum: &Datum| match datum {
        Datum::Plane(plane) => plane.to_string(),
        Datum::Vector(vector) => vector.to_string(),
        other => other.to_script(""),
    };
    let outs = binding
        .out_names()
        .zip(&answer.outs)
        .map(|(name, value)| format!(", {name} = {}", shown(value)));
    std::iter::once(shown(&answer.value)).chain(outs).collect()
}

impl Report<'_> {
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let Self { function, helper, .. } = self;
        let title = if function.is(helper) {
            (*function).to_owned()
        } else {
            format!("{function} (as {helper})")
        };
        let cases = counted(self.cases as usize, "case");
        match (&self.counterexample, self.max_error) {
            (Some(example), _) => {
                writeln!(out, "{title}: different")?;
                if let Some(cause) = self.cause {
                    writeln!(out, "  cause: {cause}")?;
                }
                writeln!(
                    out,
                    "  {}\n  yours:     {}\n  reference: {}",
                    example.command, example.actual, example.expected
                )?;
            }
            (None, Some(error)) if self.verdict == "rounding" => {
                writeln!(
                    out,
                    "{title}: equal within rounding in {cases}; the largest error is {}",
                    rounded(error)
                )?;
            }
            (None, _) => writeln!(out, "{title}: identical in {cases}")?,
        }
        self.notes.iter().try_for_each(|note| writeln!(out, "  note: {note}"))
    }
}
