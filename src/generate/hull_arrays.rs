//! The hulls of a data class, laid out for its script to read quickly.

use super::array::Array;
use super::element::Element;
use super::hull::{DataHull, DataSearchTree, Leaf};
use super::hull_maps::Maps;
use super::plane_store::PlaneStore;
use crate::{Plane, Vector};

/// In place of a leaf's hull, if only trying its parts can tell.
const UNDECIDED: i32 = -2;

/// The template says what each holds. Those that a class has no use for are empty.
pub struct HullArrays {
    pub normals: Array,
    pub offsets: Array,
    pub first_faces: Array,
    pub face_ends: Array,
    pub first_bevels: Array,
    pub part_hulls: Array,
    pub names: Array,
    pub first_parts: Array,
    pub hull_rests: Array,
    pub rest_locations: Array,
    pub rest_rotations: Array,
    pub mover_names: Array,
    pub mover_hulls: Array,
    pub rest_mirrors: Array,
    pub map_names: Array,
    pub hull_maps: Array,
    pub roots: Array,
    pub cut_normals: Array,
    pub cut_backs: Array,
    pub cut_fronts: Array,
    pub behind: Array,
    pub in_front: Array,
    pub leaf_hulls: Array,
    pub first_candidates: Array,
    pub candidates: Array,
}

impl HullArrays {
    pub fn new(
        imported: &[Plane],
        hulls: &[DataHull],
        maps: &Maps,
        search: &DataSearchTree,
    ) -> Self {
        let parts: Vec<_> = hulls.iter().flat_map(|hull| &hull.parts).collect();
        let PlaneStore { planes, faces, first_bevels } = PlaneStore::new(imported, &parts);
        let owners: Vec<_> = hulls
            .iter()
            .enumerate()
            .flat_map(|(number, hull)| vec![number; hull.parts.len()])
            .collect();
        let movers = || hulls.iter().filter_map(|hull| hull.mover.as_ref());
        let has_mirrors = movers().any(|mover| mover.mirror != Vector::new(1.0, 1.0, 1.0));
        let DataSearchTree { roots, cuts, leaves } = search;
        let leaf_hull = |leaf: &Leaf| match leaf.parts.first() {
            None => Element::Int(-1),
            Some(&part) if leaf.is_filled => owners[part].into(),
            Some(_) => Element::Int(UNDECIDED),
        };
        let is_divided = maps.divide_hulls();
        let text = |name: &String| Element::Text(name.clone());
        Self {
            normals: Array::new(
                "vector",
                "Normals",
                planes.iter().map(|plane| Element::Vector(plane.normal())),
            ),
            offsets: Array::new(
                "float",
                "Offsets",
                planes.iter().map(|plane| Element::Float(plane.w)),
            ),
            first_faces: ints("FirstFaces", faces.iter().map(|run| run.start)),
            face_ends: ints("FaceEnds", faces.iter().map(|run| run.end)),
            first_bevels: ints("FirstBevels", first_bevels.into_iter()),
            part_hulls: ints("PartHulls", owners.iter().copied()),
            names: Array::new("string", "HullNames", hulls.iter().map(|hull| text(&hull.name))),
            first_parts: ints("FirstParts", starts(hulls.iter().map(|hull| hull.parts.len()))),
            hull_rests: ints("HullRests", rest_numbers(hulls)),
            rest_locations: Array::new(
                "vector",
                "RestLocations",
                movers().map(|mover| Element::Vector(mover.location)),
            ),
            rest_rotations: Array::new(
                "rotator",
                "RestRotations",
                movers().map(|mover| Element::Rotator(mover.rotation)),
            ),
            mover_names: Array::new(
                "string",
                "MoverNames",
                movers().map(|mover| text(&mover.name)),
            ),
            mover_hulls: ints(
                "MoverHulls",
                (0..hulls.len()).filter(|&hull| hulls[hull].mover.is_some()),
            ),
            rest_mirrors: Array::new(
                "vector",
                "RestMirrors",
                movers().filter(|_| has_mirrors).map(|mover| Element::Vector(mover.mirror)),
            ),
            map_names: Array::new(
                "string",
                "MapNames",
                maps.names.iter().filter(|_| is_divided).map(text),
            ),
            hull_maps: ints("HullMaps", maps.numbers.iter().copied().filter(|_| is_divided)),
            roots: ints(
                "Roots",
                roots.iter().filter(|_| is_divided).map(|&link| Element::Int(link)),
            ),
            cut_normals: Array::new(
                "vector",
                "CutNormals",
                cuts.iter().map(|cut| Element::Vector(cut.normal)),
            ),
            cut_backs: Array::new(
                "float",
                "CutBacks",
                cuts.iter().map(|cut| Element::Float(cut.band[0])),
            ),
            cut_fronts: Array::new(
                "float",
                "CutFronts",
                cuts.iter().map(|cut| Element::Float(cut.band[1])),
            ),
            behind: ints("Behind", cuts.iter().map(|cut| Element::Int(cut.links[0]))),
            in_front: ints("InFront", cuts.iter().map(|cut| Element::Int(cut.links[1]))),
            leaf_hulls: ints("LeafHulls", leaves.iter().map(leaf_hull)),
            first_candidates: ints(
                "FirstCandidates",
                starts(leaves.iter().map(|leaf| leaf.parts.len())),
            ),
            candidates: ints("Candidates", leaves.iter().flat_map(|leaf| &leaf.parts).copied()),
        }
    }

    pub fn has_movers(&self) -> bool {
        self.hull_rests.is_declared()
    }

    pub fn has_maps(&self) -> bool {
        self.hull_maps.is_declared()
    }

    pub fn has_search(&self) -> bool {
        self.leaf_hulls.is_declared()
    }

    /// A tree over hulls that are all endless is only its leaves.
    pub fn has_cuts(&self) -> bool {
        self.cut_normals.is_declared()
    }

    pub fn plane_arrays(&self) -> [&Array; 2] {
        [&self.normals, &self.offsets]
    }

    pub fn part_arrays(&self) -> [&Array; 4] {
        [&self.first_faces, &self.face_ends, &self.first_bevels, &self.part_hulls]
    }

    pub fn hull_arrays(&self) -> [&Array; 2] {
        [&self.names, &self.first_parts]
    }

    pub fn rest_arrays(&self) -> [&Array; 3] {
        [&self.hull_rests, &self.rest_locations, &self.rest_rotations]
    }

    /// An `.ini` file may lack these, and a class may ignore them, so they have their own checksum.
    pub fn mover_arrays(&self) -> [&Array; 3] {
        [&self.mover_names, &self.mover_hulls, &self.rest_mirrors]
    }

    pub fn map_arrays(&self) -> [&Array; 3] {
        [&self.map_names, &self.hull_maps, &self.roots]
    }

    pub fn cut_arrays(&self) -> [&Array; 5] {
        [&self.cut_normals, &self.cut_backs, &self.cut_fronts, &self.behind, &self.in_front]
    }

    pub fn leaf_arrays(&self) -> [&Array; 3] {
        [&self.leaf_hulls, &self.first_candidates, &self.candidates]
    }

    /// The faces of a part are looked up so often that they have no function for it.
    pub fn read_by_call(&self) -> impl Iterator<Item = &Array> {
        let inline = [self.first_faces.name, self.face_ends.name];
        self.all().into_iter().filter(move |array| !inline.contains(&array.name))
    }

    pub fn all(&self) -> Vec<&Array> {
        [self.required(), self.mover_arrays().into()].concat()
    }

    /// Those that every `.ini` file has, in the order of its checksum.
    pub fn required(&self) -> Vec<&Array> {
        let groups: [&[&Array]; 7] = [
            &self.hull_arrays(),
            &self.map_arrays(),
            &self.rest_arrays(),
            &self.part_arrays(),
            &self.plane_arrays(),
            &self.cut_arrays(),
            &self.leaf_arrays(),
        ];
        groups.concat()
    }
}

fn ints(name: &'static str, values: impl Iterator<Item = impl Into<Element>>) -> Array {
    Array::new("int", name, values)
}

/// Each hull's place among those with a mover, or -1. Nothing, if none has a mover.
fn rest_numbers(hulls: &[DataHull]) -> impl Iterator<Item = Element> {
    let has_movers = hulls.iter().any(|hull| hull.mover.is_some());
    let mut numbers = 0..;
    let number =
        move |hull: &DataHull| hull.mover.as_ref().and_then(|_| numbers.next()).unwrap_or(-1);
    hulls.iter().filter(move |_| has_movers).map(number).map(Element::Int)
}

/// Where each of some runs starts, and then where the last one ends. Nothing, if there are none.
fn starts(lengths: impl ExactSizeIterator<Item = usize>) -> impl Iterator<Item = usize> {
    let first = (lengths.len() > 0).then_some(0);
    first.into_iter().chain(lengths.scan(0, |end, length| {
        *end += length;
        Some(*end)
    }))
}
