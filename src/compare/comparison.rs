//! What comparing one function showed, as data, as text and as JSON.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::Diagnostic;
use crate::text::CaselessStr;
use crate::text::wording::{counted, rounded};

/// What comparing one function showed.
///
/// It displays as a report of one or more lines, each with its line end, which leaves out the
/// warnings. It serialises as `{class, function, helper, verdict, cases, max_error, cause, corner,
/// counterexample, notes, warnings, warning_codes}`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// The name of the class that has the function.
    pub class: String,
    /// The name of the function.
    pub function: String,
    /// The name of the helper that it was compared with.
    pub helper: &'static str,
    /// How many inputs were asked for.
    pub cases: u32,
    /// How well the two agree.
    pub verdict: Verdict,
    /// What its parameters were taken for, and what does not count towards the verdict.
    pub notes: Vec<String>,
    /// What the evaluator warned of while it ran the function, each where it first did.
    pub warnings: Vec<Diagnostic>,
    /// A package has many classes, so the report must say which one it is about.
    pub(super) is_from_package: bool,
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
}

/// A call in which a function does not give what the reference does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Counterexample {
    /// A command that makes the call again. The library leaves this empty. If a program fills it in,
    /// the report shows it in place of the expression, and the JSON has it as well.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    /// The call, as an [`Evaluator`](crate::eval::Evaluator) takes it.
    pub expression: String,
    /// The function's result and `out` parameters.
    pub actual: String,
    /// The reference's result and `out` parameters.
    pub expected: String,
    /// One of the usual mistakes, or the kind of input that all the differences are confined to.
    #[serde(skip)]
    pub cause: Option<String>,
    /// Whether the function agrees on all ordinary input, and differs only by some cut-off.
    #[serde(skip)]
    pub is_corner: bool,
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_from_package {
            write!(f, "{}.", self.class)?;
        }
        f.write_str(&self.function)?;
        if !self.function.is(self.helper) {
            write!(f, " (as {})", self.helper)?;
        }
        let cases = counted(self.cases as usize, "case");
        match &self.verdict {
            Verdict::Identical => writeln!(f, ": identical in {cases}")?,
            Verdict::WithinRounding(error) => {
                let error = rounded(*error);
                writeln!(f, ": equal within rounding in {cases}; the largest error is {error}")?;
            }
            Verdict::Different(example) => {
                match &example.cause {
                    Some(corner) if example.is_corner => writeln!(f, ": different: {corner}")?,
                    Some(cause) => writeln!(f, ": different\n  cause: {cause}")?,
                    None => writeln!(f, ": different")?,
                }
                writeln!(f, "  {}", example.command.as_ref().unwrap_or(&example.expression))?;
                writeln!(f, "  yours:     {}", example.actual)?;
                writeln!(f, "  reference: {}", example.expected)?;
            }
        }
        self.notes.iter().try_for_each(|note| writeln!(f, "  note: {note}"))
    }
}

#[derive(Serialize)]
struct Json<'a> {
    class: &'a str,
    function: &'a str,
    helper: &'a str,
    verdict: &'a str,
    cases: u32,
    max_error: Option<f64>,
    cause: Option<&'a str>,
    corner: bool,
    counterexample: Option<&'a Counterexample>,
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
        };
        let json = Json {
            class: &self.class,
            function: &self.function,
            helper: self.helper,
            verdict,
            cases: self.cases,
            max_error,
            cause: counterexample.and_then(|example| example.cause.as_deref()),
            corner: counterexample.is_some_and(|example| example.is_corner),
            counterexample,
            notes: &self.notes,
            warnings: self.warnings.iter().map(ToString::to_string).collect(),
            warning_codes: self.warnings.iter().map(Diagnostic::code).collect(),
        };
        json.serialize(serializer)
    }
}
