use std::path::PathBuf;

use anyhow::{bail, ensure};

use super::actor::{self, ActorOptions};
use super::arguments::{DialectOption, Format, quoted};
use super::progress::Progress;
use super::report::{Reporter, Status};
use super::seeded::SeedOptions;
use super::{output, scripts};
use uplane::compare::{Call, PairingError, Trials, Verdict};
use uplane::project::Workers;

/// Test your own plane functions against the reference helpers, or against other versions
#[derive(clap::Args)]
#[command(after_help = "Examples:
  uplane compare MyMath.uc --as DistToPlane=PlaneDistanceToPoint
  uplane compare New.uc --script Old.uc --as New.Drop=Old.Drop
  uplane compare MyMod/Classes/Rocket.uc --script MyMod.u --as HitWall=HitWall

Against a helper, your function may take a plane as a point and a normal, a ray as two points, and so on.
Each function is found to be identical, equal within rounding, different, or unproven.
Unproven means that no difference was found but some of its code was not put to the test.
The exit status is 1 if any is different or unproven.")]
pub struct CompareCommand {
    /// The class or the package whose functions are compared. A function that has the name of a helper is compared with that helper
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// Compare a function with a helper of another name, or with another version such as Old.Drop
    #[arg(long = "as", value_name = "MINE=OTHER", value_parser = pairing)]
    pairings: Vec<(String, String)>,
    /// A .uc file, a package or a folder of them that the class needs, or that has the other version
    #[arg(long, value_name = "PATH")]
    script: Vec<PathBuf>,
    #[command(flatten)]
    actor: ActorOptions,
    #[command(flatten)]
    dialect: DialectOption,
    /// How many seeded inputs to try on each function. The search for rare branches tries more in proportion
    #[arg(long, value_name = "N", default_value_t = Trials::USUAL_CASES, value_parser = clap::value_parser!(u32).range(1..))]
    cases: u32,
    #[command(flatten)]
    seeding: SeedOptions,
    /// How to write the verdicts
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
}

fn pairing(text: &str) -> Result<(String, String), &'static str> {
    let (mine, other) =
        text.split_once('=').ok_or("expected MINE=HELPER, or MINE=CLASS.FUNCTION")?;
    Ok((mine.trim().to_owned(), other.trim().to_owned()))
}

impl CompareCommand {
    pub fn run(&self, reporter: &mut Reporter) -> anyhow::Result<()> {
        reporter.hint = actor::hint;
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
            self.pairings.iter().map(|(mine, other)| (mine.as_str(), other.as_str())).collect();
        let setup = self.seeding.setup(&self.actor);
        let pairs = match scripts.pairs_with(&renamed, &setup) {
            Err(error @ PairingError::NoHelper(_)) => bail!(
                "{error}; `uplane generate --list` shows them all. For another version, give its class with --script"
            ),
            pairs => pairs?,
        };
        ensure!(
            !pairs.is_empty(),
            "no function in {file} is named after a helper; pair one up with --as MINE=HELPER"
        );

        let trials = Trials::new(self.cases, self.seeding.seed);
        let outcomes = Progress::start().map("comparing", &pairs, |pair| pair.compare(trials));
        let mut comparisons = Vec::new();
        for outcome in outcomes {
            match outcome {
                Ok(mut comparison) => {
                    comparison.warnings.iter().for_each(|warning| reporter.diagnostic(warning));
                    match &mut comparison.verdict {
                        Verdict::Different(example) => {
                            let command = |call: &Call| self.eval_command(&paths, call);
                            example.command = Some(command(&example.call));
                            example.reference_command =
                                example.reference_call.as_deref().map(command);
                            reporter.raise(Status::FoundFault);
                        }
                        Verdict::Unproven(doubts) => {
                            doubts
                                .iter_mut()
                                .for_each(|doubt| doubt.advice = actor::advice(&doubt.remedies));
                            reporter.raise(Status::FoundFault);
                        }
                        Verdict::Identical | Verdict::WithinRounding(_) => {}
                    }
                    comparisons.push(comparison);
                }
                Err(refusal) => reporter.refusal(&refusal),
            }
        }
        reporter.flush();
        match self.format {
            Format::Json => output::print_json(&comparisons),
            Format::Text => output::print(|out| {
                comparisons.iter().try_for_each(|comparison| write!(out, "{comparison}"))
            }),
        }
    }

    /// The command that makes the call with the same scripts loaded.
    fn eval_command(&self, paths: &[PathBuf], call: &Call) -> String {
        let mut paths = paths.to_vec();
        if let Some(first) = call.first_input {
            paths[..=first].rotate_right(1);
        }
        let assignment = |(name, value): &(String, String)| format!("{name}={value}");
        let mut options: Vec<_> =
            paths.iter().map(|path| ("script", path.display().to_string())).collect();
        options.extend(self.dialect.engine.map(|game| ("engine", game.to_string())));
        options.extend(call.class.clone().map(|class| ("self", class)));
        options.extend(call.state.clone().map(|state| ("state", state)));
        options.extend(call.stubs.iter().map(|stub| ("stub", assignment(stub))));
        options.extend(call.settings.iter().map(|setting| ("set", assignment(setting))));
        let options = options.iter().map(|(flag, value)| format!(" --{flag} {}", quoted(value)));
        format!("uplane eval{} {}", options.collect::<String>(), quoted(&call.expression))
    }
}
