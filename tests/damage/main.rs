//! Runs what the fuzzer runs, on seeded damage to the fixtures.

mod targets;

use targets::*;

const LANGUAGE: &[u8] = include_bytes!("../fixtures/Language.uc");

/// Runs the target on seeded damage to a file: cut, repeated, dropped and replaced pieces.
fn survives_damage(target: fn(&[u8]), seed: &[u8]) {
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..400 {
        let mut bytes = seed.to_vec();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..=bytes.len());
            let piece = at..bytes.len().min(at + rng.usize(..12));
            let donor = &seed[rng.usize(..seed.len() - 12)..][..rng.usize(..12)];
            match rng.u8(..8) {
                0 => bytes.truncate(at),
                1 => bytes.insert(at, rng.u8(..)),
                _ => _ = bytes.splice(piece, donor.iter().copied()),
            }
        }
        target(&bytes);
    }
}

#[test]
fn damaged_literals_still_round_trip() {
    survives_damage(literal, include_bytes!("../fixtures/Spellings.ini"));
    survives_damage(literal, include_bytes!("../fixtures/Spreadsheet.csv"));
}

#[test]
fn a_broken_picture_is_noticed() {
    for svg in ["<text>a < b</text>", "<path d=\"MNaN 3\"/>", "<text>\u{1B}</text>"] {
        assert!(std::panic::catch_unwind(|| assert_is_drawable(svg)).is_err(), "{svg}");
    }
}

#[test]
fn damaged_levels_never_panic() {
    survives_damage(t3d, include_bytes!("../../examples/Arena.t3d"));
    survives_damage(t3d, include_bytes!("../fixtures/Traps.t3d"));
}

#[test]
fn damaged_script_never_panics() {
    survives_damage(script, LANGUAGE);
    survives_damage(script, include_bytes!("../fixtures/Grammar.uc"));
    survives_damage(script, include_bytes!("../fixtures/rules/plane-dot.uc"));
    survives_damage(script, include_bytes!("../fixtures/rules/dropped-default.uc"));
    survives_damage(evaluator, LANGUAGE);
}

#[test]
fn damaged_packages_never_panic() {
    survives_damage(package, include_bytes!("../../examples/Arena.unr"));
    survives_damage(compiled, include_bytes!("../fixtures/compiled/Marina.u"));
}

#[test]
fn damaged_terrain_and_meshes_never_panic() {
    survives_damage(meshes, include_bytes!("../fixtures/game/Maps/Hill.ut2"));
    survives_damage(meshes, include_bytes!("../fixtures/game/StaticMeshes/Rocks.usx"));
}

#[test]
fn damaged_regions_files_never_panic() {
    survives_damage(regions, include_bytes!("../fixtures/Regions.toml"));
}
