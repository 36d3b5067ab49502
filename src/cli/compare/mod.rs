mod report;

use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use clap::ValueEnum;

use self::report::{Example, Report, describe};
use super::arguments::{DialectOption, Format, quoted};
use super::progress::Progress;
use super::report::Reporter;
use super::{Status, output, scripts};
use crate::compare::{Binding, Counterexample, Verdict, compare};
use crate::eval::{FloatModel, Interpreter, MAX_STEPS};
use crate::generate::{DEFAULT_CLASS, Helper, Library};
use crate::script::{ClassId, FunctionId, Program};
use crate::text::{CaselessStr, Problem};

/// Test your own plane functions against the reference helpers
#[derive(clap::Args)]
#[command(after_help = "Example:
  uplane compare MyMath.uc --as DistToPlane=PlaneDistanceToPoint

Each function is identical, equal within rounding, or different. Only different exits 1.")]
pub struct CompareCommand {
    /// The class whose functions are compared. Those named after a helper are found by themselves
    #[arg(value_name = "FILE.uc")]
    file: PathBuf,
    /// Compare a function with a helper of another name
    #[arg(long = "as", value_name = "MINE=HELPER", value_parser = pairing)]
    pairings: Vec<(String, &'static Helper)>,
    /// A .uc file or a folder of them that the class needs
    #[arg(long, value_name = "PATH")]
    script: Vec<PathBuf>,
    #[command(flatten)]
    dialect: DialectOption,
    /// How many inputs to try on each function
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = clap::value_parser!(u32).range(1..))]
    cases: u32,
    /// Chooses the inputs
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How to write the verdicts
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
}

fn pairing(text: &str) -> Result<(String, &'static Helper), String> {
    let (mine, helper) = text.split_once('=').ok_or("expected MINE=HELPER")?;
    let unknown =
        || format!("there is no helper named `{helper}`; `uplane generate --list` shows them all");
    Ok((mine.trim().to_owned(), Helper::named(helper.trim()).ok_or_else(unknown)?))
}

/// The classes in play.
struct Subject<'p> {
    program: &'p Program<'p>,
    class: ClassId,
    library: ClassId,
}

impl CompareCommand {
    pub fn run(&self, reporter: &mut Reporter) -> anyhow::Result<()> {
        ensure!(
            !self.file.is_dir(),
            "{} is a folder; name one class, and give the folder to --script",
            self.file.display()
        );
        let progress = Progress::start();
        let files = scripts::load(
            &[std::slice::from_ref(&self.file), &self.script].concat(),
            &progress,
            reporter,
        );
        if reporter.status == Status::CouldNotRun {
            return Ok(());
        }
        let library = Library::whole(self.dialect.dialect().behaviour()).script_file();
        let (program, library) = scripts::with_library(&files, &library);
        scripts::warn_of_syntax_errors(&program, reporter);
        let (class, library) =
            program.input_classes().next().zip(library).context("there is no class to compare")?;
        let subject = Subject { program: &program, class, library };
        let pairs = self.pairs(&subject)?;
        let mut interpreter =
            Interpreter::new(&program, self.dialect.dialect(), FloatModel::Single, MAX_STEPS);
        progress.stage("comparing", pairs.len());
        let outcomes = pairs
            .iter()
            .map(|&(function, helper)| self.report(&subject, &mut interpreter, function, helper));
        let outcomes: Vec<_> = outcomes.inspect(|_| progress.advance()).collect();
        drop(progress);
        let mut reports = Vec::new();
        for outcome in outcomes {
            match outcome {
                Ok(report) => reports.push(report),
                Err(problem) => reporter.refusal(&program.locate(problem)),
            }
        }
        if reports.iter().any(|report| report.counterexample.is_some()) {
            reporter.raise(Status::FoundFault);
        }
        match self.format {
            Format::Json => output::print_json(&reports),
            Format::Text => {
                output::print(|out| reports.iter().try_for_each(|report| report.write(out)))
            }
        }
    }

    fn pairs(&self, subject: &Subject<'_>) -> anyhow::Result<Vec<(FunctionId, &'static Helper)>> {
        let Subject { program, class, .. } = *subject;
        let is_paired = |name: &str| self.pairings.iter().any(|(mine, _)| mine.is(name));
        let by_name =
            program.functions_of(class).filter(|&id| !is_paired(&program.function(id).name));
        let mut pairs: Vec<_> = by_name
            .filter_map(|id| Some((id, Helper::named(&program.function(id).name)?)))
            .collect();
        for (mine, helper) in &self.pairings {
            let function = program.find_function(class, mine);
            pairs.push((
                function.with_context(|| {
                    format!("{} has no function named `{mine}`", self.file.display())
                })?,
                helper,
            ));
        }
        if pairs.is_empty() {
            bail!(
                "no function in {} is named after a helper; pair one up with --as MINE=HELPER",
                self.file.display()
            );
        }
        Ok(pairs)
    }

    fn report<'p>(
        &self,
        subject: &Subject<'p>,
        interpreter: &mut Interpreter<'_>,
        function: FunctionId,
        helper: &'static Helper,
    ) -> Result<Report<'p>, Problem> {
        let (program, engine) = (subject.program, self.dialect.dialect().behaviour());
        let name = program.function(function).name;
        let reference = program.find_function(subject.library, helper.name);
        let binding = reference
            .and_then(|reference| Binding::new(program, function, reference, engine))
            .ok_or_else(|| {
                Problem::error(
                    name,
                    format!(
                        "`{name}` cannot be compared: its types are not those of `{}`",
                        helper.signature(engine)
                    ),
                )
                .with_help(
                    "write a small function with that signature that calls yours, and compare it",
                )
            })?;
        let comparison = compare(interpreter, &binding, self.cases as usize, self.seed)?;
        let notes = [
            (
                binding.is_reordered(),
                "its parameters are in another order (swapped), and were matched by type",
            ),
            (
                comparison.differs_after_miss,
                "after a miss its out parameters differ from the reference's; that is not counted",
            ),
        ];
        let (verdict, max_error, example) = match &comparison.verdict {
            Verdict::Identical => ("identical", Some(0.0), None),
            Verdict::WithinRounding(error) => ("rounding", Some(*error), None),
            Verdict::Different(example) => ("different", None, Some(example)),
        };
        Ok(Report {
            function: name.as_str(),
            helper: helper.name,
            verdict,
            cases: self.cases,
            max_error,
            cause: example.and_then(|example| example.cause),
            counterexample: example.map(|example| self.example(subject, &name, &binding, example)),
            notes: notes
                .into_iter()
                .filter_map(|(applies, note)| applies.then_some(note))
                .collect(),
        })
    }

    fn example(
        &self,
        subject: &Subject<'_>,
        name: &str,
        binding: &Binding<'_>,
        example: &Counterexample,
    ) -> Example {
        let Subject { program, class, library } = *subject;
        let declarers = |name| {
            program.input_classes().filter(move |&id| {
                id != library
                    && program.find_function(id, name).is_some_and(|found| found.class == id)
            })
        };
        // A MakePlane of the user's own would hide ours, and may be the very thing that is wrong.
        let constructor = match declarers("MakePlane").next() {
            Some(_) => format!("class'{DEFAULT_CLASS}'.static.MakePlane"),
            None => "MakePlane".to_owned(),
        };
        let qualifier = if declarers(name).eq([class]) {
            String::new()
        } else {
            format!("class'{}'.static.", program.class(class).name)
        };
        let expression =
            format!("{qualifier}{name}({})", binding.arguments_text(&example.inputs, &constructor));
        let scripts = std::iter::once(&self.file)
            .chain(&self.script)
            .map(|path| format!(" --script {}", quoted(&path.display().to_string())));
        let engine = self
            .dialect
            .engine
            .and_then(|game| game.to_possible_value())
            .map(|game| format!(" --engine {}", game.get_name()));
        Example {
            command: format!(
                "uplane eval{} {}",
                scripts.chain(engine).collect::<String>(),
                quoted(&expression)
            ),
            expression,
            actual: describe(&example.actual, binding),
            expected: describe(&example.expected, binding),
        }
    }
}
