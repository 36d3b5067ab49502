//! What a level has: its zones, its named places, and its actors by class.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::Vector;
use crate::level::atlas::{Actor, Atlas, Zone};
use crate::level::bounds::Bounds;
use crate::level::json::optional_vector;
use crate::level::kind::ActorKind;
use crate::level::places::{NamedPlace, Places};
use crate::level::polygon::narrowed;

const MAX_LANDMARKS: usize = 3;

/// The zones and the named places of a level, and a count of its actors.
///
/// It serializes as `{"zones":[…],"places":[…],"classes":{"FlagBase":2,…}}`.
///
/// ```
/// # let map = include_bytes!("../../../examples/CTF-Twins.unr").to_vec();
/// let twins = uplane::import::read("CTF-Twins.unr", map)?;
/// let survey = uplane::level::Survey::new(twins.atlas().unwrap());
/// assert_eq!((survey.zones.len(), survey.classes["FlagBase"]), (3, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Survey {
    /// In the order of their numbers.
    pub zones: Vec<SurveyedZone>,
    /// In the order of their names.
    pub places: Vec<NamedPlace>,
    /// How many actors there are of each class.
    pub classes: BTreeMap<String, usize>,
}

/// A [`Zone`], with what tells it from the others.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SurveyedZone {
    /// As in [`Zone::number`].
    pub number: u8,
    /// As in [`Zone::name`].
    pub name: Option<String>,
    /// As in [`Zone::actor`].
    pub actor: Option<String>,
    /// How many actors are in it. Brushes, and the editor's own actors, do not count.
    pub actor_count: usize,
    /// The middle of the box around it, to the nearest unit. `None` if it has no space.
    #[serde(serialize_with = "optional_vector")]
    pub center: Option<Vector>,
    /// The whole width, depth and height of that box.
    #[serde(serialize_with = "optional_vector")]
    pub size: Option<Vector>,
    /// The names of up to three of its actors. Flags, weapons and starts come first.
    pub landmarks: Vec<String>,
}

impl Survey {
    /// Surveys the level of that atlas.
    pub fn new(atlas: &Atlas) -> Self {
        let mut classes = BTreeMap::new();
        let mut by_zone = BTreeMap::<u8, Vec<_>>::new();
        for actor in atlas.actors() {
            *classes.entry(actor.class.clone()).or_default() += 1;
            if ActorKind::new(actor) != ActorKind::Unplaced
                && let Some(zone) = actor.pose.and_then(|pose| atlas.zone_at(pose.location))
            {
                by_zone.entry(zone.number).or_default().push(actor);
            }
        }
        let mut places: Vec<_> = Places::new(atlas)
            .outside_zones()
            .filter_map(|(actor, bounds)| NamedPlace::new(actor, Some(bounds)))
            .collect();
        let mut zones = Vec::new();
        for zone in atlas.zones() {
            let region = atlas.region_of(&[zone]).ok();
            let faces = region.iter().flat_map(|region| region.faces());
            let bounds = Bounds::around(faces.flat_map(|(_, corners)| corners));
            let actor =
                atlas.actors().iter().find(|actor| Some(&actor.name) == zone.actor.as_ref());
            places.extend(actor.and_then(|actor| NamedPlace::new(actor, bounds)));
            let actors = by_zone.remove(&zone.number).unwrap_or_default();
            zones.push(SurveyedZone::new(zone, bounds, actors));
        }
        places.sort_by_cached_key(|place| place.name.to_lowercase());
        Self { zones, places, classes }
    }
}

impl SurveyedZone {
    fn new(zone: &Zone, bounds: Option<Bounds>, mut actors: Vec<&Actor>) -> Self {
        actors.sort_by_cached_key(|actor| ActorKind::new(actor));
        Self {
            number: zone.number,
            name: zone.name.clone(),
            actor: zone.actor.clone(),
            actor_count: actors.len(),
            center: bounds.map(|bounds| narrowed(bounds.middle().round() + 0.0)),
            size: bounds.map(|bounds| narrowed(bounds.size().round())),
            landmarks: actors.iter().take(MAX_LANDMARKS).map(|actor| actor.name.clone()).collect(),
        }
    }
}
