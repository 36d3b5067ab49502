//! Steers inputs towards what the cases so far have not shown.
//!
//! Seeding alone seldom passes eight tests at once, or lands on a threshold of a value that the code computes.
//! So each case tells which way every checkpoint went and how far it was from going the other way, as in
//! EvoSuite, and what the code compared each value with, as in the CmpLog of AFL++.

mod case_runner;
mod goals;
mod steer;
mod steerable;
mod variants;

use std::rc::Rc;

use fastrand::Rng;

use self::case_runner::Aim;
pub use self::case_runner::{CaseRunner, Visit};
pub use self::goals::{Goal, Goals};
use self::steer::{Steered, Steering};
use self::steerable::SteerableNumber;
pub use self::variants::shaken;
use crate::compare::inputs::{Draw, Inputs};
use crate::eval::trace::Check;

/// How often a goal is tried before it is given up.
const MOST_TRIES: usize = 40;
/// The same for one that no verdict rests on.
const MOST_SPARE_TRIES: usize = 8;
/// After this many, each second try ignores what the inputs' names say of their sizes and signs.
const TRIES_BY_NAME: usize = 5;
/// How often a threshold that only one version has is approached, each time from another case.
const TRIES_OF_NOVELTY: usize = 24;
const SHAKES_PER_STEP: usize = 8;
/// How many cases that differ from one other in a bool or the like are tried in one step.
const MOST_VARIANTS: usize = 100;

pub struct GuidedSearch {
    pub goals: Goals,
    rng: Rng,
    /// The cases that were the first to show something.
    pioneers: Vec<Rc<Visit>>,
    /// How many of them have had each of their bools flipped.
    swept: usize,
    steps: usize,
    /// What the present step has found that is worth showing.
    finds: Vec<Rc<Visit>>,
}

impl GuidedSearch {
    pub fn new(seed: u64) -> Self {
        let rng = Rng::with_seed(seed).fork();
        Self {
            goals: Goals::default(),
            rng,
            pioneers: Vec::new(),
            swept: 0,
            steps: 0,
            finds: Vec::new(),
        }
    }

    /// Takes note of a case that has counted.
    pub fn add(&mut self, visit: Visit) -> Rc<Visit> {
        let visit = Rc::new(visit);
        if self.goals.add(&visit, &mut self.rng) {
            self.pioneers.push(Rc::clone(&visit));
            self.finds.push(Rc::clone(&visit));
        }
        visit
    }

    /// Whether the code has any choice to make.
    pub fn has_choices(&self) -> bool {
        self.goals.all.iter().any(|goal| !goal.starts.is_empty())
    }

    /// Whether all that is left to do is to try more cases at random. `is_needed` tells the goals that a verdict rests on.
    pub fn is_idle(&self, is_needed: &impl Fn(&Goal) -> bool) -> bool {
        self.swept == self.pioneers.len()
            && self.goals.all.iter().all(|goal| !self.is_open(goal, is_needed) && !is_suspect(goal))
    }

    /// Gives the cases that have shown something new, or that lie at a threshold.
    pub fn step(
        &mut self,
        runner: &mut impl CaseRunner,
        is_needed: &impl Fn(&Goal) -> bool,
    ) -> Vec<Rc<Visit>> {
        self.finds.clear();
        self.steps += 1;
        let open = self.least_tried(|goal| self.is_open(goal, is_needed));
        let suspect = self.least_tried(is_suspect);
        let is_sweep_due = self.swept < self.pioneers.len();
        match (self.steps % 5, open, suspect) {
            (1 | 3, Some(goal), _) | (1..=3, _, Some(goal)) | (2, Some(goal), _) => {
                self.pursue(runner, goal)
            }
            (1..=4, ..) if is_sweep_due => self.sweep(runner),
            (1..=4, ..) => self.branch_off(runner),
            _ => self.shake(runner),
        }
        std::mem::take(&mut self.finds)
    }

    fn is_open(&self, goal: &Goal, is_needed: &impl Fn(&Goal) -> bool) -> bool {
        let is_needed = || is_needed(goal) || self.goals.is_upset(goal.side, goal.function);
        !goal.is_met()
            && (goal.tries < MOST_SPARE_TRIES
                || (goal.tries < MOST_TRIES && !goal.is_past_edit && is_needed()))
    }

    fn least_tried(&self, is_wanted: impl Fn(&Goal) -> bool) -> Option<usize> {
        let wanted = self.goals.all.iter().enumerate().filter(|(_, goal)| is_wanted(goal));
        wanted.min_by_key(|(_, goal)| goal.tries).map(|(position, _)| position)
    }

    fn submit(&mut self, runner: &mut impl CaseRunner, inputs: Inputs) -> Option<Rc<Visit>> {
        runner.submit(inputs).map(|visit| self.add(visit))
    }

    fn pursue(&mut self, runner: &mut impl CaseRunner, position: usize) {
        self.goals.all[position].tries += 1;
        let goal = &self.goals.all[position];
        let reaches_it = |visit: &&Rc<Visit>| {
            visit.traces[goal.side].events.iter().any(|event| event.checkpoint == goal.checkpoint)
                && (visit.runs_edit || !goal.is_past_edit)
        };
        let pioneers: Vec<_> = self.pioneers.iter().filter(reaches_it).collect();
        let start = if self.rng.bool() { self.rng.pick(pioneers) } else { None };
        let Some(start) = start.or_else(|| self.rng.pick(&goal.starts)).map(Rc::clone) else {
            return;
        };

        let is_desperate = !goal.went_both_ways() && !goal.is_past_edit;
        let is_loose = is_desperate && goal.tries > TRIES_BY_NAME && goal.tries.is_multiple_of(2);
        let visits = start.traces[goal.side]
            .events
            .iter()
            .filter(|event| event.checkpoint == goal.checkpoint);
        let aim = Aim {
            side: goal.side,
            checkpoint: goal.checkpoint,
            earlier: self.rng.index(..visits.count()),
        };
        let steered = self.steer(runner, &start, aim, is_loose);
        let goal = &mut self.goals.all[position];
        goal.is_movable |= steered.is_movable;
        if steered.cases.is_empty() && is_desperate {
            self.coax(runner, &start, aim);
        } else if self.submit_all(runner, steered.cases) {
            self.goals.all[position].has_neighbours |= steered.has_neighbours;
        }
    }

    fn steer(
        &mut self,
        runner: &mut impl CaseRunner,
        start: &Visit,
        aim: Aim,
        is_loose: bool,
    ) -> Steered {
        let steered = Steered::default();
        if aim.checkpoint.check == Check::Condition {
            return steered;
        }
        let steerables = SteerableNumber::all(&start.inputs, &runner.seeder().clues(), is_loose);
        Steering { runner, rng: &mut self.rng, aim, steered }.run(&start.inputs, steerables)
    }

    /// For the cases around a threshold. Returns whether all of them have counted.
    fn submit_all(&mut self, runner: &mut impl CaseRunner, cases: Vec<Inputs>) -> bool {
        let count = cases.len();
        let visits: Vec<_> =
            cases.into_iter().filter_map(|inputs| self.submit(runner, inputs)).collect();
        let have_all_counted = visits.len() == count;
        self.finds.retain(|find| !visits.iter().any(|visit| Rc::ptr_eq(visit, find)));
        self.finds.extend(visits);
        have_all_counted
    }

    /// What this tries may be nothing that a game would do, so it counts only if the code was looking for it.
    fn coax(&mut self, runner: &mut impl CaseRunner, start: &Visit, aim: Aim) {
        let events = &start.traces[aim.side].events;
        let positions = (0..events.len()).filter(|&at| events[at].checkpoint == aim.checkpoint);
        let Some(position) = positions.into_iter().nth(aim.earlier) else { return };
        let hints: Vec<_> = events[..=position]
            .iter()
            .filter(|event| {
                event.checkpoint.check == Check::Operands || event.checkpoint == aim.checkpoint
            })
            .cloned()
            .collect();
        let (before, variants) =
            (&events[position], variants::coaxed(&start.inputs, &hints, &mut self.rng));
        for mut inputs in variants.into_iter().take(MOST_VARIANTS) {
            let after = runner.probe(aim.side, &mut inputs).and_then(|trace| aim.event_in(trace));
            let is_changed = after.is_some_and(|after| {
                (after.outcome, after.is_tie()) != (before.outcome, before.is_tie())
            });
            if is_changed && self.submit(runner, inputs).is_some() {
                return;
            }
        }
    }

    /// A term that one version lacks shows only where all the other terms hold.
    fn sweep(&mut self, runner: &mut impl CaseRunner) {
        let pioneer = Rc::clone(&self.pioneers[self.swept]);
        self.swept += 1;
        let mut variants = variants::swept(&pioneer.inputs, &self.pioneers, &mut self.rng);
        self.rng.mix(&mut variants);
        for inputs in variants.into_iter().take(MOST_VARIANTS) {
            self.submit(runner, inputs);
        }
    }

    /// Follows a rare case up to one of its comparisons, and takes the other way from there.
    fn branch_off(&mut self, runner: &mut impl CaseRunner) {
        let Some(start) = self.rng.pick(&self.pioneers).map(Rc::clone) else { return };
        let side = self.rng.index(..start.traces.len());
        let events = &start.traces[side].events;
        let numeric: Vec<_> = (0..events.len()).filter(|&at| events[at].gap().is_some()).collect();
        let Some(position) = self.rng.pick(numeric) else { return self.shake(runner) };
        let checkpoint = events[position].checkpoint;
        let earlier =
            events[..position].iter().filter(|event| event.checkpoint == checkpoint).count();
        let steered = self.steer(runner, &start, Aim { side, checkpoint, earlier }, false);
        self.submit_all(runner, steered.cases);
    }

    /// A rare branch may have been reached only with values that hide what it does.
    fn shake(&mut self, runner: &mut impl CaseRunner) {
        for _ in 0..SHAKES_PER_STEP {
            let start = self.rng.pick(&self.pioneers).map(Rc::clone);
            if let Some(inputs) = start.and_then(|start| shaken(&start.inputs, &mut self.rng)) {
                self.submit(runner, inputs);
            }
        }
    }
}

fn is_suspect(goal: &Goal) -> bool {
    let most = if goal.needs_tie { 3 * TRIES_OF_NOVELTY } else { TRIES_OF_NOVELTY };
    goal.is_novel && matches!(goal.checkpoint.check, Check::Comparison(_)) && goal.tries < most
}
