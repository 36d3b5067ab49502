//! Seeded values as the text that makes a call again.

use crate::eval::Value;

/// The names and the values of settings or of stubs.
pub fn assignments(values: &[(String, Value)]) -> Vec<(String, String)> {
    let text = |value: &Value| match value {
        Value::Vector(_) | Value::Rotator(_) => value.to_string(),
        _ => argument_text(value),
    };
    values.iter().map(|(name, value)| (name.clone(), text(value))).collect()
}

pub fn argument_text(value: &Value) -> String {
    match value {
        Value::Array(items) => {
            format!("[{}]", items.iter().map(argument_text).collect::<Vec<_>>().join(", "))
        }
        Value::Struct(_) | Value::Plane(_) => as_in_defaults(value),
        _ => value.to_script(""),
    }
}

fn as_in_defaults(value: &Value) -> String {
    let member = |(name, value): &(String, Value)| match value {
        Value::Array(items) => {
            let each = |(index, item)| format!("{name}[{index}]={}", as_in_defaults(item));
            items.iter().enumerate().map(each).collect()
        }
        _ => vec![format!("{name}={}", as_in_defaults(value))],
    };
    match value {
        Value::Struct(members) => {
            format!("({})", members.iter().flat_map(member).collect::<Vec<_>>().join(","))
        }
        Value::Name(name) => name.clone(),
        _ => value.to_string(),
    }
}
