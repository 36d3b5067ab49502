//! An aligned table, for people.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::record::Record;
use crate::text::printable;
use crate::text::wording::Decimal;

const HEADINGS: [&str; 10] =
    ["file", "owner", "name", "meaning", "x", "y", "z", "w", "omitted", "csg"];
const NUMBER_COLUMNS: std::ops::Range<usize> = 4..8;

/// One long cell should not push every other row apart.
const MAX_PADDED_WIDTH: usize = 120;

fn cells(record: &Record) -> [String; 10] {
    let place = match record.line {
        Some(line) => format!("{}:{line}", record.file),
        None => record.file().to_owned(),
    };
    let [x, y, z, w] = <[f32; 4]>::from(record.plane).map(|member| Decimal(member).to_string());
    let csg = record.csg.map_or("", |csg| csg.id()).to_owned();
    let meaning = record.meaning.to_string();
    [
        printable(&place),
        printable(record.owner()),
        printable(&record.name()),
        meaning,
        x,
        y,
        z,
        w,
        record.omitted().collect(),
        csg,
    ]
}

/// Columns that no record fills are left out.
pub fn table(out: &mut impl Write, records: &[Record]) -> io::Result<()> {
    if records.is_empty() {
        return Ok(());
    }
    let mut widths = [0; HEADINGS.len()];
    for row in records.iter().map(cells) {
        widths = std::array::from_fn(|column| widths[column].max(row[column].width()));
    }
    for row in std::iter::once(HEADINGS.map(str::to_owned)).chain(records.iter().map(cells)) {
        let mut line = String::new();
        for (column, cell) in row.iter().enumerate().filter(|&(column, _)| widths[column] > 0) {
            let width = widths[column].clamp(HEADINGS[column].len(), MAX_PADDED_WIDTH);
            let padding = " ".repeat(width.saturating_sub(cell.width()));
            let [left, right] =
                if NUMBER_COLUMNS.contains(&column) { [&padding, cell] } else { [cell, &padding] };
            line.extend([left.as_str(), right, "  "]);
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
