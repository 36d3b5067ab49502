//! The brushes and the regions that hold a point.

use std::cell::OnceCell;

use crate::Vector;
use crate::level::bounds::Bounds;
use crate::level::polygon::{WidePlane, widened};
use crate::level::region::cell::Cell;
use crate::level::region::{NotARegion, Region};
use crate::level::solid::Solid;

/// More than a region may reach past the vertices of its brush.
const MARGIN: f64 = 1.0;

pub struct Holders<'b> {
    candidates: Vec<Candidate<'b>>,
}

struct Candidate<'b> {
    solid: Solid<'b>,
    /// A region has none, since it may have no end.
    bounds: Option<Bounds>,
    /// Its region and the volume of that. They take long to find, so they wait for a point in the
    /// bounds.
    inside: OnceCell<Result<(Region, f64), NotARegion>>,
}

impl<'b> Holders<'b> {
    pub fn new(solids: impl Iterator<Item = Solid<'b>>) -> Self {
        let candidate = |solid: Solid<'b>| {
            let bounds = solid.brush().and_then(|brush| {
                let closed = brush.with_holes_closed();
                let vertices = closed.polygons.iter().flat_map(|polygon| &polygon.vertices);
                Some(Bounds::around(vertices.copied())?.grown(MARGIN))
            });
            Candidate { solid, bounds, inside: OnceCell::new() }
        };
        Self { candidates: solids.map(candidate).collect() }
    }

    /// Their names, smallest first.
    pub fn at(&self, point: Vector) -> Vec<String> {
        let wide = widened(point);
        let near =
            self.candidates.iter().filter(|own| own.bounds.is_none_or(|own| own.contains(wide)));
        let holding = near.filter_map(|Candidate { solid, inside, .. }| {
            let (region, volume) = inside.get_or_init(|| measured(*solid)).as_ref().ok()?;
            region.contains(point).then_some((solid.name(), *volume))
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
            .map(|candidate| candidate.solid.name())
            .collect()
    }
}

fn measured(solid: Solid<'_>) -> Result<(Region, f64), NotARegion> {
    let region = solid.region()?;
    let cells = region
        .hulls()
        .map(|hull| Cell::behind(hull.planes.iter().copied().map(WidePlane::from), 0.0));
    let volume = cells.map(|cell| cell.volume()).sum();
    Ok((region, volume))
}
