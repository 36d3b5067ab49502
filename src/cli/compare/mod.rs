mod report;

use std::path::PathBuf;

use anyhow::ensure;

use self::report::Report;
use super::arguments::{DialectOption, Format, quoted};
use super::progress::Progress;
use super::report::Reporter;
use super::{Status, output, scripts};
use crate::compare::{PairingError, Trials, Verdict};
use crate::generate::Helper;
use crate::workers::Workers;

/// Test your own plane functions against the reference helpers
#[derive(clap::Args)]
#[command(after_help = "Example:
  uplane compare MyMath.uc --as DistToPlane=PlaneDistanceToPoint

A plane may be a point and a normal, a ray two points, and so on.
Each function is identical, equal within rounding, or different. Only different exits 1.")]
pub struct CompareCommand {
    /// The class or the package whose functions are compared. Those named after a helper are found by themselves
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// Compare a function with a helper of another name
    #[arg(long = "as", value_name = "MINE=HELPER", value_parser = pairing)]
    pairings: Vec<(String, &'static str)>,
    /// A .uc file, a package or a folder of them that the class needs
    #[arg(long, value_name = "PATH")]
    script: Vec<PathBuf>,
    #[command(flatten)]
    dialect: DialectOption,
    /// How many inputs to try on each function
    #[arg(long, value_name = "N", default_value_t = Trials::USUAL_CASES, value_parser = clap::value_parser!(u32).range(1..))]
    cases: u32,
    /// Chooses the inputs
    #[arg(long, value_name = "N", default_value_t = Trials::USUAL_SEED)]
    seed: u64,
    /// How to write the verdicts
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
}

fn pairing(text: &str) -> anyhow::Result<(String, &'static str)> {
    let Some((mine, helper)) = text.split_once('=') else { anyhow::bail!("expected MINE=HELPER") };
    let known =
        Helper::named(helper.trim()).ok_or_else(|| PairingError::NoHelper(helper.to_owned()))?;
    Ok((mine.trim().to_owned(), known.name))
}

impl CompareCommand {
    pub fn run(&self, reporter: &mut Reporter) -> anyhow::Result<()> {
        let file = self.file.display();
        ensure!(
            !self.file.is_dir(),
            "{file} is a folder; name one class or package, and give the folder to --script"
        );
        let paths = [std::slice::from_ref(&self.file), &self.script].concat();
        let Some(scripts) = scripts::load_all(&paths, self.dialect.engine, reporter) else {
            return Ok(());
        };
        let renamed: Vec<_> =
            self.pairings.iter().map(|(mine, helper)| (mine.as_str(), *helper)).collect();
        let pairs = scripts.pairs(&renamed)?;
        ensure!(
            !pairs.is_empty(),
            "no function in {file} is named after a helper; pair one up with --as MINE=HELPER"
        );

        let trials = Trials::new(self.cases, self.seed);
        let outcomes = Progress::start().map("comparing", &pairs, |pair| pair.compare(trials));
        let eval_command = &self.eval_command(&paths);
        let mut reports = Vec::new();
        for (pair, outcome) in pairs.into_iter().zip(outcomes) {
            match outcome {
                Ok(comparison) => {
                    comparison.warnings.iter().for_each(|warning| reporter.diagnostic(warning));
                    reports.push(Report { pair, comparison, cases: self.cases, eval_command })
                }
                Err(refusal) => reporter.refusal(&refusal),
            }
        }
        if reports.iter().any(|report| matches!(report.comparison.verdict, Verdict::Different(_))) {
            reporter.raise(Status::FoundFault);
        }
        reporter.flush();
        match self.format {
            Format::Json => {
                output::print_json(&reports.iter().map(Report::json).collect::<Vec<_>>())
            }
            Format::Text => {
                output::print(|out| reports.iter().try_for_each(|report| report.write(out)))
            }
        }
    }

    fn eval_command(&self, paths: &[PathBuf]) -> String {
        let scripts =
            paths.iter().map(|path| format!(" --script {}", quoted(&path.display().to_string())));
        let engine = self.dialect.engine.map(|game| format!(" --engine {game}"));
        format!("uplane eval{}", scripts.chain(engine).collect::<String>())
    }
}
