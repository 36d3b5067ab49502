//! The plain values among a case's inputs, however deep in structs and arrays they lie.

use super::seeds::Inputs;
use crate::eval::Value;

#[derive(Clone)]
pub struct Leaf {
    /// The position of its seed.
    pub seed: usize,
    /// The position of a member or an element at each level.
    path: Vec<usize>,
}

impl Leaf {
    pub fn all(inputs: &Inputs) -> Vec<Self> {
        let mut leaves = Vec::new();
        for (seed, value) in inputs
            .seeds
            .iter()
            .enumerate()
            .filter_map(|(at, seed)| Some((at, seed.value.as_ref()?)))
        {
            Self { seed, path: Vec::new() }.add_those_in(value, &mut leaves);
        }
        leaves
    }

    fn add_those_in(self, value: &Value, leaves: &mut Vec<Self>) {
        let parts: Vec<_> = match value {
            Value::Array(items) => items.iter().collect(),
            Value::Struct(members) => members.iter().map(|(_, member)| member).collect(),
            _ => return leaves.push(self),
        };
        for (position, part) in parts.into_iter().enumerate() {
            Self { seed: self.seed, path: [&self.path[..], &[position]].concat() }
                .add_those_in(part, leaves);
        }
    }

    /// Its value, and the name that tells what it is for.
    pub fn named<'i>(&self, inputs: &'i Inputs) -> (&'i str, &'i Value) {
        let seed = &inputs.seeds[self.seed];
        let whole = (&*seed.name, seed.value.as_ref().unwrap_or(&Value::None));
        self.path.iter().fold(whole, |(name, value), &position| match value {
            Value::Struct(members) => (&members[position].0, &members[position].1),
            _ => (name.strip_suffix('s').unwrap_or(name), &value.items()[position]),
        })
    }

    pub fn value<'i>(&self, inputs: &'i Inputs) -> &'i Value {
        self.named(inputs).1
    }

    /// A copy of the inputs, with another value here.
    pub fn replaced(&self, inputs: &Inputs, value: Value) -> Inputs {
        let mut copy = inputs.clone();
        match &mut copy.seeds[self.seed].value {
            Some(whole) if !self.path.is_empty() => {
                *self.path.iter().fold(whole, |whole, &position| match whole {
                    Value::Struct(members) => &mut members[position].1,
                    Value::Array(items) => &mut items[position],
                    plain => plain,
                }) = value;
            }
            _ => copy.replace(self.seed, Some(value)),
        }
        copy
    }
}
