//! Records as a JSON array.

use std::io::{self, Write};

use crate::record::Record;
use crate::text::printable;

/// One record on each line, which suits `diff` and `grep`. `before` counts those already written.
pub fn elements(out: &mut impl Write, records: &[Record], before: usize) -> io::Result<()> {
    for (index, record) in (before..).zip(records) {
        out.write_all(if index == 0 { b"[\n  " } else { b",\n  " })?;
        let is_ascii =
            [record.file(), record.owner(), &record.name()].into_iter().all(str::is_ascii);
        if is_ascii {
            serde_json::to_writer(&mut *out, record)?;
        } else {
            // Other text may have characters that reorder what a terminal shows.
            out.write_all(printable(&serde_json::to_string(record)?).as_bytes())?;
        }
    }
    Ok(())
}

pub fn end(out: &mut impl Write, written: usize) -> io::Result<()> {
    out.write_all(if written == 0 { b"[]\n" } else { b"\n]\n" })
}
