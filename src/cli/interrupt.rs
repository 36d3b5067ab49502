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

fn clean_up_and(end_the_process: impl FnOnce()) {
    let listed = scratch_files();
    listed.iter().for_each(|path| _ = fs::remove_file(path));
    end_the_process();
}

/// If this fails, the file is still written.
#[cfg(unix)]
fn watch() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])
    else {
        return;
    };
    std::thread::spawn(move || {
        for signal in &mut signals {
            clean_up_and(|| _ = signal_hook::low_level::emulate_default_handler(signal));
        }
    });
}

/// If this fails, the file is still written.
#[cfg(windows)]
fn watch() {
    const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;
    let _ = ctrlc::set_handler(|| {
        clean_up_and(|| std::process::exit(STATUS_CONTROL_C_EXIT.cast_signed()))
    });
}
