//! What is the same in every call.

use crate::text::CaselessStr;

/// What stays the same in every call of a comparison, or of a series of test vectors. Each list has
/// names and values, and a value is written as [`Evaluator::set`](crate::eval::Evaluator::set) takes it.
///
/// ```
/// use uplane::compare::{Setup, Trials, Verdict};
/// use uplane::{Scripts, Source};
///
/// let code = "function vector Damped(vector V, vector N, float Keep) { return Keep * (V - 2 * (V dot N) * N); }";
/// let scripts = Scripts::load([Source::new("Old.uc", code)?], None)?;
/// let mut setup = Setup::default();
/// setup.fixed.push(("Keep".into(), "1".into()));
/// let pairs = scripts.pairs_with(&[("Damped", "PlaneReflectVector")], &setup)?;
/// assert!(!matches!(pairs[0].compare(Trials::default())?.verdict, Verdict::Different(_)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Setup {
    /// The state that `self` is in, or `"None"`. Without one, it is in its auto state.
    pub state: Option<String>,
    /// Variables that are set before each call, and so are not seeded.
    pub settings: Vec<(String, String)>,
    /// The results of calls that only a game can answer.
    pub stubs: Vec<(String, String)>,
    /// Parameters that are always passed the same expression.
    pub fixed: Vec<(String, String)>,
}

impl Setup {
    pub(crate) const NOTHING: &'static Self =
        &Self { state: None, settings: Vec::new(), stubs: Vec::new(), fixed: Vec::new() };

    pub(crate) fn fixed_value(&self, parameter: &str) -> Option<&str> {
        self.fixed
            .iter()
            .rfind(|(name, _)| name.trim().is(parameter))
            .map(|(_, value)| value.trim())
    }

    /// Whether a setting is for that variable or object, or for a part of it.
    pub(crate) fn sets(&self, variable: &str) -> bool {
        self.settings.iter().any(|(path, _)| {
            let path = path.trim();
            let rest = path.strip_start("self.").unwrap_or(path).strip_start(variable);
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[', '(']))
        })
    }
}
