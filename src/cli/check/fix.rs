//! `--fix` and `--diff`.

use std::borrow::Cow;

use anyhow::ensure;
use encoding_rs::{Encoding, UTF_8};
use similar::TextDiff;

use crate::cli::inputs::InputFile;
use crate::cli::output::{self, Staged};
use crate::cli::report::{Reporter, error};
use uplane::project::{Checked, Fixed, FixedFile, Input};
use uplane::wording::counted;
use uplane::{Code, Source};

/// Writes the files, and gives the findings in them as they now are.
pub fn save(mut fixed: Fixed, inputs: &[InputFile], reporter: &mut Reporter) -> Checked {
    let mut unsaved = Vec::new();
    for file in &fixed.files {
        if let Err(failure) = replace(&inputs[file.position], file) {
            reporter.failure(&failure);
            unsaved.push(file.position);
        }
    }
    unsaved.into_iter().for_each(|position| fixed.revert(position));
    reporter.say(format!("Fixed {}", tally(&fixed)));
    fixed.after
}

pub fn print_diff(
    fixed: &Fixed,
    inputs: &[InputFile],
    reporter: &mut Reporter,
) -> anyhow::Result<()> {
    reporter.flush();
    for file in &fixed.files {
        let name = &inputs[file.position].name;
        let (old, new) = (for_diff(name, &file.original)?, for_diff(name, &file.fixed)?);
        let diff = TextDiff::from_lines(&old[..], &new[..]);
        // Without a tab, `patch` takes a name to end at its first space.
        let end = if name.contains(' ') { "\t" } else { "" };
        output::print(|out| {
            writeln!(out, "--- {name}{end}\n+++ {name}{end}")?;
            // Only a single hunk is written as bytes.
            diff.unified_diff().iter_hunks().try_for_each(|hunk| hunk.to_writer(&mut *out))
        })?;
    }
    fixed.before.findings().for_each(|finding| reporter.count(finding.severity()));
    let left = fixed.after.findings().count();
    let advice = if fixed.files.is_empty() && left > 0 {
        "; the findings are shown without --diff"
    } else {
        ""
    };
    reporter.say(format!("Would fix {}, and leave {left}{advice}", tally(fixed)));
    Ok(())
}

/// `patch` needs the file's own bytes. It cannot work on UTF-16, which is decoded to be shown.
fn for_diff<'f>(name: &str, file: &'f [u8]) -> anyhow::Result<Cow<'f, [u8]>> {
    Ok(match Encoding::for_bom(file) {
        Some((marked, _)) if marked != UTF_8 => {
            Source::new(name, file)?.text().as_bytes().to_vec().into()
        }
        _ => file.into(),
    })
}

fn replace(input: &InputFile, file: &FixedFile) -> anyhow::Result<()> {
    let name = &input.name;
    ensure!(
        input.is_file(),
        error(
            Code::NotFixed,
            format!("cannot fix {name}, which is not a file; --diff shows the changes")
        )
    );
    ensure!(
        !input.leads_out_of_folder()?,
        error(
            Code::NotFixed,
            format!(
                "{name} is a link to a file outside the folder, and is left as it is; name it to fix it"
            )
        )
    );
    // A file that is named twice, as by a link, is fixed already.
    let current = input.bytes()?;
    ensure!(
        current == file.original || current == file.fixed,
        error(
            Code::NotFixed,
            format!("{name} has changed since it was read, and is left as it is")
        )
    );
    Staged::write(&input.path, |out| out.write_all(&file.fixed))?.commit()
}

fn tally(fixed: &Fixed) -> String {
    let findings = fixed.files.iter().map(|file| file.fix_count).sum();
    format!("{} in {}", counted(findings, "finding"), counted(fixed.files.len(), "file"))
}
