//! The names that players know places and actors by. The rules are those of each game's script.

use crate::support::hill::{MAP, game, hill};
use crate::support::package::Value::{Float, Int, Name, Text};
use crate::support::{Sandbox, fields};

fn found(sandbox: &Sandbox, arguments: &str, columns: &[&str]) -> Vec<String> {
    let run = sandbox.run(&format!("locate {arguments} --format json")).succeeds();
    run.items().iter().map(|item| fields(item, columns)).collect()
}

fn place(sandbox: &Sandbox, point: &str) -> String {
    found(sandbox, &format!("{MAP} {point}"), &["place"]).concat()
}

#[test]
fn actors_are_found_by_the_words_of_their_labels() {
    let sandbox = game(hill());
    let labelled = |what: &str| found(&sandbox, &format!("{MAP} '{what}'"), &["name", "label"]);
    assert_eq!(labelled("sniper"), ["Volume0 Sniper Ridge", "xWeaponBase0 SniperRifle"]);
    assert_eq!(labelled("ridge SNIPER"), ["Volume0 Sniper Ridge"]);
    assert_eq!(labelled("blue flag"), ["xBlueFlagBase0 Blue flag"]);
    assert_eq!(labelled("PlayerStart"), ["PlayerStart0 Red start", "PlayerStart1 Blue start"]);
    assert_eq!(labelled("blue flag base"), ["xBlueFlagBase0 Blue flag"]);
    assert_eq!(labelled("lightning gun"), ["xWeaponBase0 SniperRifle"]);
    assert_eq!(labelled("Rock"), ["Rock null"]);
    assert_eq!(
        found(&sandbox, "examples/CTF-Twins.unr 'red flag'", &["name", "place"]),
        ["FlagBase0 Red Base"]
    );
    sandbox.run(&format!("locate {MAP} 'Sniper Rigde'")).exits(2).says("Sniper Ridge");
}

#[test]
fn the_volume_with_the_highest_priority_names_a_place_or_leaves_that_to_the_zone() {
    let mut map = hill();
    let around = |x: f32| [[x - 20.0, -20.0, -20.0], [x + 20.0, 20.0, 20.0]];
    let first = || ("LocationPriority", Int(1));
    map.volume("Volume", "Volume1", around(0.0), vec![("LocationName", Text("Peak")), first()]);
    map.volume("Volume", "Volume2", around(100.0), vec![first()]);
    map.volume("Volume", "Volume3", around(200.0), vec![("LocationName", Text("")), first()]);
    map.volume("WaterVolume", "Pond", around(600.0), Vec::new());
    map.volume("Volume", "Yard", around(700.0), vec![("Tag", Name("Home"))]);
    map.actor("xRedFlagBase", "xRedFlagBase0", [0.0; 3], vec![("AreaVolumeTag", Name("Home"))]);
    let sandbox = game(map);
    let places =
        [0, 50, 100, 200, 500, 600, 700, 2000].map(|x| place(&sandbox, &format!("{x},0,0")));
    let expected = [
        "Peak",
        "Sniper Ridge",
        "Outside",
        "Sniper Ridge",
        "Outside",
        "under water",
        "Near Red flag",
        "null",
    ];
    assert_eq!(places, expected);
}

#[test]
fn the_nearest_location_id_names_a_place_within_its_radius() {
    let mut map = hill();
    for (name, x, radius) in [("Dock", 500.0, 300.0), ("Crane", 700.0, 100.0)] {
        let properties = vec![("LocationName", Text(name)), ("Radius", Float(radius))];
        map.actor("LocationID", &format!("At{name}"), [x, 900.0, 0.0], properties);
    }
    let sandbox = game(map);
    let places = [200, 201, 601, 799, 800].map(|x| place(&sandbox, &format!("{x},900,0")));
    assert_eq!(places, ["Outside", "Dock", "Crane", "Crane", "Outside"]);
}

#[test]
fn the_named_places_are_listed_and_drawn() {
    let sandbox = game(hill());
    let survey = sandbox.run(&format!("locate {MAP} --format json")).succeeds().json();
    let row =
        |own| format!("{} {}", fields(own, &["name", "actor"]), fields(&own["center"], &["z"]));
    let places: Vec<_> = survey["places"].as_array().unwrap().iter().map(row).collect();
    assert_eq!(places, ["Outside ZoneInfo0 0", "Sniper Ridge Volume0 64"]);

    let svg = sandbox.run(&format!("plot {MAP} --out -")).succeeds().out;
    for text in ["Sniper Ridge", "Outside", "SniperRifle", "Blue flag (xBlueFlagBase0)"] {
        assert!(svg.contains(&format!(">{text}</text>")), "{text}");
    }
}

#[test]
fn a_t3d_file_has_the_same_names() {
    let t3d = crate::support::t3d::cuboid([0.0; 3], [64.0; 3]).into_iter().map(|face| {
        let vertices: String =
            face.iter().map(|[x, y, z]| format!("Vertex {x},{y},{z}\n")).collect();
        format!("Begin Polygon\n{vertices}End Polygon\n")
    });
    let t3d = format!(
        "Begin Map\nBegin Actor Class=Volume Name=Volume0\nLocationName=\"Ann's; Den\"\n\
         Begin Brush\nBegin PolyList\n{}End PolyList\nEnd Brush\nEnd Actor\n\
         Begin Actor Class=xWeaponBase Name=Base0\nWeaponType=Class'XWeapons.Minigun'\nLocation=(X=9,Y=9,Z=9)\nEnd Actor\nEnd Map\n",
        t3d.collect::<String>()
    );
    let sandbox = Sandbox::with("Den.t3d", t3d);
    assert_eq!(
        found(&sandbox, "Den.t3d minigun", &["name", "label", "place"]),
        ["Base0 Minigun Ann's; Den"]
    );
}

#[test]
fn a_regions_file_takes_a_volume_by_its_name() {
    let sandbox = game(hill());
    let with = |shape: &str| {
        sandbox.write("Top.toml", format!("[[region]]\nname = 'Top'\nfile = '{MAP}'\n{shape}"))
    };
    with("brushes = ['sniper ridge']");
    assert_eq!(found(&sandbox, "Top.toml xWeaponBase0", &["brushes"]), [r#"["Top"]"#]);
    assert_eq!(found(&sandbox, "Top.toml PlayerStart0", &["brushes"]), ["[]"]);
    with("zone = 'Sniper Ridge'");
    sandbox.run("import Top.toml").exits(2).says("the volume Volume0").says("under `brushes`");
}
