//! An SVG picture of a section through a scene.

mod canvas;
mod level;
mod planes;
mod section;

use glam::{DVec2, DVec3};

use self::canvas::Canvas;
pub use self::section::Section;
use super::{Probe, Scene, Trace, World};
use crate::level::shapes::WidePlane;
use crate::text::number::rounded;

pub struct Plot {
    pub svg: String,
    pub section: Section,
    /// The section passes through nothing.
    pub is_blank: bool,
}

/// A ray's points, in the world.
struct Shot {
    start: DVec3,
    dir: DVec3,
    /// The hit, and the point of the hit plane that is nearest to the start.
    landing: Option<(DVec3, DVec3)>,
}

pub fn plot(
    title: &str,
    scene: &Scene<'_>,
    section: Option<Section>,
    probe: Option<Probe>,
) -> Plot {
    let traced = probe.map(|probe| (probe, scene.trace(probe)));
    let shot = traced.as_ref().map(|(probe, trace)| Shot::of(*probe, trace));
    let section = section.unwrap_or_else(|| Section::choose(scene, probe));
    let ray_points: Vec<_> =
        shot.iter().flat_map(Shot::points).map(|point| section.project(point)).collect();
    let (mut canvas, is_blank) = match &scene.world {
        World::Planes(records) => planes::draw(records, scene.records, section, &ray_points),
        World::Brushes(carving) => level::draw_carving(carving, section, &ray_points),
        World::Built(bsp) => level::draw_bsp(bsp, section, &ray_points),
    };
    if let Some((shot, (_, trace))) = shot.as_ref().zip(traced.as_ref()) {
        shot.draw(trace, section, &mut canvas);
    }
    let svg = canvas.render(title);
    Plot { svg, section, is_blank }
}

impl Shot {
    fn of(probe: Probe, trace: &Trace<'_>) -> Self {
        let landing = trace.hit.as_ref().map(|hit| {
            let plane = WidePlane::from(hit.record.plane);
            let foot = probe.start
                - plane.normal * plane.distance_to(probe.start) / plane.normal.length_squared();
            (probe.start + probe.dir * f64::from(hit.t), foot)
        });
        Self { start: probe.start, dir: probe.dir, landing }
    }

    fn points(&self) -> impl Iterator<Item = DVec3> {
        std::iter::once(self.start).chain(self.landing.into_iter().flat_map(<[DVec3; 2]>::from))
    }

    fn draw(&self, trace: &Trace<'_>, section: Section, canvas: &mut Canvas) {
        let start = section.project(self.start);
        let start_pixel = canvas.pixel(start);
        if let Some(((point, foot), hit)) = self.landing.zip(trace.hit.as_ref()) {
            let distance = rounded(self.start.distance(foot));
            let (t, place) = (rounded(hit.t.into()), point.to_array().map(rounded).join(", "));
            let (point, foot) =
                (canvas.pixel(section.project(point)), canvas.pixel(section.project(foot)));
            canvas.stroke("perpendicular", [start_pixel, foot]);
            canvas.arrow("ray", start_pixel, point);
            canvas.dot("hit", point);
            // Each label goes on the side of its line that faces away from the other line.
            let side = (point - start_pixel).normalize_or(DVec2::Y).perp();
            let away = if side.dot(foot - point) > 0.0 { -side } else { side };
            canvas.label("ray-text", start_pixel.lerp(point, 0.6), away, &format!("T = {t}"));
            canvas.label(
                "note",
                start_pixel.lerp(foot, 0.5),
                -away,
                &format!("distance {distance}"),
            );
            canvas.caption(&format!("The ray hits {} at ({place}).", hit.record.title()));
        } else if trace.starts_solid {
            canvas.caption("The ray starts inside solid.");
        } else {
            let heading = canvas.pixel_direction(section.project(self.dir));
            canvas.arrow("ray", start_pixel, start_pixel + heading * 120.0);
            canvas.caption("The ray hits nothing.");
        }
        let behind = -canvas.pixel_direction(section.project(self.dir));
        canvas.dot("start", start_pixel);
        canvas.label("ray-text", start_pixel, behind.normalize_or(DVec2::NEG_Y), "start");
        if self.points().any(|point| section.plane().distance_to(point).abs() > 0.01) {
            canvas.caption(
                "The ray or its perpendicular leaves this section, and is drawn projected onto it.",
            );
        }
    }
}
