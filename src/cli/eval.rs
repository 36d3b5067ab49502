use std::io::{self, BufRead, IsTerminal};
use std::path::PathBuf;

use super::arguments::{DialectOption, Format};
use super::inputs::InputFile;
use super::report::Reporter;
use super::{Status, output, scripts};
use crate::eval::{Evaluation, FloatModel, Value};
use crate::lang::lexer::skip_trivia;
use crate::text::{Source, printable};

/// Work out an UnrealScript expression, to the bit
#[derive(clap::Args)]
#[command(after_help = "Examples:
  uplane eval \"RayHitPlane(vect(4,0,9), vect(0,0,-1), MakePlane(0.6,0,0.8,6), T)\"
  uplane eval --script MyMod \"class'MyMath'.static.HeightAt(vect(4,0,0))\"
  uplane eval --script Rocket.uc --set \"Velocity=(X=100,Z=-50)\" \"HitWall(vect(0,0,1), Wall)\"

Every helper is in scope. A new name in an `out` position is declared and printed, and one
for an object is a stand-in. [A, B] stands for an array. Changed variables are printed.")]
pub struct EvalCommand {
    /// The expression, or - to read one from each line of standard input
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    expression: String,
    /// A .uc file, a package or a folder of them, whose functions hide helpers of the same name
    #[arg(long, value_name = "PATH")]
    script: Vec<PathBuf>,
    /// The class that `self` is. Without this, it is the one that declares the function in the first --script that has it
    #[arg(long = "self", value_name = "CLASS")]
    own_class: Option<String>,
    /// The state that `self` is in, or None. Without this, it is in its auto state
    #[arg(long, value_name = "NAME")]
    state: Option<String>,
    /// Set a variable first, such as Velocity=(X=100,Z=-50) or Wall.Location.Z=64
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = setting)]
    settings: Vec<(String, String)>,
    #[command(flatten)]
    dialect: DialectOption,
    /// How natives such as dot and VSize round
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    float: Float,
    /// How to write the result
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Float {
    /// Round to 32 bits after every product and sum, as UT99 469 does
    #[default]
    Single,
    /// Compute each native operation in 64 bits and round once, as UT99 451 does
    X87,
}

#[derive(serde::Serialize)]
struct JsonResult<'a> {
    value: &'a Option<Value>,
    #[serde(serialize_with = "as_map")]
    out: &'a [(String, Value)],
    #[serde(serialize_with = "as_map", skip_serializing_if = "<[_]>::is_empty")]
    changed: &'a [(String, Value)],
}

fn setting(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
    Ok((name.to_owned(), value.to_owned()))
}

fn as_map<S: serde::Serializer>(
    outs: &&[(String, Value)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(outs.iter().map(|(name, value)| (name, value)))
}

impl EvalCommand {
    pub fn run(&self, reporter: &mut Reporter) -> anyhow::Result<()> {
        // An expression may start with a minus sign, so a mistyped option arrives here as one.
        let option_name = self.expression.strip_prefix("--");
        if option_name.is_some_and(|name| name.starts_with(char::is_alphabetic)) {
            anyhow::bail!("there is no option {}; see `uplane eval --help`", self.expression);
        }
        let Some(scripts) = scripts::load_all(&self.script, self.dialect.engine, reporter) else {
            return Ok(());
        };
        let mut evaluator = scripts.evaluator_with(match self.float {
            Float::Single => FloatModel::Single,
            Float::X87 => FloatModel::X87,
        });
        self.settings.iter().for_each(|(name, value)| evaluator.set(name, value));
        if let Some(class) = &self.own_class {
            evaluator.set_self(class);
        }
        if let Some(state) = &self.state {
            evaluator.set_state(state);
        }
        if !self.reads_lines() {
            return self.print(&evaluator.evaluate(&self.expression), reporter);
        }
        evaluator.share_settings();
        for (number, line) in (1..).zip(input_lines()?) {
            let line = Source::of_text("<stdin>", line?);
            if !skip_trivia(line.text()).is_empty() {
                self.print(&evaluator.evaluate_line(&line, number), reporter)?;
            }
        }
        // A line that failed may have been the one that would use it.
        if reporter.status == Status::Done {
            evaluator.unused_settings().for_each(|error| reporter.show(&error));
        }
        Ok(())
    }

    fn reads_lines(&self) -> bool {
        self.expression == "-"
    }

    fn print(&self, evaluation: &Evaluation, reporter: &mut Reporter) -> anyhow::Result<()> {
        let Evaluation { result, outs, changed, log, warnings } = evaluation;
        for entry in log {
            reporter.say(format!("ScriptLog: {}", printable(entry)));
        }
        for diagnostic in warnings.iter().chain(result.as_ref().err()) {
            reporter.show(diagnostic);
        }
        reporter.flush();
        match (result, self.format) {
            (Ok(value), Format::Json) => {
                output::print_json(&JsonResult { value, out: outs, changed })
            }
            (Ok(value), Format::Text) => {
                let outs =
                    outs.iter().chain(changed).map(|(name, value)| format!("{name} = {value}"));
                let mut lines = value.iter().map(Value::to_string).chain(outs);
                output::print(|out| {
                    lines.try_for_each(|line| writeln!(out, "{}", printable(&line)))
                })
            }
            // A program that sends many lines needs one answer for each.
            (Err(error), Format::Json) if self.reads_lines() => {
                output::print_json(&serde_json::json!({ "error": error.message() }))
            }
            (Err(_), _) => Ok(()),
        }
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
        let source = InputFile::standard().source()?;
        let lines: Vec<_> = source.text().lines().map(|line| Ok(line.to_owned())).collect();
        return Ok(Box::new(lines.into_iter()));
    }
    let lines = io::Read::take(io::stdin().lock(), crate::text::MAX_FILE_SIZE).split(b'\n');
    Ok(Box::new(lines.map(|bytes| Ok(crate::text::decode(bytes?)?))))
}
