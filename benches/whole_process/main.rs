//! Times the `uplane` command as a whole process on one core, beside `t3dpy` and `grep`.
//!
//! `UPLANE_BENCH_PYTHON` names a Python that has `t3dpy`. `UPLANE_BENCH_SCRIPTS` lists folders of
//! real script for `check`, separated as in `PATH`. Peak memory needs GNU `time`.

mod inputs;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, io};

const UPLANE: &str = env!("CARGO_BIN_EXE_uplane");
const MB: usize = 1_000_000;
const READ_WITH_T3DPY: &str =
    "import sys, t3dpy; t3dpy.read_t3d(open(sys.argv[1], encoding='latin-1').read())";

/// Each command runs at least three times, and until this much time has passed.
const BUDGET: Duration = Duration::from_secs(4);

fn command(words: &[&str]) -> Command {
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).env("RAYON_NUM_THREADS", "1").stdout(Stdio::null());
    command
}

/// The fastest run, which other load on the machine disturbs least. `None` if the command fails.
fn best_seconds(words: &[&str]) -> io::Result<Option<f64>> {
    let (began, mut times) = (Instant::now(), Vec::new());
    while times.len() < 3 || began.elapsed() < BUDGET {
        let mut run = command(words);
        // With its output thrown away, GNU grep would stop at the first match.
        if words[0] == "grep" {
            run.stdout(tempfile::tempfile()?);
        }
        let start = Instant::now();
        if !run.stderr(Stdio::null()).status().is_ok_and(|status| status.success()) {
            return Ok(None);
        }
        times.push(start.elapsed());
    }
    Ok(times.iter().min().map(Duration::as_secs_f64))
}

fn peak_mib(words: &[&str]) -> Option<f64> {
    let output = command(&[&["/usr/bin/time", "-f", "%M"], words].concat()).output().ok()?;
    let kib: f64 = String::from_utf8_lossy(&output.stderr).lines().last()?.parse().ok()?;
    Some(kib / 1024.0)
}

/// Prints a row, and returns its time.
fn measure(title: &str, bytes: u64, words: &[&str]) -> io::Result<Option<f64>> {
    let Some(seconds) = best_seconds(words)? else {
        println!("{title:34} did not run");
        return Ok(None);
    };
    let rate =
        if bytes > 0 { format!("{:.0} MB/s", bytes as f64 / 1e6 / seconds) } else { String::new() };
    let peak = peak_mib(words).map(|mib| format!("{mib:.0} MiB")).unwrap_or_default();
    println!("{title:34} {:9.1} ms {rate:>11} {peak:>9}", seconds * 1e3);
    Ok(Some(seconds))
}

fn size_of(path: &Path) -> io::Result<u64> {
    if !path.is_dir() {
        return Ok(fs::metadata(path)?.len());
    }
    let entries = fs::read_dir(path)?
        .map(|entry| entry.map(|entry| entry.path()))
        .collect::<io::Result<Vec<_>>>()?;
    let is_read = |path: &&PathBuf| {
        path.is_dir()
            || path.extension().is_some_and(|extension| extension == "uc" || extension == "t3d")
    };
    entries.iter().filter(is_read).map(|path| size_of(path)).sum()
}

fn uplane(title: &str, subcommand: &[&str], path: &Path) -> io::Result<Option<f64>> {
    measure(title, size_of(path)?, &[&[UPLANE], subcommand, &[&path.to_string_lossy()]].concat())
}

fn write_folder(
    folder: &Path,
    extension: &str,
    count: usize,
    text: impl Fn(usize) -> String,
) -> io::Result<()> {
    fs::create_dir(folder)?;
    (0..count).try_for_each(|number| {
        fs::write(folder.join(format!("Class{number}.{extension}")), text(number))
    })
}

fn import(scratch: &Path, megabytes: usize) -> io::Result<()> {
    const IMPORT: &[&str] = &["import", "--format", "csv"];
    let python = env::var("UPLANE_BENCH_PYTHON").unwrap_or_else(|_| "python3".to_owned());
    let size = megabytes * MB;
    let file =
        |name: &str, text: String| fs::write(scratch.join(name), text).map(|()| scratch.join(name));

    let level = file("level.t3d", inputs::level(size))?;
    let (bytes, name) = (size_of(&level)?, level.to_string_lossy());
    let ours = uplane(&format!("import, {megabytes} MB level"), IMPORT, &level)?;
    measure("  grep -c Vertex", bytes, &["grep", "-c", "Vertex", &name])?;
    if let Some((theirs, ours)) =
        measure("  t3dpy", bytes, &[&python, "-c", READ_WITH_T3DPY, &name])?.zip(ours)
    {
        println!("  uplane is {:.1} times as fast as t3dpy", theirs / ours);
    }
    uplane(
        &format!("import, {megabytes} MB in one brush"),
        IMPORT,
        &file("brush.t3d", inputs::huge_brush(size))?,
    )?;
    uplane(
        &format!("import, {megabytes} MB in one line"),
        IMPORT,
        &file("line.ini", inputs::huge_line(size))?,
    )?;
    let (folder, small) = (scratch.join(format!("small-{megabytes}")), inputs::level(1000));
    write_folder(&folder, "t3d", size / small.len(), |_| small.clone())?;
    uplane(&format!("import, {megabytes} MB in small files"), IMPORT, &folder).map(drop)
}

fn main() -> io::Result<()> {
    let scratch = tempfile::tempdir()?;
    import(scratch.path(), 5)?;
    import(scratch.path(), 50)?;
    let scripts = scratch.path().join("scripts");
    write_folder(&scripts, "uc", 2500, |number| inputs::class(number, 4000))?;
    uplane("check, 2500 seeded classes", &["check"], &scripts)?;
    for folder in env::var_os("UPLANE_BENCH_SCRIPTS").iter().flat_map(env::split_paths) {
        uplane(
            &format!("check, {}", folder.file_name().unwrap_or_default().display()),
            &["check"],
            &folder,
        )?;
    }
    measure("generate", 0, &[UPLANE, "generate", "--engine", "ut2004"])?;
    measure(
        "eval",
        0,
        &[UPLANE, "eval", "RayHitPlane(vect(4,0,9), vect(0,0,-1), MakePlane(0.6,0,0.8,6), T)"],
    )
    .map(drop)
}
