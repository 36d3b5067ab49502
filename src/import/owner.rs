//! Choosing records by their owner, and noticing a choice that fits nobody.

use std::collections::BTreeSet;

use glob::{MatchOptions, Pattern};

use crate::text::near_names::{MAX_NEAR_NAMES, near_names, remoteness};
use crate::text::{CaselessStr, Code, Diagnostic, Severity, abbreviated};

const ANY_CASE: MatchOptions = MatchOptions {
    case_sensitive: false,
    require_literal_separator: false,
    require_literal_leading_dot: false,
};

/// How the error for a pattern that fits nobody begins. Whoever knows what the owners are rewords it.
pub const NO_OWNER: &str = "no owner of a plane";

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

    /// Without the stars at its ends.
    fn typed(&self) -> &str {
        self.text.trim_matches('*')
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
    nearest: BTreeSet<((bool, usize), String)>,
}

impl OwnerSearch {
    pub(super) fn see(&mut self, pattern: &OwnerPattern, owner: &str) {
        self.has_matched = self.has_matched || pattern.matches(owner);
        if !self.has_matched && !owner.is_empty() {
            self.keep_nearest([(remoteness(pattern.typed(), owner), owner.to_owned())]);
        }
    }

    /// Adds how it fared in another file.
    pub fn merge(&mut self, other: &Self) {
        self.has_matched |= other.has_matched;
        self.keep_nearest(other.nearest.iter().cloned());
    }

    fn keep_nearest(&mut self, more: impl IntoIterator<Item = ((bool, usize), String)>) {
        self.nearest.extend(more);
        while self.nearest.len() > MAX_NEAR_NAMES {
            self.nearest.pop_last();
        }
    }

    /// `None` if it has matched.
    pub fn failure(&self, pattern: &OwnerPattern) -> Option<Diagnostic> {
        if self.has_matched {
            return None;
        }
        let suggestion = near_names(pattern.typed(), self.nearest.iter().map(|(_, name)| &**name));
        let typed = abbreviated(&pattern.text);
        let message = format!("{NO_OWNER} matches `{typed}`{suggestion}");
        Some(Diagnostic::new(Severity::Error, Code::UnknownOwner, message).with_cause(typed))
    }
}
