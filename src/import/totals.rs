//! What the files that could be read add up to, and what there is to say of it.

use std::collections::BTreeMap;

use super::options::Options;
use super::owner::{OwnerPattern, OwnerSearch};
use super::sink::{LeftOut, Summary};
use crate::lang::Meaning;
use crate::project::Input;
use crate::text::{Code, Diagnostic, Severity, counted};

/// Counts of what was read, and of what was seen but not listed.
#[derive(Clone, Debug, Default)]
pub struct Totals {
    file_count: usize,
    /// How many of the files were found in a folder.
    found_count: usize,
    record_count: usize,
    left_out: BTreeMap<LeftOut, usize>,
    owners: Vec<(OwnerPattern, OwnerSearch)>,
    /// One for each file that the user named and that gave no record.
    empty_files: Vec<Diagnostic>,
}

impl Totals {
    pub(super) fn new(options: &Options) -> Self {
        let owners = options.owners.iter().map(|pattern| (pattern.clone(), OwnerSearch::default()));
        Self { owners: owners.collect(), ..Self::default() }
    }

    pub(super) fn add(&mut self, input: &impl Input, summary: &Summary) {
        self.file_count += 1;
        self.found_count += usize::from(!input.is_named());
        self.record_count += summary.record_count;
        for (&what, count) in &summary.left_out {
            *self.left_out.entry(what).or_default() += count;
        }
        for ((_, search), in_this_file) in self.owners.iter_mut().zip(&summary.owners) {
            search.merge(in_this_file);
        }
        let has_other_owners = summary.left_out.contains_key(&LeftOut::OtherOwner);
        if summary.record_count == 0 && input.is_named() && !has_other_owners {
            self.empty_files.push(why_empty(input.name(), summary));
        }
    }

    /// How many files could be read.
    pub fn file_count(&self) -> usize {
        self.file_count
    }

    /// How many records those gave.
    pub fn record_count(&self) -> usize {
        self.record_count
    }

    /// How many things of that kind were seen but not listed.
    pub fn left_out(&self, kind: LeftOut) -> usize {
        self.left_out.get(&kind).copied().unwrap_or(0)
    }

    /// Whether some [`Options::owner`] has matched nothing. The diagnostics have an error for each.
    pub fn lacks_an_owner(&self) -> bool {
        self.unmatched_owners().next().is_some()
    }

    pub(super) fn chooses_owners(&self) -> bool {
        !self.owners.is_empty()
    }

    pub(super) fn unmatched_owners(&self) -> impl Iterator<Item = Diagnostic> {
        let searches = self.owners.iter().filter(|_| self.file_count > 0);
        searches.filter_map(|(pattern, search)| search.failure(pattern))
    }

    /// Notes that say why a file gave no record, and then count what was left out. The codes of the
    /// latter start with `left-out`.
    pub fn notes(&self) -> Vec<Diagnostic> {
        let mut notes = self.empty_files.clone();
        if self.found_count > 0 && self.record_count == 0 && !self.lacks_an_owner() {
            let files = counted(self.found_count, "file");
            notes.push(note(Code::NoPlanes, format!("no planes in {files}")));
        }
        let unlisted: Vec<_> =
            self.left_out.iter().filter_map(|(&what, &count)| unlisted(what, count)).collect();
        if !unlisted.is_empty() {
            notes.push(note(Code::LeftOut, format!("left out {}", unlisted.join(", "))));
        }
        notes.extend(self.left_out.iter().filter_map(|(&what, &count)| not_read(what, count)));
        notes
    }
}

fn note(code: Code, message: String) -> Diagnostic {
    Diagnostic::new(Severity::Note, code, message)
}

fn why_empty(file: &str, summary: &Summary) -> Diagnostic {
    let start = format!("{file} has no planes");
    if summary.has_errors {
        note(Code::NoPlanes, format!("{start} that could be read"))
    } else if summary.is_from_bsp {
        let remedy = "build the geometry in the editor, or read its brushes instead";
        note(Code::NoBsp, format!("{start}: its level has no BSP nodes; {remedy}"))
    } else if let Some(reason) = summary.emptiness {
        note(Code::NoPlanes, format!("{start}: {reason}"))
    } else if summary.left_out.is_empty() {
        note(Code::NoPlanes, start)
    } else {
        note(Code::NoPlanes, format!("{start}: what it holds is of other kinds"))
    }
}

/// A count of something that [`Options::all`] would list.
fn unlisted(what: LeftOut, count: usize) -> Option<String> {
    let noun = match what {
        LeftOut::Meaning(Meaning::Color) => "color",
        LeftOut::Meaning(Meaning::Matrix) => "matrix row",
        LeftOut::Meaning(_) => "packed value",
        LeftOut::BuilderBrush => "builder brush",
        _ => return None,
    };
    Some(counted(count, noun))
}

fn not_read(what: LeftOut, count: usize) -> Option<Diagnostic> {
    Some(match what {
        LeftOut::MoverOrVolume => {
            let kinds = if count == 1 { "mover or volume" } else { "movers and volumes" };
            let message = format!("left out {count} {kinds}, which a map's BSP does not hold");
            note(Code::LeftOutMovers, message)
        }
        LeftOut::Mesh => {
            let actors = counted(count, "actor");
            let message = format!(
                "left out {actors} with a static mesh or terrain, whose triangles are not listed"
            );
            note(Code::LeftOutMeshes, message)
        }
        LeftOut::Lookalike => {
            let values = counted(count, "lookalike");
            let message =
                format!("skipped {values} of other types, such as quaternions and window regions");
            note(Code::LeftOutLookalikes, message)
        }
        LeftOut::UndeclaredValue => {
            let values = counted(count, "value");
            note(
                Code::LeftOutUndeclared,
                format!("skipped {values} whose type no given package declares"),
            )
            .with_help("name the game's .u files too, and such values are searched for planes")
        }
        LeftOut::Overridden => {
            let values = counted(count, "value");
            let message = format!(
                "left out {values} that another line overrides, removes or has added already"
            );
            note(Code::LeftOutOverridden, message)
        }
        LeftOut::Meaning(_) | LeftOut::BuilderBrush | LeftOut::OtherOwner => return None,
    })
}
