//! The crate as a Rust program uses it.

use uplane::compare::{PairingError, Trials, Verdict};
use uplane::eval::{FloatModel, Value};
use uplane::generate::{DataClass, Error, Package};
use uplane::import::{Format, Options, Writer, read, read_all};
use uplane::level::{NotARegion, Section};
use uplane::{Fix, Game, Hull, Plane, Ray, Scripts, Source, Vector};

const ARENA: &[u8] = include_bytes!("../examples/Arena.t3d");

fn scripts(classes: &[(&str, &str)], game: Option<Game>) -> Scripts {
    Scripts::load(classes.iter().map(|&(name, text)| Source::new(name, text).unwrap()), game)
        .unwrap()
}

/// The value as text, or the error's message.
fn evaluated(scripts: &Scripts, expression: &str) -> String {
    match scripts.evaluator().evaluate(expression).result {
        Ok(value) => value.unwrap().to_string(),
        Err(error) => error.message().to_owned(),
    }
}

#[test]
fn a_generated_package_checks_clean_and_passes_its_self_test() {
    let package = Package::new(Game::Ut99).with_class("Maths".parse().unwrap()).with_self_test();
    let classes = package.classes().unwrap();
    assert_eq!(package.path_of(&classes[1]), ["PlaneLib", "Classes", "MathsTest.uc"]);
    let texts: Vec<_> = classes.iter().map(|class| (&*class.name, &*class.text)).collect();
    let loaded = scripts(&texts, Some(Game::Ut99));
    assert!(loaded.check().is_empty());
    assert!(loaded.evaluator().evaluate("Main(\"\")").log[0].contains(" 0 failed"));
    assert_eq!(package.only(&["Nope"]).unwrap_err(), Error::UnknownHelper("Nope".into()));
}

#[test]
fn a_fix_edits_the_file_as_saved_and_never_a_macro() {
    let class = "`define Tiny 1.0e-6\nfunction F() { A = `Tiny; B = 1.0e-5; P = PlaneFromPointAndNormal(Loc, Dir); }";
    let findings = scripts(&[("A.uc", class)], None).check();
    let safety: Vec<_> = findings.iter().map(|finding| finding.fix().map(Fix::is_safe)).collect();
    assert_eq!(safety, [None, Some(true), Some(false)]);

    let mut fixed = class.to_owned();
    for (range, text) in
        findings.iter().filter_map(|finding| finding.fix()).flat_map(Fix::edits).rev()
    {
        fixed.replace_range(range, text);
    }
    assert!(
        fixed.ends_with("{ A = `Tiny; B = 0.00001; P = PlaneFromPointAndNormal(Dir, Loc); }"),
        "{fixed}"
    );
}

#[test]
fn a_data_class_holds_what_it_was_given() {
    let mut data = DataClass::new("Slab".parse().unwrap(), Game::Udk);
    assert_eq!(data.add_plane(Plane::new(1.0, 0.0, 0.0, 7.0)), 0);
    let faces = [Plane::new(0.0, 0.0, -1.0, 0.0), Plane::new(0.0, 0.0, 1.0, 2.0)];
    assert_eq!(data.add_hull("Deck", Hull::new(&faces)), 0);
    let loaded = scripts(&[("Slab.uc", &data.class().unwrap().text)], Some(Game::Udk));
    let answers =
        ["GetPlane(2).W", "FindHull(vect(9,0,1))", "FindHull(vect(0,0,3))", "HullName(0)"];
    assert_eq!(answers.map(|call| evaluated(&loaded, call)), ["2.0", "0", "-1", "\"Deck\""]);

    let mut misnamed = DataClass::new("Slab".parse().unwrap(), Game::Udk);
    misnamed.add_hull("Deck\"", Hull::new(&faces));
    assert!(matches!(misnamed.class(), Err(Error::UnwritableHullName(..))));

    data.add_plane(Plane::new(f32::NAN, 0.0, 0.0, 0.0));
    assert_eq!(data.class(), Err(Error::NotFinite(3)));
}

#[test]
fn an_evaluation_is_plain_data() {
    let helpers = scripts(&[], None);
    let hit = helpers
        .evaluator()
        .evaluate("RayHitPlane(vect(4,0,9), vect(0,0,-1), MakePlane(0,0,1,2), T)");
    assert_eq!(
        (hit.result.unwrap(), hit.outs),
        (Some(Value::Bool(true)), vec![("T".into(), Value::Float(7.0))])
    );
    let wide =
        helpers.evaluator_with(FloatModel::X87).evaluate("vect(16777216,1,1) dot vect(1,1,1)");
    assert_eq!(wide.result.unwrap(), Some(Value::Float(16_777_218.0)));
    let plane = helpers.evaluator().evaluate("MakePlane(0,0,1,1.0 / 0)");
    assert_eq!(plane.result.unwrap(), Some(Value::Plane(Plane::new(0.0, 0.0, 1.0, f32::INFINITY))));
    assert_eq!((plane.warnings[0].file(), plane.warnings[0].column()), ("<expression>", Some(17)));
}

#[test]
fn a_users_class_hides_the_helpers_of_the_same_name_from_every_file() {
    let own = "class PlaneMath extends Object; static function int Own() { return 7; }";
    let caller =
        "class Z extends Object; static function int F() { return class'PlaneMath'.static.Own(); }";
    assert_eq!(evaluated(&scripts(&[("PlaneMath.uc", own), ("Z.uc", caller)], None), "F()"), "7");
}

#[test]
fn headers_and_old_encodings_are_read() {
    let header = Source::new("Globals.uci", "`define Height 64").unwrap();
    let class =
        Source::new("A.uc", b"// Caf\xE9\rstatic function int F() { return `Height; }".to_vec())
            .unwrap();
    assert_eq!(evaluated(&Scripts::load([header, class], None).unwrap(), "F()"), "64");
    assert_eq!(Source::new("A.png", b"\x89PNG\0\0\0\r".to_vec()).unwrap_err().file(), "A.png");
}

#[test]
fn a_script_over_the_limit_is_refused() {
    let huge = Source::new("Huge.uc", " ".repeat((64 << 20) + 1)).unwrap();
    assert!(Scripts::load([huge], None).unwrap_err().message().contains("limit of 64 MiB"));
}

#[test]
fn a_counterexample_can_be_evaluated() {
    let old = scripts(&[("OldMod.uc", include_str!("../examples/OldMod.uc"))], None);
    let pairs = old.pairs(&[("DistToPlane", "planedistancetopoint")]).unwrap();
    assert_eq!(
        pairs.iter().map(|pair| pair.helper()).collect::<Vec<_>>(),
        ["PlaneNormalize", "PlaneDistanceToPoint"]
    );
    let Verdict::Different(example) = pairs[1].compare(Trials::new(200, 5)).unwrap().verdict else {
        panic!("it adds W");
    };
    assert_eq!(evaluated(&old, &example.expression), example.actual);
    assert_eq!(
        old.pairs(&[("DistToPlane", "Nope")]).unwrap_err(),
        PairingError::NoHelper("Nope".into())
    );
}

/// `.ci/check-package` also runs this with no optimisation, where stack frames are largest.
#[test]
fn the_deepest_script_fits_on_an_ordinary_thread() {
    const DEFAULT_STACK: usize = 2 << 20;
    let nested = |open: &str, close: &str, levels| {
        format!("{}1{}", open.repeat(levels), close.repeat(levels))
    };
    let cases = [
        (format!("1{}", " + 1".repeat(510)), "511"),
        (format!("int(true{})", " && true".repeat(500)), "1"),
        (format!("G(249){}", " + 1.0".repeat(500)), "749"),
        (nested("Max(0, ", ")", 63), "1"),
        (nested("1 + 1 * (", ")", 63), "64"),
        (format!("int({})", nested("1 * Abs(", ")", 62)), "1"),
        ("G(250)".to_owned(), "more than 250 nested calls"),
        (nested("1 | 1 << 1 + 1 * Max(0, ", ")", 63), "operands nest more than"),
        (
            nested("a $ a || a && a | a != a < a << a + a % a * a ** (", ")", 63),
            "chains more than 512",
        ),
        (format!("self{}", ".a".repeat(510)), "operands nest more than"),
        (nested("(", ")", 100), "more than 64 levels"),
    ];
    let run = move || {
        for (expression, expected) in cases {
            let class = format!(
                "static function int G(int N) {{ if (N <= 1) return N; return G(N - 1) + 1; }}
                 static function int F() {{ return {expression}; }}
                 static function int InBlocks() {{ {} return 1; {} }}",
                "if (true) {".repeat(63),
                "}".repeat(63),
            );
            let loaded = scripts(&[("Deep.uc", &class)], Some(Game::Ut2004));
            assert!(loaded.check().len() <= 1);
            assert_eq!(evaluated(&loaded, "InBlocks()"), "1");
            let outcome = evaluated(&loaded, "F()");
            assert!(outcome.contains(expected), "{outcome}");
        }
    };
    std::thread::Builder::new().stack_size(DEFAULT_STACK).spawn(run).unwrap().join().unwrap();
}

#[test]
fn a_class_of_several_files_finds_each_hulls_own_planes() {
    let files = [("Sparks.ini", &b"CollisionPlanes(0)=(Z=1,W=2)"[..]), ("Arena.t3d", ARENA)];
    let import = read_all(&files, &Options::default()).unwrap();
    let made = import.data_class("Arena".parse().unwrap(), Game::Ut99).unwrap();
    let loaded = scripts(&[("Arena.uc", &made.class.text)], Some(Game::Ut99));
    assert_eq!(evaluated(&loaded, "HullName(FindHull(vect(1200,0,40)))"), "\"Vault\"");
    assert_eq!(evaluated(&loaded, "FindHull(vect(1281,0,40))"), "-1");

    let damaged = read("Sparks.ini", b"CollisionPlanes(0)=(Z=1,W=two)".to_vec()).unwrap();
    assert_eq!(damaged.data_class("Gap".parse().unwrap(), Game::Ut99).unwrap_err().line(), Some(1));
    let twice = read_all(&[("A.t3d", ARENA), ("B.t3d", ARENA)], &Options::default()).unwrap();
    assert!(twice.scene().is_err());
    assert_eq!(
        read_all(&[("A.t3d", ARENA), ("B.unr", b"\x01\x02")], &Options::default())
            .unwrap_err()
            .file(),
        "B.unr"
    );
}

#[test]
fn options_move_a_brush_with_its_records() {
    let options =
        Options::default().owner("vau*").owner("][").moved_by(Vector::new(20.0, 0.0, 0.0));
    let import = read_all(&[("Arena.t3d", ARENA)], &options).unwrap();
    let [vault] = import.brushes().collect::<Vec<_>>()[..] else { panic!("one owner matches") };
    let far_wall = &vault.polygons()[1];
    assert_eq!(far_wall.plane(), Plane::new(1.0, 0.0, 0.0, 1300.0));
    assert_eq!(import.records()[1].plane(), far_wall.plane());
    let corners: Vec<_> = far_wall.vertices().collect();
    assert_eq!(Plane::from_points(corners[0], corners[1], corners[2]), Some(far_wall.plane()));

    let scene = import.scene().unwrap();
    let ray = Ray::new(Vector::new(1200.0, 0.0, 40.0), Vector::X);
    assert_eq!(scene.trace(ray).hit.unwrap().t, 100.0);
    assert_eq!(scene.trace(Ray { dir: Vector::ZERO, ..ray }).hit, None);
    assert!(scene.plot("Vault", Some(Section::z(9000.0)), None).is_blank);
    assert!(scene.plot("Vault", None, Some(ray)).svg.contains("T = 100"));
}

#[test]
fn a_sheet_has_no_region() {
    let sheet = "Begin PolyList\nBegin Polygon\nVertex 0,0,0\nVertex 64,0,0\nVertex 0,64,0\nEnd Polygon\nEnd PolyList";
    let import = read("Sheet.t3d", sheet.into()).unwrap();
    assert_eq!(import.brushes().next().unwrap().region(), Err(NotARegion::Flat));
}

#[test]
fn writing_in_parts_gives_the_same_text() {
    let import = read("Arena.t3d", ARENA.to_vec()).unwrap();
    for format in
        [Format::Table, Format::Json, Format::Csv, Format::Defaults("Walls".parse().unwrap())]
    {
        let in_parts_of = |size| {
            let mut writer = Writer::new(Vec::new(), format.clone());
            writer.write(&[]).unwrap();
            import.records().chunks(size).for_each(|part| writer.write(part).unwrap());
            String::from_utf8(writer.finish().unwrap()).unwrap()
        };
        assert_eq!(in_parts_of(5), in_parts_of(usize::MAX));
        assert!(in_parts_of(5).lines().count() >= import.records().len());
    }
}
