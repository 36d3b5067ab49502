//! A helper's Rust twin, as the standard that a function is held to.

use super::answers::Subject;
use super::binding::{Binding, Outs};
use super::corner::{Confinement, Nearness};
use super::order::put_in_order_of;
use crate::Rotator;
use crate::compare::inputs::{Inputs, Sampler, Seeder};
use crate::compare::judging::judge::{Agreement, judge};
use crate::compare::judging::mistake::Mistake;
use crate::compare::pairing::standard::{Case, Example, OWN, REFERENCE, Standard};
use crate::compare::running::call::Call;
use crate::compare::running::results::{Decision, Results};
use crate::compare::running::side::{CallMode, Side};
use crate::eval::{Conduct, Value};
use crate::generate::{Answer, Role};

/// How far apart the axes of two right rotations may be. Each has lost the low bits of its angles.
const AXIS_ROUNDING: f32 = 0.002;

pub struct Twin<'s> {
    pub subject: Subject<'s>,
    pub binding: Binding,
}

impl Twin<'_> {
    /// From the helper's own inputs.
    fn inputs(&self, values: &[Value], number: usize) -> Inputs {
        Inputs::given(
            self.binding.arguments(values).into_iter().zip(self.binding.rooms()),
            number as u64,
        )
    }

    fn helper_inputs(&self, inputs: &Inputs) -> Vec<Value> {
        self.binding.inputs(&inputs.given_values())
    }

    fn nearness(&self, case: &Case) -> Option<Nearness> {
        Nearness::measure(self.binding.helper, &self.helper_inputs(&case.inputs))
    }

    fn confinement(&self, cornered: &[Case]) -> Confinement {
        Confinement::new(
            &cornered.iter().filter_map(|case| self.nearness(case)).collect::<Vec<_>>(),
        )
    }

    /// What the function gave, as the helper's answer is set out.
    fn actual(&self, case: &Case, conduct: &Conduct) -> Answer {
        let expected = answer(&case.conducts[REFERENCE]);
        self.binding.actual(&self.binding.outputs_of(conduct), &expected)
    }
}

fn conduct(Answer { value, outs }: Answer) -> Conduct {
    Conduct::giving(Ok(Some(value)), outs.into_iter().map(|out| (String::new(), out)).collect())
}

/// The reverse of [`conduct`].
fn answer(twin: &Conduct) -> Answer {
    let value = twin.result.iter().flatten().next().cloned().unwrap_or(Value::None);
    Answer { value, outs: twin.outs.iter().map(|(_, out)| out.clone()).collect() }
}

/// Other angles may be the same rotation, so only the axes count.
fn judge_rotation(expected: Rotator, actual: Rotator) -> Agreement {
    let gaps = expected.axes().into_iter().zip(actual.axes()).map(|(a, b)| (a - b).length());
    let error = gaps.fold(0.0, f32::max);
    if error <= AXIS_ROUNDING { Agreement::Rounding(error.into()) } else { Agreement::Different }
}

impl<'s> Standard<'s> for Twin<'s> {
    fn sides(&self) -> &[Side<'s>] {
        std::slice::from_ref(&self.subject.side)
    }

    fn seeder(&self) -> &Seeder<'_> {
        &self.subject.seeder
    }

    fn fresh(&self, sampler: &mut Sampler, number: usize) -> Inputs {
        *sampler = sampler.clone().with_longest_list(self.binding.list_capacity());
        self.inputs(&sampler.fair_case(self.binding.helper, number), number)
    }

    fn run(&self, side: usize, inputs: &mut Inputs, mode: CallMode<'_>) -> Conduct {
        match side {
            OWN => self.subject.call(&self.binding, inputs, Outs::Stale, mode),
            _ => conduct(self.binding.expected(&self.helper_inputs(inputs))),
        }
    }

    fn results(&self, case: &Case, side: usize, conduct: &Conduct) -> Results {
        let mut results = Results::default();
        if let Err(problem) = &conduct.result {
            results.decisions.push(Decision::Word(problem.code.id().to_owned()));
            return results;
        }
        let mut given = if side == OWN { self.actual(case, conduct) } else { answer(conduct) };
        if side == OWN {
            results.is_rearranged = put_in_order_of(&answer(&case.conducts[REFERENCE]), &mut given);
        }
        for part in given.parts() {
            match part {
                Value::Float(_) | Value::Vector(_) | Value::Plane(_) => {}
                Value::Array(items) => results.count(items.len()),
                _ => results.decisions.push(Decision::Text(part.to_string())),
            }
            part.floats().into_iter().for_each(|float| results.float(float));
        }
        results
    }

    fn at_a_glance(&self, case: &Case) -> Option<Agreement> {
        let own = Some(&case.conducts[OWN]).filter(|own| own.result.is_ok())?;
        let (expected, actual) = (answer(&case.conducts[REFERENCE]), self.actual(case, own));
        match (&expected.value, &actual.value) {
            (wanted, given) if expected.is_miss() && wanted == given => Some(Agreement::SameMiss),
            (&Value::Rotator(wanted), &Value::Rotator(given)) => {
                Some(judge_rotation(wanted, given))
            }
            _ => None,
        }
    }

    fn reference_inputs(&self, case: &Case) -> (Vec<Value>, &[Role]) {
        (self.helper_inputs(&case.inputs), self.binding.helper.inputs)
    }

    fn is_corner(&self, case: &Case) -> bool {
        self.nearness(case).is_some()
    }

    /// A corner magnifies rounding without bound.
    fn magnifies(&self, case: &Case, _: f64) -> bool {
        self.is_corner(case)
    }

    fn around_corners(
        &self,
        sampler: &mut Sampler,
        cornered: &[Case],
        count: usize,
    ) -> Vec<Inputs> {
        let confinement = self.confinement(cornered);
        let edges = confinement.edges().flat_map(|edge| std::iter::repeat_n(edge, count));
        edges
            .enumerate()
            .map(|(number, edge)| self.inputs(&sampler.narrow(self.binding.helper, &edge), number))
            .collect()
    }

    fn describe_corners(&self, cornered: &[Case]) -> Option<String> {
        Some(self.confinement(cornered).describe(self.binding.helper))
    }

    fn mistakes(&self, _: &[&Case]) -> Vec<(Mistake, String)> {
        let all = Mistake::all_for(self.binding.helper).into_iter();
        all.map(|mistake| (mistake, mistake.describe().to_owned())).collect()
    }

    fn mistaken(&self, mistake: Mistake, inputs: &Inputs) -> Conduct {
        conduct(mistake.expected(&self.binding, &inputs.given_values()))
    }

    /// It has blank `out` parameters, unless the difference is that the function leaves one as it was.
    fn example(&self, case: &Case) -> Example {
        let (binding, side, mut blank) = (&self.binding, &self.subject.side, case.clone());
        blank.conducts[OWN] =
            self.subject.call(binding, &mut blank.inputs, Outs::Blank, CallMode::Plain);
        let is_blank_enough = blank.has_failure() == case.has_failure()
            && judge(self, &blank) == Agreement::Different;
        let (case, outs) =
            if is_blank_enough { (&blank, Outs::Blank) } else { (case, Outs::Stale) };

        let own = &case.conducts[OWN];
        let call = match side.replay(binding.expression(&case.inputs.given_values(), outs), own) {
            // Then the expression is all that is needed.
            Call { class: Some(class), state: None, settings, stubs, expression, .. }
                if settings.is_empty() && stubs.is_empty() =>
            {
                Call {
                    expression: format!("class'{class}'.static.{expression}"),
                    ..Call::default()
                }
            }
            call => call,
        };
        let actual = match &own.result {
            Ok(_) => binding.describe(&binding.outputs_of(own)),
            Err(problem) => format!("it fails at {}", side.locate(problem)),
        };
        let expected = binding.describe(&binding.outputs(&answer(&case.conducts[REFERENCE])));
        Example { calls: (call, None), results: [actual, expected], notes: Vec::new() }
    }
}
