//! The guide's mutator and the starter, with players who stand about while the lift is up.
//!
//! A `Player` is a team and a place. Its result says whether it was healed, and what it was told.

use std::sync::LazyLock;

use fastrand::Rng;

use super::{
    PAWN, Scenario, Stage, TWINS, class, coordinates, parts, playable_twins, point_near, vect,
};
use crate::batch::shown;
use crate::installation::Installation;
use crate::recording::Observation;
use uplane::generate::starter_mutator;
use uplane::import::{Import, Options, RegionsFile, gather, read};
use uplane::level::{Pose, Solid};
use uplane::project::Alone;
use uplane::{Game, Vector};

const PLAYERS: usize = 90;
const ARENA: (&str, &[u8]) = ("Arena.unr", include_bytes!("../../../../examples/Arena.unr"));
const MAPS: [(&str, &[u8]); 2] = [TWINS, ARENA];

/// The lift of `CTF-Twins` at its second key.
const RAISED_LIFT: Vector = Vector::new(0.0, 256.0, 248.0);

static PLACES: LazyLock<Import> = LazyLock::new(|| {
    let bytes = include_bytes!("../../../../examples/Places.toml");
    gather(&[RegionsFile { name: "Places.toml", bytes, maps: &MAPS }], &Options::default(), &Alone)
});

/// A `Lift` is the number of a map, and its result is where that map's lift is at the start.
pub(super) const PART: Scenario = Scenario { words: &["Lift", "Player"], cases, observe, fault };

fn cases(rng: &mut Rng) -> Vec<String> {
    let doors = [-704.0, 704.0].map(|x| Vector::new(x, 0.0, 64.0));
    let lift = [64.0, 304.0].map(|z| Vector::new(0.0, 256.0, z));
    let players = (0..PLAYERS).map(|_| {
        let spot = point_near([doors, lift].concat()[rng.usize(..4)], [110.0, 110.0, 60.0], rng);
        format!("Player {},{}", rng.u8(..3), coordinates(spot))
    });
    (0..MAPS.len()).map(|map| format!("Lift {map}")).chain(players).collect()
}

fn observe(game: &Installation, cases: &[&str]) -> anyhow::Result<Vec<String>> {
    let twins = (TWINS.0, &playable_twins(game)?[..]);
    let (mut results, mut placing) = (Vec::new(), Vec::new());
    for case in cases {
        match parts(case).1[..] {
            [team, x, y, z] => {
                let (number, spot) = (placing.len(), vect(Vector::new(x, y, z)));
                placing
                    .push(format!("class'StandIn'.static.Place(self, {number}, {team}, {spot});"));
            }
            ref map => {
                let ask =
                    "Answer(0, class'Harness'.static.ShowVector(MoverNamed('Lift').Location));";
                let statements = [vec![ask.to_owned()], Vec::new(), Vec::new()];
                results.extend(
                    Stage { map: [twins, ARENA][map[0] as usize], classes: Vec::new(), statements }
                        .play(game, &[], 1)?,
                );
            }
        }
    }
    let name = "Places".parse()?;
    let made = [starter_mutator(&name, Game::Ut99)?, PLACES.data_class(name, Game::Ut99)?.class];
    let mut classes = Vec::from(made.map(|made| class(&made.name, &made.text)));
    classes.push(class("BaseHealer", include_str!("../../../../examples/ut99/BaseHealer.uc")));
    classes.push(class("StandIn", include_str!("../../script/StandIn.uc")));
    let count = placing.len();
    let raise = vec!["MoverNamed('Lift').InterpolateTo(1, 0.1);".to_owned()];
    let report = vec!["class'StandIn'.static.Report(self);".to_owned()];
    let stage = Stage { map: twins, classes, statements: [raise, placing, report] };
    results.extend(stage.play(game, &["BaseHealer", "PlacesMutator"], count)?);
    Ok(results)
}

fn fault(Observation { case, result }: &Observation) -> Option<String> {
    let own = match parts(case).1[..] {
        [team, x, y, z] => of_player(team as usize, Vector::new(x, y, z)),
        ref map => {
            let (name, bytes) = MAPS[map[0] as usize];
            let map = read(name, bytes.to_vec()).expect("the example is sound");
            let lift =
                map.atlas().and_then(|atlas| atlas.pose_of("Lift").ok()).expect("it has a lift");
            shown(&<[f32; 3]>::from(lift.location))
        }
    };
    (own != *result).then_some(own)
}

fn of_player(team: usize, spot: Vector) -> String {
    let touches = |solid: &Solid<'_>| {
        let now = Pose { location: RAISED_LIFT, ..Pose::default() };
        let at_rest = solid.mover().and_then(|lift| lift.point_at_rest(spot, now));
        let is_near =
            |region: uplane::level::Region| region.touches_box(at_rest.unwrap_or(spot), PAWN);
        solid.map() == Some("CTF-Twins") && solid.region().is_ok_and(is_near)
    };
    let names: Vec<_> = PLACES.brushes().filter(touches).map(Solid::name).collect();
    let homes = [["RedBase", "BlueBase"].get(team), Some(&"OnLift")];
    let is_healed = homes.into_iter().flatten().any(|home| names.contains(home));
    let told = names.first().map(|name| format!("You are in {name}.")).unwrap_or_default();
    format!("{} [{told}]", if is_healed { "True" } else { "False" })
}
