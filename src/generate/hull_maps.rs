//! The maps that the hulls of a class are in.

use rustc_hash::FxHashMap;

use super::hull::DataHull;
use crate::text::Caseless;

/// What the name of a map is to a class.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MapUse {
    /// It is only the name of the file that brushes came from, which the played map need not have.
    Incidental,
    /// Script may leave it out, and then sees every hull.
    Optional,
    Required,
}

pub struct Maps {
    /// Each once, whatever its letter case.
    pub names: Vec<String>,
    /// The number of each hull's map. That of a hull of every map is the number of names.
    pub numbers: Vec<usize>,
    pub usage: MapUse,
}

impl Maps {
    pub fn new(hulls: &[DataHull], usage: MapUse) -> Self {
        let (mut names, mut positions) = (Vec::new(), FxHashMap::default());
        for map in hulls.iter().filter_map(|hull| hull.map.as_deref()) {
            positions.entry(Caseless::new(map)).or_insert_with(|| {
                names.push(map.to_owned());
                names.len() - 1
            });
        }
        let number = |hull: &DataHull| {
            hull.map.as_deref().map_or(names.len(), |map| positions[&Caseless::new(map)])
        };
        Self { numbers: hulls.iter().map(number).collect(), names, usage }
    }

    /// Whether a map's name can stand for some of the hulls, and not just for all or none.
    pub fn divide_hulls(&self) -> bool {
        self.usage == MapUse::Required || self.numbers.windows(2).any(|pair| pair[0] != pair[1])
    }

    /// How many parts there are, if one of every map is counted again for each map.
    pub fn seen_parts(&self, hulls: &[DataHull]) -> usize {
        let times = |map| if map == self.names.len() { map + 1 } else { 1 };
        hulls.iter().zip(&self.numbers).map(|(hull, &map)| hull.parts.len() * times(map)).sum()
    }

    /// The hulls that are seen under each map's name, then under any other name, and then, if it
    /// may be left out, under none. If the maps do not divide the hulls, there is only the last.
    pub fn views(&self) -> Vec<Vec<usize>> {
        let mut views = Vec::new();
        if self.divide_hulls() {
            views.resize(self.names.len() + 1, Vec::new());
            for (hull, &map) in self.numbers.iter().enumerate() {
                let seeing = if map == self.names.len() { 0..=map } else { map..=map };
                views[seeing].iter_mut().for_each(|view| view.push(hull));
            }
        }
        if self.usage != MapUse::Required {
            views.push((0..self.numbers.len()).collect());
        }
        views
    }
}
