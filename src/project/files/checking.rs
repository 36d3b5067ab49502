//! Runs the rules on all of a user's files.

use super::classes::Classes;
use super::input::Input;
use crate::lang::{Dialect, Game};
use crate::package::script::Detail;
use crate::project::Scripts;
use crate::text::Diagnostic;
use crate::workers::Workers;

/// What [`check`] gives.
#[derive(Clone, Debug)]
pub struct Checked {
    /// How many classes and `.ini` files were checked.
    pub file_count: usize,
    /// What could not be read, and so was not checked.
    pub diagnostics: Vec<Diagnostic>,
    /// Each with the position of its input.
    pub(super) findings: Vec<(usize, Diagnostic)>,
}

impl Checked {
    /// The syntax errors and the findings of every rule: those of each class in turn, and then
    /// those of each `.ini` file.
    pub fn findings(&self) -> impl Iterator<Item = &Diagnostic> + Clone {
        self.findings.iter().map(|(_, finding)| finding)
    }
}

/// Checks sources, packages and `.ini` files together, in the language of a game, or with `None` in
/// what any engine accepts.
///
/// ```
/// use uplane::Game;
/// use uplane::project::{Alone, check};
///
/// let ini = b"[MyMod.Zones]\nWalls(0)=(Z=1,W=256)";
/// let checked = check(&[("MyMod.ini", &ini[..])], Some(Game::Ut99), &Alone);
/// assert_eq!(checked.findings().next().unwrap().code(), "dropped-default");
/// ```
pub fn check(inputs: &[impl Input], game: Option<Game>, workers: &impl Workers) -> Checked {
    let Classes { files, positions, configs, diagnostics } =
        Classes::load(inputs, Detail::Planes, workers);
    let file_count = files.len() + configs.len();
    let scripts = Scripts::parse(files, game.map_or(Dialect::Any, Game::dialect), workers);
    let in_classes = positions.into_iter().zip(scripts.findings_by_class(workers));
    let in_configs = configs.iter().map(|(position, ini)| (*position, scripts.check_config(ini)));
    let mut findings = Vec::new();
    for (position, found) in in_classes.chain(in_configs) {
        findings.extend(found.into_iter().map(|finding| (position, finding)));
    }
    Checked { file_count, diagnostics, findings }
}
