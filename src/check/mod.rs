//! Looks for mistakes in script, by the rules.

mod code;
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
use crate::{Diagnostic, Scripts};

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

    pub(crate) fn check_with(&self, workers: &impl Workers) -> Vec<Diagnostic> {
        self.findings_by_class(workers).into_iter().flatten().collect()
    }

    fn findings_by_class(&self, workers: &impl Workers) -> Vec<Vec<Diagnostic>> {
        let classes: Vec<_> = self.program().input_classes().collect();
        workers.map("checking", &classes, |&class| lint(self.program(), class, self.dialect))
    }
}
