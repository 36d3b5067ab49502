//! What one call of a helper gives.

use crate::value::Value;

/// The result of a call, and what it leaves in its `out` parameters.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Answer {
    /// What the function returns, or [`Value::None`] if it returns nothing.
    pub value: Value,
    /// The value of each `out` parameter after the call, in order.
    pub outs: Vec<Value>,
}

impl Answer {
    pub(super) fn new(value: impl Into<Value>) -> Self {
        Self { value: value.into(), outs: Vec::new() }
    }

    /// A bool, and one `out` parameter that is zero when the bool is false.
    pub(super) fn found<T: Into<Value> + Default>(found: Option<T>) -> Self {
        Self::new(found.is_some()).with(found.unwrap_or_default())
    }

    /// No result, and one `out` parameter that is a list.
    pub(super) fn list(items: impl IntoIterator<Item = impl Into<Value>>) -> Self {
        Self::new(Value::None).with(Value::Array(items.into_iter().map(Into::into).collect()))
    }

    pub(super) fn with(mut self, out: impl Into<Value>) -> Self {
        self.outs.push(out.into());
        self
    }

    /// The result, if there is one, and then each `out` parameter.
    pub fn parts(&self) -> impl Iterator<Item = &Value> {
        std::iter::once(&self.value).filter(|value| **value != Value::None).chain(&self.outs)
    }

    pub(crate) fn parts_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        std::iter::once(&mut self.value)
            .filter(|value| **value != Value::None)
            .chain(&mut self.outs)
    }

    /// Every float in the result and in the `out` parameters.
    pub fn floats(&self) -> Vec<f32> {
        self.parts().flat_map(Value::floats).collect()
    }

    /// Whether the two are the same to the bit, except that any NaN equals any other. Unlike `==`,
    /// this tells `-0.0` from `0.0`.
    pub fn is_identical(&self, other: &Self) -> bool {
        let same_bits =
            |(a, b): (f32, f32)| a.to_bits() == b.to_bits() || (a.is_nan() && b.is_nan());
        let (ours, theirs) = (self.floats(), other.floats());
        self.decides_as(other)
            && ours.len() == theirs.len()
            && ours.into_iter().zip(theirs).all(same_bits)
    }

    /// Whether the result is a false or a -1, which makes the `out` parameters meaningless.
    pub(crate) fn is_miss(&self) -> bool {
        matches!(self.value, Value::Bool(false) | Value::Int(-1))
    }

    /// Whether the two are equal in all but their floats. That includes the lengths of their lists.
    pub(crate) fn decides_as(&self, other: &Self) -> bool {
        let is_alike = |(ours, theirs): (&Value, &Value)| match ours {
            Value::Float(_) | Value::Vector(_) | Value::Plane(_) => true,
            Value::Array(items) => items.len() == theirs.items().len(),
            _ => ours == theirs,
        };
        self.parts().count() == other.parts().count()
            && self.parts().zip(other.parts()).all(is_alike)
    }
}
