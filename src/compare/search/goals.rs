//! What the cases so far have shown of each checkpoint.

use std::rc::Rc;

use fastrand::Rng;
use rustc_hash::{FxHashMap, FxHashSet};

use super::case_runner::Visit;
use crate::compare::inputs::Draw;
use crate::eval::trace::{Check, Checkpoint, Entry, Event, MOST_ENTRIES, Relation};
use crate::lang::FunctionId;

/// How many cases are kept to start from, for each goal.
const MOST_STARTS: usize = 12;
/// How many events of a case are looked for in the other version.
const MOST_MATCHED: usize = 96;
const TRIES_TO_MOVE: usize = 6;
/// Numbers that are this share apart may be one number, rounded in two ways.
const ALIKE: f64 = 1e-6;
/// The same for arguments, as a share of the largest in the call. What they have lost to rounding is not known.
const ALIKE_ARGUMENTS: f32 = 0.001;

pub struct Goal {
    pub side: usize,
    pub checkpoint: Checkpoint,
    pub function: FunctionId,
    /// It counts only the cases that run an edited statement, whose effect any branch could hide.
    pub is_past_edit: bool,
    /// Whether it has been false, and whether true. A limit must be passed, and not only met.
    pub went: [bool; 2],
    pub has_tied: bool,
    /// Neighbouring inputs have given both outcomes.
    pub has_neighbours: bool,
    /// Some steerable number has been seen to move its sides.
    pub is_movable: bool,
    /// The other version does not compare the same numbers in the same way.
    pub is_novel: bool,
    /// The other version compares the same numbers, and differs only where they are equal.
    pub needs_tie: bool,
    pub tries: usize,
    /// Cases that reach it by different routes.
    pub starts: Vec<Rc<Visit>>,
    routes: FxHashSet<u64>,
}

impl Goal {
    pub fn went_both_ways(&self) -> bool {
        self.went == [true; 2]
    }

    pub fn is_met(&self) -> bool {
        match self.checkpoint.check {
            Check::Statement | Check::Loop | Check::Operands => true,
            Check::Condition | Check::Sign => self.went_both_ways(),
            // Past a limit that both versions have, they go on with the value that they have at it.
            Check::Limit { .. } => {
                self.went_both_ways()
                    || (self.has_tied && !self.is_novel && self.went != [false; 2])
            }
            Check::Comparison(_) => {
                // If no steerable number moves it, no input lies between those that it has had.
                let is_fixed = !self.is_movable && self.tries >= TRIES_TO_MOVE;
                self.went_both_ways()
                    && (self.has_tied || ((self.has_neighbours || is_fixed) && !self.needs_tie))
            }
        }
    }

    /// Returns whether that is the first time.
    fn note(&mut self, event: &Event) -> bool {
        let before = (self.went, self.has_tied);
        let says_nothing = match self.checkpoint.check {
            Check::Limit { .. } | Check::Sign => event.gap().is_none_or(|gap| gap == 0.0),
            Check::Comparison(_) => {
                event.sides.numbers().is_none_or(|sides| sides.iter().any(|side| side.is_nan()))
            }
            _ => false,
        };
        self.went[usize::from(event.outcome)] |= !says_nothing;
        self.has_tied |= event.is_tie();
        before != (self.went, self.has_tied)
    }

    fn look_for_counterpart(&mut self, event: &Event, others: &[Event]) {
        let Some(sides) = event.sides.numbers() else { return };
        let is_alike = |a: f64, b: f64| a == b || (a - b).abs() <= ALIKE * a.abs().max(b.abs());
        let tie_rules = others.iter().filter_map(|other| {
            let [left, right] = other.sides.numbers()?;
            let is_swapped = [false, true].into_iter().find(|&is_swapped| {
                let [left, right] = if is_swapped { [right, left] } else { [left, right] };
                is_alike(sides[0], left) && is_alike(sides[1], right)
            })?;
            Some(tie_rule(other.checkpoint.check, is_swapped))
        });
        let (own, others): (_, Vec<_>) =
            (tie_rule(event.checkpoint.check, false), tie_rules.collect());
        if event.gap().is_some_and(|gap| gap != 0.0) && !others.contains(&own) {
            self.is_novel = true;
            // Whole numbers are often the same by chance.
            let is_telling = sides.iter().any(|side| side.fract() != 0.0);
            let is_order = |rule: &TieRule| matches!(rule, TieRule::As { .. });
            self.needs_tie |= is_telling && is_order(&own) && others.iter().any(is_order);
        }
    }
}

/// What a checkpoint makes of two equal numbers.
#[derive(PartialEq)]
enum TieRule {
    /// The same as of a left side that is the greater, or the less.
    As {
        greater: bool,
    },
    Apart,
    Nothing,
}

fn tie_rule(check: Check, is_swapped: bool) -> TieRule {
    match check {
        Check::Comparison(Relation::Less | Relation::AtLeast | Relation::Near) => {
            TieRule::As { greater: !is_swapped }
        }
        Check::Comparison(Relation::AtMost | Relation::Greater) => {
            TieRule::As { greater: is_swapped }
        }
        Check::Comparison(Relation::Equal | Relation::Unequal) => TieRule::Apart,
        _ => TieRule::Nothing,
    }
}

/// In the order in which they were first reached, so that the search is the same on every machine.
#[derive(Default)]
pub struct Goals {
    pub all: Vec<Goal>,
    positions: FxHashMap<(usize, Checkpoint, bool), usize>,
    /// The functions that one side has called as the other has not, with no difference to show for it.
    upset: FxHashSet<(usize, FunctionId)>,
}

impl Goals {
    pub fn get(&self, side: usize, checkpoint: Checkpoint) -> Option<&Goal> {
        self.positions.get(&(side, checkpoint, false)).map(|&position| &self.all[position])
    }

    /// Whether a difference between the versions goes into the function, and might come out in code that has not run.
    pub fn is_upset(&self, side: usize, function: FunctionId) -> bool {
        self.upset.contains(&(side, function))
    }

    /// Those that one side has run, each once.
    pub fn functions(&self, side: usize) -> impl Iterator<Item = FunctionId> {
        let mut seen = FxHashSet::default();
        self.all
            .iter()
            .filter(move |goal| goal.side == side && seen.insert(goal.function))
            .map(|goal| goal.function)
    }

    /// Returns whether the case has shown anything new.
    pub fn add(&mut self, visit: &Rc<Visit>, rng: &mut Rng) -> bool {
        let mut is_pioneer = false;
        for (side, trace) in visit.traces.iter().enumerate() {
            if let Some(other) = visit.traces.get(1 - side).filter(|_| visit.is_identical) {
                for entry in unmatched(&trace.entries, &other.entries) {
                    is_pioneer |= self.upset.insert((side, entry.function));
                }
            }
            let others = visit.traces.get(1 - side).map_or(&[][..], |other| &other.events);
            for (number, event) in trace.events.iter().enumerate() {
                let is_a_choice =
                    !matches!(event.checkpoint.check, Check::Statement | Check::Operands);
                for is_past_edit in
                    [false].into_iter().chain((visit.runs_edit && is_a_choice).then_some(true))
                {
                    let goal = self.entry(side, event, is_past_edit);
                    is_pioneer |= goal.note(event);
                    if number < MOST_MATCHED && !is_past_edit && !goal.needs_tie {
                        goal.look_for_counterpart(event, others);
                    }
                    if is_a_choice && goal.routes.insert(trace.route) {
                        keep_start(goal, visit, rng);
                    }
                }
            }
        }
        is_pioneer
    }

    fn entry(&mut self, side: usize, event: &Event, is_past_edit: bool) -> &mut Goal {
        let &Event { checkpoint, function, .. } = event;
        let position =
            *self.positions.entry((side, checkpoint, is_past_edit)).or_insert(self.all.len());
        if position == self.all.len() {
            self.all.push(Goal {
                side,
                checkpoint,
                function,
                is_past_edit,
                went: [false; 2],
                has_tied: false,
                has_neighbours: false,
                is_movable: false,
                is_novel: false,
                needs_tie: false,
                tries: 0,
                starts: Vec::new(),
                routes: FxHashSet::default(),
            });
        }
        &mut self.all[position]
    }
}

/// The calls of one side that the other has not made, even within rounding.
fn unmatched<'e>(own: &'e [Entry], others: &[Entry]) -> impl Iterator<Item = &'e Entry> {
    let is_alike = |own: &Entry, other: &Entry| {
        let slack =
            ALIKE_ARGUMENTS * own.floats.iter().fold(1.0, |most, float| float.abs().max(most));
        let is_apart = |(a, b): (&f32, &f32)| (a - b).abs() > slack;
        own.rest == other.rest && !own.floats.iter().zip(&other.floats).any(is_apart)
    };
    // In a list that has been cut short, the match for a late call may be missing.
    let told = if others.len() < MOST_ENTRIES { own.len() } else { MOST_ENTRIES / 2 };
    own.iter().take(told).filter(move |own| !others.iter().any(|other| is_alike(own, other)))
}

/// Each route that has reached the goal is as likely as any other to be among those that are kept.
fn keep_start(goal: &mut Goal, visit: &Rc<Visit>, rng: &mut Rng) {
    if goal.starts.len() < MOST_STARTS {
        goal.starts.push(Rc::clone(visit));
    } else if let Some(start) = goal.starts.get_mut(rng.index(..goal.routes.len())) {
        *start = Rc::clone(visit);
    }
}
