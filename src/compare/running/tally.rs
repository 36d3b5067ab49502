//! Runs the cases of one comparison, and keeps count of what they show.

use rustc_hash::FxHashSet;

use super::side::{CallMode, probed};
use super::trials::Trials;
use crate::compare::inputs::{Inputs, Sampler, Seeder};
use crate::compare::judging::judge::{Agreement, judge};
use crate::compare::pairing::standard::{Case, OWN, REFERENCE, Standard};
use crate::compare::search::{CaseRunner, Goal, Goals, GuidedSearch, Visit, shaken};
use crate::eval::trace::{Checkpoint, Trace};
use crate::eval::{Argument, Conduct, MAX_STEPS, is_fault, is_limit};
use crate::text::{Code, Problem};

/// How many cases of each sort are kept for finding a cause.
const KEPT_CASES: usize = 600;
/// For each seeded case, the search makes at least and at most this many calls.
const SEARCH_CALLS: [usize; 2] = [4, 24];
/// It stops after this many steps of script for each, however few its calls.
const SEARCH_STEPS: usize = 8000;
/// Once an ordinary input has differed, more are tried only until there have been this many calls for each.
const CALLS_TO_EXPLAIN: usize = 4;
/// A difference is tried with other inputs around it, once for this many seeded cases.
const CASES_PER_VARIATION: usize = 10;
/// To find how wide a corner is, this many more rounds are tried at its edge.
const EDGE_ROUNDS: usize = 4;
/// A version runs without end if it reaches the limit where the other takes less than this.
const QUICK: usize = MAX_STEPS / 100;

/// A side, a checkpoint and its outcome.
type Way = (usize, Checkpoint, bool);

pub struct Tally<'t, 's> {
    standard: &'t dyn Standard<'s>,
    /// The largest difference on ordinary input, if rounding explained any difference at all.
    pub largest_error: Option<f64>,
    /// Where the reference zeroes its `out` parameters on a miss, the function does something else.
    pub differs_after_miss: bool,
    pub right: Vec<Case>,
    /// On ordinary input.
    pub wrong: Vec<Case>,
    pub cornered: Vec<Case>,
    /// Those that ordinary inputs have taken, with results that agree.
    ordinary_ways: FxHashSet<Way>,
    /// How many cases fail in both versions, with the first error.
    pub failures: Option<(usize, Problem)>,
    /// How many cases stop at the same place in both versions because they need a game, with the first error.
    pub unfinished: Option<(usize, Problem)>,
    /// Why a side could not be run, in the first other case where one could not.
    pub refusal: Option<(usize, Problem)>,
    /// Each with its side, where it was first given.
    pub warnings: Vec<(usize, Problem)>,
    /// Why each argument that cannot be compared could not be worked out, with its side.
    pub unworked: Vec<(usize, Problem)>,
    /// For each setting, whether any call had a use for it.
    pub used_settings: Vec<bool>,
}

impl<'t, 's> Tally<'t, 's> {
    /// `is_needed` tells the goals that the verdict rests on. With `None` there is no search.
    pub fn run(
        standard: &'t dyn Standard<'s>,
        trials: Trials,
        is_needed: Option<&dyn Fn(&Goal) -> bool>,
    ) -> (Self, Goals) {
        let mut tally = Self {
            standard,
            largest_error: None,
            differs_after_miss: false,
            right: Vec::new(),
            wrong: Vec::new(),
            cornered: Vec::new(),
            ordinary_ways: FxHashSet::default(),
            failures: None,
            unfinished: None,
            refusal: None,
            warnings: Vec::new(),
            unworked: Vec::new(),
            used_settings: vec![false; standard.sides()[OWN].setup.settings.len()],
        };
        let (cases, mut sampler, mut search) =
            (trials.cases as usize, Sampler::new(trials.seed), GuidedSearch::new(trials.seed));
        for number in 0..cases {
            if let Some(visit) = tally.submit(standard.fresh(&mut sampler, number)) {
                search.add(visit);
            }
            let (calls, steps) = tally.effort();
            let is_explained =
                !tally.wrong.is_empty() && (calls > CALLS_TO_EXPLAIN * cases || steps > MAX_STEPS);
            if is_explained || tally.refusal.as_ref().is_some_and(|(_, why)| is_limit(why)) {
                return (tally, search.goals);
            }
        }
        if let Some(is_needed) = is_needed.filter(|_| search.has_choices()) {
            tally.search(&mut search, cases, is_needed);
        }
        tally.look_around_differences(&mut sampler, &mut search, cases);
        (tally, search.goals)
    }

    /// The calls and the steps of script so far.
    fn effort(&self) -> (usize, usize) {
        let efforts = self.standard.sides().iter().map(|side| side.effort());
        efforts.fold((0, 0), |(calls, steps), effort| {
            (calls + effort.calls, steps.saturating_add(effort.steps))
        })
    }

    fn search(
        &mut self,
        search: &mut GuidedSearch,
        cases: usize,
        is_needed: &dyn Fn(&Goal) -> bool,
    ) {
        let (calls_before, steps_before) = self.effort();
        let [least, most] =
            SEARCH_CALLS.map(|calls| calls * cases * self.standard.sides().len() / 2);
        // A step may find nothing to try, and make no call.
        for _ in 0..most {
            let (calls, steps) = self.effort();
            let is_done = calls - calls_before >= least
                && (self.refusal.is_some() || search.is_idle(&is_needed));
            if is_done
                || !self.wrong.is_empty()
                || calls - calls_before >= most
                || steps - steps_before > SEARCH_STEPS.saturating_mul(cases)
            {
                break;
            }
            search.step(self, &is_needed);
        }
    }

    /// A difference that was found in one odd case may be there in plain ones too. Those make better
    /// examples, and keep it from being put down to a corner.
    fn look_around_differences(
        &mut self,
        sampler: &mut Sampler,
        search: &mut GuidedSearch,
        cases: usize,
    ) {
        let (count, (_, steps_before)) = (cases / CASES_PER_VARIATION, self.effort());
        for _ in 0..count {
            let Some(latest) = self.wrong.last().or(self.cornered.last()) else { return };
            let is_enough =
                self.wrong.len() >= count / 4 || self.effort().1 - steps_before > MAX_STEPS;
            let Some(inputs) = shaken(&latest.inputs, sampler.rng()).filter(|_| !is_enough) else {
                break;
            };
            self.submit(inputs).map(|visit| search.add(visit));
        }
        for _ in 0..EDGE_ROUNDS {
            // The width of a corner is of no interest once an ordinary input has differed.
            if !self.wrong.is_empty() {
                break;
            }
            for inputs in self.standard.around_corners(sampler, &self.cornered, count) {
                self.submit(inputs).map(|visit| search.add(visit));
            }
        }
    }

    /// Whether ordinary inputs have gone every way that those which differ go in one of the versions, and agreed.
    pub fn has_ordinary_twins(&self) -> bool {
        let is_matched = |side| {
            self.cornered
                .iter()
                .all(|case| ways(case, side).all(|way| self.ordinary_ways.contains(&way)))
        };
        [OWN, REFERENCE].into_iter().any(is_matched)
    }

    fn note_remarks(&mut self, case: &Case) {
        for (side, conduct) in case.conducts.iter().enumerate() {
            conduct.warnings.iter().for_each(|warning| add_once(&mut self.warnings, side, warning));
            self.used_settings
                .iter_mut()
                .zip(&conduct.notes.used_settings)
                .for_each(|(own, is_used)| *own |= is_used);
        }
        let [own, reference] = &case.conducts;
        for (first, second) in own.calls.iter().zip(&reference.calls) {
            for (a, b) in
                first.operands().zip(second.operands()).filter(|(a, b)| !a.can_be_compared_with(b))
            {
                for (side, argument) in [a, b].into_iter().enumerate() {
                    if let Argument::Text(unworked) = argument {
                        add_once(&mut self.unworked, side, &unworked.why);
                    }
                }
            }
        }
    }

    fn add_right(&mut self, case: Case) {
        let has_new_way = || {
            [OWN, REFERENCE]
                .iter()
                .flat_map(|&side| ways(&case, side))
                .any(|way| !self.ordinary_ways.contains(&way))
        };
        if self.standard.sides().len() > 1 && has_new_way() && !self.standard.is_corner(&case) {
            self.ordinary_ways.extend([OWN, REFERENCE].iter().flat_map(|&side| ways(&case, side)));
        }
        if self.right.len() < KEPT_CASES {
            self.right.push(case);
        }
    }

    fn add_wrong(&mut self, case: Case) {
        let list =
            if self.standard.is_corner(&case) { &mut self.cornered } else { &mut self.wrong };
        if list.len() < 4 * KEPT_CASES {
            list.push(case);
        }
    }
}

impl CaseRunner for Tally<'_, '_> {
    fn seeder(&self) -> &Seeder<'_> {
        self.standard.seeder()
    }

    fn probe(&mut self, side: usize, inputs: &mut Inputs) -> Option<Trace> {
        probed(inputs, |inputs| self.standard.run(side, inputs, CallMode::Probe))
    }

    fn submit(&mut self, inputs: Inputs) -> Option<Visit> {
        let case = Case::run(self.standard, inputs);
        if case.inputs.is_unfit {
            return None;
        }
        self.note_remarks(&case);
        match [OWN, REFERENCE].map(|side| refusal(&case, side)) {
            [None, None] => {}
            [Some(own), Some(other)] if own.message == other.message && !is_limit(own) => {
                self.unfinished.get_or_insert_with(|| (0, own.clone())).0 += 1;
                return None;
            }
            whys => {
                let first =
                    whys.into_iter().enumerate().find_map(|(side, why)| Some((side, why?.clone())));
                self.refusal = self.refusal.take().or(first);
                return None;
            }
        }
        if let [Err(first), Err(second)] = case.conducts.each_ref().map(|conduct| &conduct.result)
            && first.code == second.code
        {
            // What either would have done next is not known, so the case shows nothing.
            self.failures.get_or_insert_with(|| (0, first.clone())).0 += 1;
            return None;
        }
        let traces = case.conducts[..self.standard.sides().len()]
            .iter()
            .map(|conduct| conduct.notes.trace.clone());
        let agreement = judge(self.standard, &case);
        let visit = Visit {
            is_identical: agreement == Agreement::Identical,
            inputs: case.inputs.clone(),
            traces: traces.collect(),
            runs_edit: self.standard.runs_edit(&case),
        };
        match agreement {
            Agreement::Identical => {}
            Agreement::SameMiss => self.differs_after_miss = true,
            Agreement::Rounding(error) => {
                let largest = self.largest_error.get_or_insert(0.0);
                if error > *largest && !self.standard.magnifies(&case, error) {
                    *largest = error;
                }
            }
            Agreement::Different => {
                self.add_wrong(case);
                return Some(visit);
            }
        }
        self.add_right(case);
        Some(visit)
    }
}

/// Why a side could not be run, unless that is its own fault.
fn refusal(case: &Case, side: usize) -> Option<&Problem> {
    let other: &Conduct = &case.conducts[1 - side];
    let is_endless = |why: &Problem| {
        why.code == Code::StepLimit && other.result.is_ok() && (1..QUICK).contains(&other.steps)
    };
    case.conducts[side].result.as_ref().err().filter(|why| !is_fault(why) && !is_endless(why))
}

fn ways(case: &Case, side: usize) -> impl Iterator<Item = Way> {
    case.trace(side).events.iter().map(move |event| (side, event.checkpoint, event.outcome))
}

fn add_once(list: &mut Vec<(usize, Problem)>, side: usize, problem: &Problem) {
    if !list.iter().any(|(_, known)| (known.span, known.code) == (problem.span, problem.code)) {
        list.push((side, problem.clone()));
    }
}
