//! Choosing records by their owner, and noticing a choice that fits nobody.

use std::collections::BTreeSet;

use glob::{MatchOptions, Pattern};

use crate::text::{CaselessStr, Diagnostic, Severity, abbreviated, listed};

const ANY_CASE: MatchOptions = MatchOptions {
    case_sensitive: false,
    require_literal_separator: false,
    require_literal_leading_dot: false,
};

const MAX_SUGGESTIONS: usize = 3;

/// A name or a glob.
#[derive(Clone, Debug)]
pub struct OwnerPattern {
    text: String,
    /// Brackets are common in names, such as `DM-Deck16][`, so they are also taken as they stand.
    readings: Vec<Pattern>,
}

impl OwnerPattern {
    pub fn new(text: &str) -> Self {
        let readings = [text.to_owned(), text.replace('[', "[[]"), Pattern::escape(text)];
        let mut readings: Vec<_> =
            readings.iter().flat_map(|reading| Pattern::new(reading)).collect();
        readings.dedup();
        Self { text: text.to_owned(), readings }
    }

    pub fn is_exactly(&self, owner: &str) -> bool {
        self.text.is(owner)
    }

    pub fn matches(&self, owner: &str) -> bool {
        self.readings.iter().any(|reading| reading.matches_with(owner, ANY_CASE))
    }
}

/// How one pattern has fared among the owners so far.
#[derive(Clone, Debug, Default)]
pub struct OwnerSearch {
    has_matched: bool,
    /// Each with how far it is from the pattern.
    nearest: BTreeSet<(usize, String)>,
}

impl OwnerSearch {
    pub(super) fn see(&mut self, pattern: &OwnerPattern, owner: &str) {
        self.has_matched = self.has_matched || pattern.matches(owner);
        if !self.has_matched && !owner.is_empty() {
            let [typed, name] = [pattern.text.trim_matches('*'), owner]
                .map(|text| abbreviated(text).to_lowercase());
            self.keep_nearest([(strsim::osa_distance(&typed, &name), owner.to_owned())]);
        }
    }

    /// Adds how it fared in another file.
    pub fn merge(&mut self, other: &Self) {
        self.has_matched |= other.has_matched;
        self.keep_nearest(other.nearest.iter().cloned());
    }

    fn keep_nearest(&mut self, more: impl IntoIterator<Item = (usize, String)>) {
        self.nearest.extend(more);
        while self.nearest.len() > MAX_SUGGESTIONS {
            self.nearest.pop_last();
        }
    }

    /// `None` if it has matched.
    pub fn failure(&self, pattern: &OwnerPattern) -> Option<Diagnostic> {
        if self.has_matched {
            return None;
        }
        let names: Vec<_> = self.nearest.iter().map(|(_, name)| name).collect();
        let suggestion = match names.len() {
            0 => String::new(),
            1 => format!("; the only one is {}", listed(&names)),
            _ => format!("; the nearest are {}", listed(&names)),
        };
        let typed = abbreviated(&pattern.text);
        let message = format!("no owner of a plane matches `{typed}`{suggestion}");
        Some(Diagnostic::new(Severity::Error, "unknown-owner", message).with_cause(typed))
    }
}
