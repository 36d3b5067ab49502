//! What comparing one function showed, as data, as text and as JSON.

use std::fmt;

use serde::{Serialize, Serializer};

use super::doubt::Doubt;
use crate::Diagnostic;
use crate::compare::running::call::Call;
use crate::text::CaselessStr;
use crate::text::wording::{counted, rounded};

const MOST_DOUBTS_SHOWN: usize = 20;

/// What comparing one function showed.
///
/// It displays as a report of one or more lines, each with its line end, which leaves out the
/// warnings. It serialises as `{class, function, helper, version_file, verdict, cases, max_error,
/// cause, corner, counterexample, unproven, doubts, notes, warnings, warning_codes}`, where `helper` is the name of the
/// helper or of the other version.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// The name of the class that has the function.
    pub class: String,
    /// The name of the function.
    pub function: String,
    /// The name of the helper that it was compared with. It is empty if there is a `version`.
    pub helper: &'static str,
    /// The other version that it was compared with, such as `Old.Drop`.
    pub version: Option<String>,
    /// The source or the package that has that version.
    pub version_file: Option<String>,
    /// How many seeded inputs were asked for.
    pub cases: u32,
    /// How well the two agree.
    pub verdict: Verdict,
    /// What its parameters were taken for, and what does not count towards the verdict.
    pub notes: Vec<String>,
    /// What the evaluator warned of while it ran the function, each where it first did.
    pub warnings: Vec<Diagnostic>,
    /// Where there are several classes, the report must say which one it is about.
    pub(in crate::compare) needs_class: bool,
}

/// How well a function agrees with the reference.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// The two give the same bits in every case. Any NaN equals any other.
    Identical,
    /// The two differ by no more than rounding explains. This holds the largest difference in any
    /// float, on ordinary input.
    WithinRounding(f64),
    /// The two differ by more than that in at least one case.
    Different(Counterexample),
    /// No case differs, but the cases have not put all of two versions to the test.
    Unproven(Vec<Doubt>),
}

/// A call in which a function does not give what the reference does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Counterexample {
    /// A command that makes the call again. The library leaves this empty. If a program fills it in,
    /// the report shows it in place of the expression, and the JSON has it as well.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    /// The same for the call of the other version.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reference_command: Option<String>,
    /// The call, as an [`Evaluator`](crate::eval::Evaluator) takes it.
    pub expression: String,
    /// That expression again, with the class, the state and the variables that it needs.
    #[serde(skip)]
    pub call: Box<Call>,
    /// The call of the other version. A helper has none.
    #[serde(skip)]
    pub reference_call: Option<Box<Call>>,
    /// The function's result and `out` parameters. Against another version, also what it changed and called.
    pub actual: String,
    /// The same for the reference.
    pub expected: String,
    /// One of the usual mistakes, or the kind of input that all the differences are confined to.
    #[serde(skip)]
    pub cause: Option<String>,
    /// Whether the function agrees on all ordinary input, and differs only by some cut-off.
    #[serde(skip)]
    pub(crate) is_corner: bool,
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.needs_class {
            write!(f, "{}.", self.class)?;
        }
        f.write_str(&self.function)?;
        if let Some((version, file)) = self.version.as_ref().zip(self.version_file.as_ref()) {
            write!(f, " (as {version} in {file})")?;
        } else if !self.function.is(self.helper) {
            write!(f, " (as {})", self.helper)?;
        }
        let cases = counted(self.cases as usize, "case");
        match &self.verdict {
            Verdict::Identical => writeln!(f, ": identical in {cases}")?,
            Verdict::WithinRounding(error) => {
                let error = rounded(*error);
                writeln!(f, ": equal within rounding in {cases}; the largest error is {error}")?;
            }
            Verdict::Unproven(doubts) => {
                writeln!(
                    f,
                    ": unproven: no difference in {cases}, but some code was not put to the test"
                )?;
                write_doubts(f, doubts)?;
            }
            Verdict::Different(example) => {
                match &example.cause {
                    Some(corner) if example.is_corner => writeln!(f, ": different: {corner}")?,
                    Some(cause) => writeln!(f, ": different\n  cause: {cause}")?,
                    None => writeln!(f, ": different")?,
                }
                let calls = [
                    (&example.command, Some(&*example.call)),
                    (&example.reference_command, example.reference_call.as_deref()),
                ];
                let line = |(command, call): (&Option<String>, Option<&Call>)| {
                    command.clone().or_else(|| call.map(Call::to_string))
                };
                let mut lines: Vec<_> = calls.into_iter().filter_map(line).collect();
                lines.dedup();
                lines.iter().try_for_each(|line| writeln!(f, "  {line}"))?;
                writeln!(f, "  yours:     {}", example.actual)?;
                writeln!(f, "  reference: {}", example.expected)?;
            }
        }
        self.notes.iter().try_for_each(|note| writeln!(f, "  note: {note}"))
    }
}

fn write_doubts(f: &mut fmt::Formatter<'_>, doubts: &[Doubt]) -> fmt::Result {
    let (shown, rest) = doubts.split_at(doubts.len().min(MOST_DOUBTS_SHOWN));
    shown.iter().try_for_each(|doubt| writeln!(f, "  {doubt}"))?;
    if !rest.is_empty() {
        writeln!(f, "  and {} more", rest.len())?;
    }
    let mut given = Vec::new();
    for advice in shown.iter().filter_map(|doubt| doubt.advice.as_ref()) {
        if !given.contains(&advice) {
            writeln!(f, "  help: {advice}")?;
            given.push(advice);
        }
    }
    Ok(())
}

#[derive(PartialEq, Serialize)]
struct Line<'a> {
    file: &'a str,
    line: Option<usize>,
}

#[derive(Serialize)]
struct Json<'a> {
    class: &'a str,
    function: &'a str,
    helper: &'a str,
    version_file: Option<&'a str>,
    verdict: &'a str,
    cases: u32,
    max_error: Option<f64>,
    cause: Option<&'a str>,
    corner: bool,
    counterexample: Option<&'a Counterexample>,
    unproven: Vec<Line<'a>>,
    doubts: Vec<String>,
    notes: &'a [String],
    warnings: Vec<String>,
    warning_codes: Vec<&'static str>,
}

impl Serialize for Comparison {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (verdict, max_error, counterexample) = match &self.verdict {
            Verdict::Identical => ("identical", Some(0.0), None),
            Verdict::WithinRounding(error) => ("rounding", Some(*error), None),
            Verdict::Different(example) => ("different", None, Some(example)),
            Verdict::Unproven(_) => ("unproven", None, None),
        };
        let doubts = if let Verdict::Unproven(doubts) = &self.verdict { &doubts[..] } else { &[] };
        let mut unproven: Vec<_> =
            doubts.iter().map(|doubt| Line { file: &doubt.file, line: doubt.line }).collect();
        unproven.dedup();
        let with_advice = |doubt: &Doubt| match &doubt.advice {
            Some(advice) => format!("{doubt}; {advice}"),
            None => doubt.to_string(),
        };
        let json = Json {
            class: &self.class,
            function: &self.function,
            helper: self.version.as_deref().unwrap_or(self.helper),
            version_file: self.version_file.as_deref(),
            verdict,
            cases: self.cases,
            max_error,
            cause: counterexample.and_then(|example| example.cause.as_deref()),
            corner: counterexample.is_some_and(|example| example.is_corner),
            counterexample,
            unproven,
            doubts: doubts.iter().map(with_advice).collect(),
            notes: &self.notes,
            warnings: self.warnings.iter().map(ToString::to_string).collect(),
            warning_codes: self.warnings.iter().map(Diagnostic::code).collect(),
        };
        json.serialize(serializer)
    }
}
