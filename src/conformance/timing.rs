//! How long generated script takes in a real game, which is the speed that a player feels.
//!
//! A commandlet has no clock. So it logs a mark before and after each piece of work, and those are
//! timed from outside. The time of the same loop with nothing in it is taken off.

use std::fs;
use std::path::Path;

use anyhow::{Context, bail, ensure};
use askama::Template;
use fastrand::Rng;
use glam::DVec3;

use super::installation::{Class, Compilation, Installation, PACKAGE};
use crate::Vector;
use crate::generate::{Datum, Helper, Identifier, Library, Signature};
use crate::import::{self, Import, Options};
use crate::lang::Program;
use crate::level::Brush;
use crate::level::shapes::narrowed;
use crate::text::{decode, file_stem};

/// How long one run should last, and all of them together. The game ends a process whose loops go
/// on for much longer.
const SECONDS: f64 = 0.03;
const TOTAL_SECONDS: f64 = 0.42;
const MIN_RUNS: usize = 2;
const TRIAL_ROUNDS: usize = 20;
const MAX_ROUNDS: f64 = 100.0;
const POINTS: usize = 500;
/// How far around a level points are taken, as a share of its size.
const SURROUNDINGS: f64 = 0.1;

const OURS: &str = "Timed";

/// A statement to repeat. It may use `Step`, which counts to [`POINTS`] again and again.
#[derive(Default)]
struct Work {
    locals: Vec<String>,
    set_up: Vec<String>,
    statement: String,
}

/// One line of the report, with the work for each class.
struct Row {
    title: String,
    works: Vec<Work>,
}

#[derive(Template)]
#[template(path = "timer.uc", escape = "none")]
struct Timer<'a> {
    /// The first does nothing.
    works: Vec<&'a Work>,
    point_sets: &'a [Vec<Vector>],
}

/// Prints the times. Returns how many points the other class finds a hull for, and ours another.
pub fn run(game: &Path, level: Option<&Path>, against: Option<&Path>) -> anyhow::Result<usize> {
    let game = Installation::copy_of(game)?;
    let other = against.map(class_in).transpose()?;
    let names: Vec<_> =
        [OURS].into_iter().chain(other.as_ref().map(|class| &*class.name)).collect();
    let (text, rows, point_sets) = match level {
        Some(path) => {
            let level = import::read_all(
                &[(&path.to_string_lossy(), &fs::read(path)?)],
                &Options::default().brushes(),
            )?;
            let class = level.data_class(Identifier::known(OURS), game.build.engine)?.class;
            (class.text, level_rows(&names), point_sets(&level)?)
        }
        None => {
            let library = Library::whole(game.build.engine.engine());
            (library.class(OURS), helper_rows(&library, &names), Vec::new())
        }
    };

    let (nothing, agreement) = (Work::default(), agreement(&names, point_sets.len()));
    let works =
        [&nothing, &agreement].into_iter().chain(rows.iter().flat_map(|row| &row.works)).collect();
    let timer =
        Class { name: "Timer".into(), text: Timer { works, point_sets: &point_sets }.render()? };
    let classes = [timer, Class { name: OURS.into(), text }];
    if let Compilation::Rejected { class, message } = game.compile(classes.iter().chain(&other))? {
        bail!("{class} does not compile: {message}");
    }
    report(&game, &rows, &names)?;
    let differences =
        game.ucc(&[&format!("{PACKAGE}.Timer"), "1", "1", "0"])?.matches("Differs").count();
    if level.is_some() && other.is_some() {
        println!("{differences} points that {} has a hull for get another answer", names[1]);
    }
    Ok(differences)
}

fn class_in(path: &Path) -> anyhow::Result<Class> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(Class { name: file_stem(&path.to_string_lossy()).to_owned(), text: decode(bytes)? })
}

fn helper_rows(library: &Library, classes: &[&str]) -> Vec<Row> {
    let file = library.script_file();
    let program = Program::new([&file]);
    let functions = program.input_classes().flat_map(|class| program.functions_of(class));
    let row = |function| {
        let (helper, signature) =
            (Helper::named(&program.function(function).name)?, Signature::of(&program, function)?);
        let works = classes.iter().map(|class| call_of(class, helper, &signature)).collect();
        Some(Row { title: helper.name.to_owned(), works })
    };
    functions.filter_map(row).collect()
}

/// With the arguments of its first case in the self-test.
fn call_of(class: &str, helper: &Helper, signature: &Signature<'_>) -> Work {
    let written = |datum: &Datum| datum.to_script(&format!("class'{OURS}'.static.MakePlane"));
    let (mut work, mut arguments) = (Work::default(), Vec::new());
    for (index, formal) in signature.formals.iter().enumerate() {
        let name = formal.name;
        arguments.push(name.to_owned());
        match (helper.examples[0].get(index), formal.capacity) {
            (Some(Datum::Planes(planes)), Some(capacity)) => {
                work.locals.push(format!("plane {name}[{capacity}]"));
                let assignments = planes
                    .iter()
                    .enumerate()
                    .map(|(index, &plane)| format!("{name}[{index}] = {}", written(&plane.into())));
                work.set_up.extend(assignments);
                arguments.push(planes.len().to_string());
            }
            (input, _) => {
                work.locals.push(format!("{} {name}", formal.shape.type_name()));
                work.set_up.extend(input.map(|input| format!("{name} = {}", written(input))));
            }
        }
    }
    Work {
        statement: format!("class'{class}'.static.{}({})", helper.name, arguments.join(", ")),
        ..work
    }
}

fn find_hull(class: &str, set: usize) -> String {
    format!("class'{class}'.static.FindHull(Points{set}[Step])")
}

/// One for each of the [`point_sets`].
fn level_rows(classes: &[&str]) -> Vec<Row> {
    let row = |(set, title): (usize, &str)| Row {
        title: title.to_owned(),
        works: classes
            .iter()
            .map(|class| Work { statement: find_hull(class, set), ..Work::default() })
            .collect(),
    };
    ["FindHull, at brushes", "FindHull, all around"].into_iter().enumerate().map(row).collect()
}

fn agreement(classes: &[&str], sets: usize) -> Work {
    let tests = classes.get(1).into_iter().flat_map(|other| {
        (0..sets).map(move |set| {
            let (ours, theirs) = (find_hull(OURS, set), find_hull(other, set));
            format!("if ({theirs} >= 0 && {theirs} != {ours}) Log(\"Differs\")")
        })
    });
    Work { statement: tests.collect::<Vec<_>>().join("; "), ..Work::default() }
}

/// Points in the box around some brush, and points anywhere in or around the level.
fn point_sets(level: &Import) -> anyhow::Result<Vec<Vec<Vector>>> {
    let bounds = |brush: &Brush| {
        let vertices = brush.polygons.iter().flat_map(|polygon| &polygon.vertices);
        vertices.map(|&vertex| [vertex; 2]).reduce(around_both)
    };
    let boxes: Vec<_> = level.brushes().filter_map(bounds).collect();
    let [low, high] =
        boxes.iter().copied().reduce(around_both).context("the level has no brushes")?;
    let (margin, mut rng) = ((high - low) * SURROUNDINGS, Rng::with_seed(1));
    let mut points = |boxes: &[[DVec3; 2]]| {
        let point = |_| {
            let [low, high] = boxes[rng.usize(..boxes.len())];
            narrowed(low + (high - low) * DVec3::from([(); 3].map(|()| rng.f64())))
        };
        (0..POINTS).map(point).collect()
    };
    Ok(vec![points(&boxes), points(&[[low - margin, high + margin]])])
}

fn around_both(a: [DVec3; 2], b: [DVec3; 2]) -> [DVec3; 2] {
    [a[0].min(b[0]), a[1].max(b[1])]
}

/// What the work adds to each round, at best.
fn seconds(game: &Installation, work: usize, rounds: usize, runs: usize) -> anyhow::Result<f64> {
    let transcript = game.watch(&[
        &format!("{PACKAGE}.Timer"),
        &work.to_string(),
        &rounds.to_string(),
        &runs.to_string(),
    ])?;
    let marks = transcript.times_of("Mark");
    ensure!(marks.len() == 2 * runs + 1, "the game stopped after {} runs", marks.len() / 2);
    let spans: Vec<_> = marks.windows(2).map(|pair| (pair[1] - pair[0]).as_secs_f64()).collect();
    let [without, with] =
        [0, 1].map(|first| spans[first..].iter().copied().step_by(2).fold(f64::INFINITY, f64::min));
    Ok((with - without) / rounds as f64)
}

fn microseconds(game: &Installation, work: usize) -> anyhow::Result<f64> {
    let estimate_from =
        |rounds| anyhow::Ok(seconds(game, work, rounds, MIN_RUNS)?.max(SECONDS / MAX_ROUNDS));
    let mut estimate = estimate_from(1)?;
    // One round of quick work is over between two looks at the game's output.
    if estimate * (TRIAL_ROUNDS as f64) < 2.0 * SECONDS {
        estimate = estimate_from(TRIAL_ROUNDS)?;
    }
    let rounds = (SECONDS / estimate).ceil();
    let runs = MIN_RUNS.max((TOTAL_SECONDS / (rounds * estimate)) as usize);
    Ok(seconds(game, work, rounds as usize, runs)? * 1e6 / POINTS as f64)
}

fn report(game: &Installation, rows: &[Row], classes: &[&str]) -> anyhow::Result<()> {
    println!(
        "{}, in µs a call: {}",
        game.build.name,
        classes.join(" and then ").replace(OURS, "ours")
    );
    let mut next = 2;
    for row in rows {
        let works = next..next + row.works.len();
        match works.map(|work| microseconds(game, work)).collect::<anyhow::Result<Vec<_>>>()?[..] {
            [ours, other] => println!(
                "{:26} {ours:8.2} {other:8.2}, {:.1} times as long",
                row.title,
                other / ours
            ),
            ref times => println!("{:26} {:8.2}", row.title, times[0]),
        }
        next += row.works.len();
    }
    Ok(())
}
