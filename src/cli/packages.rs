//! The folders that `--packages` names.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use walkdir::WalkDir;

use super::report::error;
use uplane::Code;

/// The path of each file under those folders, by its name in lower case.
#[derive(Default)]
pub struct Packages(FxHashMap<String, PathBuf>);

impl Packages {
    /// Of two files with one name, the one in the earlier folder is taken.
    pub fn under(folders: &[PathBuf]) -> anyhow::Result<Self> {
        let mut paths = FxHashMap::default();
        for folder in folders {
            if !folder.is_dir() {
                let message =
                    format!("{}: --packages needs a folder, and this is none", folder.display());
                return Err(error(Code::UnreadableFile, message).into());
            }
            let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name();
            for file in entries.into_iter().flatten().filter(|entry| entry.file_type().is_file()) {
                let name = file.file_name().to_string_lossy().to_lowercase();
                paths.entry(name).or_insert(file.into_path());
            }
        }
        Ok(Self(paths))
    }

    pub fn path_of(&self, file_name: &str) -> Option<&Path> {
        self.0.get(&file_name.to_lowercase()).map(PathBuf::as_path)
    }
}
