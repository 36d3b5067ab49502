//! Checking and fixing script.

use std::collections::HashMap;

use serde::Serialize;
use tsify::{Ts, Tsify};
use uplane::check::{RULES, Rule};
use uplane::project::{self, Checked};
use uplane::wording::escaped;
use uplane::{Diagnostic, Fix, Source};
use wasm_bindgen::prelude::*;

use crate::files::Files;
use crate::message::{Message, messages};
use crate::progress::Progress;

#[derive(Serialize, Tsify)]
pub struct CheckReport {
    findings: Vec<Finding>,
    /// What could not be read.
    messages: Vec<Message>,
    /// The names of the files that are of no use at all.
    refused: Vec<String>,
}

#[derive(Serialize, Tsify)]
pub struct Finding {
    message: Message,
    #[serde(skip_serializing_if = "Option::is_none")]
    fix: Option<TextFix>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TextFix {
    is_certain: bool,
    edits: Vec<TextEdit>,
}

#[derive(Serialize, Tsify)]
pub struct TextEdit {
    from: TextPlace,
    to: TextPlace,
    insert: String,
}

/// Unlike an offset, this is the same whatever the lines end in.
#[derive(Serialize, Tsify)]
pub struct TextPlace {
    /// From 1.
    line: usize,
    /// The length of the line so far, as JavaScript counts it.
    offset: usize,
}

#[wasm_bindgen]
pub fn check(files: Files, game: &str) -> Result<Ts<CheckReport>, JsError> {
    let checked = checked(&files, game)?;
    let mut sources = HashMap::new();
    let findings = checked.findings().map(|finding| {
        let fix = finding.fix().and_then(|fix| {
            let name = finding.file();
            text_fix(
                fix,
                sources.entry(name).or_insert_with(|| source_named(&files, name)).as_ref()?,
            )
        });
        Finding { message: finding.into(), fix }
    });
    let refusals = checked.diagnostics.iter().filter(|diagnostic| diagnostic.is_refusal());
    let report = CheckReport {
        findings: findings.collect(),
        messages: messages(&checked.diagnostics),
        refused: refusals.map(|refusal| refusal.file().to_owned()).collect(),
    };
    Ok(report.into_ts()?)
}

#[wasm_bindgen(js_name = findingsAsJson)]
pub fn findings_as_json(files: Files, game: &str) -> Result<String, JsError> {
    let checked = checked(&files, game)?;
    Ok(json_line(&checked.findings().collect::<Vec<&Diagnostic>>())?)
}

fn checked(files: &Files, game: &str) -> Result<Checked, JsError> {
    Ok(project::check(&files.0, Some(game.parse()?), &Progress))
}

/// As the command prints it.
pub fn json_line(value: &impl Serialize) -> serde_json::Result<String> {
    Ok(escaped(&serde_json::to_string(value)?, &[]) + "\n")
}

fn source_named(files: &Files, name: &str) -> Option<Source> {
    let file = files.0.iter().find(|file| file.name == name)?;
    Source::new(name, file.bytes.clone()?).ok()
}

fn text_fix(fix: &Fix, source: &Source) -> Option<TextFix> {
    let place =
        |byte| source.line_and_offset(byte).map(|(line, offset)| TextPlace { line, offset });
    let edits = fix.edits().map(|(range, insert)| {
        Some(TextEdit {
            from: place(range.start)?,
            to: place(range.end)?,
            insert: insert.to_owned(),
        })
    });
    Some(TextFix { is_certain: fix.is_safe(), edits: edits.collect::<Option<_>>()? })
}

#[wasm_bindgen(getter_with_clone)]
pub struct FixedFile {
    /// Among the files that were given.
    pub position: usize,
    pub bytes: Vec<u8>,
    /// How many findings were fixed.
    pub count: usize,
}

#[wasm_bindgen(js_name = fixAll)]
pub fn fix_all(files: Files, game: &str) -> Result<Vec<FixedFile>, JsError> {
    let fixed = project::fix(&files.0, Some(game.parse()?), &Progress).files.into_iter();
    let files = fixed.map(|file| FixedFile {
        position: file.position,
        bytes: file.fixed,
        count: file.fix_count,
    });
    Ok(files.collect())
}

/// The file with the editor's text in it.
#[wasm_bindgen]
pub fn edited(file: &[u8], text: &str) -> Vec<u8> {
    project::edited(file, text)
}

/// A character of the text that the file's code page lacks.
#[wasm_bindgen(js_name = forcesAGuess)]
pub fn forces_a_guess(file: &[u8], text: &str) -> Option<char> {
    project::forces_a_guess(file, text)
}

/// The prose is Markdown.
#[derive(Serialize, Tsify)]
pub struct RuleText {
    id: &'static str,
    summary: String,
    why: &'static str,
    wrong: &'static str,
    right: &'static str,
}

#[wasm_bindgen]
pub fn rules() -> Result<Vec<Ts<RuleText>>, JsError> {
    let text = |rule: &Rule| RuleText {
        id: rule.id(),
        summary: rule.summary(),
        why: rule.why(),
        wrong: rule.wrong_example(),
        right: rule.right_example(),
    };
    RULES.iter().map(|rule| Ok(text(rule).into_ts()?)).collect()
}
