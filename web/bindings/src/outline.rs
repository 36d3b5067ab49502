//! What one file of script holds: its text, and its functions.

use serde::Serialize;
use tsify::{Ts, Tsify};
use uplane::generate::CATALOGUE;
use uplane::project::{Declared, is_package};
use uplane::{Diagnostic, Scripts, Source, import};
use wasm_bindgen::prelude::*;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FileTexts {
    is_package: bool,
    /// The file's own, or one for each class of a package.
    texts: Vec<NamedText>,
}

#[derive(Serialize, Tsify)]
pub struct NamedText {
    /// As in a message about it.
    name: String,
    /// Its lines end in LF.
    text: String,
}

#[wasm_bindgen(js_name = textsOf)]
pub fn texts(name: &str, bytes: Vec<u8>) -> Result<Ts<FileTexts>, JsError> {
    let is_package = is_package(&bytes);
    let texts = sources(name, bytes)?.into_iter().map(|source| NamedText {
        name: source.name().to_owned(),
        text: source.text().replace("\r\n", "\n"),
    });
    Ok(FileTexts { is_package, texts: texts.collect() }.into_ts()?)
}

#[derive(Serialize, Tsify)]
pub struct ScriptFunction {
    file: String,
    class: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<String>,
    name: String,
}

/// A file that cannot be read has none. Checking it says why.
#[wasm_bindgen(js_name = functionsOf)]
pub fn functions(name: &str, bytes: Vec<u8>) -> Result<Vec<Ts<ScriptFunction>>, JsError> {
    let Ok(scripts) = sources(name, bytes).and_then(|sources| Scripts::load(sources, None)) else {
        return Ok(Vec::new());
    };
    let owned = |declared: Declared<'_>| ScriptFunction {
        file: declared.file.to_owned(),
        class: declared.class.to_owned(),
        state: declared.state.map(str::to_owned),
        name: declared.name.to_owned(),
    };
    scripts.functions().into_iter().map(|declared| Ok(owned(declared).into_ts()?)).collect()
}

/// The name of the class that a source declares, or else that of its file.
#[wasm_bindgen(js_name = classOf)]
pub fn class_of(name: &str, bytes: Vec<u8>) -> Option<String> {
    Scripts::load([Source::new(name, bytes).ok()?], None).ok()?.class_of(name)
}

#[wasm_bindgen(js_name = helperNames)]
pub fn helper_names() -> Vec<String> {
    CATALOGUE.iter().map(|helper| helper.name.to_owned()).collect()
}

fn sources(name: &str, bytes: Vec<u8>) -> Result<Vec<Source>, Diagnostic> {
    if is_package(&bytes) {
        Ok(import::classes(name, bytes)?.sources)
    } else {
        Ok(vec![Source::new(name, bytes)?])
    }
}
