//! Turns the numbers of a case until a comparison is at its threshold.
//!
//! Each steerable number is tried in turn. One that moves the gap between the two sides is followed along the secant
//! until the gap changes sign, and the two positions are then closed in on until they are neighbours.

use fastrand::Rng;

use super::case_runner::{Aim, CaseRunner};
use super::steerable::SteerableNumber;
use crate::compare::inputs::{Draw, Inputs};

/// How many steerable numbers are tried on one case.
const MOST_KNOBS: usize = 64;
/// How many of them may cross the threshold without meeting it, before no tie is hoped for.
const MOST_CROSSINGS: usize = 3;
const MOST_STRIDES: usize = 10;
/// Past a float's 32 bits, even if only each third probe halves the distance.
const MOST_NARROWINGS: usize = 100;
/// A gap that is still over this share of the sides has jumped past the threshold, and not come to it.
const JUMP: f64 = 0.001;

#[derive(Default)]
pub struct Steered {
    /// Cases on the threshold and on both sides of it.
    pub cases: Vec<Inputs>,
    /// Two of them are neighbours, and lie on different sides.
    pub has_neighbours: bool,
    /// Whether any steerable number moves the gap at all.
    pub is_movable: bool,
}

#[derive(Clone)]
struct Point {
    inputs: Inputs,
    /// Of the steerable number that is being changed.
    position: f64,
    gap: f64,
    /// That of the larger side.
    size: f64,
}

pub struct Steering<'a, A> {
    pub runner: &'a mut A,
    pub rng: &'a mut Rng,
    pub aim: Aim,
    pub steered: Steered,
}

impl<A: CaseRunner> Steering<'_, A> {
    pub fn run(mut self, start: &Inputs, mut steerables: Vec<SteerableNumber>) -> Steered {
        let Some(mut best) = self.measure(start.clone(), 0.0) else { return self.steered };
        self.rng.mix(&mut steerables);
        let mut crossings = 0;
        for steerable in steerables.iter().take(MOST_KNOBS) {
            best.position = steerable.position(&best.inputs);
            if best.gap == 0.0 {
                if self.step_off(steerable, &best) {
                    break;
                }
                continue;
            }
            let Some(beyond) = self.approach(steerable, &mut best) else { continue };
            self.steered.cases.push(beyond.inputs.clone());
            best = self.narrow(steerable, best, beyond);
            crossings += 1;
            if (best.gap == 0.0 && self.step_off(steerable, &best)) || crossings == MOST_CROSSINGS {
                break;
            }
        }
        self.steered
    }

    /// `None` if the comparison is no longer reached.
    fn measure(&mut self, mut inputs: Inputs, position: f64) -> Option<Point> {
        let event = self.aim.event_in(self.runner.probe(self.aim.side, &mut inputs)?)?;
        let (gap, [left, right]) = event.gap().zip(event.sides.numbers())?;
        Some(Point { inputs, position, gap, size: left.abs().max(right.abs()) })
    }

    /// `None` also if the steerable number cannot go that way.
    fn turn(&mut self, steerable: &SteerableNumber, from: &Point, position: f64) -> Option<Point> {
        let position = Some(steerable.snapped(position))
            .filter(|&to| to != from.position && to.is_finite())?;
        let point = self.measure(steerable.turned(&from.inputs, position), position)?;
        self.steered.is_movable |= point.gap != from.gap;
        Some(point)
    }

    /// How far to change a steerable number at first. Now and then it is much further, which leaves a plateau.
    fn stride(&mut self, steerable: &SteerableNumber, from: &Point) -> f64 {
        let least = if steerable.is_angle(&from.inputs) { 4096.0 } else { 1.0 };
        let usual =
            (from.position.abs() / 2.0).max(least).min((steerable.most - steerable.least) / 8.0);
        let factor =
            if self.rng.u8(..3) == 0 { f64::from(1_u16 << self.rng.u8(1..12)) } else { 1.0 };
        let stride = if steerable.is_whole { usual.max(1.0) } else { usual } * factor;
        if self.rng.bool() { stride } else { -stride }
    }

    /// Brings `best` nearer to the threshold, and gives a point on it or beyond it if it gets that far.
    fn approach(&mut self, steerable: &SteerableNumber, best: &mut Point) -> Option<Point> {
        let stride = self.stride(steerable, best);
        let mut other = self
            .turn(steerable, best, best.position + stride)
            .or_else(|| self.turn(steerable, best, best.position - stride))?;
        for _ in 0..MOST_STRIDES {
            if other.gap * best.gap <= 0.0 {
                return Some(other);
            }
            if other.gap.abs() < best.gap.abs() {
                std::mem::swap(best, &mut other);
            }
            // A little past where the secant meets zero, so that the threshold lies in between.
            let way = (secant(best, &other) - best.position) * 1.25;
            let way = if steerable.is_whole { way.abs().ceil().copysign(way) } else { way };
            let way = steerable.snapped(Some(best.position + way).filter(|to| to.is_finite())?)
                - best.position;
            let mut tries = [1.0, 0.25, 0.03].into_iter();
            other = tries.find_map(|share| {
                let point = self.turn(steerable, best, best.position + way * share)?;
                (point.gap * best.gap <= 0.0 || point.gap.abs() < best.gap.abs()).then_some(point)
            })?;
        }
        None
    }

    /// Gives the point that is nearest to the threshold.
    fn narrow(&mut self, steerable: &SteerableNumber, mut near: Point, mut far: Point) -> Point {
        for round in 0..MOST_NARROWINGS {
            let is_between = |to: &f64| (to - near.position) * (to - far.position) < 0.0;
            let (closer, further) =
                if near.gap.abs() < far.gap.abs() { (&near, &far) } else { (&far, &near) };
            let root = secant(closer, further);
            let guess = match round % 3 {
                0 => root,
                1 => root + (root - closer.position),
                _ => halfway(near.position, far.position),
            };
            let guesses = [
                guess,
                halfway(near.position, far.position),
                near.position.midpoint(far.position),
                0.0,
            ];
            let Some(to) = guesses
                .map(|to| steerable.snapped(to))
                .into_iter()
                .find(is_between)
                .filter(|_| far.gap != 0.0)
            else {
                let is_smooth =
                    steerable.is_whole || closer.gap.abs() <= JUMP * closer.size.max(1.0);
                self.steered.has_neighbours |= is_smooth;
                break;
            };
            match self.turn(steerable, &near, to) {
                Some(point) if point.gap * near.gap > 0.0 => near = point,
                Some(point) => far = point,
                None => break,
            }
        }
        self.steered.cases.extend([near.inputs.clone(), far.inputs.clone()]);
        if near.gap.abs() < far.gap.abs() { near } else { far }
    }

    /// From a tie, goes a hair and a stride to each side. Returns whether that has found both sides.
    fn step_off(&mut self, steerable: &SteerableNumber, tie: &Point) -> bool {
        let hair = if steerable.is_whole { 1.0 } else { tie.position.abs().max(1.0) * 1e-5 };
        let stride = self.stride(steerable, tie);
        let mut has_side = [false; 2];
        for way in [stride, -stride, hair, -hair] {
            match self.turn(steerable, tie, tie.position + way) {
                Some(point) if point.gap != 0.0 => {
                    has_side[usize::from(point.gap < 0.0)] = true;
                    self.steered.cases.push(point.inputs);
                }
                Some(_) if way == stride => return false,
                _ => {}
            }
        }
        has_side == [true; 2]
    }
}

/// Where the line through the two points has no gap.
fn secant(a: &Point, b: &Point) -> f64 {
    a.position - a.gap * (b.position - a.position) / (b.gap - a.gap)
}

/// The float that has as many others between it and each of these.
fn halfway(a: f64, b: f64) -> f64 {
    let rank = |position: f64| f64::from((position.abs() as f32).to_bits()).copysign(position);
    let middle = rank(a).midpoint(rank(b));
    f64::from(f32::from_bits(middle.abs() as u32)).copysign(middle)
}
