//! Finding places in a built map, and making a class of them.

use std::path::Path;
use std::{env, fs, io};

use crate::bench::{Bench, verdict};
use crate::measure::{UPLANE, in_turns, run};

const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/CTF-Twins.unr");

pub fn rows(bench: &Bench) -> io::Result<()> {
    let maps = env::var_os("UPLANE_BENCH_MAPS").unwrap_or_else(|| EXAMPLE.into());
    for map in env::split_paths(&maps) {
        let (name, path) = (map.file_stem().unwrap_or_default().display(), map.to_string_lossy());
        bench.row(&format!("places/{name}/locate"), || {
            within_a_second(&[UPLANE, "locate", &path, "*"])
        })?;
        bench.row(&format!("places/{name}/zones"), || {
            let regions = bench.file("zones.toml", region_for_each_zone(&map)?)?;
            within_a_second(&[
                UPLANE,
                "import",
                &regions.to_string_lossy(),
                "--format",
                "uc",
                "--engine",
                "ut99",
            ])
        })?;
    }
    Ok(())
}

fn region_for_each_zone(map: &Path) -> io::Result<String> {
    let import = uplane::import::read("map.unr", fs::read(map)?).map_err(io::Error::other)?;
    let atlas = import.atlas().ok_or_else(|| io::Error::other("this is not a map"))?;
    let file = std::path::absolute(map)?;
    let zones = atlas.zones().iter().filter(|&zone| atlas.region_of(&[zone]).is_ok());
    let regions = zones.map(|zone| {
        format!(
            "[[region]]\nname = 'Zone{0}'\nfile = '{1}'\nzone = {0}\n",
            zone.number,
            file.display()
        )
    });
    Ok(regions.collect())
}

fn within_a_second(command: &[&str]) -> io::Result<String> {
    let [times] = in_turns([&mut || run(command)])?;
    Ok(format!("{times}: {}", verdict(times.best < 1.0)))
}
