mod fix;

use std::path::PathBuf;

use super::arguments::{DialectOption, Format};
use super::progress::Progress;
use super::render::render;
use super::report::Reporter;
use super::{inputs, output};
use uplane::check::reference_page;
use uplane::project::{self, Checked, FileKind};
use uplane::wording::counted;
use uplane::{Code, Diagnostic, Fix, Repeats, Severity};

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

impl CheckCommand {
    pub fn run(&self, reporter: &mut Reporter) -> anyhow::Result<()> {
        reporter.hint = hint;
        if self.list {
            return output::print(|out| out.write_all(reference_page().as_bytes()));
        }
        let is_checked =
            |kind| matches!(kind, FileKind::Script | FileKind::ScriptPackage | FileKind::Config);
        let (inputs, game) = (inputs::find(&self.paths, is_checked, reporter), self.dialect.engine);
        if !self.fix && !self.diff {
            let checked = project::check(&inputs, game, &Progress::start());
            checked.diagnostics.iter().for_each(|diagnostic| reporter.diagnostic(diagnostic));
            return self.print(&checked, reporter);
        }
        let fixed = project::fix(&inputs, game, &Progress::start());
        fixed.before.diagnostics.iter().for_each(|diagnostic| reporter.diagnostic(diagnostic));
        if self.diff {
            return fix::print_diff(&fixed, &inputs, reporter);
        }
        let left = fix::save(fixed, &inputs, reporter);
        self.print(&left, reporter)
    }

    fn print(&self, checked: &Checked, reporter: &mut Reporter) -> anyhow::Result<()> {
        let findings: Vec<_> = checked.findings().collect();
        findings.iter().for_each(|finding| reporter.count(finding.severity()));
        reporter.flush();
        if self.format == Format::Json {
            return output::print_json(&findings);
        }
        let mut repeats = Repeats::new(MAX_REPEATS);
        let shown = findings.iter().filter(|finding| repeats.admits(finding));
        output::print_styled(
            &shown.map(|finding| render(finding, reporter.hint) + "\n").collect::<String>(),
        )?;
        for count in repeats.take_counts() {
            reporter.show(&count);
        }

        let count = |severity| findings.iter().filter(|found| found.severity() == severity).count();
        let errors = counted(count(Severity::Error), "error");
        let warnings = counted(count(Severity::Warning), "warning");
        let doubts = match count(Severity::Note) {
            0 => String::new(),
            notes => format!(", {} not judged", counted(notes, "expression")),
        };
        let offer =
            match findings.iter().filter(|found| found.fix().is_some_and(Fix::is_safe)).count() {
                0 => String::new(),
                fixable => format!("; --fix mends {fixable}"),
            };
        reporter.say(format!(
            "Checked {}: {errors}, {warnings}{doubts}{offer}",
            counted(checked.file_count, "file")
        ));
        Ok(())
    }
}

fn hint(diagnostic: &Diagnostic) -> Option<String> {
    let hint = match diagnostic.kind() {
        Code::NoScript => "`uplane import` lists its planes",
        Code::Repeats => "--format json lists every finding",
        _ => return None,
    };
    Some(hint.to_owned())
}
