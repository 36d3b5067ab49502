//! Movers that slide, turn and are scaled, each with a region of its own brush.
//!
//! A `Door` is the number of a mover, a pose for it, and the two ends of a shot. Its result is where the
//! game's `Trace` meets the mover, and the region that a class and a config class find a player in who
//! stands at the end.

use std::sync::LazyLock;

use fastrand::Rng;

use super::{PAWN, Scenario, Stage, class, coordinates, ends_alike, parts, point_near, vect};
use crate::installation::{Installation, PACKAGE};
use crate::recording::Observation;
use crate::topics::brushes::{actor, level_of};
use crate::topics::cases::joined;
use uplane::generate::config_class;
use uplane::import::{Import, Options, RegionsFile, gather};
use uplane::level::Pose;
use uplane::project::Alone;
use uplane::{Game, Rotator, Segment, Vector};

const CASES: usize = 180;
const MAP: &str = "DM-100%";

/// A region's name, its mover's properties, and which of its scales has what factors. Between them, the
/// names have every mark that a name may.
#[rustfmt::skip]
const DOORS: [(&str, &str, &str, [f32; 3]); 6] = [
    ("Arturo's bar", "", "MainScale", [1.0; 3]),
    ("{a}, |b|; c=d", "Rotation=(Pitch=2000,Yaw=4096,Roll=-9000) PrePivot=(X=-64)", "MainScale", [1.0; 3]),
    ("// /* 100% */", "Rotation=(Yaw=4096) PrePivot=(X=-64)", "PostScale", [-1.0, 1.0, 1.0]),
    ("`#$&@^~!?", "Rotation=(Pitch=5000)", "MainScale", [0.5, -2.0, 1.0]),
    ("<(x)>[y]:_+-.", "Rotation=(Yaw=-7000,Roll=3000)", "PostScale", [1.25, -1.25, -1.25]),
    ("Even", "Rotation=(Yaw=20000)", "PostScale", [0.8; 3]),
];

pub(super) const PART: Scenario = Scenario { words: &["Door"], cases, observe, fault };

static DRAWN: LazyLock<Import> = LazyLock::new(|| regions(&level(|factor| factor)));

/// UT99 lets a scaled mover collide as if each factor were its reciprocal.
static SOLID: LazyLock<Import> = LazyLock::new(|| regions(&level(f32::recip)));

/// The movers wait in a row, far from the middle of the room.
fn level(rescaled: fn(f32) -> f32) -> String {
    let doors = DOORS.iter().zip(0..).map(|((_, properties, scale, factors), number)| {
        let place = Vector::new(number as f32 * 600.0 - 1500.0, 1500.0, 0.0);
        let scale = format!("{scale}=(Scale={})", Vector::from(factors.map(rescaled)));
        let case = format!("64,24,96 Location={place} BasePos={place} {scale} {properties}");
        actor("Mover", &format!("Door{number}"), &case)
    });
    level_of(
        [actor("Brush", "Room", "2048,2048,1024 CsgOper=CSG_Subtract")].into_iter().chain(doors),
    )
}

fn regions(level: &str) -> Import {
    let entries = DOORS.iter().zip(0..).map(|((name, ..), number)| {
        let maps = format!("map = ['Elsewhere', '{MAP}']");
        format!(
            "[[region]]\nname = \"{name}\"\nfile = 'Doors.t3d'\n{maps}\nbrushes = 'Door{number}'\n"
        )
    });
    let (text, maps) = (entries.collect::<String>(), &[("Doors.t3d", level.as_bytes())]);
    gather(
        &[RegionsFile { name: "Doors.toml", bytes: text.as_bytes(), maps }],
        &Options::default(),
        &Alone,
    )
}

struct Case {
    door: usize,
    now: Pose,
    shot: Segment,
}

impl Case {
    fn parse(case: &str) -> Self {
        let (_, numbers) = parts(case);
        let &[location, angles, start, end] = numbers[1..].as_chunks::<3>().0 else {
            panic!("`{case}` is no door");
        };
        let [pitch, yaw, roll] = angles.map(|angle| angle as i32);
        let now = Pose { location: location.into(), rotation: Rotator::new(pitch, yaw, roll) };
        Self { door: numbers[0] as usize, now, shot: Segment::new(start.into(), end.into()) }
    }
}

fn cases(rng: &mut Rng) -> Vec<String> {
    let case = |number| {
        let location = point_near(Vector::ZERO, [300.0; 3], rng);
        let angles = joined([(); 3].map(|()| rng.i32(-32_768..32_768)), ",");
        let away = point_near(Vector::ZERO, [1.0; 3], rng);
        let (start, end) =
            (location + away * (500.0 / away.length()), point_near(location, [110.0; 3], rng));
        let [location, start, end] = [location, start, end].map(coordinates);
        format!("Door {},{location},{angles},{start},{end}", number % DOORS.len())
    };
    (0..CASES).map(case).collect()
}

fn observe(game: &Installation, cases: &[&str]) -> anyhow::Result<Vec<String>> {
    let map = game.build_map(&level(|factor| factor))?;
    let config = DRAWN.config_file(&PACKAGE.parse()?, "Configured".parse()?, Game::Ut99)?.file;
    game.write_config(&config.name, &config.text)?;
    let made = [
        DRAWN.data_class("Baked".parse()?, Game::Ut99)?.class,
        config_class(&"Configured".parse()?, Game::Ut99)?,
    ];
    let mut classes = Vec::from(made.map(|made| class(&made.name, &made.text)));
    classes.push(class("Doorman", include_str!("../../script/Doorman.uc")));
    let ask = cases.iter().enumerate().map(|(number, case)| {
        let Case { door, now, shot } = Case::parse(case);
        let Rotator { pitch, yaw, roll } = now.rotation;
        let [location, start, end] = [now.location, shot.start, shot.end].map(vect);
        format!("Answer({number}, class'Doorman'.static.Swing(self, 'Door{door}', {location}, rot({pitch},{yaw},{roll}), {start}, {end}));")
    });
    let statements = [ask.collect(), Vec::new(), Vec::new()];
    Stage { map: (&format!("{MAP}.unr"), &map), classes, statements }.play(game, &[], cases.len())
}

fn fault(Observation { case, result }: &Observation) -> Option<String> {
    let Case { door, now, shot } = Case::parse(case);
    let [drawn, solid] = [&DRAWN, &SOLID].map(|regions| {
        let mut doors = regions.brushes().filter(|solid| solid.map() == Some(MAP));
        doors.nth(door).expect("each door has a region")
    });
    let at_rest = |point| drawn.mover()?.point_at_rest(point, now);
    let [start, end] = [shot.start, shot.end].map(|point| at_rest(point).expect("it has a mover"));
    let contact = solid.region().expect("it is a box").first_contact(Segment::new(start, end));
    let distance = contact.map(|t| t * (shot.end - shot.start).length());
    let is_touched = drawn.region().expect("it is a box").touches_box(end, PAWN);
    let name = if is_touched { drawn.name() } else { "" };
    let names = format!(" [{name}] [{name}]");
    let is_right = result.ends_with(&names) && ends_alike(shot.start, distance, result);
    (!is_right).then(|| format!("{distance:?}{names}"))
}
