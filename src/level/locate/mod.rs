//! Where things are in a level, and what it has.

mod holders;
mod survey;

use glam::DVec3;
use glob::Pattern;
use serde::Serialize;

use self::holders::Holders;
pub use self::survey::{Survey, SurveyedZone};
use super::atlas::{Actor, Atlas, Zone};
use super::brush::Brush;
use super::json::optional_vector;
use super::place::Place;
use super::polygon::narrowed;
use crate::Vector;
use crate::text::near_names::near_names;
use crate::text::{Diagnostic, Severity, abbreviated, counted, listed};

/// What [`Import::locate`](crate::import::Import::locate) found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Located {
    /// In the order of the level.
    pub matches: Vec<Match>,
    /// Each says why the answer may lack something. Their code is `incomplete-answer`.
    pub warnings: Vec<Diagnostic>,
}

/// An actor or a point, and what it is in.
///
/// It serializes as `{"name":…,"class":…,"location":{"x":…,"y":…,"z":…},"zone":…,"brushes":[…]}`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Match {
    /// The actor's name. `None` for a point.
    pub name: Option<String>,
    /// The actor's class. `None` for a point.
    pub class: Option<String>,
    /// The actor's `Tag`, if the level sets one.
    #[serde(skip)]
    pub tag: Option<String>,
    /// `None` if the actor's place cannot be read.
    #[serde(serialize_with = "optional_vector")]
    pub location: Option<Vector>,
    /// The [label](Zone::label) of its zone. `None` in solid, and in a level that has no zones.
    pub zone: Option<String>,
    /// The names of the brushes, movers and volumes that hold it, smallest first.
    pub brushes: Vec<String>,
}

impl Located {
    /// `diagnostics` are those from reading the level.
    pub(crate) fn new<'b>(
        atlas: &Atlas,
        brushes: impl Iterator<Item = &'b Brush>,
        diagnostics: &[Diagnostic],
        what: &Place,
    ) -> Result<Self, Diagnostic> {
        let mut matches = match what {
            Place::Point(point) => {
                vec![Match { location: Some(narrowed(DVec3::from(*point))), ..Match::default() }]
            }
            Place::Actor(pattern) => {
                matching(atlas, pattern)?.into_iter().map(Match::new).collect()
            }
        };
        let holders = Holders::new(brushes);
        for found in &mut matches {
            let Some(location) = found.location else { continue };
            found.zone = atlas.zone_at(location).map(Zone::label);
            found.brushes = holders.at(location);
        }
        let doubts = unread_parts(diagnostics).into_iter().chain(undecided(&holders.undecided()));
        let warning = |doubt| {
            Diagnostic::about_file(Severity::Warning, "incomplete-answer", &atlas.file, doubt)
        };
        Ok(Self { matches, warnings: doubts.map(warning).collect() })
    }
}

impl Match {
    fn new(actor: &Actor) -> Self {
        Self {
            name: Some(actor.name.clone()),
            class: Some(actor.class.clone()),
            tag: actor.tag.clone(),
            location: actor.pose.map(|pose| pose.location),
            ..Self::default()
        }
    }
}

fn words(actor: &Actor) -> impl Iterator<Item = &str> {
    [&actor.name, &actor.class].into_iter().chain(&actor.tag).map(String::as_str)
}

/// The actors that have a word which fits the pattern, or else one with a part that does.
fn matching<'a>(atlas: &'a Atlas, typed: &str) -> Result<Vec<&'a Actor>, Diagnostic> {
    let fitting = |pattern: String| {
        let pattern = Pattern::new(&pattern.to_lowercase()).ok()?;
        let fits = |actor: &&Actor| words(actor).any(|word| pattern.matches(&word.to_lowercase()));
        Some(atlas.actors.iter().filter(fits).collect::<Vec<_>>()).filter(|found| !found.is_empty())
    };
    let core = typed.trim_matches('*');
    fitting(typed.to_owned()).or_else(|| fitting(format!("*{core}*"))).ok_or_else(|| {
        let message = format!(
            "no actor's name, class or tag matches `{}`{}",
            abbreviated(typed),
            near_names(core, atlas.actors.iter().flat_map(words))
        );
        Diagnostic::refusal("unknown-actor", &atlas.file, message).with_cause(abbreviated(typed))
    })
}

fn unread_parts(diagnostics: &[Diagnostic]) -> Option<String> {
    let errors = || diagnostics.iter().filter(|found| found.severity() == Severity::Error);
    let first = errors().next()?;
    let line = first.line().map(|line| format!(", on line {line}")).unwrap_or_default();
    Some(format!(
        "the answer leaves out {} of the level that could not be used; the first{line}: {}",
        counted(errors().count(), "part"),
        first.message()
    ))
}

fn undecided(brushes: &[&str]) -> Option<String> {
    (!brushes.is_empty()).then(|| {
        let names = listed(brushes);
        format!(
            "the answer leaves out brushes that are near, but whose inside is not known: {names}"
        )
    })
}
