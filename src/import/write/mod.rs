//! Records as text.

mod csv;
mod defaults;
mod json;
mod table;

use std::io::{self, Write};

pub use self::csv::needs_apostrophe;
use crate::generate::Identifier;
use crate::record::Record;

/// How a [`Writer`] writes records.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Aligned columns, for people. Nothing is written until the widths are known, at the end.
    Table,
    /// An array with one record on each line, which can be imported again.
    Json,
    /// For spreadsheets, and can be imported again.
    Csv,
    /// Lines for `defaultproperties` that fill the array of that name, once for each owner of
    /// literals. The elements of an owner's array keep their indices, and its single planes follow
    /// them. Any second array, and what is not known for a plane, keeps its own name. Nothing is
    /// written until the end.
    Defaults(Identifier),
}

/// Writes records as they come.
///
/// ```
/// use uplane::import::{Format, Writer, read};
///
/// let import = read("Sparks.ini", b"CollisionPlanes(0)=(Z=1,W=2)".to_vec())?;
/// let mut writer = Writer::new(Vec::new(), Format::Csv);
/// writer.write(import.records())?;
/// assert!(writer.finish()?.ends_with(b"CollisionPlanes(0),plane,0.0,0.0,1.0,2.0,XY,\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Writer<W> {
    out: W,
    format: Format,
    written: usize,
    /// For a format that needs them all before it can start.
    waiting: Vec<Record>,
}

impl<W: Write> Writer<W> {
    /// It makes many small writes, so give it something buffered.
    pub fn new(out: W, format: Format) -> Self {
        Self { out, format, written: 0, waiting: Vec::new() }
    }

    /// Adds records to those so far.
    ///
    /// # Errors
    ///
    /// If the output fails, or if a record for [`Format::Defaults`] is not finite.
    pub fn write(&mut self, records: &[Record]) -> io::Result<()> {
        let (out, before) = (&mut self.out, self.written);
        match &self.format {
            Format::Table => self.waiting.extend_from_slice(records),
            Format::Json => json::elements(out, records, before)?,
            Format::Csv => csv::rows(out, records, before)?,
            Format::Defaults(_) => {
                defaults::ensure_finite(records)?;
                self.waiting.extend_from_slice(records);
            }
        }
        self.written += records.len();
        Ok(())
    }

    /// Completes the text, flushes the output, and gives it back.
    ///
    /// # Errors
    ///
    /// If the output fails, or if [`Format::Defaults`] would set one element twice.
    pub fn finish(mut self) -> io::Result<W> {
        match &self.format {
            Format::Table => table::table(&mut self.out, &self.waiting)?,
            Format::Json => json::end(&mut self.out, self.written)?,
            Format::Csv if self.written == 0 => csv::header(&mut self.out)?,
            Format::Csv => {}
            Format::Defaults(array) => defaults::lines(&mut self.out, array, &self.waiting)?,
        }
        self.out.flush()?;
        Ok(self.out)
    }
}
