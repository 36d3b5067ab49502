//! Hands the regions of brushes to the generator, which knows nothing of levels.

use crate::generate::{
    Cut, DataClass, DataHull, DataSearchTree, Error, HullMover, HullPart, Leaf, MapUse, SearchRoom,
};
use crate::level::{Mover, Region, Solid};

impl DataClass {
    /// Gives the class a hull for each solid, from its region. No mover may be distorted.
    pub(crate) fn set_regions(
        &mut self,
        solids: &[Solid<'_>],
        regions: &[Region],
        map_use: MapUse,
    ) -> Result<(), Error> {
        let hulls = solids.iter().zip(regions).map(|(&solid, region)| hull(solid, region));
        self.set_hulls(hulls.collect(), map_use, |views, room| search(regions, views, room))
    }
}

fn mover(Mover { name, rest, post_scale }: &Mover) -> Option<HullMover> {
    let (name, mirror) = (name.clone(), post_scale.mirror()?);
    Some(HullMover { name, location: rest.location, rotation: rest.rotation, mirror })
}

fn hull(solid: Solid<'_>, region: &Region) -> DataHull {
    let parts = region
        .bevelled_parts()
        .map(|(faces, bevels)| HullPart { faces: faces.to_vec(), bevels: Some(bevels) });
    DataHull {
        name: solid.name().to_owned(),
        map: solid.map().map(Into::into),
        mover: solid.mover().and_then(mover),
        parts: parts.collect(),
    }
}

fn search(regions: &[Region], views: &[Vec<usize>], room: SearchRoom) -> DataSearchTree {
    // A class of one map sees the same hulls under its name as under none. One tree serves both.
    let mut distinct = views.to_vec();
    distinct.sort();
    distinct.dedup();
    let found = Region::search(regions, &distinct, room.cuts, room.candidates);
    let roots =
        views.iter().map(|view| found.roots[distinct.partition_point(|other| other < view)]);
    let cuts = found.cuts.into_iter().map(|cut| Cut {
        normal: cut.normal,
        band: cut.band,
        links: cut.links,
    });
    let leaves =
        found.leaves.into_iter().map(|leaf| Leaf { parts: leaf.parts, is_filled: leaf.is_filled });
    DataSearchTree { roots: roots.collect(), cuts: cuts.collect(), leaves: leaves.collect() }
}
