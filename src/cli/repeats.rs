//! Shows a message that repeats only a few times, and counts the rest.

use crate::text::{Diagnostic, MessageKind, Severity, counted};

/// How often one kind is shown in all the files together.
const MAX_IN_ALL: usize = 100;

pub struct Repeats {
    max_per_file: usize,
    /// There are only a few dozen kinds. They are in the order that they first came.
    tallies: Vec<(Cause, Tally)>,
}

/// What repeats of one message have in common.
#[derive(PartialEq)]
struct Cause {
    kind: MessageKind,
    severity: Severity,
    /// One line of a rule can make findings with many causes, which only their words tell apart.
    wording: String,
}

impl Cause {
    fn new(diagnostic: &Diagnostic) -> Self {
        let (message, help) = (diagnostic.message(), diagnostic.help().unwrap_or_default());
        let wording = match diagnostic.rule() {
            None => String::new(),
            // These two quote the construct that is lacking, or the token that was expected.
            Some("dialect") => message.to_owned(),
            Some("syntax") => message.split(", found ").next().unwrap_or(message).to_owned(),
            Some(_) => without_details(message) + &without_details(help),
        };
        Self { kind: diagnostic.kind, severity: diagnostic.severity, wording }
    }
}

/// The letters of a message, without the numbers and the quoted code.
fn without_details(message: &str) -> String {
    message.split('`').step_by(2).flat_map(str::chars).filter(char::is_ascii_alphabetic).collect()
}

#[derive(Default)]
struct Tally {
    /// The last one that was shown.
    example: Option<Diagnostic>,
    shown: usize,
    shown_in_its_file: usize,
    hidden: usize,
}

impl Repeats {
    pub fn new(max_per_file: usize) -> Self {
        Self { max_per_file, tallies: Vec::new() }
    }

    /// Whether to show it. The messages of one file must come together.
    pub fn admits(&mut self, diagnostic: &Diagnostic) -> bool {
        let cause = Cause::new(diagnostic);
        let position =
            self.tallies.iter().position(|(known, _)| *known == cause).unwrap_or_else(|| {
                self.tallies.push((cause, Tally::default()));
                self.tallies.len() - 1
            });
        let (_, tally) = &mut self.tallies[position];
        if tally.example.as_ref().is_none_or(|last| last.file != diagnostic.file) {
            tally.shown_in_its_file = 0;
        }
        if tally.shown == MAX_IN_ALL || tally.shown_in_its_file == self.max_per_file {
            tally.hidden += 1;
            return false;
        }
        tally.shown += 1;
        tally.shown_in_its_file += 1;
        tally.example = Some(diagnostic.clone());
        true
    }

    /// A sentence for each kind that has had some hidden since the last call of this.
    pub fn take_counts(&mut self) -> Vec<String> {
        let with_hidden = self.tallies.iter_mut().filter(|(_, tally)| tally.hidden > 0);
        let sentences = with_hidden.filter_map(|(_, tally)| {
            let example = tally.example.as_ref()?;
            let noun = match example.severity {
                Severity::Note => "more note",
                Severity::Warning => "more warning",
                Severity::Error => "more error",
            };
            let more = counted(std::mem::take(&mut tally.hidden), noun);
            let line = example.line.map(|line| format!(":{line}")).unwrap_or_default();
            Some(format!("not shown: {more} like the one at {}{line}", example.file))
        });
        sentences.collect()
    }
}
