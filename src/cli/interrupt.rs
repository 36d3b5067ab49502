//! Takes unfinished files away when the user ends the command, which runs no destructor.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::{fs, io};

use tempfile::NamedTempFile;

/// A file stays here once it has been moved or dropped. Its name is random, so that does no harm.
static SCRATCH_FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn scratch_files() -> MutexGuard<'static, Vec<PathBuf>> {
    SCRATCH_FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A hidden file that is gone once it is dropped, or the process is interrupted.
pub fn scratch_file_in(folder: &Path) -> io::Result<NamedTempFile> {
    static WATCH: Once = Once::new();
    WATCH.call_once(watch);
    // With the list locked, no interruption can come between making the file and listing it.
    let mut listed = scratch_files();
    // Made as any new file is, since a temporary file is otherwise private to its owner.
    let file = tempfile::Builder::new()
        .prefix(".uplane")
        .make_in(folder, |path| fs::File::create_new(path))?;
    listed.push(file.path().to_owned());
    Ok(file)
}

/// This does nothing if a signal is being ignored, as under `nohup`, since a handler would undo that.
fn watch() {
    /// What a shell reports for a process that Ctrl-C has ended.
    const INTERRUPTED: i32 = 130;
    let _ = ctrlc::try_set_handler(|| {
        let listed = scratch_files();
        listed.iter().for_each(|path| _ = fs::remove_file(path));
        std::process::exit(INTERRUPTED);
    });
}
