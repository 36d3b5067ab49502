//! Records as text.

mod csv;
mod json;
mod table;

use std::io::{self, Write};

pub use self::csv::{csv, needs_apostrophe};
pub use self::json::{JsonRecord, json};
pub use self::table::table;
use super::Record;

/// Lines to paste into `defaultproperties`, in the one form that every engine reads.
pub fn defaults(out: &mut dyn Write, property: &str, records: &[Record]) -> io::Result<()> {
    let mut numbered = records.iter().enumerate();
    numbered.try_for_each(|(index, record)| write!(out, "{property}({index})={}\r\n", record.plane))
}
