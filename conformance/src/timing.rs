//! How long generated script takes in a real game, which is the speed that a player feels.
//!
//! A commandlet has no clock. So it logs a mark before and after each piece of work, and those are
//! timed from outside. The time of the same loop with nothing in it is taken off.

use std::path::Path;
use std::{fs, io};

use anyhow::{Context, bail, ensure};
use askama::Template;
use fastrand::Rng;
use glam::Vec3;

use super::installation::{Class, Compilation, Installation, PACKAGE};
use uplane::eval::Value;
use uplane::generate::{self, CATALOGUE, Helper, Package, config_class};
use uplane::import::{self, Import, Options};
use uplane::level::Region;
use uplane::project::{Alone, Input};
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

/// The names of the generated classes: the helpers, a level's class, and the config class.
const HELPERS: &str = "Helpers";
const TIMED: &str = "Timed";
const CONFIGURED: &str = "Configured";
/// Each time is also given as a multiple of this helper's.
const YARDSTICK: &str = "PlaneDistanceToPoint";
/// Half the size of a player in UT99.
const PAWN: &str = "vect(17,17,39)";
const PLACES: [&str; 3] = ["in hulls", "at brushes", "all around"];

/// A statement to repeat. It may use `Step`, which counts to [`POINTS`] again and again.
#[derive(Default)]
struct Work {
    title: String,
    locals: Vec<String>,
    set_up: Vec<String>,
    statement: String,
}

#[derive(Template)]
#[template(path = "timer.uc", escape = "none")]
struct Timer<'a> {
    /// The first does nothing.
    works: &'a [Work],
    probe_sets: &'a [Vec<Probe>],
}

/// A point to ask about, with a hull that it is in or near, and that hull's map.
#[derive(Clone)]
struct Probe {
    point: Vector,
    hull: usize,
    map: String,
}

/// Prints the times of the class of a level or a regions file, or else of each helper.
pub fn run(game: &Path, level: Option<&Path>) -> anyhow::Result<()> {
    let game = Installation::copy_of(game)?;
    let engine = game.build.engine;
    let mut classes = Package::new(engine).with_class(HELPERS.parse()?).classes()?;
    let is_timed = |helper: &&Helper| level.is_none() || helper.name == YARDSTICK;
    let mut works = vec![Work::default()];
    works.extend(CATALOGUE.iter().filter(is_timed).map(|helper| call(helper, engine.engine())));
    let mut probe_sets = Vec::new();
    if let Some(path) = level {
        let file = File(path.to_string_lossy().into_owned());
        let level = import::gather(&[file], &Options::default().brushes(), &Alone);
        for class in level_classes(&game, &level)? {
            works.extend(questions(&class));
            classes.push(class);
        }
        probe_sets = self::probe_sets(&level)?;
    }

    let timer = Class {
        name: "Timer".into(),
        text: Timer { works: &works, probe_sets: &probe_sets }.render()?,
    };
    let classes = classes.into_iter().map(|class| Class { name: class.name, text: class.text });
    if let Compilation::Rejected { class, message } =
        game.compile(&classes.chain([timer]).collect::<Vec<_>>())?
    {
        bail!("{class} does not compile: {message}");
    }
    let yardstick =
        works.iter().position(|work| work.title == YARDSTICK).context("no yardstick")?;
    let unit = microseconds(&game, yardstick)?;
    println!("{}, in µs a call and in calls of {YARDSTICK}:", game.build.name);
    for (number, work) in works.iter().enumerate().skip(1) {
        let time = if number == yardstick { unit } else { microseconds(&game, number)? };
        println!("{:40} {time:8.2} {:6.1}", work.title, time / unit);
    }
    Ok(())
}

/// A file on disk, which may name others beside it.
struct File(String);

impl Input for File {
    fn name(&self) -> &str {
        &self.0
    }

    fn bytes(&self) -> io::Result<Vec<u8>> {
        fs::read(&self.0)
    }

    fn referred_file(&self, path: &str) -> io::Result<Vec<u8>> {
        fs::read(Path::new(&self.0).with_file_name(path))
    }
}

/// The level's own class, and a config class, whose file is put in the game.
fn level_classes(game: &Installation, level: &Import) -> anyhow::Result<Vec<generate::Class>> {
    let (engine, name) = (game.build.engine, CONFIGURED.parse()?);
    let mut classes = vec![level.data_class(TIMED.parse()?, engine)?.class];
    match level.config_file(&PACKAGE.parse()?, CONFIGURED.parse()?, engine) {
        Ok(made) => {
            game.write_config(&made.file.name, &made.file.text)?;
            classes.push(config_class(&name, engine)?);
        }
        Err(refusal) => println!("No config class is timed: {}", refusal.message()),
    }
    Ok(classes)
}

/// A call of the helper, with the arguments of its first case in the self-test.
fn call(helper: &Helper, engine: Engine) -> Work {
    let written = |value: &Value| value.to_script(&format!("class'{HELPERS}'.static.MakePlane"));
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
    let statement = format!("class'{HELPERS}'.static.{}({})", helper.name, arguments.join(", "));
    Work { title: helper.name.to_owned(), locals, set_up, statement }
}

/// Calls of `FindHull` and of `HullTouchesBox`, for each of the [`probe_sets`].
fn questions(generate::Class { name, text, .. }: &generate::Class) -> Vec<Work> {
    let is_map_optional = text.contains("optional string MapName");
    let mut works = Vec::new();
    for (set, place) in PLACES.iter().enumerate() {
        let map = if is_map_optional { String::new() } else { format!(", Maps{set}[Step]") };
        let calls = [
            ("FindHull", format!("Points{set}[Step]{map}")),
            ("HullTouchesBox", format!("Hulls{set}[Step], Points{set}[Step], {PAWN}")),
        ];
        works.extend(calls.map(|(function, arguments)| Work {
            title: format!("{name}.{function}, {place}"),
            // The first call checks the file. A class with no hulls would be quick.
            set_up: vec![format!("assert(class'{name}'.static.HullCount() > 0)")],
            statement: format!("class'{name}'.static.{function}({arguments})"),
            locals: Vec::new(),
        }));
    }
    works
}

/// Points inside some hull, in the box around some hull, and anywhere in or around the level.
fn probe_sets(level: &Import) -> anyhow::Result<Vec<Vec<Probe>>> {
    const MAX_TRIES: usize = 1000;

    let hulls: Vec<_> =
        level.brushes().filter_map(|brush| Some((brush, brush.region().ok()?))).collect();
    let bounds = |region: &Region| {
        let vertices = region.outline().into_iter().flatten();
        vertices.map(|Vector { x, y, z }| [Vec3::new(x, y, z); 2]).reduce(around_both)
    };
    let boxes: Vec<_> = hulls
        .iter()
        .enumerate()
        .filter_map(|(hull, (_, region))| Some((hull, bounds(region)?)))
        .collect();
    let all = boxes.iter().map(|&(_, bounds)| bounds).reduce(around_both);
    let [low, high] = all.context("the level has no hulls")?;
    let margin = (high - low) * SURROUNDINGS;
    let (mut rng, mut sets) = (Rng::with_seed(1), vec![Vec::new(); PLACES.len()]);
    for _ in 0..POINTS {
        let (hull, bounds) = boxes[rng.usize(..boxes.len())];
        let (brush, region) = &hulls[hull];
        let mut within = |[low, high]: [Vec3; 2]| {
            let shares = Vec3::from([(); 3].map(|()| rng.f64() as f32));
            Vector::from((low + (high - low) * shares).to_array())
        };
        let (near, far) = (within(bounds), within([low - margin, high + margin]));
        let inside = (0..MAX_TRIES).map(|_| within(bounds)).find(|&point| region.contains(point));
        for (set, point) in sets.iter_mut().zip([inside.unwrap_or(near), near, far]) {
            set.push(Probe { point, hull, map: brush.map().unwrap_or_default().to_owned() });
        }
    }
    Ok(sets)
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
