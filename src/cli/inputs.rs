//! From path arguments to the files that they mean.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashSet;
use walkdir::WalkDir;

use super::packages::Packages;
use super::report::Reporter;
use uplane::project::{self, FileKind, Input, MAX_FILE_SIZE};
use uplane::{Code, Diagnostic, Severity, near_names};

const STANDARD_INPUT: &str = "-";

pub struct InputFile {
    pub path: PathBuf,
    /// As messages and records show it.
    pub name: String,
    /// Whether the user gave its own path.
    is_named: bool,
    /// The folder that was searched for it, if one was.
    folder: Option<Arc<Path>>,
    /// Which of the command's paths led to it.
    argument: usize,
    /// Where else the packages of its meshes may be.
    pub packages: Option<Arc<Packages>>,
    /// The maps and the packages that have been read because it names them.
    referred: Mutex<Vec<PathBuf>>,
}

impl InputFile {
    fn new(path: PathBuf, argument: usize) -> Self {
        let name = if path == Path::new(STANDARD_INPUT) {
            "<stdin>".into()
        } else {
            path.display().to_string()
        };
        Self {
            path,
            name,
            is_named: true,
            folder: None,
            argument,
            packages: None,
            referred: Mutex::default(),
        }
    }

    pub fn referred(&self) -> Vec<PathBuf> {
        self.referred.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn read_referred(&self, path: PathBuf) -> io::Result<Vec<u8>> {
        self.referred.lock().unwrap_or_else(PoisonError::into_inner).push(path.clone());
        Self::new(path, self.argument).bytes()
    }

    /// Whether it was found in a folder, but is a link to somewhere else.
    pub fn leads_out_of_folder(&self) -> io::Result<bool> {
        let Some(folder) = &self.folder else { return Ok(false) };
        Ok(!self.path.canonicalize()?.starts_with(folder.canonicalize()?))
    }

    /// Not standard input, a pipe or a device.
    pub fn is_file(&self) -> bool {
        self.path != Path::new(STANDARD_INPUT) && self.path.is_file()
    }

    fn kind(&self) -> Option<FileKind> {
        FileKind::from_name(&self.name)
    }

    /// Other programs use some extensions of maps too. Such a file in a folder is no input.
    fn is_of_another_program(&self) -> bool {
        let mut start = Vec::new();
        self.kind() == Some(FileKind::PerhapsMap)
            && File::open(&self.path).and_then(|file| file.take(64).read_to_end(&mut start)).is_ok()
            && !project::is_package(&start)
    }
}

impl Input for InputFile {
    fn name(&self) -> &str {
        &self.name
    }

    fn bytes(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if self.path == Path::new(STANDARD_INPUT) {
            io::stdin().take(MAX_FILE_SIZE + 1).read_to_end(&mut bytes)?;
            return Ok(bytes);
        }
        let file = File::open(&self.path)?;
        let size = file.metadata()?.len();
        if size > MAX_FILE_SIZE {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        bytes.try_reserve_exact(size as usize + 1)?;
        // A pipe or a device has no size to go by.
        file.take(MAX_FILE_SIZE + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn is_named(&self) -> bool {
        self.is_named
    }

    fn group(&self) -> Option<usize> {
        Some(self.argument)
    }

    fn referred_file(&self, path: &str) -> io::Result<Vec<u8>> {
        let own_folder = Path::new(".").join(self.path.parent().unwrap_or(Path::new("")));
        let mut names = Path::new(path).iter().map(|name| name.to_string_lossy());
        let path = names.try_fold(own_folder, |folder, name| existing_child(&folder, &name))?;
        // Opening a pipe or a device could wait for ever.
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("this is not a file"));
        }
        self.read_referred(path)
    }

    fn package(&self, file_name: &str) -> io::Result<Vec<u8>> {
        let path = self.packages.as_ref().and_then(|packages| packages.path_of(file_name));
        self.read_referred(path.ok_or(io::ErrorKind::NotFound)?.to_owned())
    }
}

/// Files are taken as they are named, and folders are searched for the kinds that are `wanted`. The
/// files of macros that a script may include come with it.
pub fn find(
    arguments: &[PathBuf],
    wanted: fn(FileKind) -> bool,
    reporter: &mut Reporter,
) -> Vec<InputFile> {
    let (mut inputs, mut macro_folders) = (Vec::new(), FxHashSet::default());
    for (argument, pattern) in arguments.iter().enumerate() {
        for path in expand_wildcards(pattern) {
            if path.is_dir() && path != Path::new(STANDARD_INPUT) {
                inputs.extend(search(&path, argument, wanted, reporter));
                continue;
            }
            let file = InputFile::new(path, argument);
            if file.kind() == Some(FileKind::Script) {
                // A package keeps its macros beside its classes, or one folder up.
                for folder in file.path.ancestors().skip(1).take(2) {
                    if macro_folders.insert(folder.to_owned()) {
                        inputs.extend(macros_in(folder, argument));
                    }
                }
            }
            inputs.push(file);
        }
    }
    let mut seen = FxHashSet::default();
    inputs.retain(|input| {
        seen.insert(input.path.strip_prefix(".").unwrap_or(&input.path).to_owned())
    });
    inputs
}

fn macros_in(folder: &Path, argument: usize) -> impl Iterator<Item = InputFile> + use<> {
    let entries = WalkDir::new(Path::new(".").join(folder)).max_depth(1).sort_by_file_name();
    let files = entries.into_iter().flatten().filter(is_plain_file).map(move |entry| InputFile {
        is_named: false,
        ..InputFile::new(entry.into_path(), argument)
    });
    files.filter(|file| file.kind() == Some(FileKind::Macros))
}

fn search(
    folder: &Path,
    argument: usize,
    wanted: fn(FileKind) -> bool,
    reporter: &mut Reporter,
) -> Vec<InputFile> {
    let (mut files, shared_folder) = (Vec::new(), Arc::<Path>::from(folder));
    // Within one folder this is the order of the names, without splitting each path again.
    let entries =
        WalkDir::new(folder).sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str()));
    for entry in entries.into_iter().filter_entry(|entry| !is_hidden_folder(entry)) {
        match entry {
            Ok(entry) if is_plain_file(&entry) => files.push(InputFile {
                is_named: false,
                folder: Some(Arc::clone(&shared_folder)),
                ..InputFile::new(entry.into_path(), argument)
            }),
            Ok(_) => {}
            Err(error) => {
                let name = error.path().unwrap_or(folder).display().to_string();
                let message = format!("{name}: {}", io::Error::from(error));
                reporter.refusal(&Diagnostic::new(Severity::Error, Code::UnreadableFile, message));
            }
        }
    }
    files.retain(|file| {
        let is_of_use = file.kind().is_some_and(|kind| kind == FileKind::Macros || wanted(kind));
        is_of_use && !file.is_of_another_program()
    });
    if files.iter().all(|file| file.kind() == Some(FileKind::Macros)) {
        let message = format!("{} holds no file that this command reads", folder.display());
        reporter.show(&Diagnostic::new(Severity::Warning, Code::NoFiles, message));
    }
    files
}

/// A link to a folder is not followed, and a pipe or a device is not opened. A link that leads
/// nowhere is taken, so that it is reported.
fn is_plain_file(entry: &walkdir::DirEntry) -> bool {
    if entry.path_is_symlink() {
        entry.path().metadata().ok().is_none_or(|target| target.is_file())
    } else {
        entry.file_type().is_file()
    }
}

/// Reuses an entry that differs only in letter case, as in a mod that was made on Windows.
pub fn child(folder: &Path, name: &str) -> PathBuf {
    let exact = folder.join(name);
    if exact.exists() {
        return exact;
    }
    let mut entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
    let similar = entries.find(|entry| entry.file_name().eq_ignore_ascii_case(name));
    similar.map_or(exact, |entry| folder.join(entry.file_name()))
}

fn existing_child(folder: &Path, name: &str) -> io::Result<PathBuf> {
    let path = child(folder, name);
    if path.try_exists()? {
        return Ok(path);
    }
    let entries = folder.read_dir()?.flatten();
    let names: Vec<_> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    let near = near_names(name, names.iter().map(String::as_str));
    Err(io::Error::new(io::ErrorKind::NotFound, format!("there is no `{name}`{near}")))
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
