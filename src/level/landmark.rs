//! The actors that have a place in the game.

use super::atlas::{Actor, Atlas, Naming};
use super::kind::{ActorKind, is_ue1_weapon};
use super::polygon::widened;
use crate::Vector;
use crate::text::CaselessStr;

/// In the order of their numbers.
pub const TEAMS: [&str; 4] = ["red", "blue", "green", "gold"];

/// An actor of a [`Model`](super::Model), to mark or to search for.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Landmark {
    /// Such as `FlagBase1`.
    pub name: String,
    /// The name of its class, without the package.
    pub class: String,
    /// Its `Tag`, if the level sets one.
    pub tag: Option<String>,
    /// What it is to a player.
    pub kind: ActorKind,
    /// What players would call it, such as `Blue flag`, `Red start` or `SniperRifle`. For an actor that
    /// names a place, it is that name.
    pub label: Option<String>,
    /// Red is 0, and blue is 1. Every flag has a team, and so has every start of a level with teams,
    /// even where the level leaves it out.
    pub team: Option<u8>,
    /// Its `Location`, which is finite.
    pub location: Vector,
}

impl Landmark {
    /// What else players call it, such as `rocket launcher`, or nothing.
    pub fn nickname(&self) -> &'static str {
        nickname(&self.class, self.label.as_deref().unwrap_or_default())
    }

    /// One for each actor that has a place. Those that matter most come first.
    pub(super) fn all(atlas: &Atlas) -> Vec<Self> {
        let has_teams = has_teams(atlas);
        let mut landmarks: Vec<_> =
            atlas.actors().iter().filter_map(|actor| Self::new(actor, has_teams)).collect();
        landmarks.sort_by_key(|landmark| landmark.kind);
        landmarks
    }

    fn new(actor: &Actor, has_teams: bool) -> Option<Self> {
        let location = actor.pose?.location;
        let kind = ActorKind::new(actor);
        let team = team_of(actor, kind, has_teams);
        (kind != ActorKind::Unplaced && widened(location).is_finite()).then(|| Self {
            name: actor.name.clone(),
            class: actor.class.clone(),
            tag: actor.tag.clone(),
            kind,
            label: label(actor, kind, team),
            team,
            location,
        })
    }
}

/// A level leaves out a team of 0, so a start with none is red only where others have one.
pub fn has_teams(atlas: &Atlas) -> bool {
    let is_start = |actor: &&Actor| ActorKind::new(actor) == ActorKind::Start;
    atlas.actors().iter().filter(is_start).any(|start| start.team == Some(1))
}

pub fn team_of(actor: &Actor, kind: ActorKind, has_teams: bool) -> Option<u8> {
    // From UE2 on, each team's flag has a class of its own.
    let by_class = || TEAMS.iter().position(|team| actor.class.mentions(team));
    let is_of_a_team = kind == ActorKind::Flag || (kind == ActorKind::Start && has_teams);
    match kind {
        _ if is_of_a_team => Some(actor.team.unwrap_or(by_class().unwrap_or(0) as u8)),
        ActorKind::Start => None,
        _ => actor.team,
    }
}

pub fn label(actor: &Actor, kind: ActorKind, team: Option<u8>) -> Option<String> {
    let of_team = |noun: &str| {
        let words = match team.and_then(|team| TEAMS.get(usize::from(team))) {
            Some(colour) => format!("{colour} {noun}"),
            None => noun.to_owned(),
        };
        words[..1].to_uppercase() + &words[1..]
    };
    let Naming { weapon, objective, .. } = &actor.naming;
    match kind {
        ActorKind::Flag => Some(of_team("flag")),
        ActorKind::Start => Some(of_team("start")),
        ActorKind::Weapon if is_ue1_weapon(&actor.class) => Some(actor.class.clone()),
        _ => weapon
            .as_deref()
            .or(objective.as_deref())
            .or(actor.naming.place_name())
            .map(str::to_owned),
    }
}

/// What players of UT99 and UT2004 call an actor, where neither its class nor its label says that.
pub fn nickname(class: &str, label: &str) -> &'static str {
    match class.to_ascii_lowercase().as_str() {
        "ut_eightball" | "eightball" => "rocket launcher",
        "warheadlauncher" => "redeemer",
        "udamage" | "udamagecharger" | "udamagepack" => "double damage amplifier",
        "watervolume" => "under water",
        "lavavolume" => "in lava",
        "xweaponbase" | "newweaponbase" if label.is("SniperRifle") => "lightning gun",
        _ => "",
    }
}
