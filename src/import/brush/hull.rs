//! Hands the regions of brushes to the generator, which knows nothing of levels.

use crate::generate::{Cut, DataClass, DataHull, HullPart, Leaf, Search};
use crate::level::{Region, Solid};

impl DataClass {
    /// Gives the class a hull for each solid, from its region.
    pub(crate) fn set_regions(
        &mut self,
        solids: &[Solid<'_>],
        regions: &[Region],
        requires_map: bool,
    ) {
        let hulls = solids.iter().zip(regions).map(|(&solid, region)| hull(solid, region));
        self.set_hulls(hulls.collect(), requires_map, |views, max_cuts| {
            search(regions, views, max_cuts)
        });
    }
}

fn hull(solid: Solid<'_>, region: &Region) -> DataHull {
    let parts = region
        .bevelled_parts()
        .map(|(faces, bevels)| HullPart { faces: faces.to_vec(), bevels: Some(bevels) });
    DataHull {
        name: solid.name().to_owned(),
        map: solid.map().map(Into::into),
        rest: solid.rest().map(|pose| (pose.location, pose.rotation)),
        parts: parts.collect(),
    }
}

fn search(regions: &[Region], views: &[Vec<usize>], max_cuts: usize) -> Search {
    // A class of one map sees the same hulls under its name as under none. One tree serves both.
    let mut distinct = views.to_vec();
    distinct.sort();
    distinct.dedup();
    let found = Region::search(regions, &distinct, max_cuts);
    let roots =
        views.iter().map(|view| found.roots[distinct.partition_point(|other| other < view)]);
    let cuts = found.cuts.into_iter().map(|cut| Cut {
        normal: cut.normal,
        band: cut.band,
        links: cut.links,
    });
    let leaves =
        found.leaves.into_iter().map(|leaf| Leaf { parts: leaf.parts, is_filled: leaf.is_filled });
    Search { roots: roots.collect(), cuts: cuts.collect(), leaves: leaves.collect() }
}
