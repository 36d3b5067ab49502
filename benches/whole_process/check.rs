//! The speed of `check` on many classes, and its memory on dense code.

use std::path::Path;
use std::{env, io};

use crate::bench::{Bench, MB, input_size, verdict};
use crate::inputs;
use crate::measure::{UPLANE, in_turns, peak_bytes, run};

const MIN_MB_PER_SECOND: f64 = 40.0;
const MAX_MEMORY_RATIO: f64 = 15.0;

pub fn rows(bench: &Bench) -> io::Result<()> {
    bench.row("check/speed/seeded-classes", || {
        let classes = (0..2500).map(|number| inputs::class(number, 4000));
        speed(&bench.folder("seeded-classes", "uc", classes)?)
    })?;
    for folder in env::var_os("UPLANE_BENCH_SCRIPTS").iter().flat_map(env::split_paths) {
        let name = folder.file_name().unwrap_or_default().display();
        bench.row(&format!("check/speed/{name}"), || speed(&folder))?;
    }
    bench.row("check/memory/many-functions", || {
        memory(&bench.file("ManyFunctions.uc", inputs::dense_functions(10 * MB))?)
    })?;
    bench.row("check/memory/one-function", || {
        memory(&bench.file("OneFunction.uc", inputs::dense_function(10 * MB))?)
    })
}

fn speed(folder: &Path) -> io::Result<String> {
    let [times] = in_turns([&mut || run(&[UPLANE, "check", &folder.to_string_lossy()])])?;
    let megabytes = input_size(folder)? / MB as f64;
    let (best, median) = (megabytes / times.best, megabytes / times.median);
    let target = verdict(best >= MIN_MB_PER_SECOND);
    Ok(format!("{times} {best:.0} MB/s (median {median:.0}): {target}"))
}

fn memory(file: &Path) -> io::Result<String> {
    let Some(peak) = peak_bytes(&[UPLANE, "check", &file.to_string_lossy()]) else {
        return Ok("this needs GNU time".to_owned());
    };
    let ratio = peak / input_size(file)?;
    Ok(format!("{ratio:.1} times its 10 MB: {}", verdict(ratio < MAX_MEMORY_RATIO)))
}
