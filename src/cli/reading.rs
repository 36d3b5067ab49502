//! What `import`, `trace` and `plot` share: which files they read, and what they say of them.

use std::path::PathBuf;
use std::sync::Arc;

use super::arguments::Selection;
use super::inputs::{self, InputFile};
use super::packages::Packages;
use super::progress::Progress;
use super::report::{Reporter, Status};
use uplane::import::{self, Import, LeftOut, Options, Totals};
use uplane::project::FileKind;
use uplane::{Code, Diagnostic};

pub fn find(paths: &[PathBuf], reporter: &mut Reporter) -> Vec<InputFile> {
    // JSON, CSV and TOML files in a folder are seldom uplane's.
    let may_hold_planes =
        |kind| !matches!(kind, FileKind::Json | FileKind::Csv | FileKind::Regions);
    inputs::find(paths, may_hold_planes, reporter)
}

/// The same, for a command that may need the meshes of a map.
pub fn find_with_packages(
    paths: &[PathBuf],
    selection: &Selection,
    reporter: &mut Reporter,
) -> anyhow::Result<Vec<InputFile>> {
    let packages = Arc::new(Packages::under(&selection.packages)?);
    let mut inputs = find(paths, reporter);
    inputs.iter_mut().for_each(|input| input.packages = Some(Arc::clone(&packages)));
    Ok(inputs)
}

pub fn hint(diagnostic: &Diagnostic) -> Option<String> {
    let hint = match diagnostic.kind() {
        Code::LeftOut => "`uplane import --all` lists those too",
        Code::LeftOutMovers | Code::NoBsp | Code::OwnersInBsp => {
            "--brushes reads a map's brushes, movers and volumes"
        }
        Code::NoHull | Code::UnknownPlacement => "--owner lets you choose only the other brushes",
        Code::NonUnitNormal => "`uplane import --normalize` gives every plane a unit normal",
        Code::UnknownMeaning => "say which with --unknown plane or --unknown sphere",
        Code::UnplacedBrush => "`uplane import --at X,Y,Z` puts it back",
        Code::UnsupportedEditor if diagnostic.cause() == Some("pre-release") => {
            "--at X,Y,Z places a brush that was exported alone"
        }
        _ => return None,
    };
    Some(hint.to_owned())
}

/// Reads all of the files at once, and shows every message about them.
pub fn gather(inputs: &[InputFile], options: &Options, reporter: &mut Reporter) -> Import {
    let import = import::gather(inputs, options, &Progress::start());
    let messages = import.diagnostics().iter().chain(import.unread().faults());
    messages.for_each(|diagnostic| reporter.diagnostic(diagnostic));
    import
}

pub fn report_totals(totals: &Totals, reporter: &mut Reporter) {
    report_totals_where(totals, |_| true, reporter);
}

pub fn report_totals_where(
    totals: &Totals,
    is_said: impl Fn(&Diagnostic) -> bool,
    reporter: &mut Reporter,
) {
    totals.notes().iter().filter(|note| is_said(note)).for_each(|note| reporter.show(note));
    if totals.lacks_an_owner() {
        reporter.raise(Status::CouldNotRun);
    }
}

/// What `trace` and `plot` work on. `None` if any of it could not be read, since the part that is
/// missing could change the answer.
pub fn geometry(
    inputs: &[InputFile],
    options: &Options,
    reporter: &mut Reporter,
) -> Option<Import> {
    let import = gather(inputs, options, reporter);
    let has_meshes = import.totals().left_out(LeftOut::Mesh) > 0;
    if import.totals().lacks_an_owner() || (import.records().is_empty() && !has_meshes) {
        report_totals(import.totals(), reporter);
    }
    (reporter.status == Status::Done).then_some(import)
}
