//! A user's classes and the helpers, parsed together: what `check`, `eval` and `compare` work on.

use std::fmt;

use crate::generate::Library;
use crate::lang::{Dialect, Game, Includes, Program, ScriptFile};
use crate::text::{CaselessStr, Diagnostic, Problem, Severity, Source};
use crate::workers::{Alone, Workers};

/// UnrealScript classes that can be [checked](Self::check), [run](Self::evaluator) and
/// [compared](Self::pairs) with the helpers. Names are resolved across all of them.
pub struct Scripts {
    parsed: Parsed,
    pub(crate) dialect: Dialect,
}

struct Files {
    given: Vec<ScriptFile>,
    helpers: ScriptFile,
}

self_cell::self_cell!(
    struct Parsed {
        owner: Files,
        #[covariant]
        dependent: Program,
    }
);

impl Scripts {
    /// Reads classes in the language of a game, or with `None` in what any engine accepts. A source
    /// whose name ends in `.uci` holds UE3 macros for the others. Syntax errors do not stop it.
    ///
    /// # Errors
    ///
    /// If a script is over 64 MiB.
    pub fn load(
        sources: impl IntoIterator<Item = Source>,
        game: Option<Game>,
    ) -> Result<Self, Diagnostic> {
        let (headers, classes): (Vec<_>, Vec<_>) =
            sources.into_iter().partition(|source| source.name.ends_in(".uci"));
        let includes = Includes::new(headers);
        let files = classes.into_iter().map(|source| ScriptFile::load(source, &includes));
        let mut files: Vec<_> = files.collect::<Result<_, _>>()?;
        let is_one_package = |a: &ScriptFile, b: &ScriptFile| {
            a.source.is_compiled() && a.source.package() == b.source.package()
        };
        for (input, classes) in files.chunk_by_mut(is_one_package).enumerate() {
            classes.iter_mut().for_each(|class| class.input = input);
        }
        Ok(Self::parse(files, game, &Alone))
    }

    pub(crate) fn parse(
        given: Vec<ScriptFile>,
        game: Option<Game>,
        workers: &impl Workers,
    ) -> Self {
        let dialect = game.map_or(Dialect::Any, Game::dialect);
        let helpers = Library::whole(dialect.behaviour()).script_file();
        let parsed = Parsed::new(Files { given, helpers }, |files| {
            Program::parse(&files.given, Some(&files.helpers), workers)
        });
        Self { parsed, dialect }
    }

    pub(crate) fn program(&self) -> &Program<'_> {
        self.parsed.borrow_dependent()
    }

    pub(crate) fn len(&self) -> usize {
        self.parsed.borrow_owner().given.len()
    }

    /// The first syntax error of each class. One in a function's code stops only a call of that
    /// function, so it is a warning. One in a declaration stays an error, because another function
    /// could run in the place of one that was not read.
    pub(crate) fn syntax_problems(&self, workers: &impl Workers) -> Vec<Diagnostic> {
        let program = self.program();
        let classes: Vec<_> = program.input_classes().collect();
        let problems = workers.map("parsing", &classes, |&class| {
            program.class(class).ast.errors.first().cloned().or_else(|| {
                let in_code = program.first_syntax_error(class)?;
                Some(Problem { severity: Severity::Warning, ..in_code })
            })
        });
        problems.into_iter().flatten().map(|problem| program.locate(problem)).collect()
    }
}

impl fmt::Debug for Scripts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let files = self.parsed.borrow_owner().given.iter();
        f.debug_list().entries(files.map(|file| file.source.name())).finish()
    }
}
