//! Tells what format a document is in, and hands it to the reader of that format.

use super::collector::Collector;
use super::options::Options;
use super::regions::OpenMap;
use super::sink::Sink;
use super::{csv, ini, json, package, regions, t3d, uc};
use crate::lang::Program;
use crate::lang::lexer::{Kind, Token, tokenize};
use crate::lang::literals::Finder;
use crate::package::declarations::Declarations;
use crate::package::refusal::Unreadable;
use crate::project::loader::{Document, is_t3d};
use crate::project::{FileKind, Input};
use crate::text::{CaselessStr, Code, Problem, Source, Span};

/// How much of a file of unknown extension is looked at.
const SAMPLE: usize = 64 << 10;

/// Reads the planes. `program` and `declarations` are those of all the inputs, this one included.
pub fn read(
    document: &Document,
    input: &dyn Input,
    program: &Program<'_>,
    declarations: &Declarations,
    options: &Options,
    open_map: &OpenMap<'_>,
    sink: &mut Sink<'_>,
) {
    let source = match document {
        Document::Script(file) => &file.source,
        Document::Text(source) => source,
        Document::Package(file) => &Source::from_text(&*file.name, ""),
    };
    let mut collector = Collector::new(source, options, sink);
    let finder = Finder::new(program);
    let outcome = match document {
        Document::Script(file) => {
            uc::read(file, &finder, &mut collector);
            Ok(())
        }
        Document::Text(source) => read_text(source, &finder, open_map, &mut collector),
        Document::Package(file) => {
            package::read(file, input, declarations, &finder, &mut collector)
                .map_err(whole_file_error)
        }
    };
    collector.finish(outcome);
}

fn read_text<'a>(
    source: &'a Source,
    finder: &Finder<'a>,
    open_map: &OpenMap<'_>,
    collector: &mut Collector<'a>,
) -> Result<(), Problem> {
    let (text, kind) = (source.whole(), kind_of_text(source));
    if text.trim().is_empty() {
        collector.explain_emptiness("the file is empty");
        // The smallest file of any other kind still has some text.
        let may_be_empty = kind == Some(FileKind::Config);
        return if may_be_empty { Ok(()) } else { Err(whole_file_error(Unreadable::Empty)) };
    }
    match kind {
        Some(FileKind::Config) => {
            ini::read(text, finder, collector);
            Ok(())
        }
        Some(FileKind::T3d) => t3d::read(text, finder, collector),
        Some(FileKind::Regions) => regions::read(text, open_map, collector),
        Some(FileKind::Json) => json::read(text, collector),
        Some(FileKind::Csv) => csv::read(text, collector),
        _ => {
            let message = "this is not UnrealScript, an .ini or .t3d file, a package, a regions file, or uplane's JSON or CSV";
            Err(Problem::error(Code::UnknownFormat, Span::NOWHERE, message))
        }
    }
}

fn whole_file_error(cause: Unreadable) -> Problem {
    Problem::error(cause.code(), Span::NOWHERE, cause.to_string())
}

pub fn is_script(source: &Source) -> bool {
    kind_of_text(source) == Some(FileKind::Script)
}

/// By its extension, or else by how it starts.
fn kind_of_text(source: &Source) -> Option<FileKind> {
    if let Some(kind) = FileKind::from_name(source.name()).filter(|kind| !kind.is_package()) {
        return Some(kind);
    }
    let start = &source.text()[..source.text().floor_char_boundary(SAMPLE)];
    // A file of translations has the form of an `.ini` file, whatever its lines look like.
    if source.name().ends_in(".int") {
        Some(FileKind::Config)
    } else if is_t3d(start) {
        Some(FileKind::T3d)
    } else if start.lines().any(|line| line.trim().is("[[region]]")) {
        Some(FileKind::Regions)
    } else if looks_like_json(start) {
        Some(FileKind::Json)
    } else if csv::Header::find(start).is_some() {
        Some(FileKind::Csv)
    } else if looks_like_script(start) {
        Some(FileKind::Script)
    } else {
        looks_like_config(start).then_some(FileKind::Config)
    }
}

fn looks_like_json(text: &str) -> bool {
    let content = text.trim_start();
    let first_item = content.strip_prefix('[').map(str::trim_start);
    content.starts_with('{') || first_item.is_some_and(|rest| rest.starts_with(['{', ']']))
}

fn looks_like_script(text: &str) -> bool {
    let tokens = tokenize(text);
    let declares_class = |words: &[Token]| {
        text[words[0].range()].is("class") && text[words[2].range()].is_any(&["extends", "expands"])
    };
    tokens.windows(3).any(declares_class) || tokens.iter().any(|token| token.kind == Kind::Defaults)
}

fn looks_like_config(text: &str) -> bool {
    let is_section = |line: &str| line.starts_with('[') && line.ends_with(']');
    let is_struct = |line: &str| {
        line.split_once('=').is_some_and(|(_, value)| value.trim_start().starts_with('('))
    };
    text.trim().is_empty()
        || text.lines().map(str::trim).any(|line| is_section(line) || is_struct(line))
}
