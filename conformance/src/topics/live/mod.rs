//! Running levels, with ticks, movers and `Trace`.
//!
//! A case is a word and some numbers. The word says which of three stages it is played on.

mod doors;
mod players;
pub mod world;

use anyhow::{Context, bail};
use fastrand::Rng;

use super::cases::{joined, numbers, within};
use crate::batch::read_results;
use crate::installation::{Class, Compilation, Installation};
use crate::recording::{Build, Difference, Observation};
use crate::topic::Topic;
use uplane::wording::Decimal;
use uplane::{Game, Vector};

const TWINS: (&str, &[u8]) =
    ("CTF-Twins.unr", include_bytes!("../../../../examples/CTF-Twins.unr"));

/// The built example needs `Botpack` for its flags, so it is built again, which leaves those out.
fn playable_twins(game: &Installation) -> anyhow::Result<Vec<u8>> {
    game.build_map(include_str!("../../../../examples/CTF-Twins.t3d"))
}

/// Half the size of `Probe` and of `StandIn`.
const PAWN: Vector = Vector::new(17.0, 17.0, 39.0);

/// The game's `Trace` stops this far before a surface, and rounds the rest.
const STOPS_SHORT_BY: f32 = 0.5;
const TOLERANCE: f32 = 0.2;

pub struct Live;

/// A map, and what to do in it.
struct Stage<'a> {
    map: (&'a str, &'a [u8]),
    classes: Vec<Class>,
    /// The statements of the functions `Ask`, `AskLater` and `Finish` of `Watch`.
    statements: [Vec<String>; 3],
}

impl Stage<'_> {
    /// Gives the results with the numbers from 0 up to `count`.
    fn play(
        self,
        game: &Installation,
        mutators: &[&str],
        count: usize,
    ) -> anyhow::Result<Vec<String>> {
        let functions = ["Ask", "AskLater", "Finish"].into_iter().zip(&self.statements);
        let functions =
            functions.map(|(name, body)| format!("function {name}()\n{{\n{}\n}}", body.join("\n")));
        let own = [
            ("Harness", include_str!("../../script/Harness.uc")),
            ("Probe", include_str!("../../script/Probe.uc")),
            ("Watch", include_str!("../../script/Watch.uc")),
            (
                "Questions",
                &format!("class Questions extends Watch;\n{}\n", joined(functions, "\n")),
            ),
        ]
        .map(|(name, text)| class(name, text));
        if let Compilation::Rejected { class, message } =
            game.compile(own.iter().chain(&self.classes))?
        {
            bail!("{class} does not compile: {message}");
        }
        let (name, bytes) = self.map;
        game.write_map(name, bytes)?;
        let output = game.play(name, &[mutators, &["Questions"]].concat())?;
        let mut results = vec![None; count];
        read_results(&output, &mut results);
        results
            .into_iter()
            .collect::<Option<_>>()
            .with_context(|| format!("{name} did not answer all:\n{output}"))
    }
}

fn class(name: &str, text: &str) -> Class {
    Class { name: name.to_owned(), text: text.to_owned() }
}

fn parts(case: &str) -> (&str, Vec<f32>) {
    let (word, rest) = case.split_once(' ').unwrap_or((case, ""));
    (word, numbers(rest))
}

fn point_near(center: Vector, reach: [f32; 3], rng: &mut Rng) -> Vector {
    center + reach.map(|limit| within(rng, limit)).into()
}

fn coordinates(point: Vector) -> String {
    joined(<[f32; 3]>::from(point).map(Decimal), ",")
}

fn vect(point: Vector) -> String {
    format!("vect({})", coordinates(point))
}

/// The place and the normal at the start of a result of `Watch.Shot`. `None` for a miss.
fn hit_in(result: &str) -> Option<[Vector; 2]> {
    let members: Vec<f32> = result.split(' ').map_while(|word| word.parse().ok()).collect();
    let (vectors, _) = members.as_chunks::<3>();
    Some([(*vectors.first()?).into(), (*vectors.get(1)?).into()])
}

/// Whether a shot that first meets a surface that far from its start ends where the game's did.
fn ends_alike(start: Vector, distance: Option<f32>, result: &str) -> bool {
    match (distance, hit_in(result)) {
        (Some(distance), Some([hit, _])) => {
            ((distance - STOPS_SHORT_BY).max(0.0) - (hit - start).length()).abs() <= TOLERANCE
        }
        (own, games) => own.is_none() && games.is_none(),
    }
}

/// The cases of one stage, and how they are played and judged.
struct Scenario {
    words: &'static [&'static str],
    cases: fn(&mut Rng) -> Vec<String>,
    observe: fn(&Installation, &[&str]) -> anyhow::Result<Vec<String>>,
    /// What uplane has instead, if the game's result is not that.
    fault: fn(&Observation) -> Option<String>,
}

const PARTS: [Scenario; 3] = [world::PART, players::PART, doors::PART];

impl Scenario {
    fn has(&self, case: &str) -> bool {
        self.words.iter().any(|word| case.starts_with(word))
    }
}

impl Topic for Live {
    fn name(&self) -> &'static str {
        "live"
    }

    fn cases(&self, _: Game, rng: &mut Rng) -> Vec<String> {
        PARTS.iter().flat_map(|part| (part.cases)(rng)).collect()
    }

    /// The cases are in the order of their parts.
    fn observe(&self, game: &Installation, cases: &[&str]) -> anyhow::Result<Vec<String>> {
        let mut results = Vec::new();
        for part in &PARTS {
            let own: Vec<_> = cases.iter().copied().filter(|case| part.has(case)).collect();
            results.extend((part.observe)(game, &own)?);
        }
        Ok(results)
    }

    fn differences(&self, _: &Build, observations: &[Observation]) -> Vec<Difference> {
        let difference = |observed: &Observation| {
            let part =
                PARTS.iter().find(|part| part.has(&observed.case)).expect("a case has a stage");
            Some(observed.difference("uplane", (part.fault)(observed)?))
        };
        observations.iter().filter_map(difference).collect()
    }
}
