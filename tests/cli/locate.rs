//! `locate`. The expected places are worked out from the brushes of `examples/CTF-Twins.t3d`.

use serde_json::json;

use crate::support::t3d::{ADD, SUBTRACT, actor, brush, concave, cube, map};
use crate::support::{Run, Sandbox};

fn locate(arguments: &str) -> Run {
    Sandbox::new().run(&format!("locate examples/CTF-Twins.{arguments}"))
}

fn names(what: &str) -> Vec<String> {
    let found = locate(&format!("unr {what} --format json")).succeeds().items();
    found.iter().map(|found| found["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn an_actor_has_a_place_a_zone_and_brushes() {
    for (file, zone) in [("unr", json!("Blue Base")), ("t3d", json!(null))] {
        assert_eq!(
            locate(&format!("{file} FlagBase1 --format json")).succeeds().json(),
            json!([{
                "name": "FlagBase1",
                "class": "FlagBase", "label": "Blue flag", "place": zone,
                "location": {"x": 1536.0, "y": 0.0, "z": 48.0},
                "zone": zone,
                "brushes": ["BlueRoom"],
            }])
        );
    }
}

#[test]
fn a_whole_name_class_or_tag_comes_before_a_part_of_one() {
    assert_eq!(names("flagbase"), ["FlagBase0", "FlagBase1"]);
    assert_eq!(names("flag"), ["FlagBase0", "FlagBase1"]);
    assert_eq!(names("PERCH"), ["SniperRifle0"]);
    assert_eq!(names("'P*1'"), ["PlayerStart1"]);
    // Corridor has an R too, but not at its start.
    assert_eq!(names("'r*or'"), ["RedDoor"]);
    locate("unr FlagBsae").exits(2).says("unknown-actor").says("the nearest are FlagBase,");
}

#[test]
fn a_point_is_in_its_brushes_smallest_first() {
    let at =
        |point: &str| locate(&format!("unr {point} --format json")).succeeds().json()[0].take();
    assert_eq!(at("-100,-20,40")["brushes"], json!(["Corridor", "Hall"]));
    assert_eq!(at("0,256,8")["brushes"], json!(["Lift", "Hall"]));
    assert_eq!(at("'[-800, 0, 40]'")["zone"], "Red Base");
    assert_eq!(
        at("0,0,-9"),
        json!({
            "name": null, "class": null, "label": null, "location": {"x": 0.0, "y": 0.0, "z": -9.0},
            "place": null, "zone": null, "brushes": []
        })
    );
    locate("unr 1,2").exits(2).says("three finite numbers");
    locate("unr --brushes").exits(2).says("no such option");
}

#[test]
fn the_box_of_a_brush_is_not_its_inside() {
    let sandbox = Sandbox::with("a.t3d", map(&[brush("Bend", &[SUBTRACT], &concave(100.0))]));
    for (point, brushes) in [("150,50,50", json!(["Bend"])), ("150,150,50", json!([]))] {
        let found = sandbox.run(&format!("locate a.t3d {point} --format json")).json();
        assert_eq!(found[0]["brushes"], brushes);
    }
}

#[test]
fn a_brush_that_cannot_be_placed_is_owned_up_to() {
    let level = map(&[
        brush("Hall", &[SUBTRACT], &cube(512.0)),
        brush("Lost", &[ADD, "Location=(X=here)"], &cube(64.0)),
        actor("Light", "Lamp", &["Location=(X=8)"], &[]),
    ]);
    let run = Sandbox::with("a.t3d", level).run("locate a.t3d l* --format json");
    let found = run.succeeds().says("incomplete-answer").says("here").json();
    assert_eq!((&found[0]["name"], &found[0]["location"]), (&json!("Lost"), &json!(null)));
    assert_eq!(found[1]["brushes"], json!(["Hall"]));
}

#[test]
fn with_nothing_to_find_it_lists_zones_and_classes() {
    let survey = locate("unr --format json").succeeds().json();
    let mut red =
        survey["zones"].as_array().unwrap().iter().filter(|zone| zone["name"] == "Red Base");
    let red = red.next().unwrap();
    assert_eq!((&red["actor"], &red["actor_count"]), (&json!("ZoneInfo0"), &json!(3)));
    assert_eq!(red["center"], json!({"x": -1184.0, "y": 128.0, "z": 128.0}));
    assert_eq!(red["size"], json!({"x": 960.0, "y": 1024.0, "z": 256.0}));
    assert_eq!(red["landmarks"], json!(["FlagBase0", "PlayerStart0", "ZoneInfo0"]));
    assert_eq!(survey["classes"]["PlayerStart"], 2);
    assert!(locate("t3d").succeeds().out.starts_with("no zones"));
}

#[test]
fn only_a_level_will_do() {
    let sandbox = Sandbox::new();
    sandbox.run("locate examples/Harbour.uc flag").exits(2).says("no-level");
    sandbox.run("locate missing.unr").exits(2).says("missing.unr");
}
