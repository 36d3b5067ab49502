//! `import`, `check` and `eval` resolve defaults alike, and know what UT99 makes of them.

use std::collections::BTreeMap;

use fastrand::Rng;
use uplane::Plane;

use crate::support::{Sandbox, fields, members};

const DECLARATIONS: &str = "struct Face
{
    var plane Side;
    structdefaultproperties
    {
        Side=(Y=1,W=7)
    }
};
var plane One, Pair[2];
var array<plane> List;
var Face Wall;";

/// A seeded family of classes, and an independent account of what their defaults mean.
#[derive(Clone)]
struct Model {
    /// By the expression that reads each, after `default.`.
    planes: BTreeMap<String, [f32; 4]>,
    list_length: usize,
    /// For each place that the class itself sets, the last of its lines to do so.
    last_lines: BTreeMap<String, usize>,
}

impl Model {
    /// Writes a line, and returns it with the plane that it leaves in its place.
    fn add_line(&mut self, number: usize, rng: &mut Rng) -> (String, [f32; 4]) {
        let given = [(); 4].map(|()| rng.bool().then(|| f32::from(rng.i8(0..3))));
        let given = if given == [None; 4] { [None, None, Some(1.0), None] } else { given };
        let named =
            "XYZW".chars().zip(given).filter_map(|(name, n)| Some(format!("{name}={}", n?)));
        let literal = format!("({})", named.collect::<Vec<_>>().join(","));
        let index = rng.usize(..2);
        let (line, place) = match rng.u8(..7) {
            0 => (format!("One={literal}"), "One".to_owned()),
            1 => (format!("pair({index})={literal}"), format!("Pair[{index}]")),
            2 => (format!("Pair={literal}"), "Pair[0]".to_owned()),
            3 => (format!("Wall=(Side={literal})"), "Wall.Side".to_owned()),
            4 => {
                self.planes.retain(|place, _| !place.starts_with("List"));
                self.last_lines.retain(|place, _| !place.starts_with("List"));
                self.list_length = 1;
                (format!("List=({literal})"), "List[0]".to_owned())
            }
            5 => {
                self.list_length += 1;
                (format!("List.Add({literal})"), format!("List[{}]", self.list_length - 1))
            }
            _ => {
                self.list_length = self.list_length.max(index + 1);
                (format!("List[{index}]={literal}"), format!("List[{index}]"))
            }
        };
        self.last_lines.insert(place.clone(), number);
        let plane = self.planes.entry(place).or_default();
        *plane = std::array::from_fn(|member| given[member].unwrap_or(plane[member]));
        (line, *plane)
    }
}

#[test]
fn import_check_and_eval_agree_on_seeded_families() {
    let (sandbox, mut rng) = (Sandbox::new(), Rng::with_seed(9));
    sandbox.write("Mod/C00.uc", format!("class C00 extends Object;\n{DECLARATIONS}"));
    let planes = BTreeMap::from([("Wall.Side".to_owned(), [0.0, 1.0, 0.0, 7.0])]);
    let mut models = vec![Model { planes, list_length: 0, last_lines: BTreeMap::new() }];
    let mut after_each_line = vec![("Mod/C00.uc 7".to_owned(), [0.0, 1.0, 0.0, 7.0])];
    let mut standing = after_each_line.clone();
    for number in 1..60 {
        let parent = rng.usize(..number);
        let mut model = Model { last_lines: BTreeMap::new(), ..models[parent].clone() };
        let mut text = format!("class C{number:02} extends C{parent:02};\ndefaultproperties\n{{\n");
        for line_number in 4..rng.usize(5..10) {
            let (line, plane) = model.add_line(line_number, &mut rng);
            text += &(line + "\n");
            after_each_line.push((format!("Mod/C{number:02}.uc {line_number}"), plane));
        }
        sandbox.write(&format!("Mod/C{number:02}.uc"), text + "}\n");
        let mut own: Vec<_> = model.last_lines.iter().collect();
        own.sort_by_key(|&(_, line)| line);
        standing.extend(
            own.into_iter()
                .map(|(place, line)| (format!("Mod/C{number:02}.uc {line}"), model.planes[place])),
        );
        models.push(model);
    }
    let place = |item: &serde_json::Value| fields(item, &["file", "line"]).replace('\\', "/");

    let records = sandbox.run("import Mod --format json").items();
    let imported: Vec<_> = records.iter().map(|record| (place(record), members(record))).collect();
    assert_eq!(imported, standing);

    let findings = sandbox.run("check Mod --engine udk --format json").items();
    let not_unit = after_each_line.iter().filter(|(_, plane)| !Plane::from(*plane).is_normalized());
    assert_eq!(
        findings.iter().map(place).collect::<Vec<_>>(),
        not_unit.map(|(place, _)| place.clone()).collect::<Vec<_>>()
    );

    let (expressions, expected): (Vec<_>, Vec<_>) = (0..)
        .zip(&models)
        .flat_map(|(number, model)| {
            let read = move |place| format!("class'C{number:02}'.default.{place}");
            model.planes.iter().map(move |(place, plane)| (read(place), *plane))
        })
        .unzip();
    let values = sandbox.values("--engine udk --script Mod", expressions);
    assert_eq!(values.iter().map(members).collect::<Vec<_>>(), expected);
}

fn with_defaults(lines: &str) -> Sandbox {
    let class =
        "class A extends Object;\nconst Height = 8;\nvar plane P, Q, L[2];\ndefaultproperties";
    Sandbox::with("A.uc", format!("{class}\n{{\n{lines}\n}}\n"))
}

/// The planes that each message gives were read from UT99 469d.
#[test]
fn dropped_default_says_why_and_what_the_game_would_hold() {
    for (lines, cause, held) in [
        ("P=(Z=1, W=4)", "follows the comma", "(X=0.0,Y=0.0,Z=1.0,W=0.0)"),
        ("P = (Z=1,W=4)", "start with `Name=`", "(X=0.0,Y=0.0,Z=0.0,W=0.0)"),
        ("P= (Z=1,W=4)", "directly after the `=`", "(X=0.0,Y=0.0,Z=0.0,W=0.0)"),
        ("L[1]=(Z=1,W=4)", "start with `Name=`", "(X=0.0,Y=0.0,Z=0.0,W=0.0)"),
        ("L=((Z=1,W=4))", "one element to a line", "(X=0.0,Y=0.0,Z=0.0,W=4.0)"),
        ("Q=(Z=1) P=(Z=1,W=4)", "only the first", "(X=0.0,Y=0.0,Z=0.0,W=0.0)"),
        ("P=(Z=1,\nW=4)", "cut short", "(X=0.0,Y=0.0,Z=1.0,W=0.0)"),
        ("P=(Z=1,W=Height)", "is a `const`", "(X=0.0,Y=0.0,Z=1.0,W=0.0)"),
        ("/*\nP=(Z=1,W=4)\n*/", "like a comment", "(X=0.0,Y=0.0,Z=1.0,W=4.0)"),
        ("// old|P=(Z=1,W=4)", "like a comment", "(X=0.0,Y=0.0,Z=1.0,W=4.0)"),
    ] {
        let findings = with_defaults(lines).run("check A.uc --engine ut99 --format json").items();
        let [finding] = &findings[..] else { panic!("{lines}: {findings:?}") };
        let text = fields(finding, &["rule", "message"]);
        assert!(text.starts_with("dropped-default") && text.contains(cause), "{lines}: {text}");
        assert!(text.ends_with(&format!(" would hold {held}")), "{lines}: {text}");
    }
    for harmless in ["P=(Z= 1 ,W=4.f );", "// P=(Z=2)", "P=(Z=1)|Q=(Z=1)", "L( 1 )=(Z=1) // up"] {
        let run = with_defaults(harmless).run("check A.uc --engine ut99 --format json");
        assert_eq!(run.out, "[]\n", "{harmless}");
    }
}

#[test]
fn a_member_with_a_round_index_is_told_to_take_square_brackets() {
    let class = "class A extends Object;\nstruct Room { var plane R[2]; };\nvar Room S;";
    let findings = |key: &str| {
        let text = format!("{class}\ndefaultproperties\n{{\nS=({key}=(Z=1,W=4))\n}}\n");
        Sandbox::with("A.uc", text).run("check A.uc --engine ut99 --format json").items()
    };
    let [finding] = &findings("R(1)")[..] else { panic!("there should be one finding") };
    assert!(fields(finding, &["help"]).contains("square brackets"), "{finding}");
    assert!(findings("R[1]").is_empty());
}

#[test]
fn import_lists_what_was_written_and_eval_gives_what_each_engine_holds() {
    let sandbox = with_defaults("P=(Z=1, W=4)");
    assert_eq!(sandbox.records("A.uc"), ["A P plane 0 0 1 4"]);
    let eval = |engine| sandbox.run(&format!("eval --engine {engine} --script A.uc default.P.W"));
    assert_eq!(eval("ut99").says("A.uc:6:").says("what the game would hold").out, "0.0\n");
    assert_eq!(eval("ut2004").says("is taken as written, but UT99's compiler").out, "4.0\n");
    let same_either_way = with_defaults("P=(Z=1, W=0)").run("eval --script A.uc default.P.W");
    assert_eq!((&*same_either_way.out, &*same_either_way.err), ("0.0\n", ""));
}

#[test]
fn exported_oddities_do_not_cost_the_rest_of_a_struct() {
    let class = r#"class A extends Object;
        enum EKind { K_One };
        struct Spot { var EKind Kind; var string Title; var float Radius; };
        var array<Spot> Spots;
        defaultproperties
        {
            Spots(0)=(Kind=,Title="The \"ramp\"",Radius=25.0)
        }"#;
    let run = Sandbox::with("A.uc", class).run("eval --script A.uc default.Spots[0]");
    assert_eq!(
        (run.out.trim(), &*run.err),
        (r#"(Kind=K_One,Title="The \"ramp\"",Radius=25.0)"#, "")
    );
}
