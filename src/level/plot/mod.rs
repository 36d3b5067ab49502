//! An SVG picture of a section through a scene.

mod canvas;
mod choice;
mod labels;
mod level;
mod names;
mod planes;
mod ray;
mod section;

use self::ray::TracedRay;
pub use self::section::Section;
use super::trace::Trace;
use super::world::{Layout, World};
use crate::text::seal::seal;
use crate::text::{Diagnostic, Severity};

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

impl Plot {
    pub(super) fn new(
        world: &World<'_>,
        title: &str,
        section: Option<Section>,
        trace: Option<&Trace>,
    ) -> Self {
        let trace = trace.filter(|trace| trace.ray.goes_somewhere());
        let section = section
            .unwrap_or_else(|| choice::best_section(&world.layout, trace.map(|trace| trace.ray)));
        let ray = trace.map(TracedRay::new);
        let ray_points: Vec<_> =
            ray.iter().flat_map(TracedRay::points).map(|point| section.project(point)).collect();
        let (mut canvas, is_blank) = match &world.layout {
            Layout::Planes(planes) => planes::draw(planes, world.records, section, &ray_points),
            Layout::Brushes(carving) => level::draw_carving(carving, section, &ray_points),
            Layout::Built(bsp) => level::draw_bsp(bsp, world.records, section, &ray_points),
        };
        if let Some(ray) = ray {
            ray.draw(section, &mut canvas);
        }
        if world.meshes > 0 {
            canvas.caption("Static meshes and terrain are not drawn, and may stop a ray sooner.");
        }
        let picture = canvas.render(title);
        let svg = format!("<!-- {} -->\n{picture}", seal("plot.svg", &picture));
        Self { svg, section, is_blank }
    }

    /// A warning about `file` if the picture [is blank](Self::is_blank). Its code is
    /// `blank-section`.
    pub fn warning(&self, file: &str) -> Option<Diagnostic> {
        self.is_blank.then(|| {
            let message = format!("the section {} cuts nothing", self.section);
            Diagnostic::about_file(Severity::Warning, "blank-section", file, message)
        })
    }
}
