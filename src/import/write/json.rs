//! JSON.

use std::borrow::Cow;
use std::io::{self, Write};

use crate::import::Record;
use crate::text::printable;
use crate::text::wording::Decimal;

#[derive(serde::Serialize)]
pub struct JsonRecord<'a> {
    file: &'a str,
    line: Option<usize>,
    source: &'static str,
    owner: &'a str,
    name: Cow<'a, str>,
    meaning: &'static str,
    x: Decimal,
    y: Decimal,
    z: Decimal,
    w: Decimal,
    omitted: Vec<&'static str>,
    csg: Option<&'static str>,
}

impl<'a> From<&'a Record> for JsonRecord<'a> {
    fn from(record: &'a Record) -> Self {
        let [x, y, z, w] = <[f32; 4]>::from(record.plane).map(Decimal);
        Self {
            file: record.file(),
            line: record.line,
            source: record.origin.id(),
            owner: record.owner(),
            name: record.name(),
            meaning: record.meaning.id(),
            x,
            y,
            z,
            w,
            omitted: record.omitted().collect(),
            csg: record.csg.map(|csg| csg.id()),
        }
    }
}

/// One record on each line, which suits `diff` and `grep`. `before` counts those already written.
pub fn elements(out: &mut impl Write, records: &[Record], before: usize) -> io::Result<()> {
    for (index, record) in (before..).zip(records) {
        out.write_all(if index == 0 { b"[\n  " } else { b",\n  " })?;
        let record = JsonRecord::from(record);
        if [record.file, record.owner, &record.name].iter().all(|text| text.is_ascii()) {
            serde_json::to_writer(&mut *out, &record)?;
        } else {
            out.write_all(printable(&serde_json::to_string(&record)?).as_bytes())?;
        }
    }
    Ok(())
}

pub fn end(out: &mut impl Write, written: usize) -> io::Result<()> {
    out.write_all(if written == 0 { b"[]\n" } else { b"\n]\n" })
}
