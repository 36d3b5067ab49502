//! The maps that the hulls of a class are in.

use super::hull::DataHull;
use crate::text::CaselessStr;

pub struct Maps {
    /// Each once, whatever its letter case.
    pub names: Vec<String>,
    /// The number of each hull's map. That of a hull of every map is the number of names.
    pub numbers: Vec<usize>,
    /// Whether script must say which map it means.
    pub is_required: bool,
}

impl Maps {
    pub fn new(hulls: &[DataHull], is_required: bool) -> Self {
        let mut names: Vec<String> = Vec::new();
        for map in hulls.iter().filter_map(|hull| hull.map.as_deref()) {
            if !names.iter().any(|name| name.is(map)) {
                names.push(map.to_owned());
            }
        }
        let number = |hull: &DataHull| {
            let own =
                hull.map.as_deref().and_then(|map| names.iter().position(|name| name.is(map)));
            own.unwrap_or(names.len())
        };
        Self { numbers: hulls.iter().map(number).collect(), names, is_required }
    }

    /// Whether a map's name can stand for some of the hulls, and not just for all or none.
    pub fn divide_hulls(&self) -> bool {
        self.is_required || self.numbers.windows(2).any(|pair| pair[0] != pair[1])
    }

    /// The hulls that are seen under each map's name, then under any other name, and then, if it
    /// may be left out, under none. If the maps do not divide the hulls, there is only the last.
    #[cfg(feature = "import")]
    pub fn views(&self) -> Vec<Vec<usize>> {
        let all = 0..self.numbers.len();
        let mut views = Vec::new();
        if self.divide_hulls() {
            for map in 0..=self.names.len() {
                let is_seen = |&hull: &usize| [map, self.names.len()].contains(&self.numbers[hull]);
                views.push(all.clone().filter(is_seen).collect());
            }
        }
        if !self.is_required {
            views.push(all.collect());
        }
        views
    }
}
