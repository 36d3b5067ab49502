//! The `uplane` command's speed and memory, against its targets.
//!
//! Arguments choose the rows whose names hold one of them, so this runs the rows that compare with
//! Python, and then every row for 5 MB:
//!
//! ```sh
//! cargo bench --bench whole_process -- t3dpy json.load
//! cargo bench --bench whole_process -- /5MB/
//! ```
//!
//! `UPLANE_BENCH_PYTHON` names a Python that has `t3dpy`. `UPLANE_BENCH_SCRIPTS` lists folders of
//! real script for `check`, separated as in `PATH`, and `UPLANE_BENCH_PACKAGES` likewise
//! lists pairs such as `Mod.u=Folder`, of a package and its sources. `UPLANE_BENCH_MAPS` lists
//! real maps, in place of the example. Peak memory needs GNU `time`.

mod bench;
mod check;
mod compare;
mod eval;
mod ground;
mod import;
mod inputs;
mod measure;
mod packages;
mod places;

/// The tests' builders of maps.
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/cli/support"]
mod built {
    mod bytes;
    pub mod ground;
    pub mod package;
    mod room;
    mod t3d;
}

use std::io;

use self::bench::Bench;
use self::measure::{UPLANE, in_turns, run};

const RAY_HIT: &str = "RayHitPlane(vect(4,0,9), vect(0,0,-1), MakePlane(0.6,0,0.8,6), T)";

fn time_alone(command: &[&str]) -> io::Result<String> {
    let [times] = in_turns([&mut || run(command)])?;
    Ok(times.to_string())
}

fn main() -> io::Result<()> {
    let bench = Bench::new()?;
    import::rows(&bench, 5)?;
    import::rows(&bench, 50)?;
    check::rows(&bench)?;
    eval::rows(&bench)?;
    compare::rows(&bench)?;
    packages::rows(&bench)?;
    places::rows(&bench)?;
    ground::rows(&bench)?;
    bench.row("generate", || time_alone(&[UPLANE, "generate", "--engine", "ut2004"]))?;
    bench.row("eval/helper", || time_alone(&[UPLANE, "eval", RAY_HIT]))
}
