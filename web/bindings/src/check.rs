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
    fix: Option<Remedy>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Remedy {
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
    let mut texts = HashMap::new();
    let findings = checked.findings().map(|finding| {
        let fix = finding.fix().and_then(|fix| {
            let name = finding.file();
            let lines = texts.entry(name).or_insert_with(|| Lines::read(&files, name));
            Some(lines.as_ref()?.remedy(fix))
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

struct Lines {
    source: Source,
    starts: Vec<usize>,
}

impl Lines {
    fn read(files: &Files, name: &str) -> Option<Self> {
        let file = files.0.iter().find(|file| file.name == name)?;
        let source = Source::new(name, file.bytes.clone()?).ok()?;
        let later_starts = source.text().match_indices('\n').map(|(end, _)| end + 1);
        let starts = [0].into_iter().chain(later_starts).collect();
        Some(Self { source, starts })
    }

    fn remedy(&self, fix: &Fix) -> Remedy {
        let edits = fix.edits().map(|(range, insert)| TextEdit {
            from: self.place(range.start),
            to: self.place(range.end),
            insert: insert.to_owned(),
        });
        Remedy { is_certain: fix.is_safe(), edits: edits.collect() }
    }

    fn place(&self, byte: usize) -> TextPlace {
        let line = self.starts.partition_point(|&start| start <= byte);
        let before = &self.source.text()[self.starts[line - 1]..byte];
        TextPlace { line, offset: before.encode_utf16().count() }
    }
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
