//! Actors as marks, and the names of the places that they are in.

use glam::{DVec2, DVec3};
use rustc_hash::FxHashSet;

use super::canvas::Canvas;
use super::labels::Rank;
use super::legend::Symbol;
use crate::level::atlas::{Atlas, Zone};
use crate::level::kind::ActorKind;
use crate::level::landmark::{Landmark, TEAMS};
use crate::level::model::Model;
use crate::level::place::Spot;
use crate::level::places::Places;
use crate::level::polygon::widened;
use crate::record::grouped;

/// An actor that is further than this from a section is on another floor, or in another room.
const MAX_DEPTH: f64 = 128.0;

#[derive(Default)]
pub struct Marks {
    /// Those that matter most come first.
    markers: Vec<Marker>,
    /// The name and the middle of each volume and `LocationID` that has a name.
    places: Vec<(String, DVec3)>,
}

struct Marker {
    name: String,
    label: Option<String>,
    kind: ActorKind,
    location: DVec3,
    /// The name that players know its place by. Only one that they visit has this.
    place: Option<String>,
    /// Failing that, what its zone is called.
    zone: Option<String>,
    /// An index of [`TEAMS`].
    team: Option<usize>,
    /// Its terrain or static mesh is not shown.
    is_unread: bool,
}

impl Marks {
    pub fn new(atlas: &Atlas, model: Option<&Model>) -> Self {
        let places = Places::new(atlas);
        let unread = model.into_iter().flat_map(Model::unread_landmarks);
        let unread: FxHashSet<_> = unread.map(|landmark| &landmark.name).collect();
        let marker = |Landmark { name, label, kind, team, location, .. }| {
            let shows_team = matches!(kind, ActorKind::Flag | ActorKind::Start);
            let visited = Some(location).filter(|_| kind.is_visited());
            let place = visited.and_then(|point| places.at(point)).map(str::to_owned);
            let zone = visited.filter(|_| place.is_none()).and_then(|point| atlas.zone_at(point));
            Marker {
                is_unread: unread.contains(&name),
                name,
                label,
                kind,
                location: widened(location),
                place,
                zone: zone.map(zone_title),
                team: team.map(usize::from).filter(|&team| shows_team && team < TEAMS.len()),
            }
        };
        let named = places.outside_zones().filter_map(|(actor, bounds)| {
            Some((actor.naming.place_name()?.to_owned(), bounds.middle()))
        });
        Self {
            markers: Landmark::all(atlas).into_iter().map(marker).collect(),
            places: named.collect(),
        }
    }

    /// What players know a level by.
    pub fn draw_landmarks(&self, canvas: &mut Canvas) {
        use ActorKind::{Flag, Objective, Start, Weapon};
        let shown: Vec<_> =
            self.markers.iter().filter(|marker| marker.is_in_view(canvas)).collect();
        let with_kind = |kinds: &'static [ActorKind]| {
            shown.iter().filter(|marker| kinds.contains(&marker.kind))
        };
        shown.iter().filter(|marker| marker.is_unread).for_each(|marker| marker.draw(canvas));
        with_kind(&[Flag, Objective, Weapon, Start]).rev().for_each(|marker| marker.draw(canvas));
        with_kind(&[Flag, Objective]).for_each(|marker| marker.name(&marker.title(), canvas));
        name_places(&shown, |marker| marker.place.as_deref(), canvas);
        self.name_unvisited_places(canvas);
        for weapon in with_kind(&[Weapon]) {
            weapon.name(weapon.telling_label().unwrap_or(&weapon.name), canvas);
        }
        name_places(&shown, |marker| marker.zone.as_deref(), canvas);
    }

    fn name_unvisited_places(&self, canvas: &mut Canvas) {
        let visited = self.markers.iter().filter_map(|marker| marker.place.as_ref());
        let mut named: FxHashSet<_> = visited.collect();
        for (name, middle) in &self.places {
            let point = canvas.section.project(*middle);
            if canvas.shows(point) && named.insert(name) {
                name_place(name, canvas.pixel(point), canvas);
            }
        }
    }

    /// Every actor that is near the section, and the centre of the spot.
    pub fn draw_near(&self, spot: Spot, canvas: &mut Canvas) {
        let (plane, depth) = (canvas.section.plane(), spot.radius.min(MAX_DEPTH));
        let is_near = |marker: &&Marker| plane.distance_to(marker.location).abs() <= depth;
        let mut shown: Vec<_> = self.markers.iter().filter(is_near).collect();
        shown.retain(|marker| marker.is_in_view(canvas));
        let center = DVec3::from(spot.center);
        shown.sort_by_key(|marker| (marker.kind, marker.location.distance(center) as u64));

        let [x, y, z] = (center.round() + 0.0).to_array();
        let text = format!("[{x}, {y}, {z}]");
        canvas.mark("ray", Symbol::Cross, canvas.pixel(canvas.section.project(center)), &text);
        canvas.key("ray", Symbol::Cross, &text);
        shown.iter().rev().for_each(|marker| marker.draw(canvas));
        shown.iter().for_each(|marker| marker.name(&marker.title(), canvas));
        name_places(&shown, |marker| marker.place.as_deref().or(marker.zone.as_deref()), canvas);
        if !self.markers.is_empty() {
            canvas.caption(&format!("Actors within {depth} units of the section are marked. Names of brushes are in italics."));
        }
    }
}

impl Marker {
    fn is_in_view(&self, canvas: &Canvas) -> bool {
        canvas.shows(canvas.section.project(self.location))
    }

    fn pixel(&self, canvas: &Canvas) -> DVec2 {
        canvas.pixel(canvas.section.project(self.location))
    }

    /// Its label, if that says more than its name. A start's colour says as much.
    fn telling_label(&self) -> Option<&str> {
        let label = self.label.as_deref().filter(|_| self.kind != ActorKind::Start)?;
        (!self.name.starts_with(label)).then_some(label)
    }

    fn title(&self) -> String {
        match self.telling_label() {
            Some(label) => format!("{label} ({})", self.name),
            None => self.name.clone(),
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let (class, symbol, noun) = match self.kind {
            _ if self.is_unread => ("mark unread", Symbol::Dot, "mesh that is not shown"),
            ActorKind::Flag => ("mark", Symbol::Pennant, "flag"),
            ActorKind::Objective => ("mark", Symbol::Star, "objective"),
            ActorKind::Weapon => ("mark weapon", Symbol::Diamond, "weapon"),
            ActorKind::Start => ("mark", Symbol::Disc, "start"),
            _ => ("mark actor", Symbol::Dot, "other actor"),
        };
        let (class, noun) = match self.team {
            Some(team) => (format!("{class} team-{team}"), format!("{} {noun}", TEAMS[team])),
            None => (class.to_owned(), noun.to_owned()),
        };
        let [x, y, z] = (self.location.round() + 0.0).to_array();
        let tip = format!("{} at [{x}, {y}, {z}]", self.name);
        canvas.mark(&class, symbol, self.pixel(canvas), &tip);
        canvas.key(&class, symbol, &noun);
    }

    fn name(&self, text: &str, canvas: &mut Canvas) {
        let (class, rank) = match self.kind {
            ActorKind::Flag | ActorKind::Objective => ("goal halo", Rank::Heading),
            ActorKind::Weapon | ActorKind::Start => ("small halo", Rank::Name),
            _ => ("small halo", Rank::Minor),
        };
        canvas.annotate(class, self.pixel(canvas), rank, text);
    }
}

fn zone_title(zone: &Zone) -> String {
    let is_named = zone.name.is_some() || zone.actor.is_some();
    if is_named { zone.label() } else { format!("zone {}", zone.number) }
}

/// A place may be of any shape, so its name goes at the most central point that players visit in it.
fn name_places(markers: &[&Marker], name_of: fn(&Marker) -> Option<&str>, canvas: &mut Canvas) {
    let named = markers.iter().filter_map(|marker| Some((name_of(marker)?, marker.pixel(canvas))));
    for (name, members) in grouped(&named.collect::<Vec<_>>(), |&(name, _)| name) {
        let pixels = || members.iter().map(|&&(_, pixel)| pixel);
        let mean = pixels().sum::<DVec2>() / members.len() as f64;
        let central = pixels().min_by(|a, b| a.distance(mean).total_cmp(&b.distance(mean)));
        name_place(name, central.unwrap_or(mean), canvas);
    }
}

fn name_place(name: &str, pixel: DVec2, canvas: &mut Canvas) {
    canvas.annotate("zone halo", pixel, Rank::Heading, name);
    canvas.caption("Places and zones are named in purple.");
}
