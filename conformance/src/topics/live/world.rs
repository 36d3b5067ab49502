//! `trace` and `locate`, against the game's `Trace` and `Region.ZoneNumber`.

use std::sync::LazyLock;

use anyhow::Context;
use fastrand::Rng;

use super::{
    Scenario, Stage, TWINS, coordinates, ends_alike, hit_in, parts, playable_twins, point_near,
    vect,
};
use crate::installation::Installation;
use crate::recording::{Difference, Observation};
use uplane::import::{self, Import};
use uplane::level::Scene;
use uplane::{Ray, Vector};

const RECORDED_PAIRS: usize = 100;
/// One function of script has room for no more.
const PAIRS_IN_A_LEVEL: usize = 400;
const SHOT_LENGTH: f32 = 3000.0;

static TWINS_MAP: LazyLock<Import> =
    LazyLock::new(|| import::read(TWINS.0, TWINS.1.to_vec()).expect("the example is sound"));

pub(super) const PART: Scenario = Scenario {
    words: &["Trace", "Zone"],
    cases: |rng| cases(&TWINS_MAP, RECORDED_PAIRS, rng),
    observe: |game, cases| observe(game, (TWINS.0, &playable_twins(game)?), cases),
    fault: |observed| fault(&TWINS_MAP, &TWINS_MAP.scene().expect("it is a level"), observed),
};

/// Builds a level and plays it. Gives the number of cases, and those that differ.
pub fn try_level(game: &Installation, t3d: &str) -> anyhow::Result<(usize, Vec<Difference>)> {
    let built = game.build_map(t3d)?;
    let map = import::read("Level.unr", built.clone())?;
    map.atlas().context("the map has no actors")?;
    let (cases, scene) = (cases(&map, PAIRS_IN_A_LEVEL, &mut Rng::with_seed(1)), map.scene()?);
    let results =
        observe(game, ("Level.unr", &built), &Vec::from_iter(cases.iter().map(String::as_str)))?;
    let differences = cases.iter().cloned().zip(results).filter_map(|(case, result)| {
        let observed = Observation { case, result };
        Some(observed.difference("uplane", fault(&map, &scene, &observed)?))
    });
    Ok((cases.len(), differences.collect()))
}

/// Points around the level's actors, and a shot from each that is in open space.
fn cases(map: &Import, count: usize, rng: &mut Rng) -> Vec<String> {
    let atlas = map.atlas().expect("a map has one");
    let anchors: Vec<_> = atlas.actors().iter().filter_map(|actor| actor.pose).collect();
    let mut cases = Vec::new();
    for _ in 0..count {
        let start =
            point_near(anchors[rng.usize(..anchors.len())].location, [300.0, 300.0, 150.0], rng);
        cases.push(format!("Zone {}", coordinates(start)));
        if atlas.zone_at(start).is_some() {
            let end = point_near(start, [SHOT_LENGTH * rng.f32(); 3], rng);
            cases.push(format!("Trace {},{}", coordinates(start), coordinates(end)));
        }
    }
    cases
}

fn points(case: &str) -> Vec<Vector> {
    parts(case).1.as_chunks::<3>().0.iter().copied().map(Vector::from).collect()
}

fn observe(game: &Installation, map: (&str, &[u8]), cases: &[&str]) -> anyhow::Result<Vec<String>> {
    let questions = cases.iter().enumerate().map(|(number, case)| match points(case)[..] {
        [start, end] => format!("Answer({number}, Shot({}, {}));", vect(start), vect(end)),
        ref spot => format!("Answer({number}, ZoneAt({}));", vect(spot[0])),
    });
    let ask = ["HideMovers();".to_owned()].into_iter().chain(questions).collect();
    Stage { map, classes: Vec::new(), statements: [ask, Vec::new(), Vec::new()] }.play(
        game,
        &[],
        cases.len(),
    )
}

fn fault(
    map: &Import,
    scene: &Scene<'_>,
    Observation { case, result }: &Observation,
) -> Option<String> {
    let [start, end] = match points(case)[..] {
        [start, end] => [start, end],
        ref spot => {
            let zone = map.atlas()?.zone_at(spot[0]).map_or(0, |zone| zone.number).to_string();
            return (zone != *result).then_some(zone);
        }
    };
    let length = (end - start).length();
    let hit = scene.trace(Ray::new(start, end - start)).hit.filter(|hit| hit.t <= 1.0);
    let own = hit.map(|hit| (hit.t * length, hit.record.plane().normal()));
    let is_same_face =
        own.zip(hit_in(result)).is_none_or(|((_, own), [_, games])| own.dot(games).abs() > 0.9999);
    let is_right = is_same_face && ends_alike(start, own.map(|(distance, _)| distance), result);
    (!is_right).then(|| format!("{own:?}"))
}
