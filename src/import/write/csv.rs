//! CSV. Rows are put together by hand so that shared cells are escaped only once.

use std::io::{self, Write};
use std::sync::Arc;

use crate::record::{FIELDS, Name, Record};
use crate::text::wording::Decimal;

/// Whether a cell is written behind an apostrophe: a spreadsheet would run it as a formula, or
/// reading it back would lose its own apostrophe or spaces.
pub fn needs_apostrophe(text: &str) -> bool {
    text.starts_with(['=', '+', '-', '@', '\'']) || text.trim().len() != text.len()
}

fn push_cell(row: &mut String, text: &str) {
    // These would make the file look binary, and can drive a terminal.
    let is_unprintable = |c: char| c.is_control() && c != '\n' && c != '\t';
    if text.contains(is_unprintable) {
        return push_cell(row, &text.replace(is_unprintable, "?"));
    }
    let guard = if needs_apostrophe(text) { "'" } else { "" };
    // Semicolons and tabs separate cells for some spreadsheets, whatever the file uses.
    if text.contains([',', '"', '\n', ';', '\t']) {
        row.extend(["\"", guard, &text.replace('"', "\"\""), "\""]);
    } else {
        row.extend([guard, text]);
    }
}

/// A cell that many rows in a run share, escaped once.
#[derive(Default)]
struct SharedCell {
    text: Arc<str>,
    escaped: String,
}

impl SharedCell {
    fn escaped(&mut self, text: &Arc<str>) -> &str {
        if !Arc::ptr_eq(&self.text, text) {
            self.text = Arc::clone(text);
            self.escaped.clear();
            push_cell(&mut self.escaped, text);
        }
        &self.escaped
    }
}

pub fn header(out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", FIELDS.join(","))
}

/// `before` counts the records that are already written.
pub fn rows(out: &mut impl Write, records: &[Record], before: usize) -> io::Result<()> {
    if before == 0 && !records.is_empty() {
        header(out)?;
    }
    let (mut file, mut owner) = (SharedCell::default(), SharedCell::default());
    let mut digits = itoa::Buffer::new();
    let mut row = String::new();
    for record in records {
        row.clear();
        let line = record.line.map_or("", |line| digits.format(line));
        for cell in
            [file.escaped(&record.file), line, record.origin.id(), owner.escaped(&record.owner)]
        {
            row.push_str(cell);
            row.push(',');
        }
        match &record.name {
            Name::Path(path) => push_cell(&mut row, path),
            Name::Numbered(kind, number) => row.extend([kind, "(", digits.format(*number), ")"]),
        }
        row.push(',');
        row.push_str(record.meaning.id());
        for member in <[f32; 4]>::from(record.plane) {
            row.push(',');
            Decimal(member).with_text(|text| row.push_str(text));
        }
        row.push(',');
        row.extend(record.omitted());
        row.push(',');
        row.push_str(record.csg.map_or("", |csg| csg.id()));
        row.push('\n');
        out.write_all(row.as_bytes())?;
    }
    Ok(())
}
