//! How answers write their numbers in JSON.

use serde::{Serialize, Serializer};

use crate::Vector;
use crate::text::wording::Decimal;

pub fn number<S: Serializer>(number: &f32, serializer: S) -> Result<S::Ok, S::Error> {
    Decimal(*number).serialize(serializer)
}

pub fn vector<S: Serializer>(vector: &Vector, serializer: S) -> Result<S::Ok, S::Error> {
    let members = <[f32; 3]>::from(*vector).map(Decimal);
    serializer.collect_map(["x", "y", "z"].into_iter().zip(members))
}

pub fn optional_vector<S: Serializer>(
    value: &Option<Vector>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match value {
        Some(value) => vector(value, serializer),
        None => serializer.serialize_none(),
    }
}
