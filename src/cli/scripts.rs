//! Loads `.uc` files for the commands that read code.

use std::path::PathBuf;

use super::Status;
use super::inputs::Inputs;
use super::progress::Progress;
use super::report::Reporter;
use crate::script::ScriptFile;
use crate::workers::Workers;
use crate::{Game, Scripts};

/// A file that cannot be read is reported, and the rest are still loaded.
pub fn load(
    paths: &[PathBuf],
    game: Option<Game>,
    progress: &Progress,
    reporter: &mut Reporter,
) -> Scripts {
    let inputs = Inputs::find(paths, &["uc"], reporter);
    let includes = inputs.includes();
    let mut files = Vec::new();
    for loaded in
        progress.map("reading", &inputs.files, |input| ScriptFile::load(input.source()?, &includes))
    {
        match loaded {
            Ok(file) => files.push(file),
            Err(refusal) => reporter.refusal(&refusal),
        }
    }
    Scripts::parse(files, game, progress)
}

/// For running code, which needs every file. `None` if one could not be read.
pub fn load_all(paths: &[PathBuf], game: Option<Game>, reporter: &mut Reporter) -> Option<Scripts> {
    let progress = Progress::start();
    let scripts = load(paths, game, &progress, reporter);
    if reporter.status == Status::CouldNotRun {
        return None;
    }
    let warnings = scripts.syntax_warnings(&progress);
    drop(progress);
    warnings.iter().for_each(|warning| reporter.diagnostic(warning));
    reporter.flush();
    Some(scripts)
}
