//! The JSON that `uplane import` writes.

use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::collector::Collector;
use super::row::{self, FIELDS, Row};
use crate::text::{CaselessStr, Fragment, Problem};

pub fn read(text: Fragment<'_>, collector: &mut Collector<'_>) -> Result<(), Problem> {
    let items: Vec<&RawValue> = serde_json::from_str(text.as_str()).map_err(|error| {
        let line = text.split_inclusive('\n').nth(error.line().saturating_sub(1)).unwrap_or(&text);
        let start = line.floor_char_boundary(error.column().saturating_sub(1));
        Problem::error(
            text.part(&line[start..start]),
            format!("this is not a JSON array of records: {}", cause(&error)),
        )
    })?;
    for item in items {
        let span = text.part(item.get()).span();
        match serde_json::Deserializer::from_str(item.get()).deserialize_map(RowVisitor) {
            Ok(row) => row::add(&row, span, collector),
            Err(error) => collector.report(Problem::error(span, cause(&error))),
        }
    }
    Ok(())
}

/// The message without its position, which is shown separately.
fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    crate::text::abbreviated(message.rsplit_once(" at line ").map_or(&message, |(cause, _)| cause))
}

struct RowVisitor;

impl<'de> Visitor<'de> for RowVisitor {
    type Value = Row;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a record")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Row, A::Error> {
        let mut fields: [Option<String>; FIELDS.len()] = Default::default();
        while let Some((key, value)) = map.next_entry::<String, &RawValue>()? {
            // Numbers stay text, so that they are rounded once, straight to `f32`.
            let text = match value.get() {
                "null" => String::new(),
                raw => serde_json::from_str(raw).unwrap_or_else(|_| raw.to_owned()),
            };
            if let Some(field) = FIELDS.iter().position(|field| field.is(&key))
                && fields[field].replace(text).is_some()
            {
                return Err(serde::de::Error::duplicate_field(FIELDS[field]));
            }
        }
        Ok(fields.map(Option::unwrap_or_default))
    }
}
