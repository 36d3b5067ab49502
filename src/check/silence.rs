//! Comments that switch a rule off: `uplane: allow(rule)` and `uplane: allow-file(rule)`.

use rustc_hash::FxHashSet;

use crate::text::{CaselessStr, Diagnostic};

/// Each silenced rule with its line, or with `None` for the whole file.
pub struct Silencers(FxHashSet<(String, Option<usize>)>);

impl Silencers {
    pub fn parse(text: &str) -> Self {
        let mut silenced = FxHashSet::default();
        for (number, line) in (1..).zip(text.lines()) {
            let Some((code, verb, rules)) = directive(line) else { continue };
            let target = if verb.is("allow-file") {
                None
            } else if !verb.is("allow") {
                continue;
            } else if code.is_empty() {
                // A comment that is alone on its line is about the next line.
                Some(number + 1)
            } else {
                Some(number)
            };
            silenced
                .extend(rules.split(',').map(|rule| (rule.trim().to_ascii_lowercase(), target)));
        }
        Self(silenced)
    }

    pub fn cover(&self, finding: &Diagnostic) -> bool {
        let rule = finding.code();
        [finding.line(), None].into_iter().any(|line| self.0.contains(&(rule.to_owned(), line)))
    }
}

/// The parts of `code // uplane: verb(rules)`.
fn directive(line: &str) -> Option<(&str, &str, &str)> {
    let (before, after) = line.split_once("uplane:")?;
    let before = before.trim_end();
    let code = before.strip_suffix("//").or_else(|| before.strip_suffix("/*"))?;
    let (call, _) = after.split_once(')')?;
    let (verb, rules) = call.split_once('(')?;
    Some((code.trim(), verb.trim(), rules))
}
