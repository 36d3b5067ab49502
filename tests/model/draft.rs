//! Edits of a regions file's text.

use uplane::import::{BoxShape, NewShape, RegionsDraft, read};

use crate::surfaces::{TWINS, regions};

const MAP: &str = "CTF-Twins.unr";
const CUBE: BoxShape = BoxShape { center: [1.0, 2.5, -3.0], size: [64.0; 3], yaw: 16384 };

fn draft(text: &str) -> RegionsDraft {
    RegionsDraft::parse(text).unwrap()
}

fn brush(name: &str) -> NewShape {
    NewShape::Brush(name.to_owned())
}

#[test]
fn what_is_added_twice_is_there_once_and_can_be_read() {
    let mut draft = draft("");
    let lift = NewShape::BoxAt { actor: "Lift".into(), size: [8.0; 3] };
    let shapes = [
        brush("Hall"),
        NewShape::Zone("Red Base".into()),
        NewShape::Box(CUBE),
        lift,
        brush("Ledge"),
    ];
    for shape in shapes.iter().chain(&shapes) {
        draft.add("A", MAP, shape.clone()).unwrap();
    }
    let values = [
        r#"brushes = ["Hall", "Ledge"]"#,
        r#"zone = "Red Base""#,
        "box = { at = [1, 2.5, -3], size = [64, 64, 64], yaw = 16384 }",
        r#"box = { at = "Lift", size = [8, 8, 8] }"#,
    ];
    let entries =
        values.map(|value| format!("[[region]]\nname = \"A\"\nfile = \"{MAP}\"\n{value}"));
    let text = draft.to_string();
    assert_eq!(text, entries.join("\n\n") + "\n");
    let listed = draft.entries();
    assert_eq!(listed.iter().map(|entry| &text[entry.span.clone()]).collect::<Vec<_>>(), entries);
    let words: Vec<_> = listed.iter().map(|entry| &entry.shape).collect();
    assert_eq!(words, ["Hall, Ledge", "zone Red Base", "box", "box at Lift"]);
    assert_eq!(listed[0].maps, ["CTF-Twins"]);
    assert_eq!(regions(&text).brushes().count(), 1, "{:?}", regions(&text).diagnostics());
}

#[test]
fn a_brush_joins_a_list_in_its_layout() {
    for (before, after) in [
        ("'A' # One.", "['A', \"B\"] # One."),
        ("[ 'A' ]", "[ 'A', \"B\" ]"),
        ("[]", "[\"B\"]"),
        ("['b*']", "['b*']"),
        ("[\n  'A', # One.\n]", "[\n  'A', # One.\n  \"B\",\n]"),
        ("[\n  'A' # One.\n]", "[\n  'A', # One.\n  \"B\"\n]"),
    ] {
        let text = |list| format!("[[Region]]\nName = 'r'\nFile = 'M.unr'\nBrushes = {list}\n");
        let mut draft = draft(&text(before));
        draft.add("R", "M.unr", brush("B")).unwrap();
        assert_eq!(draft.to_string(), text(after));
    }
}

#[test]
fn comments_and_the_marks_of_notepad_stay() {
    let mut draft = draft(
        "\u{FEFF}# Mine.\r\n[[region]]\r\nname='A'\r\n\r\n# Next.\r\n[[region]]\r\nname  =  'B' # Old.\r\n",
    );
    draft.rename(&[1], "C").unwrap();
    draft.remove(&[0, 0]).unwrap();
    let text = draft.to_string();
    assert_eq!(text, "\u{FEFF}# Mine.\r\n\r\n# Next.\r\n[[region]]\r\nname  =  \"C\" # Old.\r\n");
    assert_eq!(&text[draft.entries()[0].span.clone()], "[[region]]\r\nname  =  \"C\"");
}

#[test]
fn names_stay_text() {
    for name in ["a\"b", "it's \\ \"", "x\"\n[[region]]", "''\"\"\"", "a\r\nb"] {
        let mut draft = draft("# Notepad.\r\n");
        draft.add(name, "Maps\\A.unr", brush(name)).unwrap();
        let [entry] = &draft.entries()[..] else { panic!("{draft}") };
        assert_eq!([&entry.name, &entry.shape], [name; 2]);
        assert_eq!(entry.file.as_deref(), Some("Maps\\A.unr"));
    }
}

#[test]
fn an_unused_name_is_plain() {
    let draft = draft("region = [{ name = 'redbase' }, { name = 'RedBase2' }]");
    let names =
        ["Red Base", "the king's \"hall\"", "7", "é", ""].map(|wish| draft.unused_name(wish));
    assert_eq!(names, ["RedBase3", "TheKingsHall", "Region7", "Region", "Region"]);
    let mut long = RegionsDraft::default();
    long.add(&draft.unused_name(&"x".repeat(999)), MAP, brush("Hall")).unwrap();
    regions(&long.to_string()).data_class("Places".parse().unwrap(), uplane::Game::Ut99).unwrap();
}

#[test]
fn a_box_stays_at_its_actor() {
    let twins = read(MAP, TWINS.to_vec()).unwrap();
    let mut draft = draft("[[region]]\nbox = { at = 'FlagBase1', size = [8,8,8] } # Flag.\n");
    assert_eq!(draft.box_of(0, None), None);
    assert!(draft.set_box(0, CUBE, None).is_err());
    let moved = BoxShape { center: [1536.1, 0.0, 0.0], size: [8.0; 3], yaw: -8192 };
    draft.set_box(0, moved, twins.atlas()).unwrap();
    let written = "{ at = 'FlagBase1', size = [8,8,8], offset = [0.1, 0, -48], yaw = -8192 }";
    assert_eq!(draft.to_string(), format!("[[region]]\nbox = {written} # Flag.\n"));
    assert_eq!(draft.box_of(0, twins.atlas()), Some(moved));
}

#[test]
fn every_form_of_a_table_can_be_edited() {
    for text in [
        "# Mine.\n[[region]]\nname = 'A'\n[region.box]\nat = '0,0,0'\nsize = [8, 8, 8]",
        "# Mine.\n[[region]]\nbox.at = [0, 0, 0]\nname = 'A'\nbox.offset = [0, 0, 1]",
        "region = [\n  3,\n  # Mine.\n  { box = { at = [0, 0, 0], size = 0 } },\n]",
        "# Mine.\nregion = { box = { at = [0, 0, 0] } }",
        "# Mine.\n[region]\nbox = { at = [0, 0, 0] }",
        "region.box.at = [0, 0, 0]\n# Mine.\n",
    ] {
        let mut draft = draft(text);
        assert_eq!(draft.to_string(), text);
        draft.rename(&[0], "B").unwrap();
        draft.set_box(0, CUBE, None).unwrap();
        assert_eq!((draft.entries()[0].name.as_str(), draft.box_of(0, None)), ("B", Some(CUBE)));
        let added = usize::from(draft.add("C", MAP, brush("Hall")).is_ok());
        assert_eq!(draft.box_of(0, None), Some(CUBE));
        draft.remove(&[0]).unwrap();
        assert_eq!(draft.entries().len(), added, "{draft}");
        assert!(draft.to_string().contains("# Mine."), "{draft}");
    }
}

#[test]
fn an_edit_that_fails_changes_nothing() {
    for text in ["region = 3", "[[region]]\nbox = { at = [0, 0, 0], size = [8, 8, 8] }"] {
        let mut draft = draft(text);
        let outcomes = [
            draft.rename(&[0, 1], "A"),
            draft.rename(&[0], " "),
            draft.remove(&[0, usize::MAX]),
            draft.set_box(1, CUBE, None),
            draft.set_box(0, BoxShape { center: [f64::NAN; 3], ..CUBE }, None),
            draft.set_box(0, BoxShape { center: [1e300; 3], ..CUBE }, None),
            draft.set_box(0, BoxShape { yaw: i32::MAX, ..CUBE }, None),
            draft.add("A", MAP, NewShape::Box(BoxShape { size: [0.0; 3], ..CUBE })),
        ];
        assert!(outcomes.iter().all(Result::is_err), "{outcomes:?}");
        assert_eq!(draft.to_string(), text);
    }
    let error = RegionsDraft::parse("\nname = ").unwrap_err();
    assert_eq!((error.code(), error.line()), ("toml-syntax", Some(2)));
}

#[test]
fn a_misspelt_brush_is_called_a_brush() {
    let import = regions("[[region]]\nname = 'A'\nfile = 'CTF-Twins.unr'\nbrushes = ['Hal']");
    let message = import.diagnostics()[0].message();
    assert!(message.starts_with("no brush of CTF-Twins.unr matches `Hal`"), "{message}");
}

#[test]
fn a_name_is_free_in_a_map_that_lacks_it() {
    let draft = draft(
        "[[region]]\nname = 'Base'\nfile = 'Maps/A.unr'\nmap = ['A', 'B']\n[[region]]\nname = 'Sky'",
    );
    let wishes = [("Base", "a.unr"), ("Base", "B.unr"), ("Base", "C.unr"), ("Sky", "C.unr")];
    let names = wishes.map(|(wish, file)| draft.unused_name_in(wish, file));
    assert_eq!(names, ["Base2", "Base2", "Base", "Sky2"]);
}

#[test]
fn a_new_map_takes_no_folder_that_is_in_doubt() {
    let two = draft("[[region]]\nfile = 'Old/A.unr'\n[[region]]\nfile = 'New\\B.unr'");
    assert_eq!(["b.unr", "C.unr"].map(|map| two.path_of(map)), ["New\\B.unr", "C.unr"]);
    assert_eq!(draft("[[region]]\nfile = 'Old/A.unr'").path_of("./C.unr"), "./C.unr");
}

#[test]
fn a_list_of_maps_is_set_and_taken_away() {
    let text = "[[region]]\nname = 'A'\n";
    let mut draft = draft(text);
    draft.set_maps(0, &["CTF-Face", "CTF-Face]["]).unwrap();
    assert_eq!(draft.to_string(), format!("{text}map = [\"CTF-Face\", \"CTF-Face][\"]\n"));
    draft.set_maps(0, &[""; 0]).unwrap();
    assert_eq!(draft.to_string(), text);
}

#[test]
fn maps_in_memory_are_not_taken_for_their_namesakes_in_other_folders() {
    let entry = |folder| format!("[[region]]\nname = 'A'\nfile = '{folder}/{MAP}'\nzone = 1\n");
    let import = regions(&(entry("Old") + &entry("New")));
    assert!(import.diagnostics()[0].message().contains("cannot be told from New/CTF-Twins.unr"));
    assert!(regions(&(entry("Old") + &entry("./old"))).diagnostics().is_empty());
}
