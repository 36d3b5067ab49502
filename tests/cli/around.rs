//! `import --around`. The planes are read off `examples/CTF-Twins.t3d`.

use crate::support::{Sandbox, fields};

const LEVELS: [&str; 2] = ["examples/CTF-Twins.unr", "examples/CTF-Twins.t3d"];

fn planes(arguments: &str) -> Vec<String> {
    let run = Sandbox::new().run(&format!("import --format json {arguments}")).succeeds();
    run.items().iter().map(|record| fields(record, &["x", "y", "z", "w"])).collect()
}

#[test]
fn each_plane_comes_once_nearest_first_and_faces_the_point() {
    // The red flag is 48 above the floor, 128 from the back wall and 208 under the ceiling.
    for level in LEVELS {
        assert_eq!(planes(&format!("{level} --around flagbase0 --radius 100")), ["0 0 1 0"]);
        let three = ["0 0 1 0", "1 0 0 -1664", "0 0 -1 -256"];
        assert_eq!(planes(&format!("{level} --around -1536,0,48 --radius 300")), three);
    }
}

#[test]
fn a_doorway_and_a_zone_portal_are_no_surfaces() {
    for level in LEVELS {
        // In the doorway at X = -896, the frame is 96 above and 128 to each side.
        assert_eq!(planes(&format!("{level} --around -900,0,90 --radius 95")), ["0 0 1 0"]);
        assert_eq!(planes(&format!("{level} --around -700,0,90 --radius 95")), ["0 0 1 0"]);
        let mut with_lintel = planes(&format!("{level} --around -900,0,90 --radius 110"));
        with_lintel.sort();
        assert_eq!(with_lintel, ["-1 0 0 896", "0 0 -1 -192", "0 0 1 0"]);
    }
}

#[test]
fn a_surface_that_faces_away_is_left_out() {
    // Beside the ledge, its side is seen, but its top at Z = 256 is not.
    for level in LEVELS {
        assert_eq!(planes(&format!("{level} --around 0,310,200 --radius 60")), ["0 -1 0 -320"]);
        // On the ledge, its side is behind the point.
        assert_eq!(planes(&format!("{level} --around 0,330,256 --radius 60")), ["0 0 1 256"]);
    }
}

#[test]
fn a_point_in_solid_gets_a_warning() {
    for level in LEVELS {
        let run = Sandbox::new().run(&format!("import {level} --around -1536,0,-2 --radius 200"));
        run.succeeds().says("[buried-point]");
    }
}

#[test]
fn an_emitter_gets_its_lines_in_the_world_or_in_its_own_space() {
    let lines = |options: &str| {
        let command =
            "import examples/CTF-Twins.unr --format defaults --engine ut2004 --radius 130";
        Sandbox::new().run(&format!("{command} {options}")).succeeds().out.replace('\r', "")
    };
    let in_world = "CollisionPlanes(0)=(X=0.0,Y=0.0,Z=1.0,W=0.0)\nCollisionPlanes(1)=(X=1.0,Y=0.0,Z=0.0,W=-1664.0)\n";
    assert_eq!(lines("--around FlagBase0"), in_world);
    let relative = in_world.replace("W=0.0", "W=-48.0").replace("-1664", "-128");
    assert_eq!(lines("--at 1536,0,-48 --around 0,0,0"), relative);
}

#[test]
fn finding_nothing_is_an_error_that_writes_nothing() {
    let sandbox = Sandbox::new();
    for (arguments, cause) in [
        (
            "examples/CTF-Twins.unr --around 0,0,256 --radius 9",
            "no solid surface is within 9 units",
        ),
        ("examples/CTF-Twins.unr --around FlagBase", "the nearest are FlagBase0, FlagBase1"),
        ("examples/Harbour.uc --around 0,0,0", "these files hold 0 levels"),
    ] {
        sandbox.run(&format!("import {arguments} --out a.csv")).exits(2).says(cause);
        assert!(!sandbox.path("a.csv").exists());
    }
}
