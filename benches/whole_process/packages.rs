//! `check` on a compiled package, against `check` on its sources.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use self::support::package::{Package, UT2004, Value};
use crate::measure::{in_turns, run};
use crate::{Scratch, UPLANE, inputs, title, verdict};

#[allow(dead_code, reason = "the tests build more than packages of classes")]
#[path = "../../tests/cli/support"]
mod support {
    pub mod bytes;
    pub mod package;
    pub mod room;
    pub mod t3d;
}

const CLASSES: usize = 500;
const CLASS_SIZE: usize = 4000;

fn seeded(scratch: &Scratch) -> io::Result<(PathBuf, PathBuf)> {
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
    let path = scratch.0.path().join("Seeded.u");
    fs::write(&path, package.bytes())?;
    Ok((path, scratch.folder("seeded-sources", "uc", texts())?))
}

pub fn check(scratch: &Scratch) -> io::Result<()> {
    println!("check, a package and then its sources");
    let real = env::var_os("UPLANE_BENCH_PACKAGES");
    let real = real.iter().flat_map(env::split_paths).filter_map(|pair| {
        let (package, sources) = pair.to_str()?.split_once('=')?;
        Some((package.into(), sources.into()))
    });
    for (package, sources) in std::iter::once(seeded(scratch)?).chain(real) {
        let check = |path: &Path| run(&[UPLANE, "check", &path.to_string_lossy()]);
        let [compiled, text] = in_turns([&mut || check(&package), &mut || check(&sources)])?;
        let target = verdict(compiled.best <= text.best);
        println!(
            "{} {compiled} {text}, {} times as long: {target}",
            title(&package),
            compiled.over(text)
        );
    }
    Ok(())
}
