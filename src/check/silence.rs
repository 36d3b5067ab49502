//! Comments that switch a rule off: `uplane: allow(rule)` and `uplane: allow-file(rule)`.

use rustc_hash::FxHashSet;

use crate::text::{CaselessStr, Diagnostic};

/// Each silenced rule with its line, or with `None` for the whole file.
pub struct Silencers(FxHashSet<(String, Option<usize>)>);

impl Silencers {
    pub fn parse(text: &str) -> Self {
        let mut silenced = FxHashSet::default();
        for (number, line) in (1..).zip(text.lines()) {
            let Some(Directive { code, verb, rules }) = Directive::in_line(line) else {
                continue;
            };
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
struct Directive<'a> {
    code: &'a str,
    verb: &'a str,
    rules: &'a str,
}

impl<'a> Directive<'a> {
    fn in_line(line: &'a str) -> Option<Self> {
        let (before, after) = line.split_once("uplane:")?;
        let before = before.trim_end();
        let code = before.strip_suffix("//").or_else(|| before.strip_suffix("/*"))?;
        let (call, _) = after.split_once(')')?;
        let (verb, rules) = call.split_once('(')?;
        Some(Self { code: code.trim(), verb: verb.trim(), rules })
    }
}
