//! The user's classes, loaded in order to be run.

use uplane::project::{self, Opened};
use uplane::{Diagnostic, Game, Scripts, Severity};

use crate::files::Files;
use crate::progress::Progress;

pub struct Loaded {
    /// `None` if a file is broken.
    pub scripts: Option<Scripts>,
    pub diagnostics: Vec<Diagnostic>,
    /// The names of the sources that keep all the others from running.
    pub broken: Vec<String>,
}

pub fn load(files: &Files, game: Game) -> Loaded {
    let Opened { scripts, diagnostics, .. } = project::open(&files.0, Some(game), &Progress);
    let errors = diagnostics.iter().filter(|found| found.severity() == Severity::Error);
    let broken = errors.map(|error| error.file().to_owned()).collect();
    Loaded { scripts, diagnostics, broken }
}
