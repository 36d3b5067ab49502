//! Another version, as the standard that a function is held to.

use super::edits::Edits;
use super::outcomes::{Layout, Outcome};
use crate::Diagnostic;
use crate::compare::helper::THE_RESULT;
use crate::compare::inputs::{Inputs, Key, Purpose, Sampler, Seeder};
use crate::compare::judging::input_kind::{KINDS, UNIT_TOLERANCE, View};
use crate::compare::judging::mistake::{Mistake, negate_w, normalize};
use crate::compare::pairing::standard::{Case, Example, OWN, REFERENCE, Standard};
use crate::compare::pairing::target::{Parameter, Target};
use crate::compare::running::call::Call;
use crate::compare::running::results::{Decision, Results};
use crate::compare::running::side::{CallMode, Side};
use crate::eval::trace::Check;
use crate::eval::{Conduct, FloatModel, Setup, Value};
use crate::generate::Role;
use crate::lang::Dialect;
use crate::text::{Code, Problem};

/// An error of this share of the largest number in a call is a jump, such as that of an angle by a turn.
const JUMP: f64 = 0.001;

pub struct Versions<'s> {
    pub sides: [Side<'s>; 2],
    pub edits: Edits<'s>,
    seeder: Seeder<'s>,
    /// See [`Call::first_input`]. It is for the other version.
    first_input: Option<usize>,
}

impl<'s> Versions<'s> {
    pub fn new(
        targets: [Target<'s>; 2],
        parameters: Vec<Parameter<'s>>,
        dialect: Dialect,
        setup: &'s Setup,
        first_input: Option<usize>,
    ) -> Result<Self, Diagnostic> {
        let sides =
            targets.map(|target| Side::compared(target, dialect, FloatModel::Single, setup));
        sides.iter().try_for_each(check_class)?;
        let edits = Edits::new(&sides);
        let edited = edits
            .defaults
            .iter()
            .filter(|default| default.has_values)
            .map(|default| default.name.clone());
        let seeder = Seeder::new(&targets, parameters, setup, Purpose::Versions(edited.collect()));
        Ok(Self { sides, edits, seeder, first_input })
    }

    /// On one line, as the evaluator would print it.
    fn describe(&self, side: usize, conduct: &Conduct) -> String {
        let result = match &conduct.result {
            Ok(result) => result.iter().map(Value::to_string),
            Err(problem) => return format!("it fails at {}", self.sides[side].locate(problem)),
        };
        let outs = conduct.outs.iter().map(|(name, value)| (&**name, value));
        let variables =
            outs.chain(conduct.changes()).map(|(name, value)| format!("{name} = {value}"));
        let logs = conduct.log.iter().map(|line| format!("Log({})", Value::String(line.clone())));
        let parts: Vec<_> = result
            .chain(variables)
            .chain(conduct.calls.iter().map(ToString::to_string))
            .chain(logs)
            .chain(conduct.goes_out_of_bounds().then(|| "an index is out of bounds".to_owned()))
            .collect();
        if parts.is_empty() { "nothing changes".to_owned() } else { parts.join(", ") }
    }

    /// Leaves each variable with its default if the report is the same without it.
    fn shortened(&self, case: &Case) -> Case {
        let report =
            |case: &Case| [OWN, REFERENCE].map(|side| self.describe(side, &case.conducts[side]));
        let (mut shortest, wanted) = (case.clone(), report(case));
        let is_variable = |key: &Key| matches!(key, Key::Variable(_)) && !case.has_failure();
        for key in case.inputs.seeds.iter().map(|seed| &seed.key).filter(|key| is_variable(key)) {
            let mut inputs = shortest.inputs.clone();
            inputs
                .seeds
                .iter_mut()
                .filter(|seed| seed.key == *key)
                .for_each(|seed| seed.value = None);
            let shorter = Case::run(self, inputs);
            if report(&shorter) == wanted {
                shortest = shorter;
            }
        }
        shortest
    }

    /// Where there are several results, it is not plain to see which of them differ.
    fn differing_parts(&self, case: &Case) -> Option<String> {
        let layout = Layout { sides: &self.sides, case };
        let differs = |part: &&Outcome<'_>| {
            let mut results = <[Results; 2]>::default();
            for side in [OWN, REFERENCE] {
                layout.add(part, side, &case.conducts[side], &mut results[side]);
            }
            !results[OWN].is_identical(&results[REFERENCE])
        };
        let parts = layout.parts();
        let names = parts.iter().filter(differs).map(|part| match *part {
            Outcome::Returned(_, THE_RESULT) => THE_RESULT.to_owned(),
            Outcome::Returned(_, name) | Outcome::Variable(name) => format!("`{name}`"),
            Outcome::Call(_) | Outcome::Calls => "the calls".to_owned(),
            Outcome::Log => "the log".to_owned(),
        });
        let mut names: Vec<_> = names.collect();
        names.dedup();
        let shown = |own: &Conduct| {
            own.result.iter().flatten().count()
                + own.outs.len()
                + own.changes().count()
                + own.calls.len()
        };
        let is_plain = case.has_failure() || case.conducts.iter().all(|conduct| shown(conduct) < 2);
        (!is_plain).then(|| format!("in that call they differ in {}", names.join(", ")))
    }

    fn edited_defaults_in(&self, case: &Case) -> impl Iterator<Item = String> {
        let is_kept = |name: &str| {
            case.inputs
                .seeds
                .iter()
                .any(|seed| seed.value.is_none() && seed.key == Key::Variable(name.into()))
        };
        let kept = self.edits.defaults.iter().filter(move |default| is_kept(&default.name));
        kept.map(|default| format!("the two have different defaults for `{}`", default.name))
    }
}

/// Fails if the class's name would lead to another class, so that the call could not be made again.
fn check_class(side: &Side<'_>) -> Result<(), Diagnostic> {
    let (target, mut evaluator) = (side.target, side.evaluator.borrow_mut());
    evaluator.set_self(target.class_name());
    evaluator.set_state(target.state.unwrap_or("None"));
    if evaluator.class_that_runs(target.name())? == Some(target.class) {
        return Ok(());
    }
    let message = format!("another class in the same input is also named {}", target.class_name());
    let problem = Problem::error(Code::AmbiguousName, target.declaration().name, message);
    Err(target
        .program
        .locate(problem.with_help("give only the file that has the version you mean")))
}

impl<'s> Standard<'s> for Versions<'s> {
    fn sides(&self) -> &[Side<'s>] {
        &self.sides
    }

    fn seeder(&self) -> &Seeder<'_> {
        &self.seeder
    }

    fn fresh(&self, sampler: &mut Sampler, number: usize) -> Inputs {
        self.seeder.fresh(sampler.rng(), number)
    }

    fn run(&self, side: usize, inputs: &mut Inputs, mode: CallMode<'_>) -> Conduct {
        self.sides[side].call_seeded(&self.seeder, inputs, mode)
    }

    fn results(&self, case: &Case, side: usize, conduct: &Conduct) -> Results {
        let (layout, mut results) = (Layout { sides: &self.sides, case }, Results::default());
        match &conduct.result {
            Ok(_) => {
                layout.parts().iter().for_each(|part| layout.add(part, side, conduct, &mut results))
            }
            Err(problem) => results.decisions.push(Decision::Text(problem.code.id().to_owned())),
        }
        results
    }

    fn runs_edit(&self, case: &Case) -> bool {
        [OWN, REFERENCE].into_iter().any(|side| {
            let mut statements = case
                .trace(side)
                .events
                .iter()
                .filter(|event| event.checkpoint.check == Check::Statement);
            statements.any(|event| {
                self.edits.is_new_statement(side, event.function, event.checkpoint.span)
            })
        })
    }

    fn reference_inputs(&self, case: &Case) -> (Vec<Value>, &[Role]) {
        (case.inputs.values().cloned().collect(), &[])
    }

    fn is_corner(&self, case: &Case) -> bool {
        let view = View::new(self, case);
        KINDS.iter().any(|kind| kind.is_corner && view.is(kind))
    }

    fn magnifies(&self, case: &Case, error: f64) -> bool {
        let results = self
            .results(case, REFERENCE, &case.conducts[REFERENCE])
            .numbers
            .into_iter()
            .map(|number| number.value);
        let sizes = case
            .inputs
            .values()
            .flat_map(Value::floats)
            .map(f64::from)
            .chain(results)
            .map(f64::abs);
        error > JUMP * sizes.filter(|size| size.is_finite()).fold(0.0, f64::max)
    }

    fn mistakes(&self, wrong: &[&Case]) -> Vec<(Mistake, String)> {
        let parameters = &self.seeder.parameters;
        let plain = |mistake: Mistake| (mistake, mistake.describe().to_owned());
        let pairs =
            (0..parameters.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
        let swaps = pairs
            .filter(|&(first, second)| parameters[first].ty == parameters[second].ty)
            .map(|(first, second)| {
                let [a, b] = [first, second].map(|at| parameters[at].name);
                (Mistake::Swap(first, second), format!("its arguments `{a}` and `{b}` are swapped"))
            });
        // To normalise a unit vector only rounds it, which may tip it over any threshold.
        let is_scaled = |&at: &usize| {
            wrong
                .iter()
                .filter_map(|case| case.inputs.value(&Key::Argument(at)))
                .any(is_changed_by_normalising)
        };
        let normalised = (0..parameters.len()).filter(is_scaled).map(|at| {
            (
                Mistake::NormalisedInput(at),
                format!("it normalises `{}`, and the reference does not", parameters[at].name),
            )
        });
        let signs = [Mistake::Negated, Mistake::Unsigned].map(plain);
        [plain(Mistake::OppositeW)]
            .into_iter()
            .chain(swaps)
            .chain(signs)
            .chain(normalised)
            .collect()
    }

    fn mistaken(&self, mistake: Mistake, inputs: &Inputs) -> Conduct {
        let mut inputs = inputs.clone();
        for seed in &mut inputs.seeds {
            match (mistake, &mut seed.key, &mut seed.value) {
                (Mistake::OppositeW, _, Some(value)) => negate_w(value),
                (Mistake::Swap(first, second), Key::Argument(at), _)
                    if [first, second].contains(at) =>
                {
                    *at = first + second - *at
                }
                (Mistake::NormalisedInput(wanted), &mut Key::Argument(at), Some(value))
                    if at == wanted =>
                {
                    normalize(value)
                }
                _ => {}
            }
        }
        let mut conduct = self.run(REFERENCE, &mut inputs, CallMode::Probe);
        for value in conduct.values_mut() {
            match (mistake, value) {
                (Mistake::OppositeW, value) => negate_w(value),
                (Mistake::Negated, value) => {
                    value.floats_mut().into_iter().for_each(|float| *float = -*float)
                }
                (Mistake::Unsigned, Value::Float(number)) => *number = number.abs(),
                _ => {}
            }
        }
        conduct
    }

    fn example(&self, found: &Case) -> Example {
        let case = self.shortened(found);
        let [call, reference_call] = [OWN, REFERENCE].map(|side| {
            let expression = self.sides[side].seeded_expression(&self.seeder, &case.inputs);
            self.sides[side].replay(expression, &case.conducts[side])
        });
        Example {
            calls: (call, Some(Call { first_input: self.first_input, ..reference_call })),
            results: [OWN, REFERENCE].map(|side| self.describe(side, &case.conducts[side])),
            notes: self
                .differing_parts(&case)
                .into_iter()
                .chain(self.edited_defaults_in(found))
                .collect(),
        }
    }
}

fn is_changed_by_normalising(value: &Value) -> bool {
    let mut unit = value.clone();
    normalize(&mut unit);
    unit.floats().into_iter().zip(value.floats()).any(|(a, b)| (a - b).abs() > UNIT_TOLERANCE)
}
