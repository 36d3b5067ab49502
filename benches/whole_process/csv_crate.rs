//! The library's CSV writer, beside the same rows from the `csv` crate.

use std::fmt::Write as _;
use std::io::{self, Write};

use uplane::import::{Csg, Format, Record, Writer};

use crate::measure::in_turns;

/// As fast as the crate allows, and without guarding cells against spreadsheets.
fn with_crate(out: impl Write, records: &[Record]) -> io::Result<()> {
    let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(out);
    let mut omitted = String::new();
    for record in records {
        omitted.clear();
        record.omitted().for_each(|member| _ = write!(omitted, "{member}"));
        let csg = record.csg().map(|csg| if csg == Csg::Add { "add" } else { "subtract" });
        let members = <[f32; 4]>::from(record.plane());
        let place = (record.file(), record.line(), "polygon", record.owner(), record.name());
        writer.serialize((place, "plane", members, &omitted, csg))?;
    }
    writer.flush()
}

pub fn compare(level: String) -> io::Result<()> {
    let import = uplane::import::read("level.t3d", level.into_bytes()).map_err(io::Error::other)?;
    let (mut our_text, mut their_text) = (Vec::new(), Vec::new());
    let [ours, theirs] = in_turns([
        &mut || {
            our_text.clear();
            Writer::new(&mut our_text, Format::Csv).write(import.records())
        },
        &mut || {
            their_text.clear();
            with_crate(&mut their_text, import.records())
        },
    ])?;
    println!("  writing its CSV alone          {ours}");
    println!("  the same with the csv crate    {theirs}, {} times as long", theirs.over(ours));
    Ok(())
}
