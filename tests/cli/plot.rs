use crate::support::Sandbox;
use crate::support::room::build;
use crate::support::t3d::{ADD, SUBTRACT, brush, cube, map};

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
