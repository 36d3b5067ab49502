//! What the fuzz targets call. Each takes any bytes, and panics only on a bug.

use std::io;

use uplane::import::{Format, Import, Options, Record, RegionsFile, Writer, gather, read_all};
use uplane::level::{Place, Solid, Spot};
use uplane::project::{self, Alone, Input};
use uplane::{Game, Ray, Scripts, Source, Vector};

/// Low, so that an endless loop does not slow the search.
const STEP_LIMIT: usize = 20_000;

fn import(name: &str, bytes: &[u8]) -> Option<Import> {
    uplane::import::read(name, bytes.to_vec()).ok()
}

fn written(records: &[Record], format: Format) -> Vec<u8> {
    let mut writer = Writer::new(Vec::new(), format);
    writer.write(records).and_then(|()| writer.finish()).expect("memory can be written to")
}

/// The length chooses, so that the whole input can still be script.
fn game_for(bytes: &[u8]) -> Option<Game> {
    [None, Some(Game::Ut99), Some(Game::Ue3)][bytes.len() % 3]
}

/// Literals in `.ini`, CSV and JSON. Whatever is read must survive CSV and JSON to the bit.
pub fn literal(bytes: &[u8]) {
    let bits = |import: &Import| {
        let members = import.records().iter().flat_map(|record| <[f32; 4]>::from(record.plane()));
        members
            .map(|member| if member.is_nan() { u32::MAX } else { member.to_bits() })
            .collect::<Vec<_>>()
    };
    for first in ["fuzz.ini", "fuzz.csv", "fuzz.json", "fuzz"]
        .into_iter()
        .filter_map(|name| import(name, bytes))
    {
        let [csv, json, _] = [Format::Csv, Format::Json, Format::Table]
            .map(|format| written(first.records(), format));
        assert_eq!(import("again.json", &json).as_ref().map(bits), Some(bits(&first)));
        assert_eq!(import("again.csv", &csv).as_ref().map(bits), Some(bits(&first)));
    }
}

/// The `.t3d` reader, and all that is done with a level.
pub fn t3d(bytes: &[u8]) {
    import("fuzz.t3d", bytes).iter().for_each(explore);
}

/// The package reader with the BSP and with the brushes, and all that is done with a level.
pub fn package(bytes: &[u8]) {
    for options in [Options::default().all(), Options::default().brushes()] {
        read_all(&[("fuzz.unr", bytes)], &options).iter().for_each(explore);
    }
}

/// The package of a map's static meshes, and the map that has terrain and takes its meshes from one.
pub fn meshes(bytes: &[u8]) {
    struct InGame<'b>(&'b [u8], &'b [u8]);

    impl Input for InGame<'_> {
        fn name(&self) -> &str {
            "Hill.ut2"
        }

        fn bytes(&self) -> io::Result<Vec<u8>> {
            Ok(self.0.to_vec())
        }

        fn package(&self, _: &str) -> io::Result<Vec<u8>> {
            Ok(self.1.to_vec())
        }
    }

    let map = include_bytes!("../fixtures/game/Maps/Hill.ut2");
    let package = include_bytes!("../fixtures/game/StaticMeshes/Rocks.usx");
    for files in [InGame(map, bytes), InGame(bytes, package)] {
        explore(&gather(&[files], &Options::default(), &Alone));
    }
}

/// The regions file, on the example map.
pub fn regions(bytes: &[u8]) {
    let maps = &[("CTF-Twins.unr", &include_bytes!("../../examples/CTF-Twins.unr")[..])];
    let file = RegionsFile { name: "fuzz.toml", bytes, maps };
    explore(&gather(&[file], &Options::default().in_map("CTF-Twins"), &Alone));
}

/// A package's classes, and the lints on them.
pub fn compiled(bytes: &[u8]) {
    let Ok(classes) = uplane::import::classes("Fuzz.u", bytes.to_vec()) else { return };
    let scripts = Scripts::load(classes.sources, None).expect("each class has loaded once");
    assert!(scripts.check().iter().all(|finding| finding.fix().is_none()));
}

fn explore(import: &Import) {
    for region in import.brushes().flat_map(Solid::region) {
        assert!(region.hulls().flat_map(|hull| hull.planes).all(|plane| plane.is_normalized()));
    }
    let _ = import.data_class("Fuzz".parse().unwrap(), Game::Ut99);
    if let Some(atlas) = import.atlas() {
        let _ = atlas.region_of(&Vec::from_iter(atlas.zones()));
    }
    let _ = import.locate(&Place::Point([1.0, 2.0, 3.0]));
    let _ = import.around(Spot { center: [1.0, 2.0, 3.0], radius: 200.0 });
    let Ok(scene) = import.scene() else { return };
    for ray in [None, Some(Ray::new(Vector::new(1.0, 2.0, 3.0), Vector::X))] {
        assert_is_drawable(&scene.plot("fuzz", None, ray).svg);
    }
}

/// Input must not break the markup, and no coordinate may be one that a viewer refuses.
pub fn assert_is_drawable(svg: &str) {
    for tag in svg.split('<').skip(1) {
        assert_eq!(tag.matches('>').count(), 1, "<{tag}");
        let (attributes, text) = tag.split_once('>').unwrap_or_default();
        assert!(!attributes.contains("NaN") && !attributes.contains("inf"), "<{tag}");
        assert!(!text.contains(|c: char| c.is_control() && !c.is_whitespace()), "<{tag}");
    }
}

/// The preprocessor, the parser, the lints and their fixes, and literals in defaults.
pub fn script(bytes: &[u8]) {
    import("Fuzz.uc", bytes);
    let fixed = project::fix(&[("Fuzz.uc", bytes)], game_for(bytes), &Alone);
    for excerpt in fixed.before.findings().filter_map(|finding| finding.excerpt()) {
        assert!(excerpt.text.get(excerpt.highlight.clone()).is_some(), "{excerpt:?}");
    }
    if !fixed.files.is_empty() {
        assert!(fixed.after.diagnostics.is_empty(), "a fix keeps a file readable");
        assert!(fixed.after.findings().all(|finding| finding.code() != "syntax"), "{fixed:?}");
    }
}

/// Calls every function of a class, and evaluates its first line as an expression. Its second is
/// a setting for that, if it has a `=`.
pub fn evaluator(bytes: &[u8]) {
    let Ok(source) = Source::new("Fuzz.uc", bytes) else { return };
    let text = source.text().to_owned();
    let scripts = Scripts::load([source], game_for(bytes)).expect("the fuzzer's input is small");
    let mut evaluator = scripts.evaluator();
    evaluator.set_step_limit(STEP_LIMIT);
    for after_keyword in text.split("function").skip(1) {
        let Some((start, rest)) = after_keyword.split_once('(') else { continue };
        let name = start.split_whitespace().last().unwrap_or_default();
        let parameters = rest.split(')').next().unwrap_or_default().split_terminator(',');
        let arguments: Vec<_> = parameters.map(argument_for).collect();
        evaluator.evaluate(&format!("{name}({})", arguments.join(",")));
    }
    let mut lines = text.lines().map(|line| line.trim_start_matches('/'));
    let expression = lines.next().unwrap_or_default();
    if let Some((name, value)) = lines.next().and_then(|line| line.split_once('=')) {
        evaluator.set(name, value);
    }
    let Some(evaluation) = evaluator.into_session("fuzz").evaluate_line(expression) else { return };
    assert!(serde_json::to_string(&evaluation).is_ok());
    assert!(evaluation.result.iter().flatten().all(|value| !value.to_string().is_empty()));
}

/// A new name will do for an `out` parameter or an object.
fn argument_for(parameter: &str) -> &str {
    match parameter.split_whitespace().next().unwrap_or_default() {
        "byte" | "int" | "float" => "0",
        "bool" => "false",
        "string" => "\"\"",
        "vector" => "vect(0,0,0)",
        "rotator" => "rot(0,0,0)",
        "plane" => "MakePlane(0,0,0,0)",
        _ => parameter.split_whitespace().last().unwrap_or_default(),
    }
}
