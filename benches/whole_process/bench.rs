//! The rows that were asked for, and a folder for their inputs.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

pub const MB: usize = 1_000_000;

pub struct Bench {
    filters: Vec<String>,
    scratch: tempfile::TempDir,
}

impl Bench {
    pub fn new() -> io::Result<Self> {
        // Cargo adds flags of its own, such as `--bench`.
        let filters = env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
        Ok(Self { filters, scratch: tempfile::tempdir()? })
    }

    /// Measures and prints a row, if it is wanted.
    pub fn row(&self, name: &str, measure: impl FnOnce() -> io::Result<String>) -> io::Result<()> {
        if self.filters.is_empty() || self.filters.iter().any(|filter| name.contains(filter)) {
            println!("{name:32} {}", measure()?);
        }
        Ok(())
    }

    pub fn file(&self, name: &str, contents: impl AsRef<[u8]>) -> io::Result<PathBuf> {
        let path = self.scratch.path().join(name);
        fs::write(&path, contents).map(|()| path)
    }

    pub fn folder(
        &self,
        name: &str,
        extension: &str,
        texts: impl Iterator<Item = String>,
    ) -> io::Result<PathBuf> {
        let folder = self.scratch.path().join(name);
        fs::create_dir(&folder)?;
        for (number, text) in texts.enumerate() {
            fs::write(folder.join(format!("Class{number}.{extension}")), text)?;
        }
        Ok(folder)
    }
}

pub fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}

/// The bytes of a file, or of the scripts and levels in a folder.
pub fn input_size(path: &Path) -> io::Result<f64> {
    if !path.is_dir() {
        return Ok(fs::metadata(path)?.len() as f64);
    }
    let mut size = 0.0;
    for entry in fs::read_dir(path)? {
        let path = entry?.path();
        if path.is_dir()
            || path.extension().is_some_and(|extension| extension == "uc" || extension == "t3d")
        {
            size += input_size(&path)?;
        }
    }
    Ok(size)
}
