//! A generated class of planes and hulls, large enough that its arrays are split.
//!
//! A case is a function's name and its arguments. The evaluator must give the game's result, and so
//! must the planes that the class was made from.

use fastrand::Rng;

use super::{joined, numbers, within};
use crate::conformance::batch::{Batch, shown};
use crate::conformance::{Build, Difference, Installation, Observation, Topic};
use crate::generate::{DataClass, Identifier};
use crate::script::Dialect;
use crate::text::number::Decimal;
use crate::{Game, Hull, Plane, Rotator, Vector};

const CASES: usize = 120;
const CLASS: &str = "Boxes";
const BOXES: usize = 350;
const FACES: usize = 6;
const HALF_SIZE: f32 = 300.0;

pub struct Data;

/// The boxes stand in a grid.
fn centre(number: usize) -> Vector {
    [number % 8, number / 8 % 8, number / 64].map(|cell| cell as f32 * 1000.0 - 3500.0).into()
}

/// Each is turned its own way, so that its planes use all their digits.
fn faces(number: usize) -> [Plane; FACES] {
    let [pitch, yaw, roll] = [997, 3571, 7919].map(|step| step * number as i32);
    [Vector::X, -Vector::X, Vector::Y, -Vector::Y, Vector::Z, -Vector::Z].map(|axis| {
        let normal = Rotator::new(pitch, yaw, roll).rotate(axis);
        Plane::from_normal_and_point(normal, centre(number) + normal * HALF_SIZE)
    })
}

fn class_text(game: Game) -> String {
    let mut data = DataClass::new(Identifier::known(CLASS), game);
    for number in 0..BOXES {
        data.add_hull(&format!("Box{number}"), Hull::new(&faces(number)));
    }
    data.class().expect("the boxes are finite").text
}

enum Case {
    GetPlane(i32),
    HullName(i32),
    FindHull(Vector),
    HullContains(i32, Vector),
}

impl Case {
    fn parse(case: &str) -> Self {
        let (name, arguments) = case.split_once(' ').unwrap_or_default();
        match (name, &numbers::<f32>(arguments)[..]) {
            ("GetPlane", &[index]) => Self::GetPlane(index as i32),
            ("HullName", &[hull]) => Self::HullName(hull as i32),
            ("FindHull", &[x, y, z]) => Self::FindHull(Vector::new(x, y, z)),
            ("HullContains", &[hull, x, y, z]) => {
                Self::HullContains(hull as i32, Vector::new(x, y, z))
            }
            _ => panic!("`{case}` is no call of a data class"),
        }
    }

    fn class_body(&self) -> String {
        let vect = |point: Vector| format!("vect({})", coordinates(point));
        let (show, call) = match *self {
            Self::GetPlane(index) => ("ShowPlane", format!("GetPlane({index})")),
            Self::HullName(hull) => ("ShowString", format!("HullName({hull})")),
            Self::FindHull(point) => ("ShowInt", format!("FindHull({})", vect(point))),
            Self::HullContains(hull, point) => {
                ("ShowBool", format!("HullContains({hull}, {})", vect(point)))
            }
        };
        format!("static function string Run() {{ return {show}(class'{CLASS}'.static.{call}); }}")
    }

    fn in_port(&self) -> String {
        let below =
            |index: i32, end: usize| usize::try_from(index).ok().filter(|&index| index < end);
        let holds = |hull: usize, point: Vector| Hull::new(&faces(hull)).contains(point);
        match *self {
            Self::GetPlane(index) => {
                let plane =
                    below(index, BOXES * FACES).map(|index| faces(index / FACES)[index % FACES]);
                shown(&<[f32; 4]>::from(plane.unwrap_or_default()))
            }
            Self::HullName(hull) => {
                below(hull, BOXES).map_or("[]".to_owned(), |hull| format!("[Box{hull}]"))
            }
            Self::FindHull(point) => (0..BOXES)
                .find(|&hull| holds(hull, point))
                .map_or(-1, |hull| hull as i32)
                .to_string(),
            Self::HullContains(hull, point) => {
                let is_inside = below(hull, BOXES).is_some_and(|hull| holds(hull, point));
                if is_inside { "True" } else { "False" }.to_owned()
            }
        }
    }
}

fn coordinates(point: Vector) -> String {
    joined(<[f32; 3]>::from(point).map(Decimal), ",")
}

fn random_case(rng: &mut Rng) -> String {
    // The last boxes are those whose planes lie in the second array.
    let hull = if rng.bool() { rng.usize(..BOXES) } else { rng.usize(BOXES - 12..BOXES + 2) };
    let mut point = centre(hull) + [(); 3].map(|()| within(rng, HALF_SIZE)).into();
    if rng.bool() {
        // On a face, the last bit decides.
        point = faces(hull)[rng.usize(..FACES)].project_point(point);
    }
    match rng.u8(..6) {
        0 | 1 => format!("GetPlane {}", (hull * FACES) as i32 + rng.i32(-1..FACES as i32)),
        2 => format!("HullName {hull}"),
        3 => format!("FindHull {}", coordinates(point)),
        _ => format!("HullContains {hull},{}", coordinates(point)),
    }
}

fn batch<'c>(game: Game, cases: impl Iterator<Item = &'c str>) -> Batch {
    Batch::new("Harness", cases.map(|case| Case::parse(case).class_body()))
        .with(CLASS, class_text(game))
}

impl Topic for Data {
    fn name(&self) -> &'static str {
        "data-class"
    }

    fn cases(&self, _: Dialect, rng: &mut Rng) -> Vec<String> {
        let edges =
            ["GetPlane -1", "GetPlane 2047", "GetPlane 2048", "HullName -1"].map(str::to_owned);
        edges.into_iter().chain((0..CASES).map(|_| random_case(rng))).collect()
    }

    fn observe(&self, game: &Installation, cases: &[&str]) -> anyhow::Result<Vec<String>> {
        batch(game.build.engine, cases.iter().copied()).in_game(game)
    }

    fn differences(&self, build: &Build, observations: &[Observation]) -> Vec<Difference> {
        let of_port = observations.iter().filter_map(|observed| {
            let result = Case::parse(&observed.case).in_port();
            (result != observed.result).then(|| observed.difference("the port", result))
        });
        let batch = batch(build.engine, observations.iter().map(|observed| &*observed.case));
        batch.differences(build, observations).into_iter().chain(of_port).collect()
    }
}
