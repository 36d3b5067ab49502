//! Loads `.uc` files for the commands that read code.

use std::path::PathBuf;

use super::inputs::Inputs;
use super::progress::Progress;
use super::report::Reporter;
use crate::script::{ClassId, Program, ScriptFile};
use crate::text::{Problem, Severity};

/// A file that cannot be read is reported, and the rest are still loaded.
pub fn load(paths: &[PathBuf], progress: &Progress, reporter: &mut Reporter) -> Vec<ScriptFile> {
    let inputs = Inputs::find(paths, &["uc"], reporter);
    let includes = inputs.includes();
    let loaded = progress
        .map("reading", &inputs.files, |input| Ok(ScriptFile::new(input.source()?, &includes)));
    progress.stage("parsing", 1);
    loaded
        .into_iter()
        .filter_map(|file| file.map_err(|refusal| reporter.refusal(&refusal)).ok())
        .collect()
}

/// A syntax error stops only the function that it is in, but may be why another is not found.
pub fn warn_of_syntax_errors(program: &Program<'_>, reporter: &mut Reporter) {
    for class in program.input_classes() {
        if let Some(error) = program.first_syntax_error(class) {
            let warning = Problem { severity: Severity::Warning, ..error };
            reporter.diagnostic(&program.locate(warning));
        }
    }
}

/// A program of the user's files and the helper library, and the library's class.
pub fn with_library<'a>(
    files: &'a [ScriptFile],
    library: &'a ScriptFile,
) -> (Program<'a>, Option<ClassId>) {
    let program = Program::new(files.iter().chain([library]));
    let class = program.class_of(library);
    (program, class)
}
