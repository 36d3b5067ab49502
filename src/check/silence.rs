//! Comments that switch a rule off: `uplane: allow(rule)` and `uplane: allow-file(rule)`.

use rustc_hash::FxHashSet;

use crate::text::{CaselessStr, Diagnostic};

/// Each silenced rule with its line, or with `None` for the whole file.
pub struct Silencers(FxHashSet<(String, Option<usize>)>);

impl Silencers {
    pub fn parse(text: &str) -> Self {
        let mut silenced = FxHashSet::default();
        for (number, line) in (1..).zip(text.lines()) {
            let Some((before, directive)) = line.split_once("uplane:") else {
                continue;
            };
            let Some(code) = before
                .trim_end()
                .strip_suffix("//")
                .or_else(|| before.trim_end().strip_suffix("/*"))
            else {
                continue;
            };
            let Some((verb, rules)) =
                directive.split_once(')').and_then(|(call, _)| call.split_once('('))
            else {
                continue;
            };
            let target = match verb.trim() {
                verb if verb.is("allow-file") => None,
                // On a line of its own, it is about the next one.
                verb if verb.is("allow") => Some(number + usize::from(code.trim().is_empty())),
                _ => continue,
            };
            silenced
                .extend(rules.split(',').map(|rule| (rule.trim().to_ascii_lowercase(), target)));
        }
        Self(silenced)
    }

    pub fn cover(&self, finding: &Diagnostic) -> bool {
        let rule = finding.rule.unwrap_or_default();
        [finding.line(), None].into_iter().any(|line| self.0.contains(&(rule.to_owned(), line)))
    }
}
