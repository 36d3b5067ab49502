//! From path arguments to the files that they mean.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use walkdir::WalkDir;

use super::report::Reporter;
use crate::import::{self, Input as _, OTHER_PACKAGE_EXTENSIONS};
use crate::script::Includes;
use crate::text::{self, CaselessStr, Diagnostic, MAX_FILE_SIZE, Severity, Source};

const STANDARD_INPUT: &str = "-";

pub const SCRIPT_EXTENSIONS: [&str; 2] = ["uc", "u"];

pub struct InputFile {
    pub path: PathBuf,
    /// As messages and records show it.
    pub name: String,
    /// It was found in a folder, not named.
    pub is_from_folder: bool,
}

impl InputFile {
    fn new(path: PathBuf, is_from_folder: bool) -> Self {
        let name = if path == Path::new(STANDARD_INPUT) {
            "<stdin>".into()
        } else {
            path.display().to_string()
        };
        Self { path, name, is_from_folder }
    }

    pub fn standard() -> Self {
        Self::new(STANDARD_INPUT.into(), false)
    }

    /// Not standard input, a pipe or a device.
    pub fn is_file(&self) -> bool {
        self.path != Path::new(STANDARD_INPUT) && self.path.is_file()
    }

    fn read(&self) -> io::Result<Vec<u8>> {
        let too_large = || io::Error::other(text::TOO_LARGE);
        let mut bytes = Vec::new();
        if self.path == Path::new(STANDARD_INPUT) {
            io::stdin().take(MAX_FILE_SIZE + 1).read_to_end(&mut bytes)?;
        } else {
            let file = File::open(&self.path)?;
            let size = Some(file.metadata()?.len())
                .filter(|&size| size <= MAX_FILE_SIZE)
                .ok_or_else(too_large)?;
            bytes.try_reserve_exact(size as usize + 1)?;
            file.take(MAX_FILE_SIZE + 1).read_to_end(&mut bytes)?;
        }
        if bytes.len() as u64 > MAX_FILE_SIZE { Err(too_large()) } else { Ok(bytes) }
    }

    /// Other programs use the extensions of packages too, and a mod's folder may hold packages that
    /// are not its own. So one that was only come across does not fail the command.
    pub fn report_refusal(&self, refusal: &Diagnostic, reporter: &mut Reporter) {
        if self.is_from_folder && has_extension(&self.path, &OTHER_PACKAGE_EXTENSIONS) {
            let message = format!("skipped, because {}", refusal.message());
            reporter.diagnostic(&Diagnostic::about_file(Severity::Warning, &self.name, message));
        } else {
            reporter.refusal(refusal);
        }
    }

    pub fn source(&self) -> Result<Source, Diagnostic> {
        Source::new(&self.name, self.bytes()?)
    }
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .and_then(|extension| extension.to_str())
        .is_some_and(|extension| extension.is_any(extensions))
}

impl import::Input for InputFile {
    fn name(&self) -> &str {
        &self.name
    }

    fn bytes(&self) -> Result<Vec<u8>, Diagnostic> {
        self.read().map_err(|error| Diagnostic::refusal(&self.name, error))
    }

    /// A named file of an unknown extension is told by its contents.
    fn may_be_script(&self) -> bool {
        has_extension(&self.path, &SCRIPT_EXTENSIONS)
            || (!self.is_from_folder && !self.name.ends_in(".t3d"))
    }

    fn is_named(&self) -> bool {
        !self.is_from_folder
    }
}

#[derive(Default)]
pub struct Inputs {
    pub files: Vec<InputFile>,
    /// The `.uci` files that the scripts may include.
    headers: Vec<PathBuf>,
}

impl Inputs {
    /// Files are taken as named, and folders searched for the extensions. A path that is not there
    /// is reported, and the rest go on.
    pub fn find(arguments: &[PathBuf], extensions: &[&str], reporter: &mut Reporter) -> Self {
        let mut inputs = Self::default();
        let mut searched_for_headers = FxHashSet::default();
        for path in arguments.iter().flat_map(|argument| expand_wildcards(argument)) {
            if path.is_dir() && path != Path::new(STANDARD_INPUT) {
                inputs.search(&path, extensions, reporter);
                continue;
            }
            if has_extension(&path, &["uc"]) {
                // A package keeps its headers beside its classes, or one folder up.
                let folders =
                    path.ancestors().skip(1).take(2).map(|folder| Path::new(".").join(folder));
                let unseen = folders.filter(|folder| searched_for_headers.insert(folder.clone()));
                let neighbours = unseen
                    .flat_map(|folder| WalkDir::new(folder).max_depth(1).sort_by_file_name())
                    .flatten();
                inputs.headers.extend(
                    neighbours
                        .map(walkdir::DirEntry::into_path)
                        .filter(|path| has_extension(path, &["uci"])),
                );
            }
            inputs.files.push(InputFile::new(path, false));
        }
        let mut seen = FxHashSet::default();
        inputs.files.retain(|input| {
            seen.insert(input.path.strip_prefix(".").unwrap_or(&input.path).to_owned())
        });
        inputs
    }

    fn search(&mut self, folder: &Path, extensions: &[&str], reporter: &mut Reporter) {
        let before = self.files.len();
        // Within one folder this is the order of the names, without splitting each path again.
        for entry in
            WalkDir::new(folder).sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str()))
        {
            match entry {
                // A link to a folder is not followed, and a pipe or device is not opened.
                Ok(entry)
                    if !entry.file_type().is_file()
                        && (!entry.path_is_symlink()
                            || entry.path().metadata().is_ok_and(|target| !target.is_file())) => {}
                Ok(entry) if has_extension(entry.path(), extensions) => {
                    self.files.push(InputFile::new(entry.into_path(), true))
                }
                Ok(entry) if has_extension(entry.path(), &["uci"]) => {
                    self.headers.push(entry.into_path())
                }
                Ok(_) => {}
                Err(error) => {
                    let name = error.path().unwrap_or(folder).display().to_string();
                    reporter.refusal(&Diagnostic::refusal(&name, io::Error::from(error)));
                }
            }
        }
        if self.files.len() == before {
            let kinds = if extensions == SCRIPT_EXTENSIONS {
                ".uc or .u"
            } else {
                ".uc, .ini, .t3d, map or package"
            };
            reporter
                .message(Severity::Warning, format!("{} holds no {kinds} files", folder.display()));
        }
    }

    /// A header that cannot be read only leaves its macros undefined, which the parser tolerates.
    pub fn includes(&self) -> Includes {
        let sources =
            self.headers.iter().filter_map(|path| InputFile::new(path.clone(), true).source().ok());
        Includes::new(sources.collect())
    }
}

/// Windows shells leave wildcards to the program. A pattern that matches nothing stays as it is,
/// to be reported as missing.
fn expand_wildcards(argument: &Path) -> Vec<PathBuf> {
    let pattern = argument.to_str().filter(|text| text.contains(['*', '?']) && !argument.exists());
    // Brackets are common in map names, such as `DM-Deck16][`, so they are not wildcards.
    let pattern = pattern.map(|text| text.replace('[', "[[]"));
    let options = glob::MatchOptions { case_sensitive: false, ..glob::MatchOptions::new() };
    let matches: Vec<_> = pattern
        .iter()
        .flat_map(|pattern| glob::glob_with(pattern, options))
        .flatten()
        .flatten()
        .collect();
    if matches.is_empty() { vec![argument.to_owned()] } else { matches }
}
