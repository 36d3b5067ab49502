//! Where things are in a level: its actors and its zones.

mod actor;
mod cells;
mod naming;
mod volume;
mod zone;

use std::sync::Arc;

pub use self::actor::Actor;
pub use self::naming::Naming;
pub use self::volume::Volume;
pub use self::zone::{Side, Zone, ZoneNode, ZoneTree};
use super::brush::Pose;
use super::mover::Mover;
use super::polygon::widened;
use super::region::{NotARegion, Region};
use crate::Vector;
use crate::text::near_names::near_names;
use crate::text::{CaselessStr, Code, Diagnostic, abbreviated};

/// The actors of a map or a `.t3d` file, and the zones of a built map of UE1 or UE2.
///
/// ```
/// # let map = include_bytes!("../../../examples/CTF-Twins.unr").to_vec();
/// let twins = uplane::import::read("CTF-Twins.unr", map)?;
/// let atlas = twins.atlas().unwrap();
/// let flag = atlas.pose_of("flagbase0")?.location;
/// assert_eq!(atlas.zone_at(flag).unwrap().label(), "Red Base");
/// assert!(atlas.region_of(&atlas.zones_named("Red Base")?)?.contains(flag));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Atlas {
    pub(crate) file: Arc<str>,
    pub(crate) actors: Vec<Actor>,
    pub(crate) zones: Vec<Zone>,
    pub(crate) tree: ZoneTree,
    pub(crate) volumes: Vec<Volume>,
}

impl Atlas {
    /// In the order of the level.
    pub fn actors(&self) -> &[Actor] {
        &self.actors
    }

    /// In the order of their numbers. A `.t3d` file and a map of UE3 have none.
    pub fn zones(&self) -> &[Zone] {
        &self.zones
    }

    /// `None` in solid space, and in a level that has no zones.
    pub fn zone_at(&self, point: Vector) -> Option<&Zone> {
        let number = self.tree.zone_at(widened(point));
        self.zones.iter().find(|zone| zone.number == number)
    }

    /// Where the actor of that name was saved. Letter case does not matter.
    ///
    /// # Errors
    ///
    /// If there is no such actor, with the nearest names, or if its place cannot be read.
    pub fn pose_of(&self, name: &str) -> Result<Pose, Diagnostic> {
        let Some(actor) = self.actors.iter().find(|actor| actor.name.is(name.trim())) else {
            let names = self.actors.iter().map(|actor| actor.name.as_str());
            return Err(self.lacks(Code::UnknownActor, "actor", name, names));
        };
        actor.pose.ok_or_else(|| {
            let message = format!("the location of {} cannot be read", abbreviated(&actor.name));
            Diagnostic::refusal(Code::BadPlacement, &self.file, message)
        })
    }

    /// The mover of that name.
    ///
    /// # Errors
    ///
    /// As for [`Self::pose_of`], and if the actor cannot move. That error names the closest mover.
    pub fn mover_named(&self, name: &str) -> Result<Mover, Diagnostic> {
        let pose = self.pose_of(name)?;
        let movers = || self.actors.iter().filter(|actor| actor.can_move);
        if let Some(actor) = movers().find(|mover| mover.name.is(name.trim())) {
            return Ok(Mover {
                name: actor.name.clone(),
                rest: pose,
                post_scale: actor.post_scale,
            });
        }
        let distance = |other: Pose| widened(other.location).distance(widened(pose.location));
        let closest = movers()
            .filter_map(|mover| Some((distance(mover.pose?), &mover.name)))
            .min_by(|a, b| a.0.total_cmp(&b.0));
        let advice = match closest {
            Some((_, mover)) => format!("the closest one is {}", abbreviated(mover)),
            None => "the level has none".to_owned(),
        };
        let message = format!("{} is not a mover; {advice}", abbreviated(name));
        Err(Diagnostic::refusal(Code::NotAMover, &self.file, message))
    }

    /// Every zone with that name, or else the one whose actor has that name, or else the one with
    /// that number. Letter case does not matter.
    ///
    /// # Errors
    ///
    /// If there is none, with the nearest names.
    pub fn zones_named(&self, name: &str) -> Result<Vec<&Zone>, Diagnostic> {
        let is_meant =
            |own: &Option<String>| own.as_ref().is_some_and(|own| own.trim().is(name.trim()));
        if !self.zones.iter().any(|zone| is_meant(&zone.name) || is_meant(&zone.actor))
            && name.trim().parse::<u8>().is_err()
            && let Some(volume) = self.volumes_named(name).next()
        {
            let (name, actor) = (abbreviated(name), abbreviated(&volume.name));
            let message = format!("`{name}` is no zone, but the name of the volume {actor}");
            let error = Diagnostic::refusal(Code::UnknownZone, &self.file, message);
            return Err(error.with_cause(name).with_help("give it under `brushes`"));
        }
        if self.zones.is_empty() {
            let message = "it has no zones; only a built map of UE1 or UE2 has those";
            return Err(Diagnostic::refusal(Code::NoZones, &self.file, message));
        }
        let tests: [&dyn Fn(&&Zone) -> bool; 3] =
            [&|zone| is_meant(&zone.name), &|zone| is_meant(&zone.actor), &|zone| {
                name.trim().parse() == Ok(zone.number)
            }];
        let mut matches =
            tests.into_iter().map(|test| self.zones.iter().filter(test).collect::<Vec<_>>());
        matches.find(|zones| !zones.is_empty()).ok_or_else(|| {
            let names = self.zones.iter().flat_map(|zone| zone.name.iter().chain(&zone.actor));
            self.lacks(Code::UnknownZone, "zone", name, names.map(String::as_str))
        })
    }

    /// Those whose `LocationName` that is, in any letter case.
    pub(crate) fn volumes_named(&self, name: &str) -> impl Iterator<Item = &Actor> {
        self.actors.iter().filter(move |actor| {
            actor.class.ends_in("Volume")
                && actor.naming.place_name().is_some_and(|own| own.trim().is(name.trim()))
        })
    }

    /// The space of those zones together.
    ///
    /// # Errors
    ///
    /// If they have none, or it is too intricate.
    pub fn region_of(&self, zones: &[&Zone]) -> Result<Region, NotARegion> {
        let numbers: Vec<_> = zones.iter().map(|zone| zone.number).collect();
        if self.zones.is_empty() || numbers.is_empty() {
            return Err(NotARegion::Flat);
        }
        let parts = cells::convex_parts(&self.tree, &numbers)?;
        if parts.is_empty() { Err(NotARegion::Flat) } else { Ok(Region::from_parts(parts)) }
    }

    fn lacks<'n>(
        &self,
        code: Code,
        kind: &str,
        name: &str,
        names: impl Iterator<Item = &'n str>,
    ) -> Diagnostic {
        let message =
            format!("it has no {kind} named `{}`{}", abbreviated(name), near_names(name, names));
        Diagnostic::refusal(code, &self.file, message).with_cause(abbreviated(name))
    }
}
