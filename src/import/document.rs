//! Tells what kind of file some bytes are, and hands them to its reader.

use super::collector::Collector;
use super::{Diagnostic, Import, Options, Severity, csv, ini, json, package, t3d, uc};
use crate::script::lexer::{Kind, tokenize};
use crate::script::{Includes, Program, ScriptFile};
use crate::text::{self, CaselessStr, MAX_FILE_SIZE, Source, split_word};

/// How much of a file of unknown extension is looked at.
const SAMPLE: usize = 64 << 10;

pub enum Document {
    Script(ScriptFile),
    Ini(Source),
    T3d(Source),
    Json(Source),
    Csv(Source),
    Package(String, Vec<u8>),
}

impl Document {
    pub const MAP_EXTENSIONS: [&str; 12] = [
        "unr", "ut2", "ut3", "udk", "dx", "run", "wot", "rom", "fuk", "rsm", "s4m", "un2",
    ];

    pub fn open(name: &str, bytes: Vec<u8>, includes: &Includes) -> Result<Self, Diagnostic> {
        let refuse = |reason: String| Diagnostic::about_file(Severity::Error, name, reason);
        if bytes.len() as u64 > MAX_FILE_SIZE {
            return Err(refuse(text::TOO_LARGE.to_owned()));
        }
        if bytes.starts_with(&package::MAGIC) {
            return Ok(Self::Package(name.to_owned(), bytes));
        }
        let extension = text::file_name(name)
            .rsplit_once('.')
            .map_or("", |(_, extension)| extension);
        if let Some(reason) = package::disguise(&bytes) {
            return Err(refuse(reason.to_owned()));
        }
        let is_map = extension.is_any(&Self::MAP_EXTENSIONS);
        let source = match text::decode(bytes) {
            Ok(text) if !is_map || is_t3d(&text) => Source::new(name, text),
            _ if is_map => return Err(refuse(package::NOT_A_PACKAGE.to_owned())),
            other => {
                return Err(refuse(
                    other
                        .err()
                        .map(|cause| cause.to_string())
                        .unwrap_or_default(),
                ));
            }
        };
        let start = &source.text[..source.text.floor_char_boundary(SAMPLE)];
        let format = match extension.to_ascii_lowercase().as_str() {
            "uc" => "uc",
            "ini" | "int" => "ini",
            "t3d" => "t3d",
            "json" => "json",
            "csv" | "tsv" => "csv",
            _ => guess_format(start).ok_or_else(|| {
                refuse("this is not UnrealScript, an .ini or .t3d file, a map, or uplane's JSON or CSV".into())
            })?,
        };
        Ok(match format {
            "uc" => Self::Script(ScriptFile::new(source, includes)),
            "ini" => Self::Ini(source),
            "t3d" => Self::T3d(source),
            "json" => Self::Json(source),
            _ => Self::Csv(source),
        })
    }

    pub fn script(&self) -> Option<&ScriptFile> {
        match self {
            Self::Script(file) => Some(file),
            _ => None,
        }
    }

    /// Reads the planes. `program` holds every script among the inputs, this one included.
    pub fn read(&self, program: &Program<'_>, options: &Options) -> Result<Import, Diagnostic> {
        let source = match self {
            Self::Package(name, bytes) => {
                let unnamed = Source::new(name.as_str(), "");
                let mut collector = Collector::new(&unnamed, program, options);
                package::read(bytes, &mut collector)
                    .map_err(|e| Diagnostic::about_file(Severity::Error, name, e))?;
                return Ok(collector.finish());
            }
            Self::Script(file) => &file.source,
            Self::Ini(source) | Self::T3d(source) | Self::Json(source) | Self::Csv(source) => {
                source
            }
        };
        let mut collector = Collector::new(source, program, options);
        let outcome = match self {
            _ if source.text.trim().is_empty() => {
                collector.import.emptiness = Some("the file is empty");
                Ok(())
            }
            Self::Script(file) => uc::read(file, program, &mut collector),
            Self::Ini(_) => ini::read(&source.text, &mut collector),
            Self::T3d(_) => t3d::read(&source.text, &mut collector),
            Self::Json(_) => json::read(&source.text, &mut collector),
            _ => csv::read(&source.text, &mut collector),
        };
        outcome.map_err(|problem| source.locator().diagnose(problem))?;
        Ok(collector.finish())
    }
}

fn is_t3d(text: &str) -> bool {
    let mut lines = text
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with(';'));
    lines
        .next()
        .is_some_and(|line| split_word(line).0.is("Begin"))
}

fn guess_format(start: &str) -> Option<&'static str> {
    let content = start.trim_start();
    let after_bracket = content.strip_prefix('[').map(str::trim_start);
    let tokens = tokenize(start);
    let declares_class = |words: &[crate::script::lexer::Token]| {
        words[0].text.is("class") && words[2].text.is_any(&["extends", "expands"])
    };
    let is_ini_line = |line: &str| {
        let line = line.trim();
        (line.starts_with('[') && line.ends_with(']'))
            || line
                .split_once('=')
                .is_some_and(|(_, value)| value.trim_start().starts_with('('))
    };
    if is_t3d(start) {
        Some("t3d")
    } else if content.starts_with('{')
        || after_bracket.is_some_and(|rest| rest.starts_with(['{', ']']))
    {
        Some("json")
    } else if csv::Header::find(start).is_some() {
        Some("csv")
    } else if tokens.windows(3).any(declares_class)
        || tokens.iter().any(|token| token.kind == Kind::Defaults)
    {
        Some("uc")
    } else {
        (content.is_empty() || start.lines().any(is_ini_line)).then_some("ini")
    }
}
