//! An SVG picture of a scene: a section through it, or its floors from above.

mod actors;
mod canvas;
mod choice;
mod floors;
mod ground;
mod labels;
mod legend;
mod level;
mod names;
mod outlines;
mod overview;
mod planes;
mod ray;
mod regions;
mod section;
mod view;

use self::actors::Marks;
use self::canvas::Canvas;
use self::ray::TracedRay;
use self::regions::Shape;
pub use self::section::Section;
use self::view::View;
use super::model::Model;
use super::place::Spot;
use super::trace::Trace;
use super::world::{Layout, World};
use crate::text::seal::seal;
use crate::text::{Code, Diagnostic, Severity};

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
    /// starts, weapons and places of the level, and any regions.
    pub is_overview: bool,
}

/// What a picture is of.
pub(super) struct Subject<'s> {
    /// A level or some planes. Regions may have neither behind them.
    world: Option<&'s World<'s>>,
    /// Only a level has one.
    model: Option<Model>,
    /// If so, the model has no surfaces.
    is_too_intricate: bool,
    marks: Marks,
    regions: Vec<Shape<'s>>,
    spot: Option<Spot>,
}

impl<'s> Subject<'s> {
    pub fn new(world: &'s World<'s>, backdrop: Option<&'s World<'s>>, spot: Option<Spot>) -> Self {
        let regions = world.regions().iter().map(|own| Shape::new(&own.name, &own.region));
        let shown = if world.regions().is_empty() { Some(world) } else { backdrop };
        let level = shown.filter(|world| world.is_level());
        let faces = level.map(|level| level.solid_faces(|_, _| true));
        let is_too_intricate = matches!(faces, Some(Err(_)));
        let model =
            level.zip(faces).map(|(level, faces)| Model::new(level, faces.unwrap_or_default()));
        Self {
            world: shown,
            marks: world.atlas.map(|atlas| Marks::new(atlas, model.as_ref())).unwrap_or_default(),
            model,
            is_too_intricate,
            regions: regions.collect(),
            spot,
        }
    }

    fn has_overview(&self) -> bool {
        let is_played = self.model.as_ref().is_some_and(|model| !model.visited.points.is_empty());
        let has_ground = self.world.is_some_and(|world| {
            !world.ground.meshes.is_empty() || (world.layout.is_empty() && world.has_ground())
        });
        self.spot.is_none()
            && (is_played || has_ground || self.regions.iter().any(|shape| shape.bounds.is_some()))
    }

    fn draw_overview(&self) -> Canvas {
        let mut canvas = overview::draw(self.model.as_ref(), &self.marks, &self.regions);
        if self.is_too_intricate {
            canvas.caption(
                "No floor is drawn, because the brushes cross each other too often. Use the built map.",
            );
        }
        canvas
    }

    fn best_section(&self, trace: Option<&Trace>) -> Section {
        let ray = trace.map(|trace| trace.ray);
        let best = self.world.and_then(|world| choice::best_section(&world.layout, ray));
        let best = best
            .unwrap_or_else(|| choice::across(self.regions.iter().flat_map(Shape::planes), ray));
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
        let layout = self.world.map(|world| (&world.layout, world.records));
        let (mut canvas, is_blank) = match (layout, &self.model) {
            (Some((Layout::Planes(planes), records)), _) => planes::draw(planes, records, &view),
            (Some((Layout::Brushes(carving), _)), Some(model)) => {
                level::draw_carving(carving, model, &view)
            }
            (Some((Layout::Built(bsp), records)), Some(model)) => {
                level::draw_bsp(bsp, records, model, &view)
            }
            _ => (regions::canvas(&self.regions, &view), true),
        };
        let shows_ground =
            self.model.as_ref().is_some_and(|own| ground::draw_cut(own, &mut canvas));
        let shows_a_region = regions::draw_cut(&self.regions, &mut canvas);
        if let Some(ray) = ray {
            ray.draw(section, &mut canvas);
        }
        if let Some(spot) = self.spot {
            self.marks.draw_near(spot, &mut canvas);
        }
        (canvas, is_blank && !shows_ground && !shows_a_region)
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
            (subject.draw_overview(), false)
        } else {
            subject.draw_section(section.unwrap_or_else(|| subject.best_section(trace)), trace)
        };
        if let Some(caption) = subject.world.and_then(|world| world.ground.unread.caption()) {
            canvas.warn(&caption);
        }
        if trace.is_some_and(|trace| trace.hits_a_back) {
            canvas
                .warn("The ray meets that triangle from behind. The game may let a shot through.");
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
            Diagnostic::about_file(Severity::Warning, Code::BlankSection, file, message)
        })
    }
}
