//! Where things are in a level, and what it has.

mod holders;
mod survey;

use glam::DVec3;
use glob::Pattern;
use serde::Serialize;

use self::holders::Holders;
pub use self::survey::{Survey, SurveyedZone};
use super::atlas::{Actor, Atlas, Zone};
use super::json::optional_vector;
use super::kind::ActorKind;
use super::landmark::{has_teams, label, nickname, team_of};
use super::place::Place;
use super::places::Places;
use super::polygon::narrowed;
use super::solid::Solid;
use crate::Vector;
use crate::text::near_names::near_names;
use crate::text::{Code, Diagnostic, Severity, abbreviated, counted, listed};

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
/// It serializes as
/// `{"name":…,"class":…,"label":…,"location":{"x":…,"y":…,"z":…},"place":…,"zone":…,"brushes":[…]}`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Match {
    /// The actor's name. `None` for a point.
    pub name: Option<String>,
    /// The actor's class. `None` for a point.
    pub class: Option<String>,
    /// As in [`Landmark::label`](super::Landmark::label).
    pub label: Option<String>,
    /// The actor's `Tag`, if the level sets one.
    #[serde(skip)]
    pub tag: Option<String>,
    /// `None` if the actor's place cannot be read.
    #[serde(serialize_with = "optional_vector")]
    pub location: Option<Vector>,
    /// The name that the game would show for a player there.
    pub place: Option<String>,
    /// The [label](Zone::label) of its zone. `None` in solid, and in a level that has no zones.
    pub zone: Option<String>,
    /// The names of the brushes, movers and volumes that hold it, smallest first.
    pub brushes: Vec<String>,
}

impl Located {
    /// `diagnostics` are those from reading the level.
    pub(crate) fn new<'b>(
        atlas: &Atlas,
        solids: impl Iterator<Item = Solid<'b>>,
        diagnostics: &[Diagnostic],
        what: &Place,
    ) -> Result<Self, Diagnostic> {
        let mut matches = match what {
            Place::Point(point) => {
                vec![Match { location: Some(narrowed(DVec3::from(*point))), ..Match::default() }]
            }
            Place::Actor(pattern) => matching(atlas, pattern)?,
        };
        let (holders, places) = (Holders::new(solids), Places::new(atlas));
        for found in &mut matches {
            let Some(location) = found.location else { continue };
            found.place = places.at(location).map(str::to_owned);
            found.zone = atlas.zone_at(location).map(Zone::label);
            found.brushes = holders.at(location);
        }
        let doubts = unread_parts(diagnostics).into_iter().chain(undecided(&holders.undecided()));
        let warning = |doubt| {
            Diagnostic::about_file(Severity::Warning, Code::IncompleteAnswer, &atlas.file, doubt)
        };
        Ok(Self { matches, warnings: doubts.map(warning).collect() })
    }
}

impl Match {
    fn new(actor: &Actor, has_teams: bool) -> Self {
        let kind = ActorKind::new(actor);
        Self {
            label: label(actor, kind, team_of(actor, kind, has_teams)),
            name: Some(actor.name.clone()),
            class: Some(actor.class.clone()),
            tag: actor.tag.clone(),
            location: actor.pose.map(|pose| pose.location),
            ..Self::default()
        }
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        [&self.name, &self.class, &self.tag].into_iter().flatten().map(String::as_str)
    }

    fn fits(&self, pattern: &Pattern) -> bool {
        self.names().any(|name| pattern.matches(&name.to_lowercase()))
    }

    /// A class runs its words together, so several words are sought there too.
    fn is_called(&self, words: &str) -> bool {
        let class = self.class.as_deref().unwrap_or_default();
        let label = self.label.as_deref().unwrap_or_default();
        let own_words = if words.contains(' ') { class } else { "" };
        let all = format!("{label} {own_words} {}", nickname(class, label)).to_lowercase();
        words.split_whitespace().all(|word| all.contains(word))
    }
}

/// The actors that have a name which fits the pattern, or else one with a part that does. With them
/// come those that players would call by all its words.
fn matching(atlas: &Atlas, typed: &str) -> Result<Vec<Match>, Diagnostic> {
    let has_teams = has_teams(atlas);
    let all: Vec<_> = atlas.actors.iter().map(|actor| Match::new(actor, has_teams)).collect();
    let lower = typed.to_lowercase();
    let pattern = [lower.clone(), format!("*{}*", lower.trim_matches('*'))]
        .into_iter()
        .filter_map(|pattern| Pattern::new(&pattern).ok())
        .find(|pattern| all.iter().any(|actor| actor.fits(pattern)));
    let is_found = |actor: &&Match| {
        pattern.as_ref().is_some_and(|pattern| actor.fits(pattern)) || actor.is_called(&lower)
    };
    let found: Vec<_> = all.iter().filter(is_found).cloned().collect();
    if found.is_empty() {
        let names = all.iter().flat_map(|actor| actor.names().chain(actor.label.as_deref()));
        let message = format!(
            "no actor's name, class, tag or label matches `{}`{}",
            abbreviated(typed),
            near_names(typed.trim_matches('*'), names)
        );
        let error = Diagnostic::refusal(Code::UnknownActor, &atlas.file, message);
        return Err(error.with_cause(abbreviated(typed)));
    }
    Ok(found)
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
