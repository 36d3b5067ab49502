//! A record from named fields, as JSON and CSV hold them.

use std::sync::Arc;

use super::collector::Collector;
use crate::lang::Meaning;
use crate::record::{Csg, FIELDS, NUMBER_FIELDS, Name, Origin, Record};
use crate::text::plane_literal::MEMBERS;
use crate::text::{CaselessStr, Problem, Span, abbreviated, number};

/// The text of each field. A missing or null one is empty.
pub type Row = [String; 12];

pub fn add(row: &Row, span: Span, collector: &mut Collector<'_>) {
    match record(row, span, collector) {
        Ok(record) => _ = collector.add(record, span),
        Err(message) => collector.report(Problem::error("unnamed", span, message)),
    }
}

/// Only the four numbers are required, so that people can add rows by hand.
fn record(row: &Row, span: Span, collector: &mut Collector<'_>) -> Result<Record, String> {
    let [file, line, source, owner, name, meaning, .., omitted, csg] = row;
    let mut members = [0.0; 4];
    for (member, field) in members.iter_mut().zip(NUMBER_FIELDS) {
        *member = number::parse(row[field].trim()).ok_or_else(|| match row[field].trim() {
            "" => format!("{} has no value", FIELDS[field]),
            text => format!("{} is `{}`, which is not a number", FIELDS[field], abbreviated(text)),
        })?;
    }
    let line = match line.trim() {
        "" if file.is_empty() => collector.line_of(span),
        "" => None,
        text => Some(whole_number(text).ok_or_else(|| {
            format!("line is `{}`, which is not a line number", abbreviated(text))
        })?),
    };
    let origin = word("source", source, Origin::ALL, Origin::id)?.unwrap_or(Origin::Literal);
    let mut record = collector.record(
        origin,
        &Arc::from(owner.as_str()),
        Name::Path(name.as_str().into()),
        members.into(),
    );
    if !file.is_empty() {
        record.file = file.as_str().into();
    }
    Ok(Record {
        line,
        meaning: word("meaning", meaning, Meaning::ALL, Meaning::id)?.unwrap_or(Meaning::Plane),
        omitted: omitted_members(omitted)?,
        csg: word("csg", csg, Csg::ALL, Csg::id)?,
        ..record
    })
}

/// This is the field after `w`, so it is where the rest of a number with a comma in it ends up.
fn omitted_members(text: &str) -> Result<[bool; 4], String> {
    if text.contains(|c: char| c.is_alphanumeric() && !"XYZWxyzw".contains(c)) {
        return Err(format!(
            "omitted is `{}`, and may hold only X, Y, Z and W; a comma in a number may have split its cell",
            abbreviated(text)
        ));
    }
    Ok(MEMBERS.map(|member| text.mentions(member)))
}

/// Spreadsheets write `1,234` and data frames `1234.0`.
fn whole_number(text: &str) -> Option<usize> {
    let text = text.strip_suffix(".0").unwrap_or(text);
    text.replace([',', '.', ' ', '\u{A0}', '\u{202F}', '\''], "").parse().ok()
}

fn word<T: Copy, const N: usize>(
    field: &str,
    text: &str,
    all: [T; N],
    id: fn(T) -> &'static str,
) -> Result<Option<T>, String> {
    match (text.trim(), all.into_iter().find(|&known| id(known).is(text.trim()))) {
        ("", _) => Ok(None),
        (text, None) => Err(format!(
            "{field} is `{}`, which is not one of {}",
            abbreviated(text),
            all.map(id).join(", ")
        )),
        (_, found) => Ok(found),
    }
}
