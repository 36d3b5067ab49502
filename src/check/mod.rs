//! Looks for mistakes in script, by the rules.

mod code;
mod config;
mod converter;
mod layout;
mod linter;
mod mend;
mod mentions;
mod reference;
mod rules;
mod silence;

pub use self::linter::lint;
pub use self::mend::{Draft, mend};
pub use self::reference::reference_page;
use crate::workers::{Alone, Workers};
use crate::{Diagnostic, Scripts, Source};

impl Scripts {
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
        self.check_with(&Alone)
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
        config::lint_config(self.program(), ini, self.dialect.engine())
    }

    pub(crate) fn check_with(&self, workers: &impl Workers) -> Vec<Diagnostic> {
        self.findings_by_class(workers).into_iter().flatten().collect()
    }

    fn findings_by_class(&self, workers: &impl Workers) -> Vec<Vec<Diagnostic>> {
        let classes: Vec<_> = self.program().input_classes().collect();
        workers.map("checking", &classes, |&class| lint(self.program(), class, self.dialect))
    }
}
