//! The hulls of a data class, laid out for its script to read quickly.

use super::array::Array;
use super::hull_search::{HullPart, Search};
use crate::text::wording::Decimal;

#[derive(Clone, Debug)]
pub struct DataHull {
    pub name: String,
    pub parts: Vec<HullPart>,
}

/// The template says what each holds.
pub struct HullArrays {
    pub names: Array,
    pub normals: Array,
    pub offsets: Array,
    pub first_faces: Array,
    /// These two are empty if each hull is one part.
    pub first_parts: Array,
    pub part_hulls: Array,
    /// These are empty if there is no search.
    pub cut_normals: Array,
    pub cut_offsets: Array,
    pub behind: Array,
    pub in_front: Array,
    pub candidates: Array,
}

impl HullArrays {
    pub fn new(hulls: &[DataHull]) -> Self {
        let parts: Vec<_> = hulls.iter().flat_map(|hull| &hull.parts).collect();
        let faces = || parts.iter().flat_map(|part| &part.planes);
        let divided = if parts.len() > hulls.len() { hulls } else { &[] };
        let owners = divided
            .iter()
            .enumerate()
            .flat_map(|(number, hull)| hull.parts.iter().map(move |_| number));
        let Search { cuts, mut candidates } = Search::new(&parts);
        if cuts.is_empty() {
            candidates.clear();
        }
        Self {
            names: Array::new(
                "string",
                "HullNames",
                "HullName",
                hulls.iter().map(|hull| format!("\"{}\"", hull.name)),
            ),
            normals: Array::new(
                "vector",
                "Normals",
                "GetNormal",
                faces().map(|face| face.normal()),
            ),
            offsets: Array::new(
                "float",
                "Offsets",
                "GetOffset",
                faces().map(|face| Decimal(face.w)),
            ),
            first_faces: Array::new(
                "int",
                "FirstFaces",
                "GetFirstFace",
                starts(parts.iter().map(|part| part.planes.len())),
            ),
            first_parts: Array::new(
                "int",
                "FirstParts",
                "GetFirstPart",
                starts(divided.iter().map(|hull| hull.parts.len())),
            ),
            part_hulls: Array::new("int", "PartHulls", "GetPartHull", owners),
            cut_normals: Array::new("vector", "CutNormals", "", cuts.iter().map(|cut| cut.normal)),
            cut_offsets: Array::new(
                "float",
                "CutOffsets",
                "",
                cuts.iter().map(|cut| Decimal(cut.offset)),
            ),
            behind: Array::new("int", "Behind", "", cuts.iter().map(|cut| cut.links[0])),
            in_front: Array::new("int", "InFront", "", cuts.iter().map(|cut| cut.links[1])),
            candidates: Array::new("int", "Candidates", "GetCandidate", candidates.into_iter()),
        }
    }

    pub fn has_parts(&self) -> bool {
        !self.first_parts.is_empty()
    }

    pub fn has_search(&self) -> bool {
        !self.candidates.is_empty()
    }

    pub fn face_arrays(&self) -> [&Array; 3] {
        [&self.normals, &self.offsets, &self.first_faces]
    }

    pub fn part_arrays(&self) -> [&Array; 2] {
        [&self.first_parts, &self.part_hulls]
    }

    pub fn search_arrays(&self) -> [&Array; 5] {
        [&self.cut_normals, &self.cut_offsets, &self.behind, &self.in_front, &self.candidates]
    }

    /// All but the names, which have a getter for users.
    pub fn geometry_arrays(&self) -> impl Iterator<Item = &Array> {
        self.face_arrays().into_iter().chain(self.part_arrays()).chain(self.search_arrays())
    }
}

/// Where each of some runs starts, and then where the last one ends. Nothing, if there are none.
fn starts(lengths: impl ExactSizeIterator<Item = usize>) -> impl Iterator<Item = usize> {
    let first = (lengths.len() > 0).then_some(0);
    first.into_iter().chain(lengths.scan(0, |end, length| {
        *end += length;
        Some(*end)
    }))
}
