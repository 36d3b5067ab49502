//! All the planes of a class in one list: the imported ones, any other faces, and the bevels.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::hull::HullPart;
use crate::Plane;

type Bits = [u32; 4];

pub struct PlaneStore {
    pub planes: Vec<Plane>,
    /// Where the faces of each part are.
    pub faces: Vec<Range<usize>>,
    /// Where the bevels of each part start, and then where the last ones end.
    pub first_bevels: Vec<usize>,
}

impl PlaneStore {
    /// Faces that are a run of the imported planes, as most are, are not stored again.
    pub fn new(imported: &[Plane], parts: &[&HullPart]) -> Self {
        let (mut planes, mut faces) = (imported.to_vec(), Vec::new());
        for (part, start) in parts.iter().zip(find_runs(imported, parts)) {
            let start = start.unwrap_or_else(|| {
                planes.extend(&part.faces);
                planes.len() - part.faces.len()
            });
            faces.push(start..start + part.faces.len());
        }
        let mut first_bevels = vec![planes.len()];
        for part in parts {
            planes.extend(part.bevels.iter().flatten());
            first_bevels.push(planes.len());
        }
        Self { planes, faces, first_bevels }
    }
}

/// Where among the planes the faces of each part first stand in a row, if they do.
fn find_runs(planes: &[Plane], parts: &[&HullPart]) -> Vec<Option<usize>> {
    let bits = |planes: &[Plane]| -> Vec<Bits> {
        planes.iter().map(|&plane| <[f32; 4]>::from(plane).map(f32::to_bits)).collect()
    };
    let (planes, runs) =
        (bits(planes), parts.iter().map(|part| bits(&part.faces)).collect::<Vec<_>>());
    let mut starts: FxHashMap<&[Bits], Option<usize>> =
        runs.iter().map(|run| (&run[..], None)).collect();
    let mut lengths_by_first = FxHashMap::<Bits, Vec<usize>>::default();
    for run in runs.iter().filter(|run| !run.is_empty()) {
        let lengths = lengths_by_first.entry(run[0]).or_default();
        if !lengths.contains(&run.len()) {
            lengths.push(run.len());
        }
    }
    for (start, first) in planes.iter().enumerate() {
        for length in lengths_by_first.get(first).into_iter().flatten() {
            if let Some(found) =
                planes.get(start..start + length).and_then(|run| starts.get_mut(run))
            {
                found.get_or_insert(start);
            }
        }
    }
    runs.iter().map(|run| starts[&run[..]]).collect()
}
