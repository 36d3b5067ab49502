//! Ways of writing planes in an `.ini` file, most of them slightly wrong.
//!
//! A case is the lines of a section. Its result is what the variables of `Settings` then hold.
//! `import` must list just that, unless `check` has a finding.

use fastrand::Rng;

use super::cases::{joined, pick};
use crate::batch::Batch;
use crate::installation::Installation;
use crate::installation::PACKAGE;
use crate::recording::{Build, Difference, Observation};
use crate::topic::Topic;
use uplane::import::{Options, read_all};
use uplane::{Diagnostic, Game, Scripts, Source};

const CASES: usize = 300;

const SETTINGS: &str = include_str!("../script/Settings.uc");

/// The variables of `Settings` that hold one plane each, and what its defaults give every plane.
const SINGLES: [&str; 4] = ["A", "L[0]", "L[1]", "Plain"];
const DEFAULT: &str = "7,7,7,7";

const KEYS: [&str; 8] = ["A", "a", "L[0]", "L[1]", "l[1]", "D", "D", "D"];
const WRONG_KEYS: [&str; 13] = [
    "L(1)", "L", "L[2]", "L[01]", "L [1]", "L[ 1 ]", "A[0]", "A(0)", "D[0]", "D(0)", "Plain", "+A",
    "+D",
];

pub struct Config;

fn line(rng: &mut Rng) -> String {
    let key = if rng.u8(..5) == 0 { pick(rng, &WRONG_KEYS) } else { pick(rng, &KEYS) };
    let mut members = ["X", "Y", "Z", "W"].map(|name| format!("{name}={}", rng.u8(1..=6)));
    rng.shuffle(&mut members);
    let value = format!("({})", members[..rng.usize(1..=4)].join(","));
    let mut line = match rng.u8(..10) {
        0 => format!("{key}=\"{value}\""),
        1 => format!("{key}={value} ; A comment"),
        _ => format!("{key}={value}"),
    };
    let marks: Vec<_> =
        line.match_indices(['=', ',']).flat_map(|(at, _)| [at, at + 1]).chain([0]).collect();
    if rng.u8(..4) == 0 {
        line.insert_str(pick(rng, &marks), pick(rng, &[" ", " ", "\t"]));
    }
    line
}

/// What `import` lists, in the form of a result.
fn listed(ini: &str) -> Result<String, Diagnostic> {
    let files = [("Settings.uc", SETTINGS.as_bytes()), ("Settings.ini", ini.as_bytes())];
    let import = read_all(&files, &Options::default().owner("*.Settings"))?;
    let values = |key: &str| {
        let own = import.records().iter().filter(|record| record.name().eq_ignore_ascii_case(key));
        own.map(|record| joined(<[f32; 4]>::from(record.plane()), ",")).collect::<Vec<_>>()
    };
    let singles = SINGLES.map(|key| values(key).pop().unwrap_or_else(|| DEFAULT.to_owned()));
    let elements = Some(values("D")).filter(|lines| !lines.is_empty());
    Ok(joined(singles.into_iter().chain(elements.unwrap_or(vec![DEFAULT.to_owned()])), " "))
}

/// What is wrong with what `import` and `check` say of a case.
fn fault(scripts: &Scripts, observed: &Observation) -> Result<Option<String>, Diagnostic> {
    let ini = format!("[{PACKAGE}.Settings]\n{}", observed.case);
    let findings = scripts.check_config(&Source::new("Settings.ini", &*ini)?);
    let listed = listed(&ini)?;
    // A line that is dropped may have been overridden anyway, so only one alone must show it.
    let was_read_alone = !observed.case.contains('\n')
        && listed == observed.result
        && listed != [DEFAULT; SINGLES.len() + 1].join(" ");
    Ok(match findings.first() {
        None if listed != observed.result => Some(format!("no finding, and import lists {listed}")),
        Some(finding) if was_read_alone => Some(finding.message().to_owned()),
        _ => None,
    })
}

impl Topic for Config {
    fn name(&self) -> &'static str {
        "config"
    }

    fn cases(&self, _: Game, rng: &mut Rng) -> Vec<String> {
        let section = |_| joined((0..rng.usize(1..=3)).map(|_| line(rng)), "\n");
        (0..CASES).map(section).collect()
    }

    fn observe(&self, game: &Installation, cases: &[&str]) -> anyhow::Result<Vec<String>> {
        let section = |(number, case)| format!("[{PACKAGE}.Case{number}]\n{case}\n");
        let ini: String = cases.iter().enumerate().map(section).collect();
        let bodies = cases.iter().map(|_| String::new());
        game.write_config("Settings.ini", &ini)?;
        Batch::new("Settings", bodies).with("Settings", SETTINGS).in_game(game)
    }

    fn differences(&self, build: &Build, observations: &[Observation]) -> Vec<Difference> {
        let class = Source::new("Settings.uc", SETTINGS).expect("it is text");
        let scripts = Scripts::load([class], Some(build.engine)).expect("it is small");
        let difference = |observed: &Observation| {
            let fault =
                fault(&scripts, observed).unwrap_or_else(|error| Some(error.to_string()))?;
            Some(observed.difference("check", fault))
        };
        observations.iter().filter_map(difference).collect()
    }
}
