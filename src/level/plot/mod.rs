//! An SVG picture of a scene: a section through it, or its floors from above.

mod actors;
mod canvas;
mod choice;
mod floors;
mod labels;
mod legend;
mod level;
mod names;
mod overview;
mod planes;
mod ray;
mod regions;
mod section;
mod view;

use self::actors::Marker;
use self::canvas::Canvas;
use self::ray::TracedRay;
use self::regions::Shape;
pub use self::section::Section;
use self::view::View;
use super::place::Spot;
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
    /// Where it was cut. For an overview, this is the height that most of the level is near.
    pub section: Section,
    /// The section passes through nothing.
    pub is_blank: bool,
    /// It is no section. It shows from above the floors that players can reach, with the flags,
    /// starts, weapons and zones of the level, and any regions.
    pub is_overview: bool,
}

/// What a picture is of.
pub(super) struct Subject<'s> {
    /// A level or some planes. Regions may have neither behind them.
    world: Option<&'s World<'s>>,
    markers: Vec<Marker<'s>>,
    regions: Vec<Shape<'s>>,
    spot: Option<Spot>,
}

impl<'s> Subject<'s> {
    pub fn new(world: &'s World<'s>, backdrop: Option<&'s World<'s>>, spot: Option<Spot>) -> Self {
        Self {
            world: if world.regions.is_empty() { Some(world) } else { backdrop },
            markers: world.atlas.map(Marker::all).unwrap_or_default(),
            regions: world.regions.iter().map(|&(name, region)| Shape::new(name, region)).collect(),
            spot,
        }
    }

    fn has_overview(&self) -> bool {
        let has_level = self.world.is_some_and(|world| !matches!(world.layout, Layout::Planes(_)));
        let is_played = has_level && self.markers.iter().any(|marker| marker.kind.is_visited());
        self.spot.is_none()
            && (is_played || self.regions.iter().any(|shape| shape.bounds.is_some()))
    }

    fn best_section(&self, trace: Option<&Trace>) -> Section {
        let ray = trace.map(|trace| trace.ray);
        let best = match self.world {
            Some(world) => choice::best_section(&world.layout, ray),
            None => choice::across(self.regions.iter().flat_map(Shape::planes), ray),
        };
        match (self.spot, ray) {
            (Some(spot), None) => Section { at: spot.center[best.axis as usize], ..best },
            _ => best,
        }
    }

    /// The picture, and whether it is blank.
    fn draw_section(&self, section: Section, trace: Option<&Trace>) -> (Canvas, bool) {
        let ray = trace.map(TracedRay::new);
        let ray_points = ray.iter().flat_map(TracedRay::points).map(|point| section.project(point));
        let view = View { section, ray_points: ray_points.collect(), spot: self.spot };
        let (mut canvas, is_blank) = match self.world.map(|world| (&world.layout, world.records)) {
            Some((Layout::Planes(planes), records)) => planes::draw(planes, records, &view),
            Some((Layout::Brushes(carving), _)) => level::draw_carving(carving, &view),
            Some((Layout::Built(bsp), records)) => level::draw_bsp(bsp, records, &view),
            None => (regions::canvas(&self.regions, &view), true),
        };
        let shows_a_region = regions::draw_cut(&self.regions, &mut canvas);
        if let Some(ray) = ray {
            ray.draw(section, &mut canvas);
        }
        if let Some(spot) = self.spot {
            actors::draw_near(&self.markers, spot, &mut canvas);
        }
        (canvas, is_blank && !shows_a_region)
    }
}

impl Plot {
    pub(super) fn new(
        subject: &Subject<'_>,
        title: &str,
        section: Option<Section>,
        trace: Option<&Trace>,
    ) -> Self {
        let trace = trace.filter(|trace| trace.ray.goes_somewhere());
        let is_overview = section.is_none() && trace.is_none() && subject.has_overview();
        let (mut canvas, is_blank) = if is_overview {
            (overview::draw(subject.world, &subject.markers, &subject.regions), false)
        } else {
            subject.draw_section(section.unwrap_or_else(|| subject.best_section(trace)), trace)
        };
        if subject.world.is_some_and(|world| world.meshes > 0) {
            canvas.caption("Static meshes and terrain are not drawn, and may stop a ray sooner.");
        }
        let section = canvas.section;
        let view = if is_overview { "from above".to_owned() } else { format!("section {section}") };
        let picture = canvas.render(&format!("{title}, {view}"));
        let svg = format!("<!-- {} -->\n{picture}", seal("plot.svg", &picture));
        Self { svg, section, is_blank, is_overview }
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
