//! The names that the game shows for where a player is, as beside a message to the team.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::atlas::{Actor, Atlas, Volume, Zone};
use super::bounds::Bounds;
use super::json::optional_vector;
use super::kind::ActorKind;
use super::landmark::{label, team_of};
use super::polygon::{narrowed, widened};
use crate::Vector;
use crate::text::CaselessStr;

/// The classes of UT2004 whose volumes have a name unless the level gives another.
const NAMED_CLASSES: [(&str, &str); 3] =
    [("WaterVolume", "under water"), ("LavaVolume", "in lava"), ("xFallingVolume", "in air")];

/// A volume, a `LocationID` or a zone that has a name of its own.
///
/// It serializes as `{"name":…,"actor":…,"class":…,"center":{…},"size":{…}}`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct NamedPlace {
    /// Such as `Sniper Ridge`. Several may share one.
    pub name: String,
    /// The name of the actor that has it.
    pub actor: String,
    /// That actor's class.
    pub class: String,
    /// The middle of the box around it, to the nearest unit. `None` if that is not known.
    #[serde(serialize_with = "optional_vector")]
    pub center: Option<Vector>,
    /// The whole width, depth and height of that box.
    #[serde(serialize_with = "optional_vector")]
    pub size: Option<Vector>,
}

pub struct Places<'a> {
    atlas: &'a Atlas,
    /// UT99's `LocationID`s, each with its location and its zone.
    signposts: Vec<(&'a Actor, Vector, Option<&'a Zone>)>,
    /// The first that holds a point gives its name, or if it has none, leaves that to the zone.
    volumes: Vec<NamedVolume<'a>>,
    /// The name of each zone that has no actor of its own.
    elsewhere: Option<&'a str>,
}

struct NamedVolume<'a> {
    actor: &'a Actor,
    space: &'a Volume,
    name: Option<String>,
}

impl<'a> Places<'a> {
    pub fn new(atlas: &'a Atlas) -> Self {
        let of_class = |class| atlas.actors.iter().filter(move |actor| actor.class.is(class));
        let signposts = of_class("LocationID").filter_map(|actor| {
            let location = actor.pose?.location;
            Some((actor, location, atlas.zone_at(location)))
        });
        Self {
            atlas,
            signposts: signposts.collect(),
            volumes: volumes(atlas),
            elsewhere: of_class("LevelInfo").find_map(|level| level.naming.place_name()),
        }
    }

    pub fn at(&self, point: Vector) -> Option<&str> {
        let zone = self.atlas.zone_at(point);
        let in_zone = self.signposts.iter().filter(|&&(.., own)| zone.is_some() && own == zone);
        let nearest = in_zone
            .map(|&(actor, location, _)| (actor, widened(location).distance(widened(point))))
            .filter(|(actor, distance)| *distance < actor.naming.radius)
            .min_by(|a, b| a.1.total_cmp(&b.1));
        if let Some((signpost, _)) = nearest {
            return signpost.naming.place_name();
        }
        let volume = self.volumes.iter().find(|volume| volume.space.contains(point));
        volume.and_then(|volume| volume.name.as_deref()).or_else(|| match zone? {
            Zone { actor: None, .. } => self.elsewhere,
            Zone { name, .. } => name.as_deref(),
        })
    }

    /// The volumes and the `LocationID`s that have a name of their own, with the box around each.
    pub fn outside_zones(&self) -> impl Iterator<Item = (&'a Actor, Bounds)> {
        let volumes = self.volumes.iter().map(|volume| (volume.actor, volume.space.bounds));
        let signposts = self.signposts.iter().map(|&(actor, location, _)| {
            (actor, Bounds::at(widened(location)).grown(actor.naming.radius))
        });
        volumes.chain(signposts).filter(|(actor, _)| actor.naming.place_name().is_some())
    }
}

impl NamedPlace {
    /// `None` if the actor names no place.
    pub(super) fn new(actor: &Actor, bounds: Option<Bounds>) -> Option<Self> {
        let bounds = bounds.filter(|bounds| bounds.size().as_vec3().is_finite());
        Some(Self {
            name: actor.naming.place_name()?.to_owned(),
            actor: actor.name.clone(),
            class: actor.class.clone(),
            center: bounds.map(|bounds| narrowed(bounds.middle().round() + 0.0)),
            size: bounds.map(|bounds| narrowed(bounds.size().round())),
        })
    }
}

/// Among those of one priority the game takes the one that a player entered first. No map says which
/// that is, so these go by their names, and then by the order of the level.
fn volumes(atlas: &Atlas) -> Vec<NamedVolume<'_>> {
    let spaces: FxHashMap<_, _> = atlas.volumes.iter().map(|own| (&*own.actor, own)).collect();
    let objectives: Vec<_> = atlas.actors.iter().filter(|own| own.naming.area.is_some()).collect();
    let volumes = atlas.actors.iter().filter_map(|actor| {
        let space = spaces.get(&*actor.name)?;
        let name = match &actor.naming.place {
            // The game passes over one whose name was cleared.
            Some(name) if name.is_empty() => return None,
            Some(_) => actor.naming.place_name().map(str::to_owned),
            None => name_by_class(actor),
        };
        Some(NamedVolume {
            actor,
            space,
            name: name.or_else(|| name_by_objective(actor, &objectives)),
        })
    });
    let mut volumes: Vec<_> = volumes.collect();
    let lacks =
        |own: &NamedVolume<'_>| (own.actor.naming.place_name().is_none(), own.name.is_none());
    volumes.sort_by(|a, b| {
        b.actor.naming.priority.total_cmp(&a.actor.naming.priority).then(lacks(a).cmp(&lacks(b)))
    });
    volumes
}

fn name_by_class(volume: &Actor) -> Option<String> {
    let (_, name) = NAMED_CLASSES.iter().find(|(class, _)| volume.class.is(class))?;
    Some((*name).to_owned())
}

/// As the game starts, an objective names the volume around it after itself.
fn name_by_objective(volume: &Actor, objectives: &[&Actor]) -> Option<String> {
    let tag = volume.tag.as_deref()?;
    let objective =
        objectives.iter().find(|own| own.naming.area.as_ref().is_some_and(|area| area.is(tag)))?;
    let kind = ActorKind::new(objective);
    Some(format!("Near {}", label(objective, kind, team_of(objective, kind, false))?))
}
