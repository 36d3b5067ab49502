//! Makes records of named fields, as JSON and CSV hold them.

use std::borrow::Cow;
use std::sync::Arc;

use super::collector::Collector;
use crate::lang::Meaning;
use crate::record::{Csg, FIELDS, NUMBER_FIELDS, Name, Origin, Record};
use crate::text::plane_literal::MEMBERS;
use crate::text::{CaselessStr, Code, Problem, Span, abbreviated, number};

/// The text of each of the [`FIELDS`]. One that is missing or null is empty.
pub type Row<'t> = [Cow<'t, str>; FIELDS.len()];

/// The place among the [`FIELDS`] of the one with that name, in any letter case.
pub fn field_named(name: &str) -> Option<usize> {
    FIELDS.iter().position(|field| field.is(name))
}

/// Takes the rows of one file, in order.
pub struct RowReader<'t> {
    text: &'t str,
    /// How much of the text has had its lines counted, and the line that this ends on.
    counted_length: usize,
    line: usize,
    /// The file and the owner of the last row, which the next one probably shares.
    file: Arc<str>,
    owner: Arc<str>,
}

impl<'t> RowReader<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, counted_length: 0, line: 1, file: Arc::default(), owner: Arc::default() }
    }

    /// Adds the row's record, or reports why it has none.
    pub fn add(&mut self, row: &Row<'_>, span: Span, collector: &mut Collector<'_>) {
        match self.record(row, span, collector.file()) {
            Ok(record) => _ = collector.add(record, span),
            Err(problem) => collector.report(Problem { span, ..problem }),
        }
    }

    /// Only the four numbers are required, so that people can add rows by hand.
    fn record(&mut self, row: &Row<'_>, span: Span, own_file: &str) -> Result<Record, Problem> {
        let [file, line, source, owner, name, meaning, .., omitted, csg] = row;
        let mut members = [0.0; 4];
        for (member, field) in members.iter_mut().zip(NUMBER_FIELDS) {
            *member = plane_member(FIELDS[field], row[field].trim())?;
        }
        let mut line = line_number(line.trim())?;
        if file.is_empty() && line.is_none() {
            line = Some(self.line_at(span));
        }
        Ok(Record {
            file: shared(&mut self.file, if file.is_empty() { own_file } else { file }),
            line,
            origin: word("source", source, Origin::ALL, Origin::id)?.unwrap_or(Origin::Literal),
            owner: shared(&mut self.owner, owner),
            name: Name::Path(name.as_ref().into()),
            meaning: word("meaning", meaning, Meaning::ALL, Meaning::id)?.unwrap_or(Meaning::Plane),
            plane: members.into(),
            omitted: omitted_members(omitted)?,
            csg: word("csg", csg, Csg::ALL, Csg::id)?,
        })
    }

    fn line_at(&mut self, span: Span) -> usize {
        let start = span.range().start;
        let passed = &self.text.as_bytes()[self.counted_length..start];
        self.line += memchr::memchr_iter(b'\n', passed).count();
        self.counted_length = start;
        self.line
    }
}

/// The text, in the memory of the `last` one if they are equal.
fn shared(last: &mut Arc<str>, text: &str) -> Arc<str> {
    if **last != *text {
        *last = text.into();
    }
    Arc::clone(last)
}

/// `complaint` follows the name of the field. The caller gives the problem its place.
fn bad_field(field: &str, complaint: &str) -> Problem {
    Problem::error(Code::BadField, Span::NOWHERE, format!("{field} {complaint}")).with_cause(field)
}

fn plane_member(field: &str, text: &str) -> Result<f32, Problem> {
    if text.is_empty() {
        return Err(bad_field(field, "has no value"));
    }
    number::parse(text).ok_or_else(|| {
        bad_field(field, &format!("is `{}`, which is not a number", abbreviated(text)))
    })
}

fn line_number(text: &str) -> Result<Option<usize>, Problem> {
    // Spreadsheets write `1,234`, and data frames `1234.0`.
    let reformatted = || {
        let whole = text.strip_suffix(".0").unwrap_or(text);
        whole.replace([',', '.', ' ', '\u{A0}', '\u{202F}', '\''], "").parse()
    };
    if text.is_empty() {
        return Ok(None);
    }
    text.parse().or_else(|_| reformatted()).map(Some).map_err(|_| {
        bad_field("line", &format!("is `{}`, which is not a line number", abbreviated(text)))
    })
}

/// This is the field after `w`, so it is where the rest of a number with a comma in it ends up.
fn omitted_members(text: &str) -> Result<[bool; 4], Problem> {
    if text.contains(|c: char| c.is_alphanumeric() && !"XYZWxyzw".contains(c)) {
        let complaint = format!("is `{}`, but it may hold only X, Y, Z and W", abbreviated(text));
        return Err(bad_field("omitted", &complaint)
            .with_help("look for a number whose comma has split it into two cells"));
    }
    Ok(MEMBERS.map(|member| text.mentions(member)))
}

/// The one of `all` whose id the text is, or `None` if the text is empty.
fn word<T: Copy, const N: usize>(
    field: &str,
    text: &str,
    all: [T; N],
    id: impl Fn(T) -> &'static str,
) -> Result<Option<T>, Problem> {
    let text = text.trim();
    let found = all.into_iter().find(|&known| id(known).is(text));
    if found.is_none() && !text.is_empty() {
        let (text, choices) = (abbreviated(text), all.map(id).join(", "));
        return Err(bad_field(field, &format!("is `{text}`, which is not one of {choices}")));
    }
    Ok(found)
}
