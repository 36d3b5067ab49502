//! Joins segments and polygons into as few outlines as will do.

use std::collections::hash_map::Entry;

use glam::{DVec2, I64Vec2};
use rustc_hash::FxHashMap;

use crate::level::polygon::edges;

/// Ends of segments are one point if they fall in one cell of a fine grid. It is shifted so that
/// round coordinates do not lie on the borders of cells.
const CELLS_PER_UNIT: f64 = 8.0;
const CELL_SHIFT: f64 = 0.37;

/// As fine as a picture is written.
const STEPS_PER_PIXEL: f64 = 10.0;

/// Joins segments end to start. One that finds no follower closes its outline.
pub fn joined(segments: &[[DVec2; 2]]) -> Vec<Vec<DVec2>> {
    chained(segments, |point| (point * CELLS_PER_UNIT + CELL_SHIFT).floor().as_i64vec2())
}

/// Outlines that fill the same pixels as the polygons do. An edge that two of them share is left out,
/// which makes thousands of a terrain's triangles into one outline.
pub fn merged(polygons: impl Iterator<Item = Vec<DVec2>>) -> Vec<Vec<DVec2>> {
    let step = |pixel: DVec2| (pixel * STEPS_PER_PIXEL).round().as_i64vec2();
    // How many more times each edge is gone along forwards than backwards.
    let mut balances = FxHashMap::<[[i64; 2]; 2], isize>::default();
    for polygon in polygons {
        for (from, to) in edges(&polygon).map(|(from, to)| (step(from).into(), step(to).into())) {
            let (edge, way) = if from < to { ([from, to], 1) } else { ([to, from], -1) };
            match balances.entry(edge) {
                _ if from == to => {}
                Entry::Occupied(entry) if *entry.get() == -way => _ = entry.remove(),
                entry => *entry.or_default() += way,
            }
        }
    }
    let mut left: Vec<_> = balances.into_iter().collect();
    left.sort_unstable();
    let segments = left.into_iter().flat_map(|([from, to], balance)| {
        let ends = if balance > 0 { [from, to] } else { [to, from] };
        let segment = ends.map(|end| I64Vec2::from(end).as_dvec2() / STEPS_PER_PIXEL);
        std::iter::repeat_n(segment, balance.unsigned_abs())
    });
    let mut outlines = chained(&segments.collect::<Vec<_>>(), step);
    // Each has come back to its start.
    outlines.iter_mut().for_each(|outline| _ = outline.pop());
    outlines
}

fn chained(segments: &[[DVec2; 2]], key: impl Fn(DVec2) -> I64Vec2) -> Vec<Vec<DVec2>> {
    let mut starting = FxHashMap::<_, Vec<DVec2>>::default();
    for &[start, end] in segments {
        starting.entry(key(start)).or_default().push(end);
    }
    let mut follow = |&point: &DVec2| starting.get_mut(&key(point))?.pop();
    let chains = segments
        .iter()
        .map(|&[start, _]| std::iter::successors(Some(start), &mut follow).collect());
    chains.filter(|chain: &Vec<_>| chain.len() > 1).collect()
}
