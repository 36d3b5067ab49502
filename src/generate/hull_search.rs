//! A tree of cuts through space, so that `FindHull` tries only the few parts near a point.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::{Plane, Vector};

/// With no more parts than this, trying each is about as quick.
const MAX_PARTS_WITHOUT_SEARCH: usize = 8;
/// So that each of the tree's arrays is one array in script, and is read with no call.
const MAX_CUTS: usize = 2048;
/// Keeps the class in proportion.
const MAX_CUTS_PER_PART: usize = 3;
/// A step down the tree takes about this share of the time that trying a part does.
const COST_OF_A_CUT: f64 = 0.3;
/// How many places for a cut are tried along each axis.
const MAX_PLACES: usize = 64;

/// A convex piece of a hull.
#[derive(Clone, Debug)]
pub struct HullPart {
    pub planes: Vec<Plane>,
    /// No point outside these is in the part, however script rounds. `None` if that is not known.
    pub bounds: Option<Bounds>,
}

#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub low: [f64; 3],
    pub high: [f64; 3],
}

impl Bounds {
    const ALL: Self = Self { low: [f64::NEG_INFINITY; 3], high: [f64::INFINITY; 3] };

    fn shared_with(self, other: Self) -> Option<Self> {
        let low = std::array::from_fn(|axis| self.low[axis].max(other.low[axis]));
        let high = std::array::from_fn(|axis| self.high[axis].min(other.high[axis]));
        (0..3).all(|axis| low[axis] <= high[axis]).then_some(Self { low, high })
    }

    /// The points up to `at` along the axis, and those past it.
    fn halves(self, axis: usize, at: f64) -> [Self; 2] {
        let (mut lower, mut higher) = (self, self);
        (lower.high[axis], higher.low[axis]) = (at, at);
        [lower, higher]
    }

    /// Whether all of it is in front of the plane, by far more than rounding could hide.
    fn is_clear_of(self, plane: Plane) -> bool {
        const MARGIN: f64 = 1.0;
        const RELATIVE_MARGIN: f64 = 1e-5;
        let normal = <[f32; 3]>::from(plane.normal()).map(f64::from);
        let nearest =
            (0..3).map(|axis| (normal[axis] * self.low[axis]).min(normal[axis] * self.high[axis]));
        let extent = self.low.iter().chain(&self.high).fold(0.0, |most, end| end.abs().max(most));
        nearest.sum::<f64>() - f64::from(plane.w) > MARGIN + extent * RELATIVE_MARGIN
    }
}

/// A link is the number of a cut, or else -1 minus where a list starts among the candidates.
#[derive(Default)]
pub struct Search {
    pub cuts: Vec<Cut>,
    /// Lists of parts, each in order and ending with -1.
    pub candidates: Vec<i64>,
}

pub struct Cut {
    pub normal: Vector,
    pub offset: f32,
    /// For a point on or behind it, and for one in front.
    pub links: [i64; 2],
}

/// The parts that may reach into a box, each with the box around what it has there.
struct Cell {
    occupants: Vec<(usize, Bounds)>,
}

impl Search {
    /// It has no cuts if a search would not pay.
    pub fn new(parts: &[&HullPart]) -> Self {
        let mut search = Self::default();
        if parts.len() <= MAX_PARTS_WITHOUT_SEARCH {
            return search;
        }
        let occupants =
            parts.iter().map(|part| part.bounds.unwrap_or(Bounds::ALL)).enumerate().collect();
        let max_cuts = MAX_CUTS.min(MAX_CUTS_PER_PART * parts.len());
        let mut links_to_lists = FxHashMap::default();
        // Breadth first, so that if the cuts run out, they have been spread evenly.
        let mut waiting = VecDeque::from([(None, Cell { occupants })]);
        while let Some((linked_from, cell)) = waiting.pop_front() {
            let number = search.cuts.len();
            let cut = if number < max_cuts { cell.best_cut() } else { None };
            let link = match cut {
                Some((axis, at)) => {
                    let normal = [Vector::X, Vector::Y, Vector::Z][axis];
                    search.cuts.push(Cut { normal, offset: at, links: [0; 2] });
                    let halves =
                        Bounds::ALL.halves(axis, at.into()).map(|half| cell.within(half, parts));
                    waiting
                        .extend((0..).zip(halves).map(|(side, half)| (Some((number, side)), half)));
                    number as i64
                }
                None => search.link_to_list(&cell, &mut links_to_lists),
            };
            if let Some((cut, side)) = linked_from {
                search.cuts[cut].links[side] = link;
            }
        }
        search
    }

    /// Many cells have the same parts, and share one list.
    fn link_to_list(&mut self, cell: &Cell, links: &mut FxHashMap<Vec<i64>, i64>) -> i64 {
        let list = cell.occupants.iter().map(|&(part, _)| part as i64).chain([-1]).collect();
        *links.entry(list).or_insert_with_key(|list| {
            let link = -1 - self.candidates.len() as i64;
            self.candidates.extend(list);
            link
        })
    }
}

impl Cell {
    fn within(&self, half: Bounds, parts: &[&HullPart]) -> Self {
        let occupants = self.occupants.iter().filter_map(|&(part, bounds)| {
            let shared = bounds.shared_with(half)?;
            (!parts[part].planes.iter().any(|&plane| shared.is_clear_of(plane)))
                .then_some((part, shared))
        });
        Self { occupants: occupants.collect() }
    }

    /// The axis and the place that leave the fewest parts to try, if that is worth a step.
    fn best_cut(&self) -> Option<(usize, f32)> {
        let (cost, place) =
            (0..3).flat_map(|axis| self.cuts_along(axis)).min_by(|a, b| a.0.total_cmp(&b.0))?;
        (cost + COST_OF_A_CUT < self.occupants.len() as f64).then_some(place)
    }

    /// Places beside the parts, each with how many a point would then have to try, on average.
    fn cuts_along(&self, axis: usize) -> impl Iterator<Item = (f64, (usize, f32))> {
        let spans = move || {
            self.occupants.iter().map(move |(_, bounds)| [bounds.low[axis], bounds.high[axis]])
        };
        let ends = || spans().flatten().filter(|end| end.is_finite());
        let (first, last) =
            (ends().fold(f64::INFINITY, f64::min), ends().fold(f64::NEG_INFINITY, f64::max));
        let tried = spans().step_by(self.occupants.len().div_ceil(MAX_PLACES).max(1));
        let places = tried
            .flat_map(|[low, high]| [low.floor() - 1.0, high.floor() + 1.0].map(|at| at as f32));
        places.filter(move |&at| first < at.into() && last > at.into()).map(move |place| {
            let at = f64::from(place);
            let lower = spans().filter(|&[low, _]| low <= at).count() as f64;
            let higher = spans().filter(|&[_, high]| high >= at).count() as f64;
            ((lower * (at - first) + higher * (last - at)) / (last - first), (axis, place))
        })
    }
}
