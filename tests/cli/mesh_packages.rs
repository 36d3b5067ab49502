//! Where the packages of a map's meshes are found, and what is said if they are not, or are damaged.

use std::fs;

use serde_json::json;

use crate::support::ground::Map;
use crate::support::hill::{MAP, RAMP, ROCKS, game, hill, rocks};
use crate::support::package::Value::{Bool, Int};
use crate::support::package::{Package, UT2004};
use crate::support::{Run, Sandbox};

const ONTO_ROCK: &str = "--from 620,620,500 --dir 0,0,-1 --format json";

fn trace(sandbox: &Sandbox, options: &str) -> Run {
    sandbox.run(&format!("trace {MAP} {ONTO_ROCK} {options}"))
}

fn alone() -> Sandbox {
    Sandbox::with(MAP, hill().bytes(1024.0))
}

#[test]
fn a_package_is_found_as_the_game_finds_it_or_under_a_named_folder() {
    for (path, options) in [
        ("staticmeshes/ROCKS.USX", ""),
        ("System/Rocks.u", ""),
        ("Maps/Rocks.usx", ""),
        ("Elsewhere/deep/rocks.usx", "--packages examples --packages Elsewhere"),
    ] {
        let sandbox = alone();
        sandbox.write(path, rocks());
        let answer = trace(&sandbox, options).succeeds().json();
        assert_eq!(
            (&answer["hit"]["t"], &answer["missing"]),
            (&json!(490.0), &json!([])),
            "{path}"
        );
    }
    trace(&alone(), "--packages Nowhere").exits(2).says("Nowhere: --packages needs a folder");
}

#[test]
fn a_missing_package_puts_every_answer_in_doubt() {
    let sandbox = alone();
    let answer = trace(&sandbox, "")
        .exits(1)
        .says("the package Rocks was not found")
        .says("--packages")
        .json();
    assert_eq!(
        [&answer["meshes"], &answer["missing"], &answer["hit"]["t"]],
        [&json!(1), &json!(["Rocks"]), &json!(1524.0)]
    );

    let around = format!("import {MAP} --around 0,0,100 --out near.csv");
    sandbox.run(&around).exits(2).says("the package Rocks was not found");
    assert!(!sandbox.path("near.csv").exists());
    sandbox.run(&format!("{around} --ignore-meshes")).succeeds().says("left out 1 actor");

    sandbox.write(
        "Top.toml",
        format!("[[region]]\nname = 'Top'\nfile = '{MAP}'\nbrushes = ['Volume0']"),
    );
    for arguments in [MAP, "Top.toml", "Top.toml --section y=0"] {
        let svg = sandbox.run(&format!("plot {arguments} --out -")).succeeds().says("Rocks").out;
        assert!(svg.contains("the package Rocks was not"), "{arguments}");
    }
    sandbox.write(ROCKS, rocks());
    assert!(!sandbox.run("plot Top.toml --out -").succeeds().out.contains("Rocks"));
}

#[test]
fn a_missing_mesh_that_stops_no_shot_changes_only_pictures() {
    let mut map = Map::new();
    map.mesh_actor("Fern", "Plants.Fern", [0.0; 3], vec![("bCollideActors", Bool(false))]);
    let sandbox = game(map);
    assert_eq!(trace(&sandbox, "").succeeds().json()["meshes"], 0);
    sandbox.run(&format!("plot {MAP} --out -")).succeeds().says("the package Plants was not found");
}

#[test]
fn a_mesh_that_its_package_lacks_is_in_doubt() {
    let mut map = Map::new();
    map.mesh_actor("Rock", "Rocks.Large.Ramp", [0.0; 3], Vec::new());
    trace(&game(map), "").exits(1).says("Rocks.usx: it has no static mesh named Large.Ramp");
}

#[test]
fn a_damaged_or_oversized_package_is_an_error_only_where_it_is_needed() {
    let mut bad_index = Package::new(UT2004);
    let group = bad_index.object("Package", 0, "Small", Vec::new());
    bad_index.static_mesh((group, "Ramp"), &[[0.0; 3]], &[(&[[0, 1, 2]], true)], 0);
    let sandbox = alone();
    for (bytes, cause) in [
        (rocks()[..200].to_vec(), "Rocks.usx: this package is cut short or damaged"),
        (b"not a package at all".to_vec(), "Rocks.usx: this does not start as an Unreal package"),
        (bad_index.bytes(), "Rocks.usx: the static mesh Small.Ramp is damaged"),
    ] {
        sandbox.write(ROCKS, bytes);
        assert_eq!(trace(&sandbox, "").exits(2).says(cause).out, "");
        sandbox.run(&format!("plot {MAP} --out a.svg")).exits(2).says(cause);
        sandbox.run(&format!("import {MAP} --around 0,0,100")).exits(2).says(cause);
        trace(&sandbox, "--ignore-meshes").succeeds();
        sandbox.run(&format!("import {MAP} --engine ut2004 --format uc")).succeeds();
    }
    fs::File::create(sandbox.path(ROCKS)).unwrap().set_len((1 << 30) + 1).unwrap();
    trace(&sandbox, "").exits(2).says("[too-large]: Rocks.usx");
}

#[test]
fn terrain_that_cannot_be_read_is_in_doubt_unless_it_is_ignored() {
    let mut map = Map::new();
    map.actor("TerrainInfo", "Hill", [0.0; 3], vec![("TerrainSectorSize", Int(16))]);
    let sandbox = game(map);
    assert_eq!(trace(&sandbox, "").exits(1).says("Hill cannot be read").json()["meshes"], 1);
    trace(&sandbox, "--ignore-meshes").succeeds();
}

#[test]
fn a_name_in_a_map_cannot_lead_to_another_folder() {
    let mut map = Map::new();
    map.mesh_actor("Rock", &format!("Private/{RAMP}"), [600.0, 600.0, 0.0], Vec::new());
    let sandbox = game(map);
    sandbox.write("Maps/Private/Rocks.usx", rocks());
    assert_eq!(trace(&sandbox, "").exits(1).json()["missing"], json!(["Private/Rocks"]));
}

#[test]
fn a_level_with_too_many_triangles_is_refused() {
    let (mut package, mut map) = (Package::new(UT2004), Map::new());
    let vertices = [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
    package.static_mesh((0, "Dense"), &vertices, &[(&[[0, 2, 1]; 20_000], true)], 0);
    (0..201).for_each(|number| {
        map.mesh_actor(&format!("Rock{number}"), "Rocks.Dense", [0.0; 3], Vec::new())
    });
    let sandbox = game(map);
    sandbox.write(ROCKS, package.bytes());
    trace(&sandbox, "").exits(2).says("4020000 triangles, and the limit is 4000000");
}
