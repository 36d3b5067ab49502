//! Loads `.uc` files and packages for the commands that run code.

use std::path::PathBuf;

use super::progress::Progress;
use super::report::{Reporter, Status};
use super::{actor, inputs};
use uplane::project::{self, FileKind};
use uplane::{Code, Diagnostic, Game, Scripts, Severity};

/// `None` if a file could not be read whole.
pub fn load_all(paths: &[PathBuf], game: Option<Game>, reporter: &mut Reporter) -> Option<Scripts> {
    let holds_classes = |kind| matches!(kind, FileKind::Script | FileKind::ScriptPackage);
    let inputs = inputs::find(paths, holds_classes, reporter);
    let opened = project::open(&inputs, game, &Progress::start());
    let usual_hint = reporter.hint;
    if paths.iter().any(|path| path.is_dir()) {
        reporter.hint = folder_hint;
    }
    opened.diagnostics.iter().for_each(|diagnostic| reporter.diagnostic(diagnostic));
    reporter.hint = usual_hint;
    reporter.flush();
    if reporter.status != Status::Done {
        reporter.raise(Status::CouldNotRun);
        return None;
    }
    opened.scripts
}

fn folder_hint(diagnostic: &Diagnostic) -> Option<String> {
    let hint = "if this class is not needed, give --script only the files that are, in place of the folder";
    (diagnostic.kind() == Code::Syntax && diagnostic.severity() == Severity::Error)
        .then(|| hint.to_owned())
        .or_else(|| actor::hint(diagnostic))
}
