mod fix;

use std::path::PathBuf;

use self::fix::Mending;
use super::arguments::{DialectOption, Format};
use super::inputs::Inputs;
use super::progress::Progress;
use super::repeats::Repeats;
use super::report::{self, Reporter};
use super::{output, scripts};
use crate::check::reference_page;
use crate::import::Detail;
use crate::text::{CaselessStr, Diagnostic, Severity, counted};

const EXTENSIONS: [&str; 3] = ["uc", "u", "ini"];

/// Findings are the result, so more of one kind are shown for a file than of other messages.
const MAX_REPEATS: usize = 25;

/// Find plane mistakes in UnrealScript, such as those that crash the game
#[derive(clap::Args)]
#[command(after_help = "Examples:
  uplane check MyMod --engine ut2003
  uplane check MyMod --engine ut2003 --fix

Name the game's .u files too, and inherited variables are understood.
A comment such as `// uplane: allow(plane-dot)` silences a rule for its line.")]
pub struct CheckCommand {
    /// Script, packages, .ini files, folders to search for these, or - for standard input
    #[arg(required_unless_present = "list", value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    dialect: DialectOption,
    /// How to write the findings
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    /// Change the files where the author's intent is certain, and report what is left
    #[arg(long)]
    fix: bool,
    /// Print what --fix would change, and write nothing
    #[arg(long, conflicts_with = "format")]
    diff: bool,

    /// List the rules, each with an example and its remedy
    #[arg(long, exclusive = true)]
    list: bool,
}

#[derive(serde::Serialize)]
struct Finding<'a> {
    file: &'a str,
    line: Option<usize>,
    column: Option<usize>,
    rule: Option<&'a str>,
    severity: Severity,
    message: &'a str,
    help: Option<&'a str>,
    fixable: bool,
}

impl<'a> From<&'a Diagnostic> for Finding<'a> {
    fn from(found: &'a Diagnostic) -> Self {
        Self {
            file: found.file(),
            line: found.line(),
            column: found.column(),
            rule: found.rule(),
            severity: found.severity,
            message: found.message(),
            help: found.help(),
            fixable: found.safe_fix().is_some(),
        }
    }
}

impl CheckCommand {
    pub fn run(&self, reporter: &mut Reporter) -> anyhow::Result<()> {
        if self.list {
            return output::print(|out| out.write_all(reference_page().as_bytes()));
        }
        if self.diff {
            return Mending::of(&self.paths, self.dialect.engine, reporter)?.print_diff(reporter);
        }
        let (files, findings) = if self.fix {
            Mending::of(&self.paths, self.dialect.engine, reporter)?.save(reporter)
        } else {
            self.check(reporter)
        };
        self.print(files, &findings, reporter)
    }

    /// The number of files, and their findings.
    fn check(&self, reporter: &mut Reporter) -> (usize, Vec<Diagnostic>) {
        let progress = Progress::start();
        let mut inputs = Inputs::find(&self.paths, &EXTENSIONS, reporter);
        let configs: Vec<_> =
            inputs.files.extract_if(.., |file| file.name.ends_in(".ini")).collect();
        let scripts =
            scripts::load(&inputs, self.dialect.engine, Detail::Planes, &progress, reporter);
        let (mut files, mut findings) = (scripts.len(), scripts.check_with(&progress));
        for config in configs {
            match config.source() {
                Ok(ini) => {
                    files += 1;
                    findings.extend(scripts.check_config(&ini));
                }
                Err(refusal) => reporter.refusal(&refusal),
            }
        }
        // The process is about to end, so freeing the trees node by node would be wasted time.
        std::mem::forget(scripts);
        (files, findings)
    }

    fn print(
        &self,
        files: usize,
        findings: &[Diagnostic],
        reporter: &mut Reporter,
    ) -> anyhow::Result<()> {
        findings.iter().for_each(|finding| reporter.count(finding.severity));
        reporter.flush();
        if self.format == Format::Json {
            return output::print_json(&findings.iter().map(Finding::from).collect::<Vec<_>>());
        }
        let mut repeats = Repeats::new(MAX_REPEATS);
        let shown = findings.iter().filter(|finding| repeats.admits(finding));
        output::print_styled(
            &shown.map(|finding| report::render(finding, reporter.hint) + "\n").collect::<String>(),
        )?;
        for count in repeats.take_counts() {
            reporter.note(format!("{count}; --format json lists them all"));
        }

        let count = |severity| findings.iter().filter(|found| found.severity == severity).count();
        let errors = counted(count(Severity::Error), "error");
        let warnings = counted(count(Severity::Warning), "warning");
        let doubts = match count(Severity::Note) {
            0 => String::new(),
            notes => format!(", {} not judged", counted(notes, "expression")),
        };
        let offer = match findings.iter().filter_map(Diagnostic::safe_fix).count() {
            0 => String::new(),
            fixable => format!("; --fix mends {fixable}"),
        };
        reporter.say(format!(
            "Checked {}: {errors}, {warnings}{doubts}{offer}",
            counted(files, "file")
        ));
        Ok(())
    }
}
