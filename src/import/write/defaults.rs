//! Lines for `defaultproperties`, in the one form that every engine reads.

use std::io::{self, Write};

use crate::generate::{Identifier, inert};
use crate::import::{Origin, Record};
use crate::record::grouped;
use crate::text::file_name;

pub fn ensure_finite(records: &[Record]) -> io::Result<()> {
    match records.iter().find(|record| !record.plane.is_finite()) {
        Some(record) => Err(io::Error::new(
            io::ErrorKind::InvalidData,
            format!("{} is not finite", record.title()),
        )),
        None => Ok(()),
    }
}

/// Each emitter, class or section had an array of its own, so it gets one again.
pub fn lines(out: &mut impl Write, array: &Identifier, records: &[Record]) -> io::Result<()> {
    // The polygons and nodes of levels stay together.
    let groups = grouped(records, |record| {
        (record.origin == Origin::Literal).then_some((record.file(), record.owner()))
    });
    for (holder, members) in &groups {
        match holder {
            _ if groups.len() == 1 => {}
            Some((file, owner)) => {
                write!(out, "// {} in {}\r\n", inert(owner), inert(file_name(file)))?
            }
            None => write!(out, "// The level\r\n")?,
        }
        for (index, record) in members.iter().enumerate() {
            write!(out, "{array}({index})={}\r\n", record.plane)?;
        }
    }
    Ok(())
}
