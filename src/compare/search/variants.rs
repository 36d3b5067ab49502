//! Cases that differ from another in an input that is no number, such as a bool or an object.

use std::rc::Rc;

use fastrand::Rng;

use super::case_runner::Visit;
use crate::Vector;
use crate::compare::inputs::{Draw, Inputs, Leaf, Size};
use crate::eval::Value;
use crate::eval::trace::{Event, Sides};
use crate::eval::world::class_and_name;
use crate::text::CaselessStr;

/// How many other values each input gets in a sweep.
const OTHER_VALUES: usize = 3;
const LONGEST_LIST: i32 = 64;

fn is_discrete(value: &Value) -> bool {
    value.floats().is_empty()
        && !matches!(value, Value::Int(_) | Value::Rotator(_) | Value::Array(_) | Value::Struct(_))
}

/// Each bool is flipped in turn, and each other such input gets values that it has in other cases.
pub fn swept(inputs: &Inputs, others: &[Rc<Visit>], rng: &mut Rng) -> Vec<Inputs> {
    let mut variants = Vec::new();
    for leaf in Leaf::all(inputs) {
        let (key, own) = (&inputs.seeds[leaf.seed].key, leaf.value(inputs));
        let mut values = Vec::new();
        if let Value::Bool(truth) = own {
            values.push(Value::Bool(!truth));
        } else if inputs.value(key).is_some_and(is_discrete) {
            for value in others.iter().filter_map(|other| other.inputs.value(key)) {
                values.extend((value != own && !values.contains(value)).then(|| value.clone()));
            }
            rng.mix(&mut values);
        }
        variants.extend(
            values.into_iter().take(OTHER_VALUES).map(|value| leaf.replaced(inputs, value)),
        );
    }
    variants
}

/// One or two inputs are seeded afresh, in any size.
pub fn shaken(inputs: &Inputs, rng: &mut Rng) -> Option<Inputs> {
    let free: Vec<_> =
        (0..inputs.seeds.len()).filter(|&position| !inputs.seeds[position].is_given).collect();
    let dropped = [*rng.pick(&free)?, *rng.pick(&free)?];
    let dropped = &dropped[..rng.index(1..=2)];
    let mut variant = inputs.without(|position| dropped.contains(&position), rng);
    variant.style.size =
        [Size::Whole, Size::UpTo(4.0), Size::UpTo(100.0), Size::UpTo(1000.0)][rng.index(..4)];
    (variant.style.is_edgy, variant.style.prefers_defaults) = (false, false);
    variant.style.omits = rng.bool();
    Some(variant)
}

/// Whatever might change one of those events. The likeliest come first: an input that is one side of a
/// comparison gets the value of the other side.
pub fn coaxed(inputs: &Inputs, events: &[Event], rng: &mut Rng) -> Vec<Inputs> {
    let (leaves, mut variants) = (Leaf::all(inputs), Vec::new());
    for event in events.iter().rev().take(OTHER_VALUES) {
        match &event.sides {
            Sides::Others(sides) => {
                for (from, to) in [(&sides[0], &sides[1]), (&sides[1], &sides[0])] {
                    let Some(to) = as_seed(to, inputs) else { continue };
                    let holders =
                        leaves.iter().filter(|leaf| is_same_thing(leaf.value(inputs), from));
                    variants.extend(holders.map(|leaf| leaf.replaced(inputs, to.clone())));
                }
                if let Value::Vector(_) = sides[0] {
                    variants.extend(with_special_vectors(inputs, leaves.iter(), rng));
                }
            }
            &Sides::Ints(sides) => variants.extend(with_other_lengths(inputs, sides, rng)),
            Sides::Floats(_) => {
                let points = leaves.iter().filter(|leaf| !inputs.seeds[leaf.seed].is_direction());
                variants.extend(with_special_vectors(inputs, points, rng));
            }
            Sides::None => {}
        }
    }
    let mut others: Vec<_> = leaves.iter().filter(|leaf| is_discrete(leaf.value(inputs))).collect();
    rng.mix(&mut others);
    variants.extend(others.into_iter().map(|leaf| match leaf.value(inputs) {
        Value::Bool(truth) => leaf.replaced(inputs, Value::Bool(!truth)),
        _ => inputs.without(|position| position == leaf.seed, rng),
    }));
    variants
}

fn is_same_thing(seed: &Value, found: &Value) -> bool {
    match (seed, found) {
        (Value::StandIn(text), Value::StandIn(name)) => class_and_name(text).1.is(name),
        // Which of many bools or nones is meant cannot be told.
        (Value::Bool(_) | Value::None, _) => false,
        _ => seed == found,
    }
}

/// A stand-in is seeded with its class. `None` for one that only the setup has.
fn as_seed(found: &Value, inputs: &Inputs) -> Option<Value> {
    match found {
        Value::StandIn(name) if !name.contains('\'') => {
            inputs.values().find(|seed| is_same_thing(seed, found)).cloned()
        }
        _ => Some(found.clone()),
    }
}

/// A vector or a distance that is computed is often zero if an input is, or if two inputs are equal.
fn with_special_vectors<'l>(
    inputs: &Inputs,
    leaves: impl Iterator<Item = &'l Leaf>,
    rng: &mut Rng,
) -> Vec<Inputs> {
    let is_free = |leaf: &&Leaf| inputs.seeds[leaf.seed].limit.is_none();
    let vectors: Vec<_> = leaves
        .filter(is_free)
        .filter(|leaf| matches!(leaf.value(inputs), Value::Vector(_)))
        .collect();
    let special = |leaf: &&Leaf| {
        let other = vectors[rng.index(..vectors.len())].value(inputs).clone();
        [Vector::ZERO.into(), other].map(|value| leaf.replaced(inputs, value))
    };
    vectors.iter().flat_map(special).collect()
}

/// For a comparison with a list's length.
fn with_other_lengths(inputs: &Inputs, sides: [i32; 2], rng: &mut Rng) -> Vec<Inputs> {
    let is_list = |position: usize| matches!(inputs.seeds[position].value, Some(Value::Array(_)));
    let is_length = |side: i32| usize::try_from(side) == Ok(inputs.style.length);
    let other = match sides {
        _ if !(0..inputs.seeds.len()).any(is_list) => return Vec::new(),
        [length, other] | [other, length]
            if is_length(length) && (0..LONGEST_LIST).contains(&other) =>
        {
            other as usize
        }
        _ => return Vec::new(),
    };
    let lengths = [other, other + 1, other.saturating_sub(1)];
    let with_length = |length| {
        let mut variant = inputs.without(is_list, rng);
        variant.style.length = length;
        variant
    };
    lengths.map(with_length).into()
}
