//! The `uplane` command's speed and memory, against its targets.
//!
//! `UPLANE_BENCH_PYTHON` names a Python that has `t3dpy`. `UPLANE_BENCH_SCRIPTS` lists folders of
//! real script for `check`, separated as in `PATH`, and `UPLANE_BENCH_PACKAGES` likewise
//! lists pairs such as `Mod.u=Folder`, of a package and its sources. Peak memory needs GNU `time`.

mod inputs;
mod measure;
mod packages;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use measure::{in_turns, message_bytes, peak_bytes, run};

const UPLANE: &str = env!("CARGO_BIN_EXE_uplane");
const MB: usize = 1_000_000;
const MIB: f64 = (1 << 20) as f64;
const READ_WITH_T3DPY: &str =
    "import sys, t3dpy; t3dpy.read_t3d(open(sys.argv[1], encoding='latin-1').read())";

const MIN_TIMES_T3DPY: f64 = 25.0;
const MIN_CHECK_MB_PER_SECOND: f64 = 40.0;
const MAX_CHECK_MEMORY_RATIO: f64 = 15.0;

fn max_import_memory(input: f64) -> f64 {
    2.0 * input + 20.0 * MIB
}

/// A file name, and what makes about that many bytes of it.
type Shape = (&'static str, fn(usize) -> String);

const IMPORT_SHAPES: [Shape; 8] = [
    ("level.t3d", inputs::level),
    ("one-brush.t3d", inputs::huge_brush),
    ("one-line.ini", inputs::huge_line),
    ("many-lines.ini", inputs::ini_lines),
    ("long-normals.ini", inputs::long_normals),
    ("Literals.uc", inputs::class_of_literals),
    ("records.csv", inputs::csv),
    ("records.json", inputs::json),
];
const DENSE_SHAPES: [Shape; 2] =
    [("ManyFunctions.uc", inputs::dense_functions), ("OneFunction.uc", inputs::dense_function)];

fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}

fn size_of(path: &Path) -> io::Result<f64> {
    if !path.is_dir() {
        return Ok(fs::metadata(path)?.len() as f64);
    }
    let mut size = 0.0;
    for entry in fs::read_dir(path)? {
        let path = entry?.path();
        if path.is_dir()
            || path.extension().is_some_and(|extension| extension == "uc" || extension == "t3d")
        {
            size += size_of(&path)?;
        }
    }
    Ok(size)
}

fn title(path: &Path) -> String {
    format!("  {:30}", path.file_name().unwrap_or_default().display().to_string())
}

struct Scratch(tempfile::TempDir);

impl Scratch {
    fn file(&self, name: &str, text: String) -> io::Result<PathBuf> {
        let path = self.0.path().join(name);
        fs::write(&path, text).map(|()| path)
    }

    fn folder(
        &self,
        name: &str,
        extension: &str,
        texts: impl Iterator<Item = String>,
    ) -> io::Result<PathBuf> {
        let folder = self.0.path().join(name);
        fs::create_dir(&folder)?;
        for (number, text) in texts.enumerate() {
            fs::write(folder.join(format!("Class{number}.{extension}")), text)?;
        }
        Ok(folder)
    }
}

fn import_command<'a>(path: &'a str, format: &'a str) -> [&'a str; 5] {
    [UPLANE, "import", "--format", format, path]
}

/// The time is for CSV, and the memory the greater of CSV's and JSON's.
fn import_shape(path: &Path) -> io::Result<()> {
    let (name, size) = (path.to_string_lossy(), size_of(path)?);
    let csv = import_command(&name, "csv");
    let [times] = in_turns([&mut || run(&csv)])?;
    let peaks = [csv, import_command(&name, "json")].map(|words| peak_bytes(&words));
    let memory = peaks.into_iter().flatten().reduce(f64::max).map(|peak| {
        let share = peak / max_import_memory(size);
        format!("{:4.0} MiB, {share:.2} of the target: {}", peak / MIB, verdict(share < 1.0))
    });
    let messages = message_bytes(&csv)?;
    println!(
        "{} {times} {}; {messages} bytes of messages",
        title(path),
        memory.unwrap_or_default()
    );
    Ok(())
}

fn import_beside_others(scratch: &Scratch, size: usize) -> io::Result<()> {
    let python = env::var("UPLANE_BENCH_PYTHON").unwrap_or_else(|_| "python3".to_owned());
    let level = scratch.file("level.t3d", inputs::level(size))?;
    let level = level.to_string_lossy();
    let ours = import_command(&level, "csv");

    if run(&[&python, "-c", "import t3dpy"]).is_ok() {
        let t3dpy = [&python, "-c", READ_WITH_T3DPY, &level];
        let [ours, theirs] = in_turns([&mut || run(&ours), &mut || run(&t3dpy)])?;
        let target = verdict(theirs.best / ours.best >= MIN_TIMES_T3DPY);
        println!(
            "  the level with t3dpy           {theirs}, {} times as long: {target}",
            theirs.over(ours)
        );
    } else {
        println!("  {python} does not have t3dpy");
    }
    Ok(())
}

fn import(scratch: &Scratch, megabytes: usize) -> io::Result<()> {
    println!("import, {megabytes} MB");
    let size = megabytes * MB;
    for (name, text) in IMPORT_SHAPES {
        import_shape(&scratch.file(name, text(size))?)?;
    }
    let small = inputs::level(1000);
    let copies = std::iter::repeat_n(small.clone(), size / small.len());
    import_shape(&scratch.folder(&format!("small-files-{megabytes}"), "t3d", copies)?)?;
    import_beside_others(scratch, size)
}

fn check(scratch: &Scratch) -> io::Result<()> {
    println!("check, speed");
    let seeded = scratch.folder(
        "seeded-classes",
        "uc",
        (0..2500).map(|number| inputs::class(number, 4000)),
    )?;
    let real = env::var_os("UPLANE_BENCH_SCRIPTS");
    for folder in std::iter::once(seeded).chain(real.iter().flat_map(env::split_paths)) {
        let [times] = in_turns([&mut || run(&[UPLANE, "check", &folder.to_string_lossy()])])?;
        let megabytes = size_of(&folder)? / MB as f64;
        let (best, median) = (megabytes / times.best, megabytes / times.median);
        let target = verdict(best >= MIN_CHECK_MB_PER_SECOND);
        println!("{} {times} {best:.0} MB/s (median {median:.0}): {target}", title(&folder));
    }

    println!("check, memory on 10 MB of dense code");
    for (name, text) in DENSE_SHAPES {
        let path = scratch.file(name, text(10 * MB))?;
        if let Some(peak) = peak_bytes(&[UPLANE, "check", &path.to_string_lossy()]) {
            let ratio = peak / size_of(&path)?;
            println!(
                "{} {ratio:.1} times its size: {}",
                title(&path),
                verdict(ratio < MAX_CHECK_MEMORY_RATIO)
            );
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    let scratch = Scratch(tempfile::tempdir()?);
    // As with Cargo's own benchmarks, an argument picks some out.
    let filters: Vec<_> =
        env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let is_wanted = |part: &str| filters.is_empty() || filters.iter().any(|filter| filter == part);
    if is_wanted("import") {
        import(&scratch, 5)?;
        import(&scratch, 50)?;
    }
    if is_wanted("check") {
        check(&scratch)?;
    }
    if is_wanted("packages") {
        packages::check(&scratch)?;
    }

    let ray_hit = "RayHitPlane(vect(4,0,9), vect(0,0,-1), MakePlane(0.6,0,0.8,6), T)";
    let [generate, eval] =
        in_turns([&mut || run(&[UPLANE, "generate", "--engine", "ut2004"]), &mut || {
            run(&[UPLANE, "eval", ray_hit])
        }])?;
    println!("generate {generate}\neval     {eval}");
    Ok(())
}
