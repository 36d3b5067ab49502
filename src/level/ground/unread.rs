//! The terrain and the static meshes that were not read, and why.

use std::sync::Arc;

use crate::text::{Caseless, Code, Diagnostic, Severity, counted, printable};

/// The actors of a level whose terrain or static mesh was not read. Any answer about the level may be
/// wrong where one of them is.
#[derive(Clone, Debug, Default)]
pub struct Unread {
    pub(crate) actors: Vec<UnreadActor>,
    pub(crate) faults: Vec<Diagnostic>,
    /// The user has asked for an answer without them.
    pub(crate) is_waived: bool,
}

#[derive(Clone, Debug)]
pub struct UnreadActor {
    pub name: Arc<str>,
    pub reason: Reason,
    pub may_stop_shots: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    /// The package of that name was not found.
    Missing(Arc<str>),
    /// One of the faults says why.
    Fault,
    /// It is in a `.t3d` file, or in a map of UE3.
    Format,
    /// The options leave it out.
    Unwanted,
}

impl Unread {
    /// How many actors they are.
    pub fn count(&self) -> usize {
        self.actors.len()
    }

    /// The names of the packages that were not found, in order and with no extension.
    pub fn missing(&self) -> Vec<String> {
        let names = self.actors.iter().filter_map(|actor| match &actor.reason {
            Reason::Missing(package) => Some(package.to_string()),
            _ => None,
        });
        let mut names: Vec<_> = names.collect();
        names.sort_by_cached_key(|name| name.to_lowercase());
        names.dedup_by(|a, b| Caseless::new(a) == Caseless::new(b));
        names
    }

    /// An error for each package that was found but cannot be read, and a warning for anything else
    /// that cannot be.
    pub fn faults(&self) -> &[Diagnostic] {
        &self.faults
    }

    /// What to say for as long as the level is shown. `None` if all of it was read.
    pub fn caption(&self) -> Option<String> {
        let verb = if self.count() == 1 { "is" } else { "are" };
        (self.count() > 0).then(|| format!("{} {verb} not shown: {}.", self.what(), self.why()))
    }

    /// A warning about `file` that says the same, unless the options left them out. Its code is
    /// `unshown-meshes`.
    pub fn warning(&self, file: &str) -> Option<Diagnostic> {
        let caption = self.caption().filter(|_| !self.is_waived)?;
        let message = caption.trim_end_matches('.');
        let warning = Diagnostic::about_file(Severity::Warning, Code::UnshownMeshes, file, message);
        Some(with_cause(warning, &self.missing()))
    }

    /// Only those that could change where a ray lands.
    pub(crate) fn obstacles(&self) -> Self {
        let actors = self.actors.iter().filter(|actor| actor.may_stop_shots);
        Self { actors: actors.cloned().collect(), faults: Vec::new(), is_waived: self.is_waived }
    }

    /// Why an answer is in doubt, unless the user is content without them.
    pub(crate) fn doubt(&self) -> Option<String> {
        (self.count() > 0 && !self.is_waived)
            .then(|| format!("{} could not be read, since {}", self.what(), self.why()))
    }

    fn what(&self) -> String {
        format!("{} with a static mesh or terrain", counted(self.count(), "actor"))
    }

    fn why(&self) -> String {
        let missing = match &self.missing()[..] {
            [] => None,
            [only] => Some(format!("the package {} was not found", printable(only))),
            all => Some(format!("the packages {} were not found", printable(&all.join(", ")))),
        };
        let others = [
            (Reason::Fault, "a file is damaged, or is not the one that the map was made with"),
            (Reason::Format, "those are read only from a built map of UE2"),
            (Reason::Unwanted, "the options leave those out"),
        ];
        let others = others.into_iter().filter_map(|(reason, words)| {
            self.actors.iter().any(|actor| actor.reason == reason).then(|| words.to_owned())
        });
        missing.into_iter().chain(others).collect::<Vec<_>>().join(", and ")
    }
}

/// The advice depends on whether packages are missing.
pub fn with_cause(message: Diagnostic, missing: &[String]) -> Diagnostic {
    if missing.is_empty() { message } else { message.with_cause("missing") }
}
