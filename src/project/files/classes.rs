//! The classes in a user's sources and packages.

use super::evident_engine::evident_dialect;
use super::input::{FileKind, Input};
use super::loader::{self, Document, Entry, Loaded};
use crate::lang::{Game, ScriptFile};
use crate::package::script::Detail;
use crate::project::Scripts;
use crate::text::{Code, Diagnostic, Severity, Source};
use crate::workers::Workers;

/// What [`open`] gives.
#[derive(Debug)]
#[non_exhaustive]
pub struct Opened {
    /// `None` if there is an error among the diagnostics. A class or a declaration that is missing
    /// could let another function run in the place of the right one.
    pub scripts: Option<Scripts>,
    /// What could not be read, and the first syntax error of each class. One inside a function is
    /// only a warning, since it stops only a call of that function.
    pub diagnostics: Vec<Diagnostic>,
}

/// Loads sources and packages in order to run their code. With no game, it follows the engine that
/// the packages show.
///
/// ```
/// use uplane::project::{Alone, open};
///
/// let class = b"class Pit extends Object; function int Depth() { return 64; }";
/// let scripts = open(&[("Pit.uc", &class[..])], None, &Alone).scripts.unwrap();
/// assert_eq!(scripts.evaluator().evaluate("Depth()").result?.unwrap().to_string(), "64");
/// # Ok::<(), uplane::Diagnostic>(())
/// ```
pub fn open(inputs: &[impl Input], game: Option<Game>, workers: &impl Workers) -> Opened {
    let Classes { files, configs, mut diagnostics, .. } =
        Classes::load(inputs, Detail::Everything, workers);
    diagnostics.extend(configs.iter().map(|(_, config)| holds_no_script(config.name())));
    let is_whole = |found: &[Diagnostic]| found.iter().all(|one| one.severity() != Severity::Error);
    if !is_whole(&diagnostics) {
        return Opened { scripts: None, diagnostics };
    }
    let dialect = match game.map_or_else(|| evident_dialect(&files), |game| Ok(game.dialect())) {
        Ok(dialect) => dialect,
        Err(refusal) => return Opened { scripts: None, diagnostics: vec![refusal] },
    };
    let scripts = Scripts::parse(files, dialect, workers);
    diagnostics.extend(scripts.syntax_problems(workers));
    Opened { scripts: is_whole(&diagnostics).then_some(scripts), diagnostics }
}

#[derive(Default)]
pub struct Classes {
    pub files: Vec<ScriptFile>,
    /// For each of the files, the position of the input that it came from.
    pub positions: Vec<usize>,
    /// The `.ini` files, each with its position.
    pub configs: Vec<(usize, Source)>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Classes {
    pub fn load(inputs: &[impl Input], detail: Detail, workers: &impl Workers) -> Self {
        let Loaded { entries, opener, .. } = loader::load(inputs, is_script, detail, workers);
        let mut classes = Self::default();
        for Entry { input, position, document } in entries {
            match document.unwrap_or_else(|| opener.open(input)) {
                Ok(document) => classes.add(input, position, document),
                Err(refusal) => classes.diagnostics.push(refusal),
            }
        }
        classes
    }

    fn add(&mut self, input: &impl Input, position: usize, document: Document) {
        let files = match document {
            Document::Script(file) => vec![file],
            Document::Package(package) => {
                let script = package.script;
                if script.files.is_empty() && script.remarks.is_empty() && input.is_named() {
                    self.diagnostics.push(holds_no_script(input.name()));
                }
                self.diagnostics.extend(script.remarks);
                script.files
            }
            Document::Text(source) => {
                match FileKind::from_name(source.name()) {
                    Some(FileKind::Config) => self.configs.push((position, source)),
                    _ => self.diagnostics.push(holds_no_script(source.name())),
                }
                return;
            }
        };
        for mut file in files {
            file.input = input.group().unwrap_or(position);
            self.files.push(file);
            self.positions.push(position);
        }
    }
}

/// Text of no known kind may be as little as one function, so nothing in it could tell.
fn is_script(source: &Source) -> bool {
    matches!(FileKind::from_name(source.name()), Some(FileKind::Script) | None)
}

fn holds_no_script(file: &str) -> Diagnostic {
    Diagnostic::refusal(Code::NoScript, file, "this file holds no script")
}
