//! Tells what kind of file some bytes are, and hands them to its reader.

use std::fmt::Display;

use super::Declarations;
use super::collector::Collector;
use super::sink::Sink;
use super::{Diagnostic, Options, csv, ini, json, package, t3d, uc};
use crate::lang::lexer::{Kind, Token, tokenize};
use crate::lang::literals::Finder;
use crate::lang::{Includes, Program, ScriptFile};
use crate::package::PackageFile;
use crate::package::refusal::Unreadable;
use crate::text::{self, CaselessStr, MAX_FILE_SIZE, Problem, Source, Span, split_word};

/// How much of a file of unknown extension is looked at.
const SAMPLE: usize = 64 << 10;

const UNRELATED: &str =
    "this is not UnrealScript, an .ini or .t3d file, a package, or uplane's JSON or CSV";

pub enum Document {
    Script(ScriptFile),
    Text(Format, Source),
    Package(Box<PackageFile>),
}

/// The text formats.
#[derive(Clone, Copy)]
pub enum Format {
    Ini,
    T3d,
    Json,
    Csv,
}

impl Document {
    pub fn open(name: &str, bytes: Vec<u8>, includes: &Includes) -> Result<Self, Diagnostic> {
        let refuse = |reason: &dyn Display| Diagnostic::refusal("unnamed", name, reason);
        if bytes.len() as u64 > MAX_FILE_SIZE {
            return Err(refuse(&text::TOO_LARGE));
        }
        if super::is_packaged(&bytes) {
            return Ok(Self::Package(Box::new(PackageFile::open(name, bytes)?)));
        }
        let extension = text::extension(name);
        let should_be_package = super::is_package_extension(extension);
        let source = match text::decode(bytes) {
            Ok(text) if !should_be_package || is_t3d(&text) => Source::of_text(name, text),
            Err(cause) if !should_be_package => return Err(refuse(&cause)),
            Ok(text) if text.is_empty() => return Err(refuse(&Unreadable::Empty)),
            _ => return Err(refuse(&Unreadable::NotAPackage)),
        };
        let start = &source.text()[..source.text().floor_char_boundary(SAMPLE)];
        let format = match extension.to_ascii_lowercase().as_str() {
            "uc" => None,
            "ini" | "int" => Some(Format::Ini),
            "t3d" => Some(Format::T3d),
            "json" => Some(Format::Json),
            "csv" | "tsv" => Some(Format::Csv),
            _ if is_t3d(start) => Some(Format::T3d),
            _ if is_json(start) => Some(Format::Json),
            _ if csv::Header::find(start).is_some() => Some(Format::Csv),
            _ if is_script(start) => None,
            _ if is_ini(start) => Some(Format::Ini),
            _ => return Err(refuse(&UNRELATED)),
        };
        Ok(match format {
            Some(format) => Self::Text(format, source),
            None => Self::Script(ScriptFile::load(source, includes)?),
        })
    }

    pub fn scripts(&self) -> &[ScriptFile] {
        match self {
            Self::Script(file) => std::slice::from_ref(file),
            Self::Package(file) => &file.script.files,
            Self::Text(..) => &[],
        }
    }

    /// Reads the planes. `program` and `declarations` are those of all the inputs, this one included.
    pub fn read(
        &self,
        program: &Program<'_>,
        declarations: &Declarations,
        options: &Options,
        sink: &mut Sink<'_>,
    ) {
        let source = match self {
            Self::Script(file) => &file.source,
            Self::Text(_, source) => source,
            Self::Package(file) => &Source::of_text(&*file.name, ""),
        };
        let mut collector = Collector::new(source, options, sink);
        let (text, finder) = (source.whole(), Finder::new(program));
        let outcome = match self {
            Self::Package(file) => package::read(file, declarations, &finder, &mut collector)
                .map_err(|cause| Problem::error("unnamed", Span::NOWHERE, cause.to_string())),
            // The smallest file of these kinds still has some text.
            Self::Text(Format::T3d | Format::Json | Format::Csv, _) if text.trim().is_empty() => {
                Err(Problem::error("unnamed", Span::NOWHERE, Unreadable::Empty.to_string()))
            }
            _ if text.trim().is_empty() => {
                collector.explain_emptiness("the file is empty");
                Ok(())
            }
            Self::Script(file) => uc::read(file, &finder, &mut collector),
            Self::Text(Format::Ini, _) => {
                ini::read(text, &finder, &mut collector);
                Ok(())
            }
            Self::Text(Format::T3d, _) => t3d::read(text, &finder, &mut collector),
            Self::Text(Format::Json, _) => json::read(text, &mut collector),
            Self::Text(Format::Csv, _) => csv::read(text, &mut collector),
        };
        collector.finish(outcome);
    }
}

fn is_t3d(text: &str) -> bool {
    let mut lines =
        text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with(';'));
    lines.next().is_some_and(|line| split_word(line).0.is("Begin"))
}

fn is_json(text: &str) -> bool {
    let content = text.trim_start();
    let first_item = content.strip_prefix('[').map(str::trim_start);
    content.starts_with('{') || first_item.is_some_and(|rest| rest.starts_with(['{', ']']))
}

fn is_script(text: &str) -> bool {
    let tokens = tokenize(text);
    let declares_class = |words: &[Token]| {
        text[words[0].range()].is("class") && text[words[2].range()].is_any(&["extends", "expands"])
    };
    tokens.windows(3).any(declares_class) || tokens.iter().any(|token| token.kind == Kind::Defaults)
}

fn is_ini(text: &str) -> bool {
    let is_section = |line: &str| line.starts_with('[') && line.ends_with(']');
    let is_struct = |line: &str| {
        line.split_once('=').is_some_and(|(_, value)| value.trim_start().starts_with('('))
    };
    text.trim().is_empty()
        || text.lines().map(str::trim).any(|line| is_section(line) || is_struct(line))
}
