//! Reads planes from files for `import`, `trace` and `plot`, and says what there is to say of them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};

use super::Status;
use super::arguments::Selection;
use super::inputs::{InputFile, Inputs};
use super::progress::Progress;
use super::report::Reporter;
use crate::import::{
    Import, LeftOut, Meaning, Options, Outcome, Part, SeveralLevels, Summary, package_extensions,
    read_in_parts,
};
use crate::level::{Probe, Scene, Trace};
use crate::text::{counted, listed};

pub fn find(paths: &[PathBuf], reporter: &mut Reporter) -> Inputs {
    let extensions: Vec<_> = ["uc", "ini", "t3d"].into_iter().chain(package_extensions()).collect();
    Inputs::find(paths, &extensions, reporter)
}

/// What the files that could be read add up to.
#[derive(Default)]
pub struct Totals {
    pub files: usize,
    pub records: usize,
    left_out: BTreeMap<LeftOut, usize>,
    owners: Vec<Outcome>,
    /// Some `--owner` has matched nothing.
    pub lacks_an_owner: bool,
}

/// Shows every message about the files, and hands over the rest of each part.
pub fn read(
    inputs: &Inputs,
    options: &Options,
    progress: Progress,
    reporter: &mut Reporter,
    mut consume: impl FnMut(Part),
) -> Totals {
    let mut totals =
        Totals { owners: vec![Outcome::default(); options.owners.len()], ..Totals::default() };
    read_in_parts(&inputs.files, &inputs.includes(), options, &progress, |input, mut part| {
        part.diagnostics.drain(..).for_each(|diagnostic| reporter.diagnostic(&diagnostic));
        match &part.end {
            None => {}
            Some(Ok(summary)) => totals.add(input, summary, reporter),
            Some(Err(refusal)) => reporter.refusal(refusal),
        }
        consume(part);
    });
    drop(progress);

    let failures = totals
        .owners
        .iter()
        .zip(&options.owners)
        .filter_map(|(outcome, pattern)| outcome.failure(pattern));
    for failure in failures.filter(|_| totals.files > 0) {
        reporter.failure(&anyhow!(failure));
        totals.lacks_an_owner = true;
    }
    let searched = inputs.files.iter().filter(|input| input.is_from_folder()).count();
    if searched > 0 && totals.records == 0 && !totals.lacks_an_owner {
        reporter.note(format!("no planes in {}", counted(searched, "file")));
    }
    totals
}

/// Like [`read`], for a command that needs every record at once.
pub fn gather(inputs: &Inputs, options: &Options, reporter: &mut Reporter) -> (Import, Totals) {
    let mut import = Import::default();
    // A refusal has been reported by then.
    let totals = read(inputs, options, Progress::start(), reporter, |part| _ = import.absorb(part));
    (import, totals)
}

impl Totals {
    fn add(&mut self, input: &InputFile, summary: &Summary, reporter: &mut Reporter) {
        self.files += 1;
        self.records += summary.record_count;
        for (&what, count) in &summary.left_out {
            *self.left_out.entry(what).or_default() += count;
        }
        self.owners.iter_mut().zip(&summary.owners).for_each(|(all, own)| all.merge(own));
        if summary.record_count == 0
            && !input.is_from_folder()
            && !summary.left_out.contains_key(&LeftOut::OtherOwner)
        {
            reporter.note(format!("{} has no planes{}", input.name, emptiness(summary)));
        }
    }

    pub fn say_what_was_left_out(&self, reporter: &mut Reporter) {
        let listable = self.left_out.iter().filter_map(|(what, &count)| match what {
            LeftOut::Meaning(Meaning::Color) => Some(counted(count, "color")),
            LeftOut::Meaning(Meaning::Matrix) => Some(counted(count, "matrix row")),
            LeftOut::Meaning(_) => Some(counted(count, "packed value")),
            LeftOut::BuilderBrush => Some(counted(count, "builder brush")),
            _ => None,
        });
        let listable: Vec<_> = listable.collect();
        if !listable.is_empty() {
            reporter.note(format!("left out {}; --all lists everything", listable.join(", ")));
        }
        for (&what, &count) in &self.left_out {
            reporter.note(match what {
                LeftOut::MoverOrVolume => {
                    let kinds = if count == 1 { "mover or volume" } else { "movers and volumes" };
                    format!("left out {count} {kinds}; --brushes lists a map's brushes of every kind")
                }
                LeftOut::Mesh => format!(
                    "left out {} with a static mesh or terrain, whose surfaces are not read",
                    counted(count, "actor")
                ),
                LeftOut::Lookalike => format!(
                    "skipped {} of other types, such as quaternions and window regions",
                    counted(count, "lookalike")
                ),
                LeftOut::UndeclaredValue => format!(
                    "skipped {} whose type no given package declares; name the game's .u files too, to look inside",
                    counted(count, "value")
                ),
                LeftOut::Overridden => format!(
                    "left out {} that another line overrides, removes or has added already",
                    counted(count, "value")
                ),
                LeftOut::Meaning(_) | LeftOut::BuilderBrush | LeftOut::OtherOwner => continue,
            });
        }
    }
}

/// What follows "has no planes".
fn emptiness(summary: &Summary) -> String {
    match summary.emptiness {
        _ if summary.has_errors => " that could be read".to_owned(),
        Some(reason) => format!(": {reason}"),
        None if summary.left_out.is_empty() => String::new(),
        None => ": what it holds is of other kinds".to_owned(),
    }
}

/// What `trace` and `plot` work on. `None` if any of it could not be read, since the part that is
/// missing could change the answer.
pub fn geometry(inputs: &Inputs, selection: &Selection, reporter: &mut Reporter) -> Option<Import> {
    let (import, totals) = gather(inputs, &selection.options(), reporter);
    if totals.lacks_an_owner {
        totals.say_what_was_left_out(reporter);
    }
    (reporter.status == Status::Done).then_some(import)
}

pub fn scene<'i>(import: &'i Import, path: &Path) -> anyhow::Result<Scene<'i>> {
    let scene = import.scene().map_err(|SeveralLevels(count)| {
        anyhow!("{} holds {count} levels; name one of them", path.display())
    })?;
    ensure!(!scene.is_empty(), "{} has no planes or brushes to work on", path.display());
    Ok(scene)
}

/// Fails if a brush with no inside lies on the ray's line.
pub fn trace(scene: &Scene<'_>, probe: Probe) -> anyhow::Result<Trace> {
    let trace = scene.trace_probe(probe);
    ensure!(
        trace.leaky.is_empty(),
        "the ray cannot be traced past {}: a solid brush that is flat or open has no inside; trace the built map, or choose the other brushes with --owner",
        listed(&trace.leaky)
    );
    Ok(trace)
}
