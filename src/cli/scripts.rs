//! Loads `.uc` files and packages for the commands that run code.

use std::path::PathBuf;

use super::inputs;
use super::progress::Progress;
use super::report::{Reporter, Status};
use uplane::project::{self, FileKind};
use uplane::{Game, Scripts};

/// `None` if a file could not be read whole.
pub fn load_all(paths: &[PathBuf], game: Option<Game>, reporter: &mut Reporter) -> Option<Scripts> {
    let holds_classes = |kind| matches!(kind, FileKind::Script | FileKind::ScriptPackage);
    let inputs = inputs::find(paths, holds_classes, reporter);
    let opened = project::open(&inputs, game, &Progress::start());
    opened.diagnostics.iter().for_each(|diagnostic| reporter.diagnostic(diagnostic));
    reporter.flush();
    if reporter.status != Status::Done {
        reporter.raise(Status::CouldNotRun);
        return None;
    }
    opened.scripts
}
