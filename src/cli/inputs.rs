//! From path arguments to the files that they mean.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;
use walkdir::WalkDir;

use super::report::Reporter;
use crate::import::{self, Input as _, SHARED_EXTENSIONS, is_packaged};
use crate::lang::Includes;
use crate::text::{self, CaselessStr, Diagnostic, MAX_FILE_SIZE, Severity, Source};

const STANDARD_INPUT: &str = "-";

pub const SCRIPT_EXTENSIONS: [&str; 2] = ["uc", "u"];

pub struct InputFile {
    pub path: PathBuf,
    /// As messages and records show it.
    pub name: String,
    /// The folder that it was found in, unless it was named.
    folder: Option<Arc<Path>>,
    /// Which of the command's paths led to it.
    pub argument: usize,
}

impl InputFile {
    fn new(path: PathBuf, argument: usize) -> Self {
        let name = if path == Path::new(STANDARD_INPUT) {
            "<stdin>".into()
        } else {
            path.display().to_string()
        };
        Self { path, name, folder: None, argument }
    }

    pub fn is_from_folder(&self) -> bool {
        self.folder.is_some()
    }

    /// Whether it was found in a folder, but is a link to somewhere else.
    pub fn leads_out_of_folder(&self) -> io::Result<bool> {
        let Some(folder) = &self.folder else { return Ok(false) };
        Ok(!self.path.canonicalize()?.starts_with(folder.canonicalize()?))
    }

    pub fn standard() -> Self {
        Self::new(STANDARD_INPUT.into(), 0)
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

    /// Other programs use some extensions of maps too. Such a file in a folder is no input.
    fn is_of_another_program(&self) -> bool {
        let mut start = Vec::new();
        has_extension(&self.path, &SHARED_EXTENSIONS)
            && File::open(&self.path).and_then(|file| file.take(64).read_to_end(&mut start)).is_ok()
            && !is_packaged(&start)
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
        self.read().map_err(|error| Diagnostic::refusal("unnamed", &self.name, error))
    }

    /// A named file of an unknown extension is told by its contents.
    fn may_be_script(&self) -> bool {
        has_extension(&self.path, &SCRIPT_EXTENSIONS)
            || (!self.is_from_folder() && !self.name.ends_in(".t3d"))
    }

    fn is_named(&self) -> bool {
        !self.is_from_folder()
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
        let paths = arguments.iter().enumerate().flat_map(|(number, argument)| {
            expand_wildcards(argument).into_iter().map(move |path| (number, path))
        });
        for (argument, path) in paths {
            if path.is_dir() && path != Path::new(STANDARD_INPUT) {
                inputs.search(&path, argument, extensions, reporter);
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
            inputs.files.push(InputFile::new(path, argument));
        }
        let mut seen = FxHashSet::default();
        inputs.files.retain(|input| {
            seen.insert(input.path.strip_prefix(".").unwrap_or(&input.path).to_owned())
        });
        inputs
    }

    fn search(
        &mut self,
        folder: &Path,
        argument: usize,
        extensions: &[&str],
        reporter: &mut Reporter,
    ) {
        let (before, shared_folder) = (self.files.len(), Arc::from(folder));
        // Within one folder this is the order of the names, without splitting each path again.
        let entries =
            WalkDir::new(folder).sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str()));
        for entry in entries.into_iter().filter_entry(|entry| !is_hidden_folder(entry)) {
            match entry {
                // A link to a folder is not followed, and a pipe or device is not opened.
                Ok(entry)
                    if !entry.file_type().is_file()
                        && (!entry.path_is_symlink()
                            || entry.path().metadata().is_ok_and(|target| !target.is_file())) => {}
                Ok(entry) if has_extension(entry.path(), extensions) => {
                    let folder = Some(Arc::clone(&shared_folder));
                    let file = InputFile { folder, ..InputFile::new(entry.into_path(), argument) };
                    if !file.is_of_another_program() {
                        self.files.push(file);
                    }
                }
                Ok(entry) if has_extension(entry.path(), &["uci"]) => {
                    self.headers.push(entry.into_path())
                }
                Ok(_) => {}
                Err(error) => {
                    let name = error.path().unwrap_or(folder).display().to_string();
                    reporter.refusal(&Diagnostic::refusal(
                        "unnamed",
                        &name,
                        io::Error::from(error),
                    ));
                }
            }
        }
        if self.files.len() == before {
            let message = format!("{} holds no file that this command reads", folder.display());
            reporter.message(Severity::Warning, message);
        }
    }

    /// A header that cannot be read only leaves its macros undefined, which the parser tolerates.
    pub fn includes(&self) -> Includes {
        let sources =
            self.headers.iter().filter_map(|path| InputFile::new(path.clone(), 0).source().ok());
        Includes::new(sources.collect())
    }
}

/// Such as `.git`, whose files are a tool's own.
fn is_hidden_folder(entry: &walkdir::DirEntry) -> bool {
    entry.depth() > 0
        && entry.file_type().is_dir()
        && entry.file_name().as_encoded_bytes().starts_with(b".")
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
