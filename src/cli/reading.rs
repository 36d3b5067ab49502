//! Reads planes from files, for `import`, `trace` and `plot`.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::bail;

use super::Status;
use super::arguments::OwnerOption;
use super::inputs::{Input, Inputs};
use super::progress::Progress;
use super::report::Reporter;
use crate::import::{Document, Import, LeftOut, Meaning, Options};
use crate::level::shapes::Shapes;
use crate::script::Program;
use crate::text::{CaselessStr, counted};
use crate::workers::Workers;

pub fn find(paths: &[std::path::PathBuf], reporter: &mut Reporter) -> Inputs {
    let extensions = [&["uc", "ini", "t3d"][..], &Document::MAP_EXTENSIONS].concat();
    Inputs::find(paths, &extensions, reporter)
}

/// What each readable file holds. Every message about them has been shown.
pub fn read(inputs: &Inputs, options: &Options, reporter: &mut Reporter) -> Vec<Import> {
    let progress = Progress::start();
    let includes = inputs.includes();
    let open = |input: &Input| Document::open(&input.name, input.bytes()?, &includes);
    // Scripts declare the types of everything else, so they are opened first and kept. Any other
    // file is let go as soon as it is read.
    let may_be_script = |input: &Input| {
        !input.is_from_folder && !input.name.ends_in(".t3d") || input.name.ends_in(".uc")
    };
    let opened =
        progress.map("reading", &inputs.files, |input| may_be_script(input).then(|| open(input)));
    let program = Program::new(opened.iter().flatten().flatten().filter_map(Document::script));
    let jobs: Vec<_> = inputs.files.iter().zip(&opened).collect();
    let results = progress.map("importing", &jobs, |&(input, opened)| match opened {
        Some(document) => document.as_ref().map_err(Clone::clone)?.read(&program, options),
        None => open(input)?.read(&program, options),
    });
    drop(progress);

    let mut imports = Vec::new();
    for (input, result) in inputs.files.iter().zip(results) {
        match result {
            Ok(import) => {
                import.diagnostics.iter().for_each(|diagnostic| reporter.diagnostic(diagnostic));
                if import.records.is_empty() && !input.is_from_folder {
                    reporter.note(format!("{} has no planes{}", input.name, emptiness(&import)));
                }
                imports.push(import);
            }
            Err(refusal) => reporter.refusal(&refusal),
        }
    }
    let searched = inputs.files.iter().filter(|input| input.is_from_folder).count();
    if searched > 0 && imports.iter().all(|import| import.records.is_empty()) {
        reporter.note(format!("no planes in {}", counted(searched, "file")));
    }
    imports
}

fn emptiness(import: &Import) -> String {
    let has_errors =
        import.diagnostics.iter().any(|found| found.severity == crate::text::Severity::Error);
    match import.emptiness {
        _ if import.left_out.contains_key(&LeftOut::OtherOwner) => {
            " whose owner matches --owner".to_owned()
        }
        _ if has_errors => " that could be read".to_owned(),
        Some(reason) => format!(": {reason}"),
        None if import.left_out.is_empty() => String::new(),
        None => ": what it holds is of other kinds".to_owned(),
    }
}

pub fn say_what_was_left_out(imports: &[Import], reporter: &mut Reporter) {
    let mut totals = BTreeMap::<LeftOut, usize>::new();
    for (&what, count) in imports.iter().flat_map(|import| &import.left_out) {
        *totals.entry(what).or_default() += count;
    }
    let listable = totals.iter().filter_map(|(what, &count)| match what {
        LeftOut::Meaning(Meaning::Color) => Some(counted(count, "color")),
        LeftOut::Meaning(Meaning::Matrix) => Some(counted(count, "matrix row")),
        LeftOut::Meaning(_) => Some(counted(count, "packed value")),
        LeftOut::BuilderBrush => Some(counted(count, "builder brush")),
        LeftOut::Lookalike | LeftOut::OtherOwner => None,
    });
    let listable: Vec<_> = listable.collect();
    if !listable.is_empty() {
        reporter.note(format!("left out {}; --all lists everything", listable.join(", ")));
    }
    if let Some(&count) = totals.get(&LeftOut::Lookalike) {
        reporter.note(format!(
            "skipped {} of other types, such as quaternions and window regions",
            counted(count, "lookalike")
        ));
    }
}

/// The one level, or the literal planes, that `trace` and `plot` work on.
pub fn scene(
    path: &Path,
    owner: &OwnerOption,
    reporter: &mut Reporter,
) -> anyhow::Result<Option<(Inputs, Import)>> {
    let inputs = find(&[path.to_owned()], reporter);
    let options = Options { owner: owner.owner.clone(), shapes: true, ..Options::default() };
    let imports = read(&inputs, &options, reporter);
    if reporter.status == Status::CouldNotRun {
        return Ok(None);
    }
    let (mut levels, literals): (Vec<_>, Vec<_>) =
        imports.into_iter().partition(|import| !matches!(import.shapes, Shapes::None));
    if levels.len() > 1 {
        bail!("{} holds {} levels; name one of them", path.display(), levels.len());
    }
    let merged = || Import {
        records: literals.into_iter().flat_map(|import| import.records).collect(),
        ..Import::default()
    };
    Ok(Some((inputs, levels.pop().unwrap_or_else(merged))))
}
