//! How long generated script takes in a real game, which is the speed that a player feels.
//!
//! A commandlet has no clock. So it logs a mark before and after each piece of work, and those are
//! timed from outside. The time of the same loop with nothing in it is taken off.

use std::fs;
use std::path::Path;

use anyhow::{Context, bail, ensure};
use askama::Template;
use fastrand::Rng;
use glam::Vec3;

use super::installation::{Class, Compilation, Installation, PACKAGE};
use uplane::eval::Value;
use uplane::generate::{CATALOGUE, Helper, Package};
use uplane::import::{self, Import, Options};
use uplane::level::Brush;
use uplane::{Engine, Vector};

/// How long one run should last, and all of them together. The game ends a process whose loops go
/// on for much longer.
const SECONDS: f64 = 0.03;
const TOTAL_SECONDS: f64 = 0.42;
const MIN_RUNS: usize = 2;
const TRIAL_ROUNDS: usize = 20;
const MAX_ROUNDS: f64 = 100.0;
const POINTS: usize = 500;
/// How far around a level points are taken, as a share of its size.
const SURROUNDINGS: f32 = 0.1;

/// The name of the generated class that is timed.
const TIMED: &str = "Timed";

/// A statement to repeat. It may use `Step`, which counts to [`POINTS`] again and again.
#[derive(Default)]
struct Work {
    title: &'static str,
    locals: Vec<String>,
    set_up: Vec<String>,
    statement: String,
}

#[derive(Template)]
#[template(path = "timer.uc", escape = "none")]
struct Timer<'a> {
    /// The first does nothing.
    works: &'a [Work],
    point_sets: &'a [Vec<Vector>],
}

/// Prints the time of `FindHull` on a level, or else of each helper.
pub fn run(game: &Path, level: Option<&Path>) -> anyhow::Result<()> {
    let game = Installation::copy_of(game)?;
    let engine = game.build.engine;
    let mut works = vec![Work::default()];
    let (timed, point_sets) = if let Some(path) = level {
        let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let level =
            import::read_all(&[(&path.to_string_lossy(), &bytes)], &Options::default().brushes())?;
        works.push(find_hull("FindHull, at brushes", 0));
        works.push(find_hull("FindHull, all around", 1));
        (level.data_class(TIMED.parse()?, engine)?.class, point_sets(&level)?)
    } else {
        works.extend(CATALOGUE.iter().map(|helper| call(helper, engine.engine())));
        (Package::new(engine).with_class(TIMED.parse()?).classes()?.remove(0), Vec::new())
    };

    let timer = Timer { works: &works, point_sets: &point_sets }.render()?;
    let classes =
        [Class { name: "Timer".into(), text: timer }, Class { name: timed.name, text: timed.text }];
    if let Compilation::Rejected { class, message } = game.compile(classes.iter())? {
        bail!("{class} does not compile: {message}");
    }
    println!("{}, in µs a call:", game.build.name);
    for (number, work) in works.iter().enumerate().skip(1) {
        println!("{:26} {:8.2}", work.title, microseconds(&game, number)?);
    }
    Ok(())
}

/// A call of the helper, with the arguments of its first case in the self-test.
fn call(helper: &Helper, engine: Engine) -> Work {
    let written = |value: &Value| value.to_script(&format!("class'{TIMED}'.static.MakePlane"));
    let inputs = helper.examples().remove(0);
    let (mut locals, mut set_up, mut arguments) = (Vec::new(), Vec::new(), Vec::new());
    for (index, parameter) in helper.signature(engine).parameters.iter().enumerate() {
        let (name, input) = (&parameter.name, inputs.get(index));
        arguments.push(name.clone());
        if let (Some(element), Some(capacity)) = (parameter.ty.element(), parameter.capacity) {
            locals.extend([format!("{element} {name}[{capacity}]"), "int Count".to_owned()]);
            arguments.push("Count".to_owned());
            if let Some(Value::Array(items)) = input {
                set_up.push(format!("Count = {}", items.len()));
                for (index, item) in items.iter().enumerate() {
                    set_up.push(format!("{name}[{index}] = {}", written(item)));
                }
            }
        } else {
            locals.push(format!("{} {name}", parameter.ty));
            set_up.extend(input.map(|input| format!("{name} = {}", written(input))));
        }
    }
    let statement = format!("class'{TIMED}'.static.{}({})", helper.name, arguments.join(", "));
    Work { title: helper.name, locals, set_up, statement }
}

/// A call of `FindHull` for each point in one of the [`point_sets`].
fn find_hull(title: &'static str, set: usize) -> Work {
    let statement = format!("class'{TIMED}'.static.FindHull(Points{set}[Step])");
    Work { title, statement, ..Work::default() }
}

/// Points in the box around some brush, and points anywhere in or around the level.
fn point_sets(level: &Import) -> anyhow::Result<Vec<Vec<Vector>>> {
    let bounds = |brush: &Brush| {
        let vertices = brush.polygons().iter().flat_map(|polygon| polygon.vertices());
        vertices.map(|Vector { x, y, z }| [Vec3::new(x, y, z); 2]).reduce(around_both)
    };
    let boxes: Vec<_> = level.brushes().filter_map(bounds).collect();
    let [low, high] =
        boxes.iter().copied().reduce(around_both).context("the level has no brushes")?;
    let margin = (high - low) * SURROUNDINGS;
    let mut rng = Rng::with_seed(1);
    let mut points = |boxes: &[[Vec3; 2]]| {
        let point = |_| {
            let [low, high] = boxes[rng.usize(..boxes.len())];
            let shares = Vec3::from([(); 3].map(|()| rng.f64() as f32));
            Vector::from((low + (high - low) * shares).to_array())
        };
        (0..POINTS).map(point).collect()
    };
    Ok(vec![points(&boxes), points(&[[low - margin, high + margin]])])
}

fn around_both(a: [Vec3; 2], b: [Vec3; 2]) -> [Vec3; 2] {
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
