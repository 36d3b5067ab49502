use std::io::{self, BufRead, IsTerminal};
use std::path::PathBuf;

use super::arguments::{DialectOption, Format};
use super::inputs::Input;
use super::progress::Progress;
use super::report::Reporter;
use super::{Status, output, scripts};
use crate::eval::{Evaluation, FloatModel, Interpreter, MAX_STEPS, Typed};
use crate::generate::Library;
use crate::script::lexer::skip_trivia;
use crate::script::{ClassId, Program};
use crate::text::{Source, printable};

/// Work out an UnrealScript expression, to the bit
#[derive(clap::Args)]
#[command(after_help = "Examples:
  uplane eval \"RayHitPlane(vect(4,0,9), vect(0,0,-1), MakePlane(0.6,0,0.8,6), T)\"
  uplane eval --script MyMod \"class'MyMath'.static.HeightAt(vect(4,0,0))\"

Every helper is in scope. A new name in an `out` position is declared and printed,
and [A, B] stands for an array.")]
pub struct EvalCommand {
    /// The expression, or - to read one from each line of standard input
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    expression: String,
    /// A .uc file or a folder of them, whose functions hide helpers of the same name
    #[arg(long, value_name = "PATH")]
    script: Vec<PathBuf>,
    #[command(flatten)]
    dialect: DialectOption,
    /// How natives such as dot and VSize round
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    float: FloatModel,
    /// How to write the result
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
}

#[derive(serde::Serialize)]
struct JsonResult<'a, 'p> {
    value: &'a Option<Typed<'p>>,
    #[serde(serialize_with = "as_map")]
    out: &'a [(String, Typed<'p>)],
}

fn as_map<S: serde::Serializer>(
    outs: &&[(String, Typed<'_>)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(outs.iter().map(|(name, value)| (name, value)))
}

struct Evaluator<'a, 'p> {
    program: &'p Program<'p>,
    library: Option<ClassId>,
    interpreter: Interpreter<'p>,
    format: Format,
    reporter: &'a mut Reporter,
}

impl EvalCommand {
    pub fn run(&self, reporter: &mut Reporter) -> anyhow::Result<()> {
        // An expression may start with a minus sign, so a mistyped option arrives here as one.
        let is_option = self
            .expression
            .strip_prefix("--")
            .is_some_and(|rest| rest.starts_with(char::is_alphabetic));
        anyhow::ensure!(
            !is_option,
            "there is no option {}; see `uplane eval --help`",
            self.expression
        );
        let progress = Progress::start();
        let files = scripts::load(&self.script, &progress, reporter);
        if reporter.status == Status::CouldNotRun {
            return Ok(());
        }
        let dialect = self.dialect.dialect();
        let library = Library::whole(dialect.behaviour()).script_file();
        let (program, library) = scripts::with_library(&files, &library);
        drop(progress);
        scripts::warn_of_syntax_errors(&program, reporter);
        let interpreter = Interpreter::new(&program, dialect, self.float, MAX_STEPS);
        let mut evaluator =
            Evaluator { program: &program, library, interpreter, format: self.format, reporter };
        if self.expression != "-" {
            return evaluator
                .evaluate(&Source::new("<expression>", self.expression.as_str()), None);
        }
        for (number, line) in (1..).zip(input_lines()?) {
            let line = line?;
            if !skip_trivia(&line).is_empty() {
                evaluator.evaluate(&Source::new("<stdin>", line), Some(number))?;
            }
        }
        Ok(())
    }
}

/// Lines come as they are typed or sent, unless their encoding needs the whole input.
fn input_lines() -> anyhow::Result<Box<dyn Iterator<Item = anyhow::Result<String>>>> {
    let is_wide = !io::stdin().is_terminal()
        && io::stdin()
            .lock()
            .fill_buf()?
            .iter()
            .take(4)
            .any(|&byte| matches!(byte, 0 | 0xFE | 0xFF));
    if is_wide {
        let source = Input::standard().source()?;
        let lines: Vec<_> = source.text().lines().map(|line| Ok(line.to_owned())).collect();
        return Ok(Box::new(lines.into_iter()));
    }
    let lines = io::Read::take(io::stdin().lock(), crate::text::MAX_FILE_SIZE).split(b'\n');
    Ok(Box::new(lines.map(|bytes| Ok(crate::text::decode(bytes?)?))))
}

impl Evaluator<'_, '_> {
    /// `line` is the expression's place in standard input.
    fn evaluate(&mut self, expression: &Source, line: Option<usize>) -> anyhow::Result<()> {
        let outcome = self.interpreter.evaluate(expression.whole(), self.library);
        let remarks = self.interpreter.take_remarks();
        remarks
            .log
            .iter()
            .for_each(|entry| self.reporter.say(format!("ScriptLog: {}", printable(entry))));
        for problem in remarks.warnings.into_iter().chain(outcome.as_ref().err().cloned()) {
            let diagnostic = self.program.diagnose(&problem).unwrap_or_else(|| {
                expression.locator().diagnose(problem).at_line(line.or(Some(1)))
            });
            self.reporter.diagnostic(&diagnostic);
        }
        match (outcome, self.format) {
            (Ok(evaluation), Format::Json) => {
                output::print_json(&JsonResult { value: &evaluation.value, out: &evaluation.outs })
            }
            (Ok(evaluation), Format::Text) => print_text(&evaluation),
            // A program that sends many lines needs one answer for each.
            (Err(error), Format::Json) if line.is_some() => {
                output::print_json(&serde_json::json!({ "error": error.message }))
            }
            (Err(_), _) => Ok(()),
        }
    }
}

fn print_text(evaluation: &Evaluation<'_>) -> anyhow::Result<()> {
    let outs = evaluation.outs.iter().map(|(name, value)| format!("{name} = {value}"));
    let mut lines = evaluation.value.iter().map(ToString::to_string).chain(outs);
    output::print(|out| lines.try_for_each(|line| writeln!(out, "{}", printable(&line))))
}
