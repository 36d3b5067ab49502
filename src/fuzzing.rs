//! What the fuzz targets call. Each takes any bytes, and panics only on a bug.

use crate::check::lint;
use crate::eval::{FloatModel, Interpreter, Results, Settings};
use crate::generate::Identifier;
use crate::import::{Format, Import, Options, Record, Writer, read_all};
use crate::lang::{Dialect, Includes, Program, ScriptFile};
use crate::level::Brush;
use crate::text::{Diagnostic, Fragment, Source, patched};
use crate::workers::Alone;
use crate::{Game, Ray, Scripts, Vector};

/// Low, so that an endless loop does not slow the search.
const STEP_LIMIT: usize = 20_000;

fn import(name: &str, bytes: &[u8]) -> Option<Import> {
    crate::import::read(name, bytes.to_vec()).ok()
}

fn written(records: &[Record], format: Format) -> Vec<u8> {
    let mut writer = Writer::new(Vec::new(), format);
    writer.write(records).and_then(|()| writer.finish()).expect("memory can be written to")
}

/// The length chooses, so that the whole input can still be script.
fn dialect_for(bytes: &[u8]) -> Dialect {
    [Dialect::Any, Dialect::Ut469, Dialect::Ue3][bytes.len() % 3]
}

/// Literals in `.ini`, CSV and JSON. Whatever is read must survive CSV and JSON to the bit.
pub fn literal(bytes: &[u8]) {
    let bits = |import: &Import| {
        let members = import.records().iter().flat_map(|record| <[f32; 4]>::from(record.plane));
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

/// A package's classes, and the lints on them.
pub fn compiled(bytes: &[u8]) {
    let Ok(classes) = crate::import::classes("Fuzz.u", bytes.to_vec()) else { return };
    let scripts = Scripts::load(classes.sources, None).expect("each class has loaded once");
    assert!(scripts.check().iter().all(|finding| finding.fix().is_none()));
}

fn explore(import: &Import) {
    for region in import.brushes().flat_map(Brush::region) {
        assert!(region.hulls().flat_map(|hull| hull.planes).all(|plane| plane.is_normalized()));
    }
    let _ = import.data_class(Identifier::known("Fuzz"), Game::Ut99);
    let scene = import.scene().expect("one file holds one level");
    for ray in [None, Some(Ray::new(Vector::new(1.0, 2.0, 3.0), Vector::X))] {
        assert_is_drawable(&scene.plot("fuzz", None, ray).svg);
    }
}

/// Input must not break the markup, and no coordinate may be one that a viewer refuses.
fn assert_is_drawable(svg: &str) {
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
    let check = |contents: &[u8]| {
        let file =
            ScriptFile::load(Source::new("Fuzz.uc", contents).ok()?, &Includes::default()).ok()?;
        let program = Program::new([&file]);
        Some(lint(&program, program.class_of(&file)?, dialect_for(bytes)))
    };
    let findings = check(bytes).unwrap_or_default();
    for finding in &findings {
        assert!(!crate::cli::render_diagnostic(finding, |_| None).is_empty());
    }
    let (mended, fixes) = patched(bytes, findings.iter().filter_map(Diagnostic::safe_fix));
    if fixes > 0 {
        let remaining = check(&mended).expect("a fix keeps a file readable");
        assert!(remaining.iter().all(|finding| finding.rule != Some("syntax")), "{remaining:?}");
    }
}

/// Calls every function of a class, and evaluates its first line as an expression. Its second is
/// a setting for that, if it has a `=`.
pub fn evaluator(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let mut lines = text.lines().map(|line| line.trim_start_matches('/'));
    let expression = lines.next().unwrap_or_default();
    let setting =
        lines.next().filter(|line| line.contains('=')).map(|line| Source::of_text("", line));
    let settings = Settings {
        variables: Vec::from_iter(setting.map(Into::into)),
        are_shared: true,
        ..Settings::default()
    };
    let (file, library) =
        (ScriptFile::standalone("Fuzz.uc", &*text), ScriptFile::standalone("", ""));
    let program = Program::parse([&file], Some(&library), &Alone);
    let dialect = dialect_for(bytes);
    let mut interpreter = Interpreter::new(&program, dialect, FloatModel::Single, STEP_LIMIT);
    for function in program.input_classes().flat_map(|class| program.functions_of(class)) {
        let _ = interpreter.call(function.class, function, Vec::new());
    }
    if let Ok(Results { value: Some(value), .. }) =
        interpreter.evaluate(Fragment::unplaced(expression), &settings)
    {
        assert!(!value.to_string().is_empty() && serde_json::to_string(&value).is_ok());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LANGUAGE: &str = include_str!("../tests/fixtures/Language.uc");

    /// Runs the target on seeded damage to a file: cut, repeated, dropped and replaced pieces.
    fn survives_damage(target: fn(&[u8]), seed: &str) {
        let mut rng = fastrand::Rng::with_seed(3);
        for _ in 0..400 {
            let mut bytes = seed.as_bytes().to_vec();
            for _ in 0..rng.usize(1..4) {
                let at = rng.usize(..=bytes.len());
                let piece = at..bytes.len().min(at + rng.usize(..12));
                let donor = &seed.as_bytes()[rng.usize(..seed.len() - 12)..][..rng.usize(..12)];
                match rng.u8(..8) {
                    0 => bytes.truncate(at),
                    1 => bytes.insert(at, rng.u8(..)),
                    _ => _ = bytes.splice(piece, donor.iter().copied()),
                }
            }
            target(&bytes);
        }
    }

    #[test]
    fn damaged_literals_still_round_trip() {
        survives_damage(literal, include_str!("../tests/fixtures/Spellings.ini"));
        survives_damage(literal, include_str!("../tests/fixtures/Spreadsheet.csv"));
    }

    #[test]
    fn a_broken_picture_is_noticed() {
        for svg in ["<text>a < b</text>", "<path d=\"MNaN 3\"/>", "<text>\u{1B}</text>"] {
            assert!(std::panic::catch_unwind(|| assert_is_drawable(svg)).is_err(), "{svg}");
        }
    }

    #[test]
    fn damaged_levels_never_panic() {
        survives_damage(t3d, include_str!("../examples/Arena.t3d"));
        survives_damage(t3d, include_str!("../tests/fixtures/Traps.t3d"));
    }

    #[test]
    fn damaged_script_never_panics() {
        survives_damage(script, LANGUAGE);
        survives_damage(script, include_str!("../tests/fixtures/Grammar.uc"));
        survives_damage(script, include_str!("../tests/fixtures/rules/plane-dot.uc"));
        survives_damage(script, include_str!("../tests/fixtures/rules/dropped-default.uc"));
        survives_damage(evaluator, LANGUAGE);
    }
}
