//! The space of some zones, as few convex parts.

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::zone::{Side, ZoneTree};
use crate::Plane;
use crate::level::bounds::Bounds;
use crate::level::polygon::{WORLD_REACH, WidePlane};
use crate::level::region::NotARegion;
use crate::level::region::cell::Cell;

/// How far a corner may stick out of a merged part. It is about what a float can tell apart a
/// thousand units from the origin, so merging opens no crack that rounding would not.
const TOLERANCE: f64 = 1e-4;

/// The time to cut a cell grows with its faces. No real map's comes near this.
const MAX_FACES: usize = 256;

/// The BSP's own cells, merged wherever two together are convex.
pub fn convex_parts(tree: &ZoneTree, zones: &[u8]) -> Result<Vec<Vec<Plane>>, NotARegion> {
    let parts = merged(cells(tree, zones)?).into_iter();
    Ok(parts.map(|part| part.planes.into_iter().map(WidePlane::rounded).collect()).collect())
}

struct ConvexCell {
    planes: Vec<WidePlane>,
    corners: Vec<DVec3>,
    bounds: Bounds,
}

fn cells(tree: &ZoneTree, zones: &[u8]) -> Result<Vec<ConvexCell>, NotARegion> {
    let leads_to_zones = tree.leading_to(zones);
    let world = Cell::cuboid(DVec3::splat(-WORLD_REACH), DVec3::splat(WORLD_REACH));
    let (mut parts, mut waiting) = (Vec::new(), vec![(tree.root(), world)]);
    while let Some((side, cell)) = waiting.pop() {
        if cell.planes().count() > MAX_FACES {
            return Err(NotARegion::TooManyFaces);
        }
        let node = match side {
            Side::Node(index) => &tree.nodes[index],
            Side::Zone(_) => {
                parts.extend(ConvexCell::new(cell));
                continue;
            }
        };
        for (side, boundary) in node.sides.into_iter().zip([node.plane, node.plane.flipped()]) {
            let is_wanted = match side {
                Side::Node(child) => leads_to_zones[child],
                Side::Zone(number) => zones.contains(&number),
            };
            if is_wanted && cell.reaches_past(boundary.flipped()) {
                let mut half = cell.clone();
                half.cut(boundary);
                waiting.push((side, half));
            }
        }
    }
    Ok(parts)
}

/// Each part meets the earlier ones that lie across one of its faces. A part that is made of two
/// goes to the end of the queue, and so gets its own turn.
fn merged(cells: Vec<ConvexCell>) -> Vec<ConvexCell> {
    let mut parts: Vec<_> = cells.into_iter().map(Some).collect();
    let mut by_face = FxHashMap::<_, Vec<usize>>::default();
    for next in 0.. {
        let Some(slot) = parts.get(next) else { break };
        let Some(part) = slot else { continue };
        let found = part.planes.iter().find_map(|&face| {
            let across = by_face.get(&key(face.flipped()))?;
            across
                .iter()
                .find_map(|&other| Some((other, part.joined(parts[other].as_ref()?, face)?)))
        });
        if let Some((other, whole)) = found {
            (parts[next], parts[other]) = (None, None);
            parts.push(Some(whole));
        } else {
            part.planes.iter().for_each(|&face| by_face.entry(key(face)).or_default().push(next));
        }
    }
    parts.into_iter().flatten().collect()
}

fn key(plane: WidePlane) -> [u32; 4] {
    <[f32; 4]>::from(plane.rounded()).map(f32::to_bits)
}

impl ConvexCell {
    /// `None` if the cell is empty.
    fn new(cell: Cell) -> Option<Self> {
        let (planes, faces): (Vec<_>, Vec<_>) = cell.into_faces().unzip();
        let corners = faces.concat();
        Some(Self { planes, bounds: Bounds::around(corners.iter().copied())?, corners })
    }

    /// The union with a part that lies across `shared`, if that is convex.
    fn joined(&self, other: &Self, shared: WidePlane) -> Option<Self> {
        let are_near = self.bounds.grown(TOLERANCE).touches(other.bounds);
        if !are_near || !self.encloses(other, shared) || !other.encloses(self, shared.flipped()) {
            return None;
        }
        let both =
            Bounds::around([self.bounds.corners(), other.bounds.corners()].concat())?.grown(1.0);
        let mut cell = Cell::cuboid(both.low, both.high);
        let outer = self.planes_but(shared).chain(other.planes_but(shared.flipped()));
        outer.for_each(|plane| cell.cut(plane));
        Self::new(cell)
    }

    /// Whether all of the other part is behind each of its faces but one.
    fn encloses(&self, other: &Self, open: WidePlane) -> bool {
        self.planes_but(open)
            .all(|plane| other.corners.iter().all(|&corner| plane.distance_to(corner) <= TOLERANCE))
    }

    fn planes_but(&self, left_out: WidePlane) -> impl Iterator<Item = WidePlane> {
        self.planes.iter().copied().filter(move |&plane| key(plane) != key(left_out))
    }
}
