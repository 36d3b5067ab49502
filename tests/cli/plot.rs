use crate::support::Sandbox;
use crate::support::room::build;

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
        .says("cuts nothing");
    sandbox.run("plot examples/Arena.t3d --out a.svg --from 0,0,0").exits(2).says("--dir");
}

#[test]
fn names_stay_text_in_svg() {
    let svg = Sandbox::with("a&b.csv", "name,x,y,z,w\n<script>\u{1B}</script>,0,0,1,2")
        .run("plot a&b.csv --out -")
        .succeeds()
        .out;
    assert!(
        svg.contains("&#60;script&#62;?")
            && svg.contains("a&#38;b.csv")
            && !svg.contains("<script")
    );
}
