//! `check` on a compiled package, against `check` on its sources.

use std::path::{Path, PathBuf};
use std::{env, io};

use crate::bench::{Bench, verdict};
use crate::built::package::{Package, UT2004, Value};
use crate::inputs;
use crate::measure::{UPLANE, in_turns, run};

const CLASSES: usize = 500;
const CLASS_SIZE: usize = 4000;

/// A package, and a folder of its sources.
fn seeded(bench: &Bench) -> io::Result<(PathBuf, PathBuf)> {
    let texts = || (0..CLASSES).map(|number| inputs::class(number, CLASS_SIZE));
    let mut package = Package::new(UT2004);
    for (number, text) in texts().enumerate() {
        let code = text.split("defaultproperties").next().unwrap_or_default();
        let (ground, aim) = (format!("Ground{number}").leak(), format!("Aim{number}").leak());
        let defaults = vec![
            (&*ground, Value::Plane([0.0, 0.0, 1.0, 2.0])),
            (&*aim, Value::Vector([1.0, 0.0, 0.0])),
        ];
        package.class(&format!("Class{number}"), code, defaults);
    }
    Ok((bench.file("Seeded.u", package.bytes())?, bench.folder("seeded-sources", "uc", texts())?))
}

pub fn rows(bench: &Bench) -> io::Result<()> {
    bench.row("packages/Seeded.u", || {
        let (package, sources) = seeded(bench)?;
        race(&package, &sources)
    })?;
    for pair in env::var_os("UPLANE_BENCH_PACKAGES").iter().flat_map(env::split_paths) {
        let Some((package, sources)) = pair.to_str().and_then(|pair| pair.split_once('=')) else {
            continue;
        };
        let (package, sources) = (Path::new(package), Path::new(sources));
        let name = package.file_name().unwrap_or_default().display();
        bench.row(&format!("packages/{name}"), || race(package, sources))?;
    }
    Ok(())
}

fn race(package: &Path, sources: &Path) -> io::Result<String> {
    let check = |path: &Path| run(&[UPLANE, "check", &path.to_string_lossy()]);
    let [compiled, text] = in_turns([&mut || check(package), &mut || check(sources)])?;
    let target = verdict(compiled.best <= text.best);
    Ok(format!("{compiled}; its sources {text}; {} times as long: {target}", compiled.over(text)))
}
