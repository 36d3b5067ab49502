//! A ray over a picture, with the perpendicular from its start to the plane that it hits.

use glam::{DVec2, DVec3};

use super::canvas::Canvas;
use super::section::Section;
use crate::level::polygon::WidePlane;
use crate::level::trace::{Hit, Trace};
use crate::text::wording::rounded;

/// How long the arrow of a ray that hits nothing is.
const MISS_PIXELS: f64 = 120.0;
/// A point further than this from the section is only projected onto it.
const OFF_SECTION: f64 = 0.01;
/// How far along the ray and its perpendicular their labels are. They differ to keep them apart.
const RAY_LABEL_SHARE: f64 = 0.6;
const PERPENDICULAR_LABEL_SHARE: f64 = 0.5;

pub struct TracedRay<'t> {
    trace: &'t Trace,
    landing: Option<Landing<'t>>,
}

struct Landing<'t> {
    hit: &'t Hit,
    point: DVec3,
    /// The point of the hit plane that is nearest to the start of the ray.
    foot: DVec3,
}

impl<'t> TracedRay<'t> {
    pub fn new(trace: &'t Trace) -> Self {
        let start = trace.ray.start;
        let landing = trace.hit.as_ref().map(|hit| {
            let plane = WidePlane::from(hit.record.plane);
            let foot =
                start - plane.normal * plane.distance_to(start) / plane.normal.length_squared();
            Landing { hit, point: trace.ray.at(hit.t.into()), foot }
        });
        Self { trace, landing }
    }

    /// The points that the picture must have room for.
    pub fn points(&self) -> impl Iterator<Item = DVec3> {
        let ends = self.landing.iter().flat_map(|landing| [landing.point, landing.foot]);
        std::iter::once(self.trace.ray.start).chain(ends)
    }

    pub fn draw(&self, section: Section, canvas: &mut Canvas) {
        let ray = self.trace.ray;
        let start = canvas.pixel(section.project(ray.start));
        let heading = canvas.pixel_direction(section.project(ray.dir));
        if let Some(landing) = &self.landing {
            landing.draw(ray.start, section, canvas);
        } else if self.trace.starts_solid {
            canvas.caption("The ray starts inside solid.");
        } else {
            canvas.arrow("ray", start, start + heading * MISS_PIXELS);
            canvas.caption("The ray hits nothing.");
        }
        canvas.dot("start", start);
        canvas.label("ray-text", start, (-heading).normalize_or(DVec2::NEG_Y), "start");
        if self.points().any(|point| section.plane().distance_to(point).abs() > OFF_SECTION) {
            canvas.caption(
                "The ray or its perpendicular leaves this section, and is drawn projected onto it.",
            );
        }
    }
}

impl Landing<'_> {
    fn draw(&self, start: DVec3, section: Section, canvas: &mut Canvas) {
        let t = format!("T = {}", rounded(self.hit.t.into()));
        let distance = format!("distance {}", rounded(start.distance(self.foot)));
        let place = self.point.to_array().map(rounded).join(", ");

        let [start, point, foot] =
            [start, self.point, self.foot].map(|point| canvas.pixel(section.project(point)));
        canvas.stroke("perpendicular", [start, foot]);
        canvas.arrow("ray", start, point);
        canvas.dot("hit", point);
        // Each label goes on the side of its line that faces away from the other line.
        let side = (point - start).normalize_or(DVec2::Y).perp();
        let away = if side.dot(foot - point) > 0.0 { -side } else { side };
        canvas.label("ray-text", start.lerp(point, RAY_LABEL_SHARE), away, &t);
        canvas.label("note", start.lerp(foot, PERPENDICULAR_LABEL_SHARE), -away, &distance);
        canvas.caption(&format!("The ray hits {} at ({place}).", self.hit.record.title()));
    }
}
