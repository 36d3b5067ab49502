//! The JSON that `uplane import` writes.

use std::fmt;

use serde::de::{Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::collector::Collector;
use super::row::{self, Row};
use crate::record::FIELDS;
use crate::text::{CaselessStr, Fragment, Problem};

pub fn read(text: Fragment<'_>, collector: &mut Collector<'_>) -> Result<(), Problem> {
    let refusal = |error: serde_json::Error| {
        let line = text.split_inclusive('\n').nth(error.line().saturating_sub(1)).unwrap_or(&text);
        let start = line.floor_char_boundary(error.column().saturating_sub(1));
        let message = format!("this is not a JSON array of records: {}", cause(&error));
        Problem::error("unnamed", text.part(&line[start..start]), message)
    };
    // A damaged file gives no records at all, so it is checked before any is passed on.
    serde_json::from_str::<Vec<IgnoredAny>>(&text).map_err(refusal)?;
    let mut array = serde_json::Deserializer::from_str(text.as_str());
    array.deserialize_seq(ArrayVisitor { text, collector }).map_err(refusal)
}

struct ArrayVisitor<'c, 'a, 't> {
    text: Fragment<'t>,
    collector: &'c mut Collector<'a>,
}

impl<'t> Visitor<'t> for ArrayVisitor<'_, '_, 't> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array")
    }

    fn visit_seq<A: SeqAccess<'t>>(self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element::<&RawValue>()? {
            let span = self.text.part(item.get()).span();
            match serde_json::Deserializer::from_str(item.get()).deserialize_map(RowVisitor) {
                Ok(row) => row::add(&row, span, self.collector),
                Err(error) => self.collector.report(Problem::error("unnamed", span, cause(&error))),
            }
        }
        Ok(())
    }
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
