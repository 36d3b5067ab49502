use crate::support::Sandbox;
use crate::support::room::build;
use crate::support::t3d::{ADD, SUBTRACT, actor, brush, cube, cuboid, map};

#[test]
fn a_level_gets_a_floor_plan_by_itself() {
    let sandbox = Sandbox::with("a.unr", build(69));
    insta::assert_snapshot!(
        "brushes",
        sandbox.run("plot examples/Arena.t3d --out -").succeeds().out
    );
    insta::assert_snapshot!("built", sandbox.run("plot a.unr --out -").succeeds().out);
}

#[test]
fn a_ray_chooses_the_section_and_is_labelled() {
    let sandbox = Sandbox::new();
    sandbox
        .run("plot examples/Arena.t3d --out a.svg --from 300,20,100 --dir 0,0,-4")
        .succeeds()
        .says("section y=20");
    assert!(
        [">T = 25<", ">distance 100<", "Hall.Polygon(5) at (300, 20, 0)"]
            .iter()
            .all(|text| sandbox.read("a.svg").contains(text))
    );
    sandbox
        .run("plot examples/Arena.t3d --out a.svg --section z=-900")
        .succeeds()
        .says("cuts nothing")
        .says("--section");
    sandbox.run("plot examples/Arena.t3d --out a.svg --from 0,0,0").exits(2).says("--dir");
}

#[test]
fn names_stay_text_in_svg() {
    let svg = Sandbox::with("a&b.csv", "name,x,y,z,w\n<script>\u{1B}</script>,0,0,1,2")
        .run("plot a&b.csv --out -")
        .succeeds()
        .out;
    assert!(
        svg.contains("&#60;script&#62;\\u001b")
            && svg.contains("a&#38;b.csv")
            && !svg.contains("<script")
    );
}

/// Each label's text, and its box in a narrow font: left, right, top and bottom.
fn labels(svg: &str) -> Vec<(&str, [f64; 4])> {
    let label = |line| {
        let (tag, text) =
            str::strip_prefix(line, "<text class=")?.strip_suffix("</text>")?.split_once('>')?;
        let [_, _, _, x, _, y, _, anchor, _] = tag.split('"').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let (x, y, width) =
            (x.parse::<f64>().ok()?, y.parse::<f64>().ok()?, 6.5 * text.len() as f64);
        let left = x - width
            * ["start", "middle", "end"].iter().position(|&own| own == anchor)? as f64
            / 2.0;
        Some((text, [left, left + width, y - 10.0, y + 2.0]))
    };
    svg.lines().filter_map(label).collect()
}

#[test]
fn brushes_are_named_where_there_is_room() {
    let level = map(&[
        brush("Hall", &[SUBTRACT], &cube(512.0)),
        brush("Plinth", &[ADD], &cube(128.0)),
        brush("Speck", &[ADD, "Location=(X=400,Y=400)"], &cube(8.0)),
    ]);
    let svg = Sandbox::with("a.t3d", level).run("plot a.t3d --out - --section z=0").out;
    assert_eq!(labels(&svg).iter().map(|(text, _)| *text).collect::<Vec<_>>(), ["Hall", "Plinth"]);
}

#[test]
fn no_label_lies_on_another() {
    let planes: String =
        (0..14).map(|n| format!("CollisionPlanes({n})=(Z=1,W=0.{n:03})\n")).collect();
    let sandbox = Sandbox::with("a.ini", planes);
    for (arguments, count) in [
        ("a.ini --from 0,0,9 --dir 0,0,-1", 17),
        ("examples/Arena.t3d --from 0,0,48 --dir 1,0,0 --section z=48", 8),
    ] {
        let svg = sandbox.run(&format!("plot {arguments} --out -")).out;
        let labels = labels(&svg);
        assert_eq!(labels.len(), count, "{labels:?}");
        for (index, (a, [left, right, top, bottom])) in labels.iter().enumerate() {
            for (b, other) in &labels[..index] {
                assert!(
                    *right <= other[0]
                        || other[1] <= *left
                        || *bottom <= other[2]
                        || other[3] <= *top,
                    "{a} and {b}"
                );
            }
        }
    }
}

/// Asserts that the picture has each of some texts, and none of some others.
#[track_caller]
fn assert_texts(svg: &str, shown: &[&str], absent: &[&str]) {
    let has = |text: &str| svg.contains(&format!(">{text}<"));
    let wrong: Vec<_> = shown
        .iter()
        .filter(|text| !has(text))
        .chain(absent.iter().filter(|text| has(text)))
        .collect();
    assert!(wrong.is_empty(), "{wrong:?} in {svg}");
}

#[test]
fn a_level_that_is_played_is_seen_from_above() {
    let sandbox = Sandbox::new();
    let plot = |arguments| sandbox.run(&format!("plot examples/CTF-Twins.{arguments} --out -")).out;
    let landmarks = [
        "Red flag (FlagBase0)",
        "SniperRifle0",
        "red flag",
        "blue flag",
        "blue start",
        "Z 0",
        "Z 256",
    ];
    assert_texts(&plot("unr"), &landmarks, &["Hall"]);
    assert_texts(&plot("unr"), &["Red Base", "Blue Base", "FlagBase1 at [1536, 0, 48]"], &[]);
    assert_texts(&plot("t3d"), &landmarks, &["Red Base"]);
    assert_texts(&plot("unr --brushes"), &["Hall", "Red Base"], &[]);
    assert_texts(&plot("unr --section z=48"), &[], &landmarks);
}

#[test]
fn the_sky_box_and_roofs_are_left_out() {
    let level = map(&[
        brush("Yard", &[SUBTRACT], &cuboid([-500.0, -500.0, 0.0], [500.0, 500.0, 900.0])),
        brush("Step", &[ADD], &cuboid([200.0, 200.0, 0.0], [500.0, 500.0, 32.0])),
        brush("Roof", &[ADD], &cuboid([-400.0, -400.0, 300.0], [0.0, 0.0, 320.0])),
        brush("Sky", &[SUBTRACT, "Location=(X=20000)"], &cube(2000.0)),
        actor("PlayerStart", "Start", &["Location=(Z=40)"], &[]),
    ]);
    let svg = Sandbox::with("a.t3d", level).run("plot a.t3d --out -").succeeds().out;
    assert_texts(
        &svg,
        &["Yard", "Step", "Z 32", "500"],
        &["Roof", "Z 320", "Sky", "1000", "20000"],
    );
}

#[test]
fn around_narrows_the_picture_and_names_what_is_there() {
    let sandbox = Sandbox::new();
    let plot = |arguments| sandbox.run(&format!("plot examples/CTF-Twins.unr --out - {arguments}"));
    let near = ["Red flag (FlagBase0)", "PlayerStart0", "Red Base", "[-1536, 0, 48]"];
    assert_texts(
        &plot("--around flagbase0 --radius 600").out,
        &near,
        &["Blue flag (FlagBase1)", "ZoneInfo0"],
    );
    let brushes = plot("--around -1536,0,48 --radius 600 --brushes").out;
    assert_texts(&brushes, &["RedRoom", "RedAlcove", "Red flag (FlagBase0)"], &["BlueRoom"]);
    assert!(plot("--around FlagBase0 --section y=0").out.contains("section y=0"));
    plot("--around Flag").exits(2).says("FlagBase0");
    plot("--around FlagBase0 --radius -5").exits(2).says("above zero");
    plot("--radius 5").exits(2).says("--around");
}

#[test]
fn regions_are_named_over_their_level() {
    let in_level = r#"{ name = "Home", file = "examples/CTF-Twins.unr", zone = "Red Base" },"#;
    let alone = r#"{ name = "Home", box = { at = [-1000, 0, 128], size = [3000, 900, 256] } },"#;
    let endless = r#"{ name = "East", planes = ["(X=-1,Y=0,Z=0,W=-100)"] },
        { name = "Pit", planes = ["(X=0,Y=0,Z=1,W=-2500)"] },"#;
    let plot = |entries: &str, arguments: &str| {
        let sandbox = Sandbox::with("a.toml", format!("region = [{entries}{endless}]"));
        sandbox.run(&format!("plot a.toml --out - {arguments}")).succeeds().out
    };
    for (entry, arguments) in [(in_level, ""), (alone, ""), (in_level, "--section z=48")] {
        let svg = plot(entry, arguments);
        assert_texts(&svg, &["Home", "Home, Z 0 to 256", "East", "-1000"], &["Pit", "10000"]);
        assert!(svg.contains("in this view: Pit."));
    }
    assert_texts(&plot(in_level, ""), &["Blue flag (FlagBase1)"], &[]);
    assert_texts(&plot("", ""), &["East", "Pit"], &[]);
}
