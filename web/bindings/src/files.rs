//! The files that a user has dropped.

use std::io;

use serde::Serialize;
use tsify::{Ts, Tsify};
use uplane::Source;
use uplane::project::{FileKind, Input, MAX_FILE_SIZE};
use wasm_bindgen::prelude::*;

use crate::message::Made;

#[wasm_bindgen]
#[derive(Default)]
pub struct Files(pub(crate) Vec<File>);

pub struct File {
    pub name: String,
    /// `None` if it is too large to read.
    pub bytes: Option<Vec<u8>>,
    /// Which of the command's paths would lead to it.
    argument: usize,
    /// Whether that path is its own, and not a folder's.
    is_named: bool,
}

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, name: String, bytes: Option<Vec<u8>>, argument: usize, is_named: bool) {
        self.0.push(File { name, bytes, argument, is_named });
    }
}

impl Input for File {
    fn name(&self) -> &str {
        &self.name
    }

    fn bytes(&self) -> io::Result<Vec<u8>> {
        self.bytes.clone().ok_or_else(|| io::ErrorKind::FileTooLarge.into())
    }

    fn is_named(&self) -> bool {
        self.is_named
    }

    fn group(&self) -> Option<usize> {
        Some(self.argument)
    }
}

/// What a file holds, to judge by its name.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Script,
    Macros,
    Package,
    /// UE2's static meshes.
    Meshes,
    /// UE3's objects.
    Content,
    Config,
    Level,
    Regions,
    Data,
    Unknown,
}

#[wasm_bindgen(js_name = kindOf)]
pub fn kind_of(name: &str) -> Result<Ts<Kind>, JsError> {
    let kind = match FileKind::from_name(name) {
        Some(FileKind::Script) => Kind::Script,
        Some(FileKind::Macros) => Kind::Macros,
        Some(FileKind::ScriptPackage) => Kind::Package,
        Some(FileKind::Config) => Kind::Config,
        Some(FileKind::Map | FileKind::PerhapsMap | FileKind::T3d) => Kind::Level,
        Some(FileKind::Regions) => Kind::Regions,
        Some(FileKind::ContentPackage) => Kind::Content,
        Some(_) => Kind::Data,
        None if name.to_lowercase().ends_with(".usx") => Kind::Meshes,
        None => Kind::Unknown,
    };
    Ok(kind.into_ts()?)
}

#[wasm_bindgen(js_name = maxFileSize)]
pub fn max_file_size() -> f64 {
    MAX_FILE_SIZE as f64
}

/// The text of a file, however it was saved.
#[wasm_bindgen]
pub fn decode(name: &str, bytes: Vec<u8>) -> Result<Ts<Made>, JsError> {
    let text = Source::new(name, bytes).map(|source| source.text().to_owned());
    Ok(Made::new(text, []).into_ts()?)
}
