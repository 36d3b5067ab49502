//! Standard output, and files that are replaced whole or not at all.

use std::fs;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use tempfile::NamedTempFile;

use super::inputs::InputFile;
use super::interrupt::scratch_file_in;
use super::report::error;
use uplane::generate::{Provenance, provenance};
use uplane::wording::escaped;
use uplane::{Code, Source};

const BUFFER_SIZE: usize = 64 << 10;

pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    let is_terminal = io::stdout().is_terminal();
    let write =
        |out: &mut dyn Write| if is_terminal { write(&mut Escaping(out)) } else { write(out) };
    buffered(io::stdout().lock(), write).context("cannot write the output")
}

/// Keeps users' text from driving a terminal. In JSON that loses nothing.
struct Escaping<W>(W);

impl<W: Write> Write for Escaping<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.iter().all(|byte| matches!(byte, b' '..=b'~' | b'\n')) {
            return self.0.write(bytes);
        }
        let text = escaped(&String::from_utf8_lossy(bytes), &['\t', '\r', '\n']);
        self.0.write_all(text.as_bytes()).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub fn print_styled(text: &str) -> anyhow::Result<()> {
    super::render::styled(io::stdout(), text).context("cannot write the output")
}

fn buffered(
    sink: impl Write,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(BUFFER_SIZE, sink);
    write(&mut out)?;
    out.flush()
}

pub fn print_json(value: &impl serde::Serialize) -> anyhow::Result<()> {
    print(|out| {
        serde_json::to_writer(Escaping(&mut *out), value)?;
        writeln!(out)
    })
}

/// What an input refers to is known only once that has been read.
pub fn ensure_not_an_input(path: &Path, inputs: &[InputFile]) -> anyhow::Result<()> {
    // Opening a pipe to compare it would wait for its other end.
    if !path.is_file() {
        return Ok(());
    }
    let target = same_file::Handle::from_path(path).ok();
    let handle = |path: PathBuf| {
        if path.is_file() {
            same_file::Handle::from_path(path).ok()
        } else {
            same_file::Handle::stdin().ok()
        }
    };
    let mut read =
        inputs.iter().flat_map(|input| [input.path.clone()].into_iter().chain(input.referred()));
    if target.is_some() && read.any(|path| handle(path) == target) {
        let message =
            format!("{} is also an input, and inputs are never overwritten", path.display());
        bail!(error(Code::WouldOverwrite, message));
    }
    Ok(())
}

/// What the name of a file says of its contents, unless that is nothing or just text.
pub fn telling_extension(path: &Path) -> Option<&str> {
    const PLAIN: [&str; 8] = ["txt", "text", "log", "out", "dat", "lst", "tmp", "bak"];
    let extension = path.extension()?.to_str()?;
    let is_plain = PLAIN.iter().any(|plain| plain.eq_ignore_ascii_case(extension));
    (!is_plain && extension.contains(char::is_alphabetic)).then_some(extension)
}

#[cfg(unix)]
fn keep_owner(file: &fs::File, old: &fs::Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    let new = file.metadata()?;
    if (new.uid(), new.gid()) == (old.uid(), old.gid()) {
        return Ok(());
    }
    fchown(file, Some(old.uid()), Some(old.gid()))
        .map_err(|_| io::Error::other("it belongs to another user or group, which it would lose"))
}

/// A new file gets its rights from its folder.
#[cfg(not(unix))]
fn keep_owner(_: &fs::File, _: &fs::Metadata) -> io::Result<()> {
    Ok(())
}

/// A finished file that has not taken its place yet. Dropping it leaves no trace.
pub struct Staged {
    path: PathBuf,
    /// `None` for a device or a pipe, which has been written directly.
    file: Option<NamedTempFile>,
}

impl Staged {
    pub fn write(
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> anyhow::Result<Self> {
        Self::try_write(path, write).with_context(|| format!("cannot write {}", path.display()))
    }

    fn try_write(
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            buffered(fs::OpenOptions::new().write(true).open(path)?, write)?;
            return Ok(Self { path: path.to_owned(), file: None });
        }
        if existing.as_ref().is_some_and(|existing| existing.permissions().readonly()) {
            return Err(io::Error::other("it is read-only"));
        }
        let path = if path.is_symlink() { fs::canonicalize(path)? } else { path.to_owned() };
        let folder = Path::new(".").join(path.parent().unwrap_or(&path));
        fs::create_dir_all(&folder)?;
        let file = scratch_file_in(&folder)?;
        buffered(file.as_file(), write)?;
        if let Some(existing) = existing {
            keep_owner(file.as_file(), &existing)?;
            file.as_file().set_permissions(existing.permissions())?;
        }
        file.as_file().sync_all()?;
        Ok(Self { path, file: Some(file) })
    }

    /// Fails if taking the file's place would lose something that a person wrote.
    pub fn ensure_nothing_is_lost(&self) -> anyhow::Result<()> {
        let file = match &self.file {
            Some(file) if self.path.exists() => file,
            _ => return Ok(()),
        };
        let old =
            fs::read(&self.path).with_context(|| format!("cannot read {}", self.path.display()))?;
        if old.is_empty() || old == fs::read(file)? {
            return Ok(());
        }
        let state =
            match Source::new("", old).map_or(Provenance::Foreign, |old| provenance(old.text())) {
                Provenance::Generated => return Ok(()),
                Provenance::Edited => "has been edited since it was generated",
                Provenance::Foreign => "already exists",
            };
        let message = format!("{} {state}; use --force to overwrite it", self.path.display());
        bail!(error(Code::WouldOverwrite, message))
    }

    pub fn commit(self) -> anyhow::Result<()> {
        let moved = self
            .file
            .map(|file| file.persist(&self.path).map_err(|failure| failure.error))
            .transpose();
        moved.map(drop).with_context(|| format!("cannot write {}", self.path.display()))
    }
}
