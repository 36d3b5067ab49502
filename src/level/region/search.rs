//! Trees of cuts through space, so that script tries only the few parts near a point.
//!
//! The cells of a zone fill space, so the cuts are mostly the parts' own faces. There are too few
//! cuts to part them all, so seeded sample points say where the next one saves the most time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;
use glam::DVec3;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cell::Cell;
use super::piece::{Piece, Precision};
use crate::level::polygon::WidePlane;
use crate::{Plane, Vector};

/// Script has room for this many waiting branches.
const MAX_DEPTH: usize = 48;
/// Script tries each part of a region that has no more than this, and searches for those of others.
const FEW_PARTS: usize = 4;
/// A branch whose first part holds all of it is still cut if it has more parts than this that
/// script searches for.
const MAX_HIDDEN_PARTS: usize = 24;
const SAMPLES_PER_CUT: usize = 24;
/// How many of a branch's pieces propose cuts, and how many pieces and samples judge them.
const PROPOSERS: usize = 16;
const JUDGES: usize = 96;

/// A link is the number of a cut, or else -1 minus the number of a leaf.
#[derive(Default)]
pub struct SearchTree {
    pub roots: Vec<i32>,
    pub cuts: Vec<Cut>,
    pub leaves: Vec<Leaf>,
}

pub struct Cut {
    pub normal: Vector,
    /// A point is behind it below the first, and in front above the second. Between, it is both.
    pub band: [f32; 2],
    pub links: [i32; 2],
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Leaf {
    /// In order.
    pub parts: Vec<usize>,
    /// The first part holds every point that comes here through no band.
    pub is_filled: bool,
}

/// Where the link to a branch goes.
#[derive(Clone, Copy)]
enum Slot {
    Root(usize),
    Side(usize, usize),
}

struct Branch<'p> {
    slot: Slot,
    depth: usize,
    /// Holds every point that comes here through no band.
    core: Cell,
    pieces: Vec<Piece<'p>>,
    samples: Vec<DVec3>,
}

impl SearchTree {
    /// A tree for each list of regions, where a region is the faces of each of its parts. No cut
    /// is made that could take the parts of all the leaves past `max_candidates`.
    pub fn new(
        regions: &[&[Vec<Plane>]],
        lists: &[Vec<usize>],
        max_cuts: usize,
        max_candidates: usize,
    ) -> Self {
        let precision = Precision::for_planes(regions.iter().copied().flatten().flatten());
        let mut search = Self { roots: vec![0; lists.len()], ..Self::default() };
        let mut leaves = FxHashMap::default();
        let mut waiting = Waiting::default();
        roots(regions, lists, max_cuts, precision).for_each(|root| waiting.push(root));
        let mut in_leaves = 0;
        while let Some(branch) = waiting.pop() {
            let (slot, number) = (branch.slot, search.cuts.len());
            let most_candidates = in_leaves + waiting.piece_count + 2 * branch.pieces.len();
            let has_room = number < max_cuts && most_candidates <= max_candidates;
            let cut = if has_room { branch.best_cut(precision) } else { None };
            let link = match cut {
                Some(cut) => {
                    let band = [cut.w - precision.band, cut.w + precision.band].map(|w| w as f32);
                    search.cuts.push(Cut { normal: cut.rounded().normal(), band, links: [0; 2] });
                    branch
                        .halves(cut, number, precision)
                        .into_iter()
                        .for_each(|half| waiting.push(half));
                    number as i32
                }
                None => *leaves.entry(branch.leaf(precision)).or_insert_with_key(|leaf: &Leaf| {
                    in_leaves += leaf.parts.len();
                    search.leaves.push(leaf.clone());
                    -(search.leaves.len() as i32)
                }),
            };
            match slot {
                Slot::Root(list) => search.roots[list] = link,
                Slot::Side(cut, side) => search.cuts[cut].links[side] = link,
            }
        }
        search
    }
}

fn roots<'p>(
    regions: &[&'p [Vec<Plane>]],
    lists: &[Vec<usize>],
    max_cuts: usize,
    precision: Precision,
) -> impl Iterator<Item = Branch<'p>> {
    let mut numbers = 0..;
    let mut whole = |parts: &'p [Vec<Plane>]| -> Vec<_> {
        let numbered = parts.iter().zip(&mut numbers);
        numbered
            .map(|(faces, part)| Piece::whole(part, parts.len() > FEW_PARTS, faces, precision))
            .collect()
    };
    let pieces: Vec<_> = regions.iter().map(|&parts| whole(parts)).collect();
    let listed: usize = lists.iter().flatten().map(|&region| pieces[region].len()).sum();
    let samples_per_part = (SAMPLES_PER_CUT * max_cuts) as f64 / listed as f64;
    lists.iter().enumerate().map(move |(number, list)| {
        let listed: Vec<_> = list.iter().map(|&region| pieces[region].as_slice()).collect();
        let (pieces, samples) = (listed.concat(), samples(&listed, samples_per_part));
        let core = Cell::behind(std::iter::empty(), 0.0);
        Branch { slot: Slot::Root(number), depth: 0, core, pieces, samples }
    })
}

/// Points that script may be asked about: at each region, at its larger parts, and all around.
fn samples(regions: &[&[Piece<'_>]], per_part: f64) -> Vec<DVec3> {
    const SHARE_AT_REGIONS: f64 = 0.5;
    const SHARE_AT_PARTS: f64 = 0.35;
    const SHARE_AROUND: f64 = 0.15;
    const SURROUNDINGS: f64 = 0.1;

    let around_both = |a: [DVec3; 2], b: [DVec3; 2]| [a[0].min(b[0]), a[1].max(b[1])];
    let parts: Vec<_> = regions.iter().copied().flatten().filter_map(Piece::bounds).collect();
    let at_regions = regions
        .iter()
        .filter_map(|pieces| pieces.iter().filter_map(Piece::bounds).reduce(around_both))
        .map(|bounds| (bounds, SHARE_AT_REGIONS / regions.len() as f64));
    let size = |[low, high]: [DVec3; 2]| (high - low).element_product().sqrt();
    let total_size: f64 = parts.iter().copied().map(size).sum();
    let at_parts = parts.iter().map(|&bounds| (bounds, SHARE_AT_PARTS * size(bounds) / total_size));
    let around = parts.iter().copied().reduce(around_both).map(|[low, high]| {
        let margin = (high - low) * SURROUNDINGS;
        ([low - margin, high + margin], SHARE_AROUND)
    });
    let count = per_part * parts.len() as f64;
    let (mut rng, mut samples) = (Rng::with_seed(0), Vec::new());
    for ([low, high], share) in at_regions.chain(at_parts).chain(around) {
        for _ in 0..(share * count + rng.f64()) as usize {
            samples.push(low + (high - low) * DVec3::new(rng.f64(), rng.f64(), rng.f64()));
        }
    }
    samples
}

/// Branches that may yet be cut. The one that would cost script the most time comes out first.
#[derive(Default)]
struct Waiting<'p> {
    order: BinaryHeap<(usize, Reverse<usize>)>,
    branches: Vec<Option<Branch<'p>>>,
    piece_count: usize,
}

impl<'p> Waiting<'p> {
    fn push(&mut self, branch: Branch<'p>) {
        let trials = branch.trials();
        let tried: usize = trials.iter().map(|trial| trial.tried).sum();
        let cost = tried * branch.samples.len() / trials.len().max(1) + branch.pieces.len();
        self.order.push((cost, Reverse(self.branches.len())));
        self.piece_count += branch.pieces.len();
        self.branches.push(Some(branch));
    }

    fn pop(&mut self) -> Option<Branch<'p>> {
        let (_, Reverse(number)) = self.order.pop()?;
        self.branches[number].take().inspect(|branch| self.piece_count -= branch.pieces.len())
    }
}

/// A sample, and how many of a branch's pieces script would try before it had an answer.
struct Trial {
    point: DVec3,
    tried: usize,
}

impl Branch<'_> {
    fn trials(&self) -> Vec<Trial> {
        let trial = |&point: &DVec3| {
            let first = self.pieces.iter().position(|piece| piece.holds(point));
            Trial { point, tried: first.map_or(self.pieces.len(), |first| first + 1) }
        };
        spread(&self.samples, JUDGES).map(trial).collect()
    }

    fn is_filled(&self, precision: Precision) -> bool {
        self.pieces.first().is_some_and(|piece| piece.covers(&self.core, precision))
    }

    fn leaf(&self, precision: Precision) -> Leaf {
        let parts = self.pieces.iter().map(|piece| piece.part).collect();
        Leaf { parts, is_filled: self.is_filled(precision) }
    }

    fn best_cut(&self, precision: Precision) -> Option<WidePlane> {
        let is_crowded =
            self.pieces.iter().filter(|piece| piece.is_one_of_many).count() > MAX_HIDDEN_PARTS;
        if self.depth == MAX_DEPTH || (!is_crowded && self.is_filled(precision)) {
            return None;
        }
        // Brushes overlap, and no cut is spent on those that lie within an earlier one.
        let trials = self.trials();
        let most_tried = trials.iter().map(|trial| trial.tried).max().filter(|_| !is_crowded);
        let pieces = &self.pieces[..most_tried.unwrap_or(self.pieces.len())];
        let mut seen = FxHashSet::default();
        let crosses_core = |cut: &WidePlane| {
            let sides = [*cut, cut.flipped()];
            sides.into_iter().all(|side| self.core.reach_past(side) > -2.0 * precision.error)
        };
        let cuts = spread(pieces, PROPOSERS)
            .flat_map(|piece| piece.likely_cuts(precision))
            .filter(|&cut| seen.insert(<[f32; 4]>::from(cut).map(f32::to_bits)))
            .map(WidePlane::from)
            .filter(crosses_core);
        let judged = cuts.map(|cut| (judge(cut, pieces, &trials, precision), cut));
        let ((_, share_in_front), cut) = judged.min_by(|(a, _), (b, _)| a.0.total_cmp(&b.0))?;
        // Script tests for the front first, so that should be the likelier side.
        Some(if share_in_front < 0.5 { cut.flipped() } else { cut })
    }

    fn halves(self, cut: WidePlane, number: usize, precision: Precision) -> [Self; 2] {
        let mut halves = [(0, cut), (1, cut.flipped())].map(|(side, plane)| {
            let mut core = self.core.clone();
            core.cut(WidePlane { w: plane.w - precision.band + 2.0 * precision.error, ..plane });
            let samples = self.samples.iter().copied().filter(|&at| plane.distance_to(at) < 0.0);
            let (slot, depth) = (Slot::Side(number, side), self.depth + 1);
            Self { slot, depth, core, pieces: Vec::new(), samples: samples.collect() }
        });
        for piece in self.pieces {
            for (half, piece) in halves.iter_mut().zip(piece.halves(cut, precision)) {
                half.pieces.extend(piece);
            }
        }
        halves
    }
}

/// About how many more steps a point would need after the cut, and how likely the front is.
fn judge(
    cut: WidePlane,
    pieces: &[Piece<'_>],
    trials: &[Trial],
    precision: Precision,
) -> (f64, f64) {
    let step = pieces.len().div_ceil(JUDGES);
    // How many of the first 0, `step`, 2 × `step` and so on pieces are on each side.
    let (mut counts, mut all) = (vec![[0; 2]], [0; 2]);
    for piece in spread(pieces, JUDGES) {
        let sides = piece.sides(cut, precision);
        all = [0, 1].map(|side| all[side] + step * usize::from(sides[side]));
        counts.push(all);
    }
    // Half a point on each side stands for wherever no sample fell.
    let (mut points, mut tried) = ([0.5; 2], all.map(|count| count as f64 / 2.0));
    for trial in trials {
        let side = usize::from(cut.distance_to(trial.point) > 0.0);
        points[side] += 1.0;
        tried[side] += counts[trial.tried.div_ceil(step)][side] as f64;
    }
    let steps = [0, 1].map(|side| points[side] * libm::log2(1.0 + tried[side] / points[side]));
    (steps[0] + steps[1], points[1] / (points[0] + points[1]))
}

/// At most that many of the items, from all along the list.
fn spread<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> {
    items.iter().step_by(items.len().div_ceil(most).max(1))
}
