//! Shows a message that repeats only a few times, and counts the rest.

use std::collections::BTreeMap;

use super::code::Code;
use super::diagnostic::{Diagnostic, Severity};
use super::wording::counted;

/// How often one message is shown in all the files together.
const MAX_IN_ALL: usize = 100;

/// Keeps many messages with the same [code](Diagnostic::code) and [cause](Diagnostic::cause) from
/// hiding the others. It admits at most 100 of them.
///
/// ```
/// use uplane::{Repeats, Scripts, Source};
///
/// let code = "function F(float A) { A = 1.0e-5; A = 2.0e-5; A = 3.0e-5; }";
/// let findings = Scripts::load([Source::new("Old.uc", code)?], None)?.check();
/// let mut repeats = Repeats::new(1);
/// assert_eq!(findings.iter().filter(|finding| repeats.admits(finding)).count(), 1);
/// assert!(repeats.take_counts()[0].message().starts_with("not shown: 2 more warnings"));
/// # Ok::<(), uplane::Diagnostic>(())
/// ```
#[derive(Debug)]
pub struct Repeats {
    max_per_file: usize,
    tallies: BTreeMap<(&'static str, Option<String>, Severity), Tally>,
}

#[derive(Debug, Default)]
struct Tally {
    last_shown: Option<Diagnostic>,
    shown: usize,
    shown_in_its_file: usize,
    hidden: usize,
}

impl Repeats {
    /// Admits that many of one message for each file.
    pub fn new(max_per_file: usize) -> Self {
        Self { max_per_file, tallies: BTreeMap::new() }
    }

    /// Whether to show it. The messages of one file must come together.
    pub fn admits(&mut self, diagnostic: &Diagnostic) -> bool {
        let key = (diagnostic.code(), diagnostic.cause().map(str::to_owned), diagnostic.severity());
        let tally = self.tallies.entry(key).or_default();
        if tally.last_shown.as_ref().is_none_or(|last| last.file() != diagnostic.file()) {
            tally.shown_in_its_file = 0;
        }
        if tally.shown == MAX_IN_ALL || tally.shown_in_its_file == self.max_per_file {
            tally.hidden += 1;
            return false;
        }
        tally.shown += 1;
        tally.shown_in_its_file += 1;
        tally.last_shown = Some(diagnostic.clone());
        true
    }

    /// A note for each message that has been hidden since the last call of this.
    pub fn take_counts(&mut self) -> Vec<Diagnostic> {
        self.tallies.values_mut().filter_map(Tally::take_count).collect()
    }
}

impl Tally {
    fn take_count(&mut self) -> Option<Diagnostic> {
        let example = self.last_shown.as_ref().filter(|_| self.hidden > 0)?;
        let noun = match example.severity() {
            Severity::Note => "more note",
            Severity::Warning => "more warning",
            Severity::Error => "more error",
        };
        let more = counted(std::mem::take(&mut self.hidden), noun);
        let line = example.line().map(|line| format!(":{line}")).unwrap_or_default();
        let message = format!("not shown: {more} like the one at {}{line}", example.file());
        Some(Diagnostic::new(Severity::Note, Code::Repeats, message))
    }
}
