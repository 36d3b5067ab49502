//! Records as CSV that is safe to open in a spreadsheet.

use std::borrow::Cow;
use std::io::{self, Write};

use ::csv::{ByteRecord, QuoteStyle, Writer, WriterBuilder};
use memchr::memchr2;

use crate::record::{Csg, FIELDS, Record};
use crate::text::is_word_byte;
use crate::text::wording::Decimal;

/// Whether a cell is written behind an apostrophe: a spreadsheet would run it as a formula, or
/// reading it back would lose its own apostrophe or spaces.
pub fn needs_apostrophe(text: &str) -> bool {
    text.starts_with(['=', '+', '-', '@', '\'']) || text.trim().len() != text.len()
}

/// A user's text as a cell that every spreadsheet takes for one piece of text.
fn text_cell(text: &str) -> Cow<'_, str> {
    let mut cell = Cow::Borrowed(text);
    // Nearly every cell is a plain name or path, and one look at it is enough.
    if text.bytes().all(|byte| is_word_byte(byte) || matches!(byte, b'.' | b'/' | b'(' | b')')) {
        return cell;
    }
    // These would make the file look binary, and can drive a terminal.
    let is_unprintable = |c: char| c.is_control() && c != '\n' && c != '\t';
    if cell.contains(is_unprintable) {
        cell = cell.replace(is_unprintable, "?").into();
    }
    if needs_apostrophe(&cell) {
        cell = format!("'{cell}").into();
    }
    cell
}

fn fill(row: &mut ByteRecord, record: &Record) {
    let mut push = |cell: &str| row.push_field(cell.as_bytes());
    let mut digits = itoa::Buffer::new();
    push(&text_cell(record.file()));
    push(record.line.map_or("", |line| digits.format(line)));
    push(record.origin.id());
    push(&text_cell(record.owner()));
    push(&text_cell(&record.name()));
    push(record.meaning.id());
    for member in <[f32; 4]>::from(record.plane) {
        Decimal(member).with_text(&mut push);
    }
    push(&record.omitted().collect::<String>());
    push(record.csg.map_or("", Csg::id));
}

pub fn header(out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", FIELDS.join(","))
}

/// `before` counts the records that are already written.
pub fn rows(out: &mut impl Write, records: &[Record], before: usize) -> io::Result<()> {
    if before == 0 && !records.is_empty() {
        header(out)?;
    }
    // The crate's writer flushes its output when it is done, so it is not given the real one.
    let (mut written, mut row) = (Vec::new(), ByteRecord::new());
    let mut writer = Writer::from_writer(&mut written);
    for record in records {
        row.clear();
        fill(&mut row, record);
        // Some spreadsheets split cells at semicolons and tabs, whatever the file uses, and a formula
        // could follow one.
        if memchr2(b';', b'\t', row.as_slice()).is_none() {
            writer.write_byte_record(&row)?;
            continue;
        }
        drop(writer);
        let mut quoting = WriterBuilder::new();
        quoting
            .quote_style(QuoteStyle::NonNumeric)
            .from_writer(&mut written)
            .write_byte_record(&row)?;
        writer = Writer::from_writer(&mut written);
    }
    drop(writer);
    out.write_all(&written)
}
