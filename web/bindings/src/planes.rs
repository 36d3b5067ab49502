//! The planes of any files that `import` reads.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use uplane::Severity;
use uplane::import::{self, Format, Import, Options, Record, Writer};
use uplane::wording::printable;
use wasm_bindgen::prelude::*;

use crate::files::Files;
use crate::message::{Made, Message, messages};
use crate::progress::Progress;
use crate::regions::obj;

/// A browser is slow to lay out more.
const MAX_ROWS: usize = 1000;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Table {
    /// The first of them.
    rows: Vec<Row>,
    count: usize,
    /// How many of the files could be read.
    file_count: usize,
    messages: Vec<Message>,
}

#[derive(Serialize, Tsify)]
pub struct Row {
    place: String,
    owner: String,
    name: String,
    meaning: String,
    literal: String,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum TableFormat {
    Csv,
    Json,
    Defaults,
    Obj,
}

impl From<&Record> for Row {
    fn from(record: &Record) -> Self {
        let line = record.line().map(|line| format!(":{line}")).unwrap_or_default();
        Self {
            place: printable(record.file()) + &line,
            owner: printable(record.owner()),
            name: printable(&record.name()),
            meaning: record.meaning().to_string(),
            literal: record.plane().to_string(),
        }
    }
}

fn read(files: &Files) -> Import {
    import::gather(&files.0, &Options::default(), &Progress)
}

#[wasm_bindgen(js_name = listPlanes)]
pub fn list_planes(files: Files) -> Result<Ts<Table>, JsError> {
    let import = read(&files);
    let table = Table {
        rows: import.records().iter().take(MAX_ROWS).map(Row::from).collect(),
        count: import.records().len(),
        file_count: import.totals().file_count(),
        messages: messages(import.diagnostics().iter().chain(&import.totals().notes())),
    };
    Ok(table.into_ts()?)
}

#[wasm_bindgen(js_name = writePlanes)]
pub fn write_planes(files: Files, format: Ts<TableFormat>) -> Result<Ts<Made>, JsError> {
    let import = read(&files);
    let text = match format.to_rust()? {
        TableFormat::Csv => Ok(written(&import, Format::Csv)?),
        TableFormat::Json => Ok(written(&import, Format::Json)?),
        TableFormat::Defaults => import.defaults("CollisionPlanes".parse()?),
        TableFormat::Obj => obj(&import),
    };
    let errors = import.diagnostics().iter().filter(|found| found.severity() == Severity::Error);
    let left_out = errors.filter(|_| text.is_ok()).cloned().collect::<Vec<_>>();
    Ok(Made::new(text, left_out).into_ts()?)
}

fn written(import: &Import, format: Format) -> Result<String, JsError> {
    let mut writer = Writer::new(Vec::new(), format);
    writer.write(import.records())?;
    Ok(String::from_utf8(writer.finish()?)?)
}
