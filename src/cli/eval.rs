use std::collections::HashSet;
use std::io::{self, BufRead, BufReader, Read};
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytes;

use super::actor::{ActorOptions, hint};
use super::arguments::{DialectOption, Format};
use super::report::Reporter;
use super::seeded::SeedOptions;
use super::{output, scripts};
use uplane::eval::{Evaluation, Evaluator, FloatModel};
use uplane::wording::printable;
use uplane::{Scripts, Source};

const STANDARD_INPUT: &str = "<stdin>";
/// As for any file, so that a stream with no line ends cannot fill the memory.
const MAX_INPUT_SIZE: u64 = 1 << 30;

/// Work out an UnrealScript expression, to the bit
#[derive(clap::Args)]
#[command(after_help = "Examples:
  uplane eval \"RayHitPlane(vect(4,0,9), vect(0,0,-1), MakePlane(0.6,0,0.8,6), T)\"
  uplane eval --script MyMod \"class'MyMath'.static.HeightAt(vect(4,0,0))\"
  uplane eval --script Rocket.uc --set \"Velocity=(X=100,Z=-50)\" \"HitWall(vect(0,0,1), Wall)\"
  uplane eval --script Rocket.uc --cases 100 HitWall

Every helper is in scope. A new name in an `out` position is declared and printed, and one
for an object is a stand-in. [A, B] stands for an array. Changed variables are printed,
and so are the calls that only a game would notice, such as PlaySound.")]
#[command(group = clap::ArgGroup::new("seeding").args(["seed", "fixed"]).multiple(true).requires("cases"))]
pub struct EvalCommand {
    /// The expression, or - to read one from each line of standard input. With --cases, the name of a function
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    expression: String,
    /// A .uc file, a package or a folder of them, whose functions hide helpers of the same name
    #[arg(long, value_name = "PATH")]
    script: Vec<PathBuf>,
    /// The class that `self` is. Without this, it is the one that declares the function in the first --script that has it
    #[arg(long = "self", value_name = "CLASS")]
    own_class: Option<String>,
    #[command(flatten)]
    actor: ActorOptions,
    #[command(flatten)]
    dialect: DialectOption,
    /// How natives such as dot and VSize round: single after every product and sum, as UT99 469 does, or x87 only once, as UT99 451 does
    #[arg(long, default_value_t, ignore_case = true, value_parser = float_model())]
    float: FloatModel,
    /// Make test vectors: call the function with N seeded inputs, and write a line of JSON for each
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    cases: Option<u32>,
    #[command(flatten)]
    seeding: SeedOptions,
    /// How to write the result
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
}

fn float_model() -> impl TypedValueParser<Value = FloatModel> {
    let names = FloatModel::ALL.iter().map(|model| model.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<FloatModel>())
}

impl EvalCommand {
    pub fn run(&self, reporter: &mut Reporter) -> anyhow::Result<()> {
        reporter.hint = hint;
        // An expression may start with a minus sign, so a mistyped option arrives here as one.
        let option_name = self.expression.strip_prefix("--");
        if option_name.is_some_and(|name| name.starts_with(char::is_alphabetic)) {
            anyhow::bail!("there is no option {}; see `uplane eval --help`", self.expression);
        }
        let Some(scripts) = scripts::load_all(&self.script, self.dialect.engine, reporter) else {
            return Ok(());
        };
        if let Some(count) = self.cases {
            return self.print_cases(&scripts, count, reporter);
        }
        let mut evaluator = scripts.evaluator_with(self.float);
        evaluator.apply(&self.actor.setup());
        if let Some(class) = &self.own_class {
            evaluator.set_self(class);
        }
        if self.reads_lines() {
            self.answer_lines(evaluator, reporter)
        } else {
            self.print(&evaluator.evaluate(&self.expression), reporter)
        }
    }

    fn print_cases(
        &self,
        scripts: &Scripts,
        count: u32,
        reporter: &mut Reporter,
    ) -> anyhow::Result<()> {
        let function = match &self.own_class {
            Some(class) => format!("{class}.{}", self.expression),
            None => self.expression.clone(),
        };
        let setup = self.seeding.setup(&self.actor);
        let vectors = scripts.test_vectors(&function, &setup, self.float, self.seeding.seed)?;
        // Each line has its own messages, so here once for each place is enough.
        let mut shown = HashSet::new();
        for vector in vectors.take(count as usize) {
            let Evaluation { result, warnings, .. } = &vector.evaluation;
            for message in warnings.iter().chain(result.as_ref().err()) {
                if shown.insert((message.code(), message.file().to_owned(), message.line())) {
                    reporter.show(message);
                }
            }
            reporter.flush();
            output::print_json(&vector)?;
        }
        Ok(())
    }

    fn answer_lines(
        &self,
        evaluator: Evaluator<'_>,
        reporter: &mut Reporter,
    ) -> anyhow::Result<()> {
        let mut session = evaluator.into_session(STANDARD_INPUT);
        for line in standard_input()?.split(b'\n') {
            let line = Source::new(STANDARD_INPUT, line?)?;
            if let Some(evaluation) = session.evaluate_line(line.text()) {
                self.print(&evaluation, reporter)?;
            }
        }
        session.finish().iter().for_each(|error| reporter.show(error));
        Ok(())
    }

    fn reads_lines(&self) -> bool {
        self.expression == "-"
    }

    fn print(&self, evaluation: &Evaluation, reporter: &mut Reporter) -> anyhow::Result<()> {
        let Evaluation { result, log, warnings, .. } = evaluation;
        for entry in log {
            reporter.say(format!("ScriptLog: {}", printable(entry)));
        }
        for diagnostic in warnings.iter().chain(result.as_ref().err()) {
            reporter.show(diagnostic);
        }
        reporter.flush();
        match (result, self.format) {
            (Ok(_), Format::Json) => output::print_json(evaluation),
            (Ok(_), Format::Text) => output::print(|out| {
                evaluation.lines().iter().try_for_each(|line| writeln!(out, "{line}"))
            }),
            // A program that sends many lines needs one answer for each.
            (Err(_), Format::Json) if self.reads_lines() => output::print_json(evaluation),
            (Err(_), _) => Ok(()),
        }
    }
}

/// Standard input, as UTF-8 if it starts with a byte-order mark, as it may from PowerShell.
fn standard_input() -> io::Result<Box<dyn BufRead>> {
    let mut input = io::stdin().lock().take(MAX_INPUT_SIZE);
    // The decoder waits for three bytes, which would leave a first line such as `1` unanswered.
    if Encoding::for_bom(input.fill_buf()?).is_none() {
        return Ok(Box::new(input));
    }
    Ok(Box::new(BufReader::new(DecodeReaderBytes::new(input))))
}
