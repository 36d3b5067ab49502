//! An SVG picture of a section through a scene.

mod canvas;
mod choice;
mod labels;
mod level;
mod names;
mod planes;
mod section;

use glam::{DVec2, DVec3};

use self::canvas::Canvas;
pub use self::section::Section;
use super::{Probe, Scene, Trace, World};
use crate::Ray;
use crate::generate::seal::seal;
use crate::level::polygon::WidePlane;
use crate::text::wording::rounded;

/// How long the arrow of a ray that hits nothing is.
const MISS_PIXELS: f64 = 120.0;
/// A point further than this from the section is only projected onto it.
const OFF_SECTION: f64 = 0.01;
/// How far along the ray and its perpendicular their labels are. They differ to keep them apart.
const RAY_LABEL_SHARE: f64 = 0.6;
const PERPENDICULAR_LABEL_SHARE: f64 = 0.5;

/// A picture of a scene.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plot {
    /// A whole SVG file.
    pub svg: String,
    /// Where it was cut.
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
    trace: Trace,
}

impl Scene<'_> {
    /// Draws a section, and any ray. With none chosen, it cuts along the ray, or else where the
    /// most is shown.
    pub fn plot(&self, title: &str, section: Option<Section>, ray: Option<Ray>) -> Plot {
        self.plot_probe(title, section, ray.map(Probe::from))
    }

    pub(crate) fn plot_probe(
        &self,
        title: &str,
        section: Option<Section>,
        probe: Option<Probe>,
    ) -> Plot {
        let probe = probe.filter(|probe| probe.goes_somewhere());
        let shot = probe.map(|probe| Shot::new(probe, self.trace_probe(probe)));
        let section = section.unwrap_or_else(|| Section::choose(self, probe));
        let ray_points: Vec<_> =
            shot.iter().flat_map(Shot::points).map(|point| section.project(point)).collect();
        let (mut canvas, is_blank) = match &self.world {
            World::Planes(records) => planes::draw(records, self.records, section, &ray_points),
            World::Brushes(carving) => level::draw_carving(carving, section, &ray_points),
            World::Built(bsp) => level::draw_bsp(bsp, self.records, section, &ray_points),
        };
        if let Some(shot) = shot {
            shot.draw(section, &mut canvas);
        }
        if self.meshes > 0 {
            canvas.caption("Static meshes and terrain are not drawn, and may stop a ray sooner.");
        }
        let picture = canvas.render(title);
        let svg = format!("<!-- {} -->\n{picture}", seal("plot.svg", &picture));
        Plot { svg, section, is_blank }
    }
}

impl Shot {
    fn new(probe: Probe, trace: Trace) -> Self {
        let landing = trace.hit.as_ref().map(|hit| {
            let plane = WidePlane::from(hit.record.plane);
            let foot = probe.start
                - plane.normal * plane.distance_to(probe.start) / plane.normal.length_squared();
            (probe.start + probe.dir * f64::from(hit.t), foot)
        });
        Self { start: probe.start, dir: probe.dir, landing, trace }
    }

    fn points(&self) -> impl Iterator<Item = DVec3> {
        std::iter::once(self.start).chain(self.landing.into_iter().flat_map(<[DVec3; 2]>::from))
    }

    fn draw(&self, section: Section, canvas: &mut Canvas) {
        let start = section.project(self.start);
        let start_pixel = canvas.pixel(start);
        if let Some(((point, foot), hit)) = self.landing.zip(self.trace.hit.as_ref()) {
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
            canvas.label(
                "ray-text",
                start_pixel.lerp(point, RAY_LABEL_SHARE),
                away,
                &format!("T = {t}"),
            );
            canvas.label(
                "note",
                start_pixel.lerp(foot, PERPENDICULAR_LABEL_SHARE),
                -away,
                &format!("distance {distance}"),
            );
            canvas.caption(&format!("The ray hits {} at ({place}).", hit.record.title()));
        } else if self.trace.starts_solid {
            canvas.caption("The ray starts inside solid.");
        } else {
            let heading = canvas.pixel_direction(section.project(self.dir));
            canvas.arrow("ray", start_pixel, start_pixel + heading * MISS_PIXELS);
            canvas.caption("The ray hits nothing.");
        }
        let behind = -canvas.pixel_direction(section.project(self.dir));
        canvas.dot("start", start_pixel);
        canvas.label("ray-text", start_pixel, behind.normalize_or(DVec2::NEG_Y), "start");
        if self.points().any(|point| section.plane().distance_to(point).abs() > OFF_SECTION) {
            canvas.caption(
                "The ray or its perpendicular leaves this section, and is drawn projected onto it.",
            );
        }
    }
}
