//! The usual mistakes, made in a helper.

use super::binding::Binding;
use crate::compare::judging::mistake::{Mistake, negate_w, normalize};
use crate::eval::Value;
use crate::generate::{Answer, Helper, Role};

impl Mistake {
    pub fn all_for(helper: &Helper) -> Vec<Self> {
        let roles = helper.inputs;
        let pairs =
            (0..roles.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
        let alike = pairs
            .filter(|&(first, second)| roles[first].value_type() == roles[second].value_type());
        let scalable = (0..roles.len())
            .filter(|&index| matches!(roles[index], Role::Direction | Role::AnyPlane));

        let mut all = Vec::new();
        // A sphere's W is its radius, which has no other sign.
        if !helper.is_about_spheres_only() {
            all.push(Self::OppositeW);
        }
        all.extend(alike.map(|(first, second)| Self::Swap(first, second)));
        all.extend([Self::LongResult, Self::UnscaledW]);
        all.extend(scalable.map(Self::NormalisedInput));
        all.extend([Self::Negated, Self::Unsigned]);
        all
    }

    /// What the reference would give if it made the mistake.
    pub fn expected(self, binding: &Binding, arguments: &[Value]) -> Answer {
        let mut inputs = binding.inputs(arguments);
        match self {
            Self::OppositeW => {
                let roles = binding.helper.inputs.iter().zip(&mut inputs);
                roles
                    .filter(|(role, _)| **role != Role::Ball)
                    .for_each(|(_, input)| negate_w(input));
            }
            Self::Swap(first, second) => inputs.swap(first, second),
            Self::NormalisedInput(index) => normalize(&mut inputs[index]),
            _ => {}
        }
        let mut answer = binding.reference(&inputs);
        match (self, &mut answer.value) {
            (Self::OppositeW, _) => answer.parts_mut().for_each(negate_w),
            (Self::UnscaledW, _) => {
                let length = inputs[0].xyz().length();
                answer.parts_mut().flat_map(Value::planes_mut).for_each(|plane| plane.w *= length);
            }
            (Self::Negated, Value::Int(side)) => *side = -*side,
            (Self::Negated, Value::None) => {
                let planes = answer.parts_mut().flat_map(Value::planes_mut);
                planes.for_each(|plane| *plane = plane.flip());
            }
            (Self::Negated, value) => {
                value.floats_mut().into_iter().for_each(|float| *float = -*float)
            }
            (Self::Unsigned, Value::Float(distance)) => *distance = distance.abs(),
            _ => {}
        }
        binding.spelled(&answer, &inputs)
    }
}

/// For a function that agrees only when it is read against its names. `as_named` is any other cause
/// that fits.
pub fn swapped_arguments(named: &Binding, swapped: &Binding, as_named: Option<String>) -> String {
    let usual = named.meanings();
    let changed = swapped.meanings().into_iter().filter(|meaning| !usual.contains(meaning));
    let changed: Vec<_> = changed
        .filter_map(|(slot, meaning)| {
            Some(format!("`{}` is taken for {meaning}", slot.parameter(&swapped.own)?.name))
        })
        .collect();
    let cause = format!(
        "its arguments are swapped: it agrees only if {}, which is not what their names say",
        changed.join(" and ")
    );
    match as_named.filter(|other| other != Mistake::Swap(0, 1).describe()) {
        Some(other) => format!("{cause}; as they are named, {other}"),
        None => cause,
    }
}
