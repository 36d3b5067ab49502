//! `import` on each shape of input, and beside the Python that one might use in its place.

use std::path::Path;
use std::{env, io};

use crate::bench::{Bench, MB, input_size, verdict};
use crate::inputs;
use crate::measure::{UPLANE, in_turns, message_bytes, peak_bytes, run};

const MIB: f64 = (1 << 20) as f64;

/// A file name, and what makes about that many bytes of it.
type Shape = (&'static str, fn(usize) -> String);

const SHAPES: [Shape; 8] = [
    ("level.t3d", inputs::level),
    ("one-brush.t3d", inputs::huge_brush),
    ("one-line.ini", inputs::huge_line),
    ("many-lines.ini", inputs::ini_lines),
    ("long-normals.ini", inputs::long_normals),
    ("Literals.uc", inputs::class_of_literals),
    ("records.csv", inputs::csv),
    ("records.json", inputs::json),
];

/// Python that only parses a file, while `import` also writes its planes as CSV.
struct Rival {
    name: &'static str,
    module: &'static str,
    code: &'static str,
    input: Shape,
    /// How many times as fast `import` must be.
    target: f64,
}

const RIVALS: [Rival; 2] = [
    Rival {
        name: "t3dpy",
        module: "t3dpy",
        code: "t3dpy.read_t3d(open(sys.argv[1], encoding='latin-1').read())",
        input: ("level.t3d", inputs::level),
        target: 20.0,
    },
    Rival {
        name: "json.load",
        module: "json",
        code: "json.load(open(sys.argv[1], encoding='utf-8'))",
        input: ("written.json", inputs::written_json),
        target: 2.0,
    },
];

pub fn rows(bench: &Bench, megabytes: usize) -> io::Result<()> {
    let size = megabytes * MB;
    let row_name = |name| format!("import/{megabytes}MB/{name}");
    for (name, text) in SHAPES {
        bench.row(&row_name(name), || time_and_memory(&bench.file(name, text(size))?))?;
    }
    bench.row(&row_name("small-files"), || {
        let small = inputs::level(1000);
        let copies = std::iter::repeat_n(small.clone(), size / small.len());
        time_and_memory(&bench.folder(&format!("small-files-{megabytes}"), "t3d", copies)?)
    })?;
    for rival in RIVALS {
        let (name, text) = rival.input;
        bench.row(&row_name(rival.name), || race(&rival, &bench.file(name, text(size))?))?;
    }
    Ok(())
}

fn import_command<'a>(path: &'a str, format: &'a str) -> [&'a str; 5] {
    [UPLANE, "import", "--format", format, path]
}

/// The time is for CSV, and the memory is the greater of CSV's and JSON's.
fn time_and_memory(path: &Path) -> io::Result<String> {
    let name = path.to_string_lossy();
    let (csv, json) = (import_command(&name, "csv"), import_command(&name, "json"));
    let [times] = in_turns([&mut || run(&csv)])?;
    let max_memory = 2.0 * input_size(path)? + 20.0 * MIB;
    let peak = [csv, json].iter().filter_map(|command| peak_bytes(command)).reduce(f64::max);
    let memory = peak.map(|peak| {
        let share = peak / max_memory;
        format!("{:4.0} MiB, {share:.2} of the target: {}", peak / MIB, verdict(share < 1.0))
    });
    let messages = message_bytes(&csv)?;
    Ok(format!("{times} {}; {messages} bytes of messages", memory.unwrap_or_default()))
}

fn race(rival: &Rival, path: &Path) -> io::Result<String> {
    let python = env::var("UPLANE_BENCH_PYTHON").unwrap_or_else(|_| "python3".to_owned());
    let imports = format!("import sys, {}", rival.module);
    if run(&[&python, "-c", &imports]).is_err() {
        return Ok(format!("{python} does not have {}", rival.module));
    }
    let (program, path) = (format!("{imports}; {}", rival.code), path.to_string_lossy());
    let [ours, theirs] = in_turns([&mut || run(&import_command(&path, "csv")), &mut || {
        run(&[&python, "-c", &program, &path])
    }])?;
    let target = verdict(theirs.best / ours.best >= rival.target);
    Ok(format!("{ours}; Python {theirs}, {} times as long: {target}", theirs.over(ours)))
}
