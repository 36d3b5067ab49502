//! `--fix` and `--diff`.

use std::path::PathBuf;

use anyhow::ensure;
use similar::TextDiff;

use crate::check::{Draft, mend};
use crate::cli::inputs::{InputFile, Inputs};
use crate::cli::output::{self, Staged};
use crate::cli::progress::Progress;
use crate::cli::report::Reporter;
use crate::cli::scripts;
use crate::import::{Code, Detail, Input, open_code};
use crate::text::{counted, decode};
use crate::{Diagnostic, Game};

/// Each file that could be read, and what the fixes make of it.
pub struct Mending {
    inputs: Vec<InputFile>,
    drafts: Vec<Draft>,
    /// With the classes of packages.
    files: usize,
    in_packages: Vec<Diagnostic>,
}

impl Mending {
    pub fn of(
        paths: &[PathBuf],
        game: Option<Game>,
        reporter: &mut Reporter,
    ) -> anyhow::Result<Self> {
        let found = Inputs::find(paths, &super::EXTENSIONS, reporter);
        let (includes, progress) = (found.includes(), Progress::start());
        let opened = open_code(&found.files, Detail::Planes, &progress, |name, bytes| {
            Draft::new(name, bytes, &includes)
        });
        let (mut inputs, mut drafts, mut compiled) = (Vec::new(), Vec::new(), Vec::new());
        for (input, code) in found.files.into_iter().zip(opened) {
            match code {
                Ok(Code::Source(draft)) => {
                    inputs.push(input);
                    drafts.push(draft);
                }
                Ok(Code::Package(package)) => {
                    let classes = scripts::classes_of(&input, package.script, reporter);
                    compiled.extend(classes.into_iter().map(|file| file.source));
                }
                Err(refusal) => reporter.refusal(&refusal),
            }
        }
        let in_packages = mend(&mut drafts, &compiled, &includes, game, &progress)?;
        Ok(Self { files: inputs.len() + compiled.len(), inputs, drafts, in_packages })
    }

    /// Writes the files. Gives their number, and the findings in them as they now are.
    pub fn save(self, reporter: &mut Reporter) -> (usize, Vec<Diagnostic>) {
        let (mut findings, mut fixes) = (Vec::new(), Vec::new());
        for (input, draft) in self.inputs.iter().zip(self.drafts) {
            let saved = draft.mended.as_ref().map(|mended| replace(input, &draft.original, mended));
            match saved.transpose() {
                Ok(_) => {
                    fixes.push(draft.fixes);
                    findings.extend(draft.remaining_findings);
                }
                Err(failure) => {
                    reporter.failure(&failure);
                    findings.extend(draft.original_findings);
                }
            }
        }
        reporter.say(format!("Fixed {}", tally(&fixes)));
        findings.extend(self.in_packages);
        (self.files, findings)
    }

    pub fn print_diff(self, reporter: &mut Reporter) -> anyhow::Result<()> {
        reporter.flush();
        for (input, draft) in self.inputs.iter().zip(&self.drafts) {
            draft.original_findings.iter().for_each(|finding| reporter.count(finding.severity));
            let Some(mended) = &draft.mended else { continue };
            let (old, new) = (decode(draft.original.clone())?, decode(mended.clone())?);
            let diff = TextDiff::from_lines(&old, &new);
            output::print(|out| {
                diff.unified_diff().header(&input.name, &input.name).to_writer(out)
            })?;
        }
        self.in_packages.iter().for_each(|finding| reporter.count(finding.severity));
        let fixes: Vec<_> = self.drafts.iter().map(|draft| draft.fixes).collect();
        let left = self.drafts.iter().map(|draft| draft.remaining_findings.len()).sum::<usize>()
            + self.in_packages.len();
        reporter.say(format!("Would fix {}, and leave {left}", tally(&fixes)));
        Ok(())
    }
}

fn replace(input: &InputFile, original: &[u8], mended: &[u8]) -> anyhow::Result<()> {
    let name = &input.name;
    ensure!(input.is_file(), "cannot fix {name}, which is not a file; --diff shows the changes");
    ensure!(
        !input.leads_out_of_folder()?,
        "{name} is a link to a file outside the folder, and is left as it is; name it to fix it"
    );
    // A file that is named twice, as by a link, is mended already.
    let current = input.bytes()?;
    ensure!(
        current == original || current == mended,
        "{name} has changed since it was read, and is left as it is"
    );
    Staged::write(&input.path, |out| out.write_all(mended))?.commit()
}

/// Takes the number of fixes in each file.
fn tally(fixes: &[usize]) -> String {
    let files = fixes.iter().filter(|&&count| count > 0).count();
    format!("{} in {}", counted(fixes.iter().sum(), "finding"), counted(files, "file"))
}
