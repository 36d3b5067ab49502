//! The regions of a regions file, each in a colour and with its name.

use glam::{DVec2, DVec3};

use super::canvas::Canvas;
use super::floors::height_range;
use super::labels::Rank;
use super::legend::Symbol;
use super::section::Section;
use super::view::View;
use crate::level::bounds::Bounds;
use crate::level::floor::plan;
use crate::level::polygon::{WidePlane, clipped, edges};
use crate::level::region::Region;
use crate::level::region::cell::Cell;
use crate::text::{abbreviated, listed};

/// The share of their extent that is left free around regions that have no level.
const MARGIN: f64 = 0.25;

pub struct Shape<'r> {
    name: &'r str,
    parts: Vec<ConvexPart>,
    /// Around those of its parts that have an end.
    pub bounds: Option<Bounds>,
}

struct ConvexPart {
    planes: Vec<WidePlane>,
    /// `None` if it has no end.
    faces: Option<Vec<(WidePlane, Vec<DVec3>)>>,
}

impl ConvexPart {
    fn new(planes: Vec<WidePlane>) -> Self {
        let cell = Cell::behind(planes.iter().copied(), 0.0);
        Self { planes, faces: (!cell.is_endless()).then(|| cell.into_faces().collect()) }
    }

    fn cut(&self, canvas: &Canvas) -> Vec<DVec2> {
        self.planes.iter().fold(canvas.window(), |outline, &plane| {
            let (normal, offset) = canvas.section.line_of(plane);
            clipped(&outline, |corner| normal.dot(corner) - offset, 0.0)
        })
    }

    /// One that has no end could cover the whole picture, so that is cut instead.
    fn seen_from_above(&self, canvas: &Canvas) -> Vec<Vec<DVec2>> {
        let Some(faces) = &self.faces else { return vec![self.cut(canvas)] };
        let tops = faces.iter().filter(|(plane, _)| plane.normal.z > 0.0);
        tops.map(|(_, corners)| plan(corners)).collect()
    }
}

impl<'r> Shape<'r> {
    pub fn new(name: &'r str, region: &Region) -> Self {
        let parts = region.hulls().map(|hull| hull.planes.iter().copied().map(WidePlane::from));
        let parts: Vec<_> = parts.map(|planes| ConvexPart::new(planes.collect())).collect();
        let faces = parts.iter().flat_map(|part| &part.faces).flatten();
        let bounds = Bounds::around(faces.flat_map(|(_, corners)| corners).copied());
        Self { name, parts, bounds }
    }

    pub fn planes(&self) -> impl Iterator<Item = WidePlane> {
        self.parts.iter().flat_map(|part| &part.planes).copied()
    }

    fn is_endless(&self) -> bool {
        self.parts.iter().any(|part| part.faces.is_none())
    }

    /// Points that a view of it should hold: its corners, or else some of each of its planes.
    fn points(&self, section: Section) -> Vec<DVec2> {
        if let Some(bounds) = self.bounds {
            return bounds.corners().map(|corner| section.project(corner)).into();
        }
        let lines = self.planes().map(|plane| section.line_of(plane));
        let feet = lines.map(|(normal, offset)| normal * offset / normal.length_squared());
        feet.chain([DVec2::ZERO]).collect()
    }

    /// Whether any of it was there to draw.
    fn draw(&self, mut outlines: Vec<Vec<DVec2>>, canvas: &mut Canvas) -> bool {
        outlines.retain(|outline| outline.len() > 2);
        let area = |outline: &[DVec2]| edges(outline).map(|(a, b)| a.perp_dot(b)).sum::<f64>();
        let Some(largest) = outlines.iter().max_by(|a, b| area(a).total_cmp(&area(b))) else {
            return false;
        };
        let window = canvas.window();
        let corners = largest.iter().map(|corner| corner.max(window[0]).min(window[2]));
        let middle = canvas.pixel(corners.sum::<DVec2>() / largest.len() as f64);
        canvas.area("region", &outlines);
        canvas.annotate("name halo", middle, Rank::Title, self.name);
        let heights = self.bounds.filter(|_| !self.is_endless()).map(height_range);
        let text =
            format!("{}, {}", abbreviated(self.name), heights.as_deref().unwrap_or("with no end"));
        canvas.key("region", Symbol::Swatch, &text);
        true
    }
}

/// For a section through regions that have no level behind them.
pub fn canvas(shapes: &[Shape<'_>], view: &View) -> Canvas {
    let points = shapes.iter().flat_map(|shape| shape.points(view.section));
    let points = points.chain(view.ray_points.iter().copied());
    view.canvas_at_spot().unwrap_or_else(|| Canvas::around(view.section, points, MARGIN))
}

/// Whether the section cuts any of them.
pub fn draw_cut(shapes: &[Shape<'_>], canvas: &mut Canvas) -> bool {
    draw(shapes, |part, canvas| vec![part.cut(canvas)], canvas)
}

pub fn draw_from_above(shapes: &[Shape<'_>], canvas: &mut Canvas) {
    if shapes.iter().any(Shape::is_endless) {
        let section = canvas.section;
        canvas.caption(&format!(
            "A region that has no end is drawn where the section {section} cuts it."
        ));
    }
    draw(shapes, ConvexPart::seen_from_above, canvas);
}

fn draw(
    shapes: &[Shape<'_>],
    outlines: impl Fn(&ConvexPart, &Canvas) -> Vec<Vec<DVec2>>,
    canvas: &mut Canvas,
) -> bool {
    let mut unseen = Vec::new();
    for (position, shape) in shapes.iter().enumerate() {
        canvas.series = Some(position);
        let outlines = shape.parts.iter().flat_map(|part| outlines(part, canvas)).collect();
        if !shape.draw(outlines, canvas) {
            unseen.push(shape.name);
        }
    }
    canvas.series = None;
    if !unseen.is_empty() {
        canvas.caption(&format!(
            "The section does not cut these regions in this view: {}.",
            listed(&unseen)
        ));
    }
    unseen.len() < shapes.len()
}
