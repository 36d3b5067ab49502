//! Loads `.uc` files and packages for the commands that read code.

use std::path::PathBuf;

use super::Status;
use super::inputs::{InputFile, Inputs, SCRIPT_EXTENSIONS};
use super::progress::Progress;
use super::report::Reporter;
use crate::import::{Code, Detail, Script, open_code};
use crate::lang::ScriptFile;
use crate::{Diagnostic, Game, Scripts, Severity, Source};

/// A file that cannot be read is reported, and the rest are still loaded.
pub fn load(
    inputs: &Inputs,
    game: Option<Game>,
    detail: Detail,
    progress: &Progress,
    reporter: &mut Reporter,
) -> Scripts {
    let includes = inputs.includes();
    let load = |name: &str, bytes| ScriptFile::load(Source::new(name, bytes)?, &includes);
    let mut files = Vec::new();
    for (input, code) in inputs.files.iter().zip(open_code(&inputs.files, detail, progress, load)) {
        let first_new = files.len();
        match code {
            Ok(Code::Source(file)) => files.push(file),
            Ok(Code::Package(package)) => files.extend(classes_of(input, package.script, reporter)),
            Err(refusal) => reporter.refusal(&refusal),
        }
        files[first_new..].iter_mut().for_each(|file| file.input = input.argument);
    }
    Scripts::parse(files, game, progress)
}

/// Says what is missing from them.
pub fn classes_of(input: &InputFile, script: Script, reporter: &mut Reporter) -> Vec<ScriptFile> {
    script.remarks.iter().for_each(|remark| reporter.show(remark));
    if script.files.is_empty() && script.remarks.is_empty() && !input.is_from_folder() {
        let cause = "this map or package holds no script; `uplane import` lists its planes";
        reporter.refusal(&Diagnostic::refusal("unnamed", &input.name, cause));
    }
    script.files
}

/// For running code, which needs every file. `None` if one could not be read whole.
pub fn load_all(paths: &[PathBuf], game: Option<Game>, reporter: &mut Reporter) -> Option<Scripts> {
    let progress = Progress::start();
    let inputs = Inputs::find(paths, &SCRIPT_EXTENSIONS, reporter);
    let scripts = load(&inputs, game, Detail::Everything, &progress, reporter);
    if reporter.status != Status::Done {
        reporter.raise(Status::CouldNotRun);
        return None;
    }
    let problems = scripts.syntax_problems(&progress);
    drop(progress);
    problems.iter().for_each(|problem| reporter.diagnostic(problem));
    reporter.flush();
    if problems.iter().any(|problem| problem.severity() == Severity::Error) {
        reporter.raise(Status::CouldNotRun);
        return None;
    }
    Some(scripts)
}
