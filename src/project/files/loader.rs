//! Opens files together, since one may hold the macros, the types or the sources that another needs.

use std::io;

use super::input::{FileKind, Input};
use crate::lang::{Includes, ScriptFile};
use crate::package::PackageFile;
use crate::package::declarations::Declarations;
use crate::package::header::is_package;
use crate::package::refusal::Unreadable;
use crate::package::script::Detail;
use crate::text::{
    CaselessStr, Code, Diagnostic, MAX_FILE_SIZE, Source, TOO_LARGE, extension, split_word,
};
use crate::workers::Workers;

#[expect(clippy::large_enum_variant, reason = "nearly every one is a script")]
pub enum Document {
    Script(ScriptFile),
    Package(Box<PackageFile>),
    /// Any text that is not script.
    Text(Source),
}

impl Document {
    pub fn classes(&self) -> &[ScriptFile] {
        match self {
            Self::Script(file) => std::slice::from_ref(file),
            Self::Package(file) => &file.script.files,
            Self::Text(_) => &[],
        }
    }
}

pub struct Entry<'i, I> {
    pub input: &'i I,
    /// Among the inputs.
    pub position: usize,
    /// `None` for a file that is sure to hold no script. There may be many large ones, so each is
    /// left for [`Opener::open`] when its turn comes.
    pub document: Option<Result<Document, Diagnostic>>,
}

pub struct Loaded<'i, I> {
    /// One for each input, but for files of macros that could be read.
    pub entries: Vec<Entry<'i, I>>,
    /// What all the packages declare.
    pub declarations: Declarations,
    pub opener: Opener,
}

/// `is_script` tells script from other text.
pub fn load<'i, I: Input>(
    inputs: &'i [I],
    is_script: fn(&Source) -> bool,
    detail: Detail,
    workers: &impl Workers,
) -> Loaded<'i, I> {
    let (mut entries, mut macros) = (Vec::new(), Vec::new());
    for (position, input) in inputs.iter().enumerate() {
        if FileKind::from_name(input.name()) != Some(FileKind::Macros) {
            entries.push(Entry { input, position, document: None });
            continue;
        }
        match read(input).and_then(|bytes| Source::new(input.name(), bytes)) {
            Ok(source) => macros.push(source),
            Err(refusal) if input.is_named() => {
                entries.push(Entry { input, position, document: Some(Err(refusal)) });
            }
            // That only leaves its macros undefined, which the parser tolerates.
            Err(_) => {}
        }
    }
    let opener = Opener { includes: Includes::new(macros), is_script };
    let documents = workers.map("reading", &entries, |entry| {
        let is_due = entry.document.is_none() && may_hold_script(entry.input);
        is_due.then(|| opener.open(entry.input))
    });
    for (entry, document) in entries.iter_mut().zip(documents) {
        entry.document = entry.document.take().or(document);
    }
    let declarations = extract_classes(&mut entries, detail, workers);
    Loaded { entries, declarations, opener }
}

fn may_hold_script(input: &impl Input) -> bool {
    match FileKind::from_name(input.name()) {
        Some(FileKind::Script | FileKind::ScriptPackage) => true,
        Some(FileKind::T3d | FileKind::Regions) => false,
        _ => input.is_named(),
    }
}

/// Gives each package its classes. Those depend on what the other packages declare, and on which
/// classes are at hand as sources.
fn extract_classes<I: Input>(
    entries: &mut [Entry<'_, I>],
    detail: Detail,
    workers: &impl Workers,
) -> Declarations {
    let (mut sources, mut packages) = (Vec::new(), Vec::new());
    for Entry { input, document, .. } in entries {
        match document {
            Some(Ok(Document::Script(_))) => sources.push(input.name()),
            Some(Ok(Document::Package(file))) => packages.push((input.is_named(), file)),
            _ => {}
        }
    }
    for (_, file) in packages.iter_mut().filter(|(is_named, _)| !is_named) {
        file.give_way_to(&sources);
    }
    let declarations = Declarations::merged(packages.iter().map(|(_, file)| &file.declarations));
    let scripts =
        workers.map("unpacking", &packages, |(_, file)| file.extract_script(&declarations, detail));
    for ((_, file), script) in packages.into_iter().zip(scripts) {
        file.script = script;
    }
    declarations
}

pub struct Opener {
    includes: Includes,
    is_script: fn(&Source) -> bool,
}

impl Opener {
    pub fn open(&self, input: &impl Input) -> Result<Document, Diagnostic> {
        let (name, bytes) = (input.name(), read(input)?);
        if let Some(advice) = container(name) {
            return Err(Unreadable::Disguised(advice).refusal(name));
        }
        let is_named_as_package = FileKind::from_name(name).is_some_and(FileKind::is_package);
        if is_package(&bytes) || (is_named_as_package && bytes.is_empty()) {
            return Ok(Document::Package(Box::new(PackageFile::open(name, bytes)?)));
        }
        let source = Source::new(name, bytes);
        // A level is sometimes exported as text under the name of its map.
        if is_named_as_package && !source.as_ref().is_ok_and(|source| is_t3d(source.text())) {
            return Err(Unreadable::NotAPackage.refusal(name));
        }
        let source = source?;
        if (self.is_script)(&source) {
            ScriptFile::load(source, &self.includes).map(Document::Script)
        } else {
            Ok(Document::Text(source))
        }
    }
}

/// What to do with a file that people often have in place of the one that they mean.
fn container(name: &str) -> Option<&'static str> {
    Some(match extension(name).to_ascii_lowercase().as_str() {
        "zip" | "7z" | "rar" | "ace" | "tar" | "gz" | "tgz" => {
            "this is an archive; unpack it, and name the map or the folder that comes out"
        }
        "umod" | "ut2mod" | "ut4mod" => {
            "this is an installer of a mod; open it with the game's Setup program, and name the map that it puts in the Maps folder"
        }
        "xls" | "xlsx" | "ods" => "this is a workbook; save the sheet as CSV",
        _ => return None,
    })
}

pub fn read(input: &impl Input) -> Result<Vec<u8>, Diagnostic> {
    within_limit(input.name(), input.bytes())
}

/// What was read from the file of that name, unless it is too much.
pub fn within_limit(name: &str, read: io::Result<Vec<u8>>) -> Result<Vec<u8>, Diagnostic> {
    let too_large = || Diagnostic::refusal(Code::TooLarge, name, TOO_LARGE);
    match read {
        Ok(bytes) if bytes.len() as u64 > MAX_FILE_SIZE => Err(too_large()),
        Ok(bytes) => Ok(bytes),
        Err(error) if error.kind() == io::ErrorKind::FileTooLarge => Err(too_large()),
        Err(error) => Err(Diagnostic::refusal(Code::UnreadableFile, name, error)),
    }
}

pub fn is_t3d(text: &str) -> bool {
    let mut lines =
        text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with(';'));
    lines.next().is_some_and(|line| split_word(line).0.is("Begin"))
}
