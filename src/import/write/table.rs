//! Records as a table, for people.

use std::io::{self, Write};

use crate::record::Record;
use crate::table::Table;
use crate::text::printable;
use crate::text::wording::Decimal;

const LAYOUT: Table<10> = Table {
    headings: ["file", "owner", "name", "meaning", "x", "y", "z", "w", "omitted", "csg"],
    numbers: 4..8,
    blank: "",
    max_width: 120,
};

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

pub fn table(out: &mut impl Write, records: &[Record]) -> io::Result<()> {
    LAYOUT.write(out, records.iter().map(cells))
}
