//! A level, in the form that the page draws.

use std::collections::HashSet;

use serde::Serialize;
use tsify::Tsify;
use uplane::import::Csg;
use uplane::level::{self, ActorKind, Atlas, Solid, SurfaceKind, Survey};
use uplane::{Plane, Vector};
use wasm_bindgen::prelude::*;

#[tsify::declare]
pub type Point = [f32; 3];

#[derive(Serialize, Tsify)]
pub struct Model {
    surfaces: Vec<Surface>,
    landmarks: Vec<Landmark>,
    /// The low and the high corner of where players can be.
    frame: [Point; 2],
    /// What it lacks of its terrain and static meshes, and why.
    #[serde(skip_serializing_if = "Option::is_none")]
    lack: Option<String>,
    /// The packages that were not found.
    missing: Vec<String>,
}

/// A plane as script writes it in `defaultproperties`.
#[wasm_bindgen(js_name = planeLiteral)]
pub fn plane_literal(x: f32, y: f32, z: f32, w: f32) -> String {
    Plane::new(x, y, z, w).to_string()
}

#[derive(Serialize, Tsify)]
pub struct Surface {
    corners: Vec<Point>,
    normal: Point,
    w: f32,
    /// The name of its brush, or of the actor whose terrain or mesh it is a triangle of.
    owner: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    zone: Option<String>,
    #[tsify(type = r#""floor" | "wall" | "mover" | "sky""#)]
    kind: &'static str,
}

/// Whatever can be searched for: an actor, a named place, a zone or a brush.
#[derive(Serialize, Tsify)]
pub struct Landmark {
    name: String,
    /// What players call it.
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<String>,
    /// What else they may call it, or nothing.
    nickname: &'static str,
    /// An actor's class and tag, or what sort of thing it is.
    detail: String,
    #[tsify(
        type = r#""flag" | "objective" | "weapon" | "start" | "path" | "actor" | "unread" | "place" | "zone" | "brush""#
    )]
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    team: Option<u8>,
    location: Point,
}

impl Model {
    pub fn new<'b>(
        model: level::Model,
        atlas: Option<&Atlas>,
        brushes: impl Iterator<Item = Solid<'b>>,
    ) -> Self {
        let unread: HashSet<_> = model.unread_landmarks().map(|own| own.name.clone()).collect();
        let mut landmarks = atlas.map(zones_and_places).unwrap_or_default();
        landmarks.extend(model.landmarks.into_iter().map(Landmark::from).map(|landmark| {
            if unread.contains(&landmark.name) {
                Landmark { kind: "unread", ..landmark }
            } else {
                landmark
            }
        }));
        landmarks.extend(brushes.filter_map(brush));
        Self {
            surfaces: model.surfaces.into_iter().map(Surface::from).collect(),
            landmarks,
            frame: model.frame.map(Into::into),
            lack: model.unread.caption(),
            missing: model.unread.missing(),
        }
    }
}

pub fn points(corners: impl IntoIterator<Item = Vector>) -> Vec<Point> {
    corners.into_iter().map(Into::into).collect()
}

impl From<level::Surface> for Surface {
    fn from(level::Surface { corners, plane, brush, zone, kind, .. }: level::Surface) -> Self {
        let kind = match kind {
            SurfaceKind::Floor => "floor",
            SurfaceKind::Mover => "mover",
            SurfaceKind::Sky => "sky",
            _ => "wall",
        };
        Self {
            corners: points(corners),
            normal: plane.normal().into(),
            w: plane.w,
            owner: brush,
            zone,
            kind,
        }
    }
}

impl From<level::Landmark> for Landmark {
    fn from(landmark: level::Landmark) -> Self {
        let nickname = landmark.nickname();
        let level::Landmark { name, class, tag, kind, label, team, location, .. } = landmark;
        let kind = match kind {
            ActorKind::Flag => "flag",
            ActorKind::Objective => "objective",
            ActorKind::Weapon => "weapon",
            ActorKind::Start => "start",
            ActorKind::Waypoint => "path",
            _ => "actor",
        };
        let detail = match tag.filter(|tag| !tag.eq_ignore_ascii_case(&class)) {
            Some(tag) => format!("{class}, tag {tag}"),
            None => class,
        };
        Self { name, label, nickname, detail, kind, team, location: location.into() }
    }
}

fn zones_and_places(atlas: &Atlas) -> Vec<Landmark> {
    let Survey { zones, places, .. } = Survey::new(atlas);
    let landmark = |name, label, detail, kind, center: Option<Vector>| {
        Some(Landmark {
            name,
            label,
            nickname: "",
            detail,
            kind,
            team: None,
            location: center?.into(),
        })
    };
    let is_zone = |actor: &String| zones.iter().any(|zone| zone.actor.as_ref() == Some(actor));
    let places = places.into_iter().filter(|place| !is_zone(&place.actor));
    let places = places
        .filter_map(|own| landmark(own.actor, Some(own.name), own.class, "place", own.center));
    let zones = atlas.zones().iter().zip(&zones).filter_map(|(zone, surveyed)| {
        landmark(zone.label(), None, format!("zone {}", zone.number), "zone", surveyed.center)
    });
    places.chain(zones).collect()
}

fn brush(brush: Solid<'_>) -> Option<Landmark> {
    let corners: Vec<_> = brush.polygons().iter().flat_map(|face| face.vertices()).collect();
    let middle = corners.iter().copied().reduce(|sum, corner| sum + corner)? / corners.len() as f32;
    let detail = match brush.csg() {
        Some(Csg::Add) => "solid brush",
        Some(_) => "hollow brush",
        None => "brush",
    };
    let (name, detail) = (brush.name().to_owned(), detail.to_owned());
    Some(Landmark {
        name,
        label: None,
        nickname: "",
        detail,
        kind: "brush",
        team: None,
        location: middle.into(),
    })
}
