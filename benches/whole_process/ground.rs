//! Tracing and drawing levels of terrain and static meshes.

use std::path::PathBuf;
use std::{env, fs, io};

use crate::bench::{Bench, MB, verdict};
use crate::built::ground::{Map, Point};
use crate::built::package::Value;
use crate::measure::{UPLANE, in_turns, peak_bytes, run_with_doubts};

/// For a level of ordinary size. One of 500,000 triangles may take ten times as long.
const MAX_TRACE_SECONDS: f64 = 0.3;
const MAX_PLOT_SECONDS: f64 = 1.0;
const MAX_PICTURE_MEGABYTES: f64 = 3.0;
const MAX_MEGABYTES: f64 = 400.0;

pub fn rows(bench: &Bench) -> io::Result<()> {
    for map in env::var_os("UPLANE_BENCH_MAPS").iter().flat_map(env::split_paths) {
        let name = map.file_stem().unwrap_or_default().display().to_string();
        level_rows(bench, &name, 1.0, || Ok(map.clone()))?;
    }
    level_rows(bench, "500000", 10.0, || bench.file("Large.ut2", large_level()))
}

fn level_rows(
    bench: &Bench,
    name: &str,
    allowance: f64,
    map: impl Fn() -> io::Result<PathBuf>,
) -> io::Result<()> {
    let measure = |command: &[&str], max_seconds: f64| {
        let [times] = in_turns([&mut || run_with_doubts(command)])?;
        let megabytes = peak_bytes(command).unwrap_or(f64::NAN) / MB as f64;
        let is_met = times.best < max_seconds * allowance && megabytes < MAX_MEGABYTES;
        Ok::<_, io::Error>((format!("{times}, {megabytes:.0} MB"), is_met))
    };
    bench.row(&format!("ground/{name}/trace"), || {
        let map = map()?.display().to_string();
        let command = [UPLANE, "trace", &map, "--from", "9,9,900", "--dir", "1,1,-1"];
        let (figures, is_met) = measure(&command, MAX_TRACE_SECONDS)?;
        Ok(format!("{figures}: {}", verdict(is_met)))
    })?;
    bench.row(&format!("ground/{name}/plot"), || {
        let [map, svg] =
            [map()?, bench.file("level.svg", "")?].map(|path| path.display().to_string());
        let (figures, is_met) =
            measure(&[UPLANE, "plot", &map, "--out", &svg, "--force"], MAX_PLOT_SECONDS)?;
        let size = fs::metadata(svg)?.len() as f64 / MB as f64;
        let is_met = is_met && size < MAX_PICTURE_MEGABYTES * allowance;
        Ok(format!("{figures}, a picture of {size:.2} MB: {}", verdict(is_met)))
    })
}

/// A square of waves, with `side` vertices along each edge.
fn waves(side: usize, spacing: f32, height: f32) -> Vec<Point> {
    let vertex = |number: usize| {
        let [x, y] = [number % side, number / side].map(|step| step as f32 - side as f32 / 2.0);
        [x * spacing, y * spacing, height * (x / 9.0).sin() * (y / 7.0).cos()]
    };
    (0..side * side).map(vertex).collect()
}

/// Terrain of 318,402 triangles, and 101 mounds of 1,800 each, with paths all over.
fn large_level() -> Vec<u8> {
    const MOUND_SIDE: u16 = 31;
    let (mut map, mut rng) = (Map::new(), fastrand::Rng::with_seed(1));
    map.actors.push(map.package.terrain("Hills", &waves(400, 64.0, 400.0), [&[], &[]], Vec::new()));
    let quads = (0..MOUND_SIDE - 1).flat_map(|y| y * MOUND_SIDE..(y + 1) * MOUND_SIDE - 1);
    let halves = |a| [[a, a + MOUND_SIDE + 1, a + 1], [a, a + MOUND_SIDE, a + MOUND_SIDE + 1]];
    let triangles: Vec<_> = quads.flat_map(halves).collect();
    let vertices = waves(MOUND_SIDE.into(), 24.0, 300.0);
    let mound = map.package.static_mesh((0, "Mound"), &vertices, &[(&triangles, true)], 0);
    for (number, ground) in waves(400, 64.0, 400.0).into_iter().step_by(1590).enumerate() {
        let [x, y, z] = ground;
        map.actor("PathNode", &format!("PathNode{number}"), [x, y, z + 44.0], Vec::new());
        let properties = vec![
            ("StaticMesh", Value::Object(mound)),
            ("Rotation", Value::Rotator([0, rng.i32(..65536), 0])),
        ];
        map.actor("StaticMeshActor", &format!("Mound{number}"), [y, x, z], properties);
    }
    map.bytes(16384.0)
}
