//! The brushes that hold a point.

use std::cell::OnceCell;

use crate::Vector;
use crate::level::bounds::Bounds;
use crate::level::brush::Brush;
use crate::level::polygon::{WidePlane, widened};
use crate::level::region::cell::Cell;
use crate::level::region::{NotARegion, Region};

/// More than a region may reach past the vertices of its brush.
const MARGIN: f64 = 1.0;

pub struct Holders<'b> {
    candidates: Vec<Candidate<'b>>,
}

struct Candidate<'b> {
    brush: &'b Brush,
    bounds: Bounds,
    /// Its region and the volume of that. They take long to find, so they wait for a point in the
    /// bounds.
    inside: OnceCell<Result<(Region, f64), NotARegion>>,
}

impl<'b> Holders<'b> {
    pub fn new(brushes: impl Iterator<Item = &'b Brush>) -> Self {
        let candidate = |brush: &'b Brush| {
            let closed = brush.with_holes_closed();
            let vertices = closed.polygons.iter().flat_map(|polygon| &polygon.vertices);
            let bounds = Bounds::around(vertices.copied())?.grown(MARGIN);
            Some(Candidate { brush, bounds, inside: OnceCell::new() })
        };
        Self { candidates: brushes.filter_map(candidate).collect() }
    }

    /// Their names, smallest first.
    pub fn at(&self, point: Vector) -> Vec<String> {
        let wide = widened(point);
        let near = self.candidates.iter().filter(|candidate| candidate.bounds.contains(wide));
        let holding = near.filter_map(|Candidate { brush, inside, .. }| {
            let (region, volume) = inside.get_or_init(|| measured(brush)).as_ref().ok()?;
            region.contains(point).then_some((brush.name(), *volume))
        });
        let mut holding: Vec<_> = holding.collect();
        holding.sort_by(|a, b| a.1.total_cmp(&b.1));
        holding.into_iter().map(|(name, _)| name.to_owned()).collect()
    }

    /// The names of those that may hold one of the points so far, but have no region to tell by. A
    /// flat brush holds nothing.
    pub fn undecided(&self) -> Vec<&'b str> {
        let is_undecided = |candidate: &&Candidate<'_>| matches!(candidate.inside.get(), Some(Err(cause)) if *cause != NotARegion::Flat);
        self.candidates
            .iter()
            .filter(is_undecided)
            .map(|candidate| candidate.brush.name())
            .collect()
    }
}

fn measured(brush: &Brush) -> Result<(Region, f64), NotARegion> {
    let region = brush.region()?;
    let cells = region
        .hulls()
        .map(|hull| Cell::behind(hull.planes.iter().copied().map(WidePlane::from), 0.0));
    let volume = cells.map(|cell| cell.volume()).sum();
    Ok((region, volume))
}
