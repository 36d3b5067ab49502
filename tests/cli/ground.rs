//! Terrain and static meshes. Each height is worked out by hand from `support::hill`.

use crate::support::ground::Map;
use crate::support::hill::{MAP, RAMP, ROCKS, add_ramp, add_terrain, game, hill, rocks};
use crate::support::package::Value::{Bool, Enum, Float, Object, Rotator, Vector};
use crate::support::package::{Package, Properties, UDK};
use crate::support::{ROOT, Run, Sandbox, fields};

fn trace(sandbox: &Sandbox, from: &str, dir: &str, options: &str) -> Run {
    sandbox.run(&format!("trace {MAP} --from {from} --dir {dir} --format json {options}"))
}

/// What a ray lands on, and how far it goes.
fn landing(run: Run) -> String {
    let hit = &run.succeeds().json()["hit"];
    format!("{} {}", fields(&hit["plane"], &["source", "owner"]), fields(hit, &["t"]))
}

/// From a height of 500.
fn under(sandbox: &Sandbox, x: i32, y: i32) -> String {
    landing(trace(sandbox, &format!("{x},{y},500"), "0,0,-1", ""))
}

/// A map with one ramp at the origin.
fn ramp(path: &str, properties: Properties) -> Sandbox {
    let mut map = Map::new();
    map.mesh_actor("Rock", path, [0.0; 3], properties);
    game(map)
}

const WORLDS_FLOOR: &str = "bsp  1524";

#[test]
fn terrain_has_its_slopes_its_turned_edges_and_its_holes() {
    let sandbox = game(hill());
    assert_eq!(under(&sandbox, 128, 64), "terrain Hill 536");
    // With the other diagonal, this would be a quarter of the way up the peak.
    assert_eq!(under(&sandbox, -192, -192), "terrain Hill 600");
    assert_eq!(under(&sandbox, -400, -400), WORLDS_FLOOR);
    // A ray cannot slip through a vertex or an edge.
    assert_eq!(under(&sandbox, 0, 0), "terrain Hill 472");
    assert_eq!(under(&sandbox, 256, 100), "terrain Hill 600");
    let hit = trace(&sandbox, "128,64,0", "0,0,-1", "").json()["hit"].take();
    // Z = 28 - X / 2, divided by the root of 1.25.
    assert_eq!(fields(&hit["plane"], &["x", "y", "z", "w"]), "0.4472136 0 0.8944272 25.04396");
}

#[test]
fn a_ray_that_starts_on_terrain_leaves_it_or_hits_at_once() {
    let sandbox = game(hill());
    assert_eq!(landing(trace(&sandbox, "128,64,-36", "0,0,-1", "")), "terrain Hill 0");
    assert_eq!(landing(trace(&sandbox, "128,64,-36", "0,0,1", "")), "bsp  1060");
}

#[test]
fn a_hit_from_behind_is_in_doubt_and_inverted_terrain_is_a_ceiling() {
    let run = trace(&game(hill()), "400,0,-200", "0,0,1", "").exits(1).says("[back-face]");
    assert_eq!(
        fields(&run.json(), &["back_face"]) + &fields(&run.json()["hit"], &["t"]),
        "true100"
    );

    let mut cave = Map::new();
    add_terrain(&mut cave, vec![("Inverted", Bool(true))]);
    assert_eq!(landing(trace(&game(cave), "400,0,-200", "0,0,1", "")), "terrain Hill 100");
}

#[test]
fn a_mesh_is_placed_by_its_pivot_its_scale_and_its_rotation() {
    assert_eq!(under(&game(hill()), 620, 620), "mesh Rock 490");
    // (20, 20, 10) less the pivot and doubled is (20, 40, 20), and a quarter turn makes that (-40, 20, 20).
    let turned = vec![
        ("PrePivot", Vector([10.0, 0.0, 0.0])),
        ("DrawScale", Float(2.0)),
        ("Rotation", Rotator([0, 16384, 0])),
    ];
    assert_eq!(under(&ramp(RAMP, turned), -40, 20), "mesh Rock 480");
    // A mirrored mesh still faces up.
    assert_eq!(
        under(&ramp(RAMP, vec![("DrawScale3D", Vector([-1.0, 1.0, 3.0]))]), -20, 20),
        "mesh Rock 470"
    );
    // A roll takes Y down and Z to Y, and a pitch then takes X up and Z back. So (20, 30, 10) goes to (30, 10, 20).
    let tumbled = ramp(RAMP, vec![("Rotation", Rotator([16384, 0, 16384]))]);
    assert_eq!(landing(trace(&tumbled, "30,100,20", "0,-1,0", "")), "mesh Rock 90");
}

#[test]
fn only_what_stops_a_shot_is_hit() {
    for flag in ["bCollideActors", "bBlockZeroExtentTraces"] {
        assert_eq!(under(&ramp(RAMP, vec![(flag, Bool(false))]), 20, 20), WORLDS_FLOOR);
    }
    for (flag, value) in [("bBlockNonZeroExtentTraces", false), ("bHidden", true)] {
        assert_eq!(under(&ramp(RAMP, vec![(flag, Bool(value))]), 20, 20), "mesh Rock 490");
    }
    assert_eq!(under(&ramp(RAMP, vec![("bDeleteMe", Bool(true))]), 20, 20), WORLDS_FLOOR);
    assert_eq!(under(&ramp("Rocks.Boxed.Ramp", Vec::new()), 90, 90), "mesh Rock 420");

    let cylinder = vec![
        ("bUseCylinderCollision", Bool(true)),
        ("CollisionRadius", Float(40.0)),
        ("CollisionHeight", Float(70.0)),
    ];
    let tree = ramp(RAMP, cylinder);
    assert_eq!([under(&tree, -20, -30), under(&tree, 30, 30)], ["mesh Rock 430", WORLDS_FLOOR]);

    let mut others = Map::new();
    for class in ["Mover", "HealthCharger"] {
        let mesh = Object(others.package.import("Absent.Thing"));
        others.actor(class, class, [0.0; 3], vec![("StaticMesh", mesh)]);
    }
    assert_eq!(under(&game(others), 0, 0), WORLDS_FLOOR);
}

#[test]
fn a_map_may_hold_its_own_meshes() {
    let mut map = Map::new();
    let own = Object(add_ramp(&mut map.package, 0, "Ramp", 0));
    map.actor("StaticMeshActor", "Rock", [0.0; 3], vec![("StaticMesh", own)]);
    assert_eq!(under(&game(map), 40, 20), "mesh Rock 480");
}

#[test]
fn options_leave_out_meshes_or_terrain_too_with_no_doubt() {
    let sandbox = game(hill());
    assert_eq!(landing(trace(&sandbox, "620,620,500", "0,0,-1", "--ignore-meshes")), WORLDS_FLOOR);
    assert_eq!(
        landing(trace(&sandbox, "0,0,500", "0,0,-1", "--ignore-meshes")),
        "terrain Hill 472"
    );
    let of_brushes = trace(&sandbox, "0,0,500", "0,0,-1", "--brushes");
    assert_eq!(of_brushes.json()["meshes"], 2);
    assert_eq!(landing(of_brushes), "polygon Volume0 244");
    let listed = sandbox.run(&format!("import {MAP} --format json")).says("left out 2 actors");
    assert_eq!(listed.succeeds().items().len(), 6);
}

#[test]
fn the_search_around_a_point_keeps_the_triangle_below_and_not_the_bottom_of_the_world() {
    let sandbox = game(hill());
    let near = |options: &str| {
        let run = sandbox.run(&format!("import {MAP} --format json {options}")).succeeds();
        run.items().iter().map(|own| fields(own, &["source", "x", "z", "w"])).collect::<Vec<_>>()
    };
    assert_eq!(near("--around 400,0,-50 --radius 1000"), ["terrain 0 1 -100", "bsp -1 0 -1024"]);
    assert_eq!(near("--at -400,0,50 --around 0,0,0"), ["terrain 0 1 -50"]);
    // Z = (X - 600) / 2
    assert_eq!(near("--around 620,620,60 --radius 99"), ["mesh -0.4472136 0.8944272 -268.32816"]);
    sandbox
        .run(&format!("import {MAP} --around 400,0,-50 --radius 49"))
        .exits(2)
        .says("nothing-near");

    // What it writes is read again.
    sandbox.run(&format!("import {MAP} --around 400,0,-50 --out near.csv")).succeeds();
    assert_eq!(sandbox.run("import near.csv --format json").items()[0]["source"], "terrain");
}

#[test]
fn pictures_show_terrain_and_every_mesh_that_is_seen_or_hit() {
    let plot = |sandbox: &Sandbox, options| {
        sandbox.run(&format!("plot {MAP} --out - {options}")).succeeds().out
    };
    let overview = plot(&game(hill()), "");
    assert!(overview.contains(">Z -100 to") && !overview.contains("Z -1024"), "{overview}");
    assert!(!overview.contains("not shown") && !overview.contains("A small disc"));
    assert!(plot(&game(hill()), "--section y=10").contains("class=\"terrain\""));

    let is_drawn =
        |properties| plot(&ramp(RAMP, properties), "--section y=10").contains("class=\"mesh\"");
    let (hidden, ghostly) = (("bHidden", Bool(true)), ("bCollideActors", Bool(false)));
    assert!(is_drawn(vec![hidden.clone()]) && is_drawn(vec![ghostly.clone()]));
    assert!(!is_drawn(vec![hidden, ghostly.clone()]));
    assert!(!is_drawn(vec![("DrawType", Enum(0, "")), ghostly]));
}

#[test]
fn a_level_of_meshes_that_are_not_read_shows_its_actors_and_says_so() {
    let mut udk = Package::new(UDK);
    let at = |x| vec![("Location", Vector([x, 0.0, 0.0]))];
    let actors = [
        udk.object("StaticMeshActor", 0, "Rock", at(500.0)),
        udk.object("PlayerStart", 0, "Start", at(0.0)),
    ];
    let world = udk.empty_world();
    udk.level_of(world, &actors);
    let t3d = "Begin Map\nBegin Actor Class=StaticMeshActor Name=Rock\nLocation=(X=500)\nEnd Actor\nEnd Map\n";
    for (name, bytes) in [("Only.udk", udk.bytes()), ("Only.t3d", t3d.into())] {
        let sandbox = Sandbox::with(name, bytes);
        let svg =
            sandbox.run(&format!("plot {name} --out -")).succeeds().says("[unshown-meshes]").out;
        assert!(svg.contains("Rock at [500, 0, 0]") && svg.contains("is not shown"), "{svg}");
        sandbox
            .run(&format!("trace {name} --from 0,0,9 --dir 1,0,0"))
            .exits(1)
            .says("[untraced-meshes]");
        sandbox.run(&format!("import {name} --around 0,0,9")).exits(2).says("[untraced-meshes]");
    }
}

/// The page's tests and the fuzzer take these from `tests/fixtures`.
#[test]
fn the_stored_game_folder_is_the_one_that_is_built() {
    for (name, built) in [(MAP, hill().bytes(1024.0)), (ROCKS, rocks())] {
        let path = format!("{ROOT}/tests/fixtures/game/{name}");
        if std::env::var_os("UPLANE_OVERWRITE").is_some() {
            std::fs::write(&path, &built).unwrap();
        }
        assert!(
            std::fs::read(path).unwrap() == built,
            "set UPLANE_OVERWRITE to write {name} again"
        );
    }
}

#[test]
fn what_owners_leave_out_is_counted_and_cannot_be_one_of_them() {
    let sandbox = game(hill());
    let mut map = hill();
    map.volume("Volume", "Lid", [[0.0, 0.0, -900.0], [256.0, 256.0, -800.0]], Vec::new());
    let run = trace(&game(map), "128,64,500", "0,0,-1", "--brushes --owner Lid");
    assert_eq!(run.json()["meshes"], 2);
    trace(&sandbox, "128,64,500", "0,0,-1", "--owner Hill").exits(2).says("only brushes");
}

#[test]
fn a_point_under_terrain_gets_a_warning() {
    let command = format!("import {MAP} --around 128,64,-200 --radius 2000 --ignore-meshes");
    game(hill()).run(&command).says("is under Hill");
}

#[test]
fn paths_on_a_rock_do_not_make_a_floor_of_the_bed_that_it_sinks_into() {
    let shows_the_bed = |stands_on_rock: bool, rock: Properties| {
        let mut map = Map::new();
        map.mesh_actor("Rock", RAMP, [0.0, 0.0, -1020.0], rock);
        let base = ("Base", Object(map.actors[0]));
        for number in 0..8 {
            let properties = Vec::from_iter(stands_on_rock.then(|| base.clone()));
            map.actor("PathNode", &format!("Node{number}"), [20.0, 20.0, -960.0], properties);
        }
        game(map).run(&format!("plot {MAP} --out -")).succeeds().out.contains("Z -1024")
    };
    let only_for_players = vec![("bHidden", Bool(true)), ("bBlockZeroExtentTraces", Bool(false))];
    assert!(!shows_the_bed(true, Vec::new()) && !shows_the_bed(true, only_for_players));
    assert!(shows_the_bed(false, Vec::new()));
}
