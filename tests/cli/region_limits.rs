//! Regions files with odd names, odd spelling or too much in them.

use crate::support::Sandbox;

const CUBE: &str = "box = { at = [0, 0, 0], size = [64, 64, 64] }";

fn with(lines: &str) -> Sandbox {
    Sandbox::with("a.toml", format!("[[region]]\n{lines}\n"))
}

#[test]
fn a_name_is_kept_exactly_or_is_an_error() {
    let sandbox = with(&format!("name = \"Arturo's bar, 100%\"\nmap = 'DM-{{XY}}Yard%'\n{CUBE}"));
    sandbox.run("import a.toml --engine ut99 --out Zones.uc").succeeds();
    let calls = ["DM-{XY}Yard%", "DM-_XY_Yard_"]
        .map(|map| format!("HullIndex(\"Arturo's bar, 100%\", \"{map}\")"));
    assert_eq!(sandbox.values("--engine ut99 --script Zones.uc", calls), [0, -1]);
    sandbox.run("import a.toml --engine ut99 --package MyMod --out Zones.ini").succeeds();
    assert!(sandbox.read("Zones.ini").contains("MapNames[0]=\"DM-{XY}Yard%\""));

    sandbox.run("import a.toml --engine udk --out Zones.uc").exits(2).says("DM-{XY}Yard%");
    with(&format!("name = 'A'\nmap = 'DM-A.v2'\n{CUBE}"))
        .run("import a.toml --engine ut99 --out Zones.uc")
        .exits(2)
        .says("DM-A.v2");
    with(&format!("name = 'A'\nmap = 'Maps/DM-A'\n{CUBE}"))
        .run("import a.toml --map DM-A")
        .succeeds();
    for odd in ["Café", "a\"b", &"a".repeat(101)] {
        for keys in [format!("name = '{odd}'"), format!("name = 'A'\nmap = '{odd}'")] {
            with(&format!("{keys}\n{CUBE}"))
                .run("import a.toml --engine ut99 --out Zones.uc")
                .exits(2)
                .says("cannot hold the name");
        }
    }
}

#[test]
fn a_slip_gets_a_message_that_shows_what_to_write() {
    let (named, planes) = (format!("name = 'A'\n{CUBE}"), "'(Z=1,W=5)',".repeat(4097));
    for (text, advice) in [
        (format!("[[region]]\nmap = 'CTF-Face*'\n{named}"), r#"map = ["CTF-Face", "CTF-Face]["]"#),
        (format!("[[region]]\nmap = []\n{named}"), "one name or more"),
        (format!("[[region]]\n{named}\n[[Region]]\n{named}"), "with [[region]], in two pairs"),
        (format!("[region]\n{named}\n[region]\n{named}"), "with [[region]], in two pairs"),
        (format!("[[region]]\n{}", named.replace("[0,", "[-01536.000000,")), "write -1536.0"),
        (format!("[[region]]\nname = 'A'\nplanes = [{planes}]"), "at most 4096 planes"),
    ] {
        Sandbox::with("a.toml", text).run("import a.toml").exits(2).says(advice);
    }
}

#[test]
fn an_offset_may_be_written_as_the_editor_shows_one() {
    let sandbox = with("name = 'A'\nbox = { at = '(X=8)', offset = '(Z=56)', size = [2, 2, 2] }");
    let records = sandbox.records("a.toml");
    assert_eq!(
        [&records[1], &records[5]],
        ["A Polygon(1) plane 1 0 0 9", "A Polygon(5) plane 0 0 1 57"]
    );
}

#[test]
fn a_point_is_located_among_regions_that_have_no_file() {
    let pit = "name = 'Pit'\nmap = 'DM-100%'\nplanes = ['(Z=1,W=-2500)']";
    let found = with(pit).run("locate a.toml 0,0,-3000 --format json").succeeds().json();
    assert_eq!(found[0]["brushes"], serde_json::json!(["Pit"]));
    let sandbox = with(&format!("{pit}\n[[region]]\n{}", pit.replace("100", "200")));
    sandbox.run("locate a.toml 0,0,-3000").exits(2).says("--map");
    sandbox.run("locate a.toml 0,0,-3000 --map DM-200%").succeeds();
}

#[test]
fn boxes_that_all_overlap_fit_in_an_ini_file() {
    let turned = |number: i32| {
        let (at, yaw) = ([37, 53, 11].map(|step| number * step % 400), 1000 + number * 431);
        format!(
            "[[region]]\nname = 'B{number}'\nbox = {{ at = {at:?}, size = [900, 700, 500], yaw = {yaw} }}\n"
        )
    };
    let sandbox = Sandbox::with("a.toml", (0..150).map(turned).collect::<String>());
    sandbox.run("import a.toml --engine ut99 --package MyMod --out Zones.ini").succeeds();
}

#[test]
fn regions_of_every_map_count_once_for_each() {
    let maps: Vec<_> = (0..400).map(|number| format!("M{number}")).collect();
    let everywhere: String =
        (0..250).map(|number| format!("[[region]]\nname = 'B{number}'\n{CUBE}\n")).collect();
    let sandbox = with(&format!("name = 'A'\nmap = {maps:?}\n{CUBE}\n{everywhere}"));
    sandbox
        .run("import a.toml --engine ut99 --out Zones.uc")
        .exits(2)
        .says("need 100650 convex parts");
}

#[cfg(unix)]
#[test]
fn a_map_that_the_regions_file_names_is_never_overwritten() {
    let sandbox = Sandbox::new();
    let before = std::fs::read(sandbox.path("examples/Arena.unr")).unwrap();
    for (command, link) in [("import", "out.csv"), ("plot --map Arena", "out.svg")] {
        std::os::unix::fs::symlink("examples/Arena.unr", sandbox.path(link)).unwrap();
        sandbox
            .run(&format!("{command} examples/Places.toml --force --out {link}"))
            .exits(2)
            .says("is also an input");
    }
    assert_eq!(std::fs::read(sandbox.path("examples/Arena.unr")).unwrap(), before);
}
