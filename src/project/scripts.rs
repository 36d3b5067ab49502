//! A user's classes and the helpers, parsed together: what `check`, `eval` and `compare` work on.

use std::fmt;

use crate::check::{lint, lint_config};
use crate::compare::{self, Pair, PairingError, Setup, TestVectors};
use crate::eval::{Evaluator, FloatModel};
use crate::generate::Library;
use crate::lang::{BuiltIn, Dialect, Game, Includes, Program, ScriptFile};
use crate::text::{CaselessStr, Diagnostic, Source};
use crate::workers::{Alone, Workers};

/// UnrealScript classes that can be [checked](Self::check), [run](Self::evaluator) and
/// [compared](Self::pairs) with the helpers or with each other. Names are resolved across all of them.
pub struct Scripts {
    parsed: Parsed,
    pub(crate) dialect: Dialect,
}

struct Files {
    given: Vec<ScriptFile>,
    built_in: BuiltIn,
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
        Ok(Self::parse(files, game.map_or(Dialect::Any, Game::dialect), &Alone))
    }

    pub(crate) fn parse(given: Vec<ScriptFile>, dialect: Dialect, workers: &impl Workers) -> Self {
        let engine = dialect.behaviour();
        let built_in = BuiltIn::new(Library::whole(engine).script_file(), engine);
        let parsed = Parsed::new(Files { given, built_in }, |files| {
            Program::parse(&files.given, Some(&files.built_in), workers)
        });
        Self { parsed, dialect }
    }

    /// The syntax errors and the findings of every rule, by file and then by position.
    ///
    /// ```
    /// use uplane::{Game, Scripts, Source};
    ///
    /// let code = "function bool IsAbove(plane P, vector V) { return (P dot V) > P.W; }";
    /// let scripts = Scripts::load([Source::new("Old.uc", code)?], Some(Game::Ut2003))?;
    /// assert_eq!(scripts.check()[0].rule(), Some("plane-dot"));
    /// # Ok::<(), uplane::Diagnostic>(())
    /// ```
    pub fn check(&self) -> Vec<Diagnostic> {
        self.findings_by_class(&Alone).into_iter().flatten().collect()
    }

    /// The planes in an `.ini` file that the game would drop or misread. These classes, if they
    /// include those of its sections, tell which variables there are.
    ///
    /// ```
    /// use uplane::{Game, Scripts, Source};
    ///
    /// let ini = Source::new("MyMod.ini", "[MyMod.Zones]\nWalls(0)=(Z=1,W=256)")?;
    /// let findings = Scripts::load([], Some(Game::Ut99))?.check_config(&ini);
    /// assert_eq!(findings[0].help(), Some("write `Walls[0]=(Z=1,W=256)`"));
    /// # Ok::<(), uplane::Diagnostic>(())
    /// ```
    pub fn check_config(&self, ini: &Source) -> Vec<Diagnostic> {
        lint_config(self.program(), ini, self.dialect.engine())
    }

    pub(crate) fn findings_by_class(&self, workers: &impl Workers) -> Vec<Vec<Diagnostic>> {
        let classes: Vec<_> = self.program().input_classes().collect();
        workers.map("checking", &classes, |&class| lint(self.program(), class, self.dialect))
    }

    /// An evaluator for these classes and the helpers.
    ///
    /// `self` is the class that declares the function which an expression calls, in the first source
    /// that has one. It starts in its `auto` state. [`Evaluator::set_self`] and
    /// [`Evaluator::set_state`] choose otherwise.
    pub fn evaluator(&self) -> Evaluator<'_> {
        self.evaluator_with(FloatModel::default())
    }

    /// The same, with a choice of how natives round.
    pub fn evaluator_with(&self, model: FloatModel) -> Evaluator<'_> {
        Evaluator::new(self.program(), self.dialect, model)
    }

    /// The functions of the first class that are named after a helper, and then each in `renamed`,
    /// which gives a function's name and a helper's. If that class is from a package, all of the
    /// package's classes are searched, and a function may be named as `Class.Function`.
    ///
    /// # Errors
    ///
    /// If a name in `renamed` is not found, or there is no class.
    pub fn pairs(&self, renamed: &[(&str, &str)]) -> Result<Vec<Pair<'_>>, PairingError> {
        self.pairs_with(renamed, Setup::NOTHING)
    }

    /// The same, with a state, variables, stubs or parameters that are the same in every call.
    ///
    /// In both, the second name in `renamed` may also be that of another version of the function, as
    /// `Function`, `Class.Function` or `Class.State.Function`. It is looked for in the other sources
    /// first, so the two classes may have the same name.
    ///
    /// ```
    /// use uplane::compare::{Setup, Trials, Verdict};
    /// use uplane::{Scripts, Source};
    ///
    /// let new = "class Ball extends Actor; function Hit(vector N) { Velocity -= (Velocity dot N) * N; }";
    /// let old = "class Ball extends Actor; function Hit(vector N) { Velocity -= 2 * (Velocity dot N) * N; }";
    /// let scripts = Scripts::load([Source::new("New/Ball.uc", new)?, Source::new("Old/Ball.uc", old)?], None)?;
    /// let setup = Setup::default();
    /// let comparison = scripts.pairs_with(&[("Hit", "Hit")], &setup)?[0].compare(Trials::default())?;
    /// let Verdict::Different(example) = comparison.verdict else { panic!("it slides") };
    /// assert_eq!(example.call.settings[0].0, "Velocity");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Self::pairs`], and if no function has the state or a parameter that the setup names.
    pub fn pairs_with<'s>(
        &'s self,
        renamed: &[(&str, &str)],
        setup: &'s Setup,
    ) -> Result<Vec<Pair<'s>>, PairingError> {
        let built_in = &self.parsed.borrow_owner().built_in;
        compare::pairs(self.program(), built_in, self.dialect, renamed, setup)
    }

    /// An endless series of seeded calls of a helper or of a script function, each with all that it
    /// gave. `Class.Function` chooses the class of `self`. The same seed gives the same calls.
    ///
    /// ```
    /// use uplane::compare::Setup;
    /// use uplane::eval::{FloatModel, Value};
    /// use uplane::{Scripts, Source};
    ///
    /// let code = "class Ball extends Actor; function float Fall() { return -Velocity.Z; }";
    /// let scripts = Scripts::load([Source::new("Ball.uc", code)?], None)?;
    /// for vector in scripts.test_vectors("Fall", &Setup::default(), FloatModel::Single, 1)?.take(10) {
    ///     let (name, velocity) = &vector.set[0];
    ///     assert_eq!(name, "Velocity");
    ///     assert_eq!(vector.evaluation.result?, Some(Value::Float(-velocity.floats()[2])));
    /// }
    /// # Ok::<(), uplane::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no such function, or it lacks a parameter that the setup names. A call that fails
    /// is no error here: it is one of the series.
    pub fn test_vectors<'s>(
        &'s self,
        function: &str,
        setup: &'s Setup,
        model: FloatModel,
        seed: u64,
    ) -> Result<TestVectors<'s>, Diagnostic> {
        TestVectors::new(self.program(), self.dialect, function, setup, model, seed)
    }

    pub(crate) fn program(&self) -> &Program<'_> {
        self.parsed.borrow_dependent()
    }

    /// The first syntax error of each class. One in a function's code stops only a call of that
    /// function, so it is a warning. One in a declaration stays an error, because another function
    /// could run in the place of one that was not read.
    pub(super) fn syntax_problems(&self, workers: &impl Workers) -> Vec<Diagnostic> {
        let program = self.program();
        let classes: Vec<_> = program.input_classes().collect();
        let problems = workers.map("parsing", &classes, |&class| {
            program.class(class).ast.errors.first().cloned().or_else(|| {
                let in_code = program.first_syntax_error(class)?;
                Some(crate::text::Problem { severity: crate::Severity::Warning, ..in_code })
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
