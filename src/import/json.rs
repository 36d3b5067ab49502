//! Reads back the JSON that [`Writer`](super::Writer) writes.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, Error, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::collector::Collector;
use super::row::{Row, RowReader, field_named};
use crate::record::FIELDS;
use crate::text::{Code, Fragment, Problem, abbreviated};

pub fn read(text: Fragment<'_>, collector: &mut Collector<'_>) -> Result<(), Problem> {
    // A damaged file gives no records at all, so all of it is checked before any is passed on.
    let elements: Vec<IgnoredAny> =
        serde_json::from_str(&text).map_err(|error| refusal(text, &error))?;

    // The elements are read one at a time, so that a bad one costs only itself.
    let mut rows = RowReader::new(&text);
    let mut rest = text.as_str();
    for _ in elements {
        // Each element follows either the opening bracket or a comma.
        rest = rest.trim_ascii_start()[1..].trim_ascii_start();
        let (element, length) = first_value::<Element<'_>>(rest);
        let length = if element.is_ok() { length } else { first_value::<IgnoredAny>(rest).1 };
        let span = text.part(&rest[..length]).span();
        match element {
            Ok(Element(row)) => rows.add(&row, span, collector),
            Err(error) => collector.report(Problem::error(Code::BadRecord, span, reason(&error))),
        }
        rest = &rest[length..];
    }
    Ok(())
}

/// The value that the text starts with, and its length if it could be read.
fn first_value<'t, T: Deserialize<'t>>(text: &'t str) -> (serde_json::Result<T>, usize) {
    let mut values = serde_json::Deserializer::from_str(text).into_iter();
    let value = values.next().expect("the array was checked, so the element is there");
    (value, values.byte_offset())
}

fn refusal(text: Fragment<'_>, error: &serde_json::Error) -> Problem {
    let line = text.split_inclusive('\n').nth(error.line().saturating_sub(1)).unwrap_or(&text);
    let start = line.floor_char_boundary(error.column().saturating_sub(1));
    let message = format!("this is not a JSON array of records: {}", reason(error));
    Problem::error(Code::BadJson, text.part(&line[start..start]), message)
}

/// The error's message without its position, which is shown separately.
fn reason(error: &serde_json::Error) -> String {
    let message = error.to_string();
    abbreviated(message.rsplit_once(" at line ").map_or(&message, |(reason, _)| reason))
}

/// One element of the array. It is not derived, since keys may be in any letter case.
struct Element<'t>(Row<'t>);

/// A string that is copied only if it has an escape in it.
#[derive(Deserialize)]
struct Text<'t>(#[serde(borrow)] Cow<'t, str>);

impl<'t> Deserialize<'t> for Element<'t> {
    fn deserialize<D: Deserializer<'t>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(ElementVisitor)
    }
}

struct ElementVisitor;

impl<'t> Visitor<'t> for ElementVisitor {
    type Value = Element<'t>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a record")
    }

    fn visit_map<A: MapAccess<'t>>(self, mut map: A) -> Result<Element<'t>, A::Error> {
        let (mut row, mut is_given) = (Row::default(), [false; FIELDS.len()]);
        while let Some((Text(key), value)) = map.next_entry::<Text<'_>, &RawValue>()? {
            let Some(field) = field_named(&key) else { continue };
            if is_given[field] {
                return Err(Error::duplicate_field(FIELDS[field]));
            }
            is_given[field] = true;
            row[field] = field_text(value.get());
        }
        Ok(Element(row))
    }
}

/// Numbers stay text, so that they are rounded once, straight to `f32`.
fn field_text(json: &str) -> Cow<'_, str> {
    if json == "null" {
        return Cow::Borrowed("");
    }
    match json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(string) if string.contains('\\') => {
            serde_json::from_str(json).map_or(Cow::Borrowed(json), Cow::Owned)
        }
        Some(string) => Cow::Borrowed(string),
        None => Cow::Borrowed(json),
    }
}
