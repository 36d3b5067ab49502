//! The ways to read files: one or many, all at once or a part at a time.

use std::io;

use super::gathered::Import;
use super::options::Options;
use super::package::ground::search;
use super::readers;
use super::sink::Batch;
use super::stored_planes;
use super::totals::Totals;
use crate::lang::Program;
use crate::package::script::Detail;
use crate::project::Input;
use crate::project::loader::{self, Document, Entry, Loaded};
use crate::record::Record;
use crate::text::{Diagnostic, file_name};
use crate::workers::{Alone, Workers};

/// Reads one file. `name` labels the records, and its extension helps to tell the format.
///
/// Every [`Meaning`](super::Meaning) is listed, so check it before taking a record for a plane. The editor's
/// builder brush is left out unless it is the only one.
///
/// # Errors
///
/// If the file as a whole cannot be read: it is binary, damaged or of an unsupported kind.
pub fn read(name: &str, bytes: Vec<u8>) -> Result<Import, Diagnostic> {
    let options = Options { all_meanings: true, ..Options::default() };
    read_all(&[(name, &bytes)], &options)
}

/// Reads files together, each given by its name and its bytes. The scripts among them declare the
/// types and the inherited values of the others, and any `.uci` files their macros.
///
/// ```
/// use uplane::import::{Options, read_all};
///
/// let parent = b"class Pit extends Object;\nvar plane Floor;\ndefaultproperties\n{\nFloor=(Z=1)\n}";
/// let ini = b"[MyMod.Pit]\nFloor=(W=-64)";
/// let import = read_all(&[("Pit.uc", parent), ("MyMod.ini", ini)], &Options::default())?;
/// assert_eq!(import.records()[1].plane(), uplane::Plane::new(0.0, 0.0, 1.0, -64.0));
/// # Ok::<(), uplane::Diagnostic>(())
/// ```
///
/// # Errors
///
/// For the first file that cannot be read as a whole.
pub fn read_all(files: &[(&str, &[u8])], options: &Options) -> Result<Import, Diagnostic> {
    let import = gather(files, options, &Alone);
    match import.diagnostics().iter().find(|diagnostic| diagnostic.is_refusal()) {
        Some(refusal) => Err(refusal.clone()),
        None => Ok(import),
    }
}

/// Like [`read_all`], but a file that cannot be read does not stop the others. Its refusal is among
/// the [diagnostics](Import::diagnostics).
pub fn gather(inputs: &[impl Input], options: &Options, workers: &impl Workers) -> Import {
    let mut import = Import::default();
    let totals = read_in_parts(inputs, options, workers, |part| import.absorb(part));
    import.with_totals(totals)
}

/// What [`stream`] hands over.
#[derive(Debug)]
pub enum Event {
    /// The next records, about a thousand at most. If their file is refused later, they stay sent.
    Records(Vec<Record>),
    /// An error, a warning or a note.
    Diagnostic(Diagnostic),
}

/// Like [`gather`], but hands over the records as they are read, so that it never holds them all.
///
/// ```
/// use uplane::import::{Event, Options, stream};
/// use uplane::project::Alone;
///
/// let ini = b"[Sparks]\nCollisionPlanes(0)=(Z=1,W=2)\nColorModulate=(X=1,W=1)";
/// let mut planes = Vec::new();
/// let totals = stream(&[("Sparks.ini", &ini[..])], &Options::default(), &Alone, |event| {
///     if let Event::Records(records) = event {
///         planes.extend(records.iter().map(|record| record.plane()));
///     }
/// });
/// assert_eq!(planes, [uplane::Plane::new(0.0, 0.0, 1.0, 2.0)]);
/// assert_eq!(totals.notes()[0].message(), "left out 1 color");
/// ```
pub fn stream(
    inputs: &[impl Input],
    options: &Options,
    workers: &impl Workers,
    mut receive: impl FnMut(Event),
) -> Totals {
    let options = Options { keeps_shapes: false, ..options.clone() };
    read_in_parts(inputs, &options, workers, |part| {
        let refusal = part.end.and_then(Result::err);
        part.diagnostics.into_iter().chain(refusal).map(Event::Diagnostic).for_each(&mut receive);
        if !part.records.is_empty() {
            receive(Event::Records(part.records));
        }
    })
}

/// A file that another refers to. It cannot refer to any in its turn, but for the packages of its meshes.
struct Referred<'r> {
    path: &'r str,
    by: &'r dyn Input,
}

impl Input for Referred<'_> {
    fn name(&self) -> &str {
        self.path
    }

    fn bytes(&self) -> io::Result<Vec<u8>> {
        self.by.referred_file(self.path)
    }

    fn package(&self, file: &str) -> io::Result<Vec<u8>> {
        let folder = &self.path[..self.path.len() - file_name(self.path).len()];
        search::read(self.by, folder, file)
    }
}

/// Hands over the parts of each input in order, and last an error for each owner that was not found.
fn read_in_parts<I: Input>(
    inputs: &[I],
    options: &Options,
    workers: &impl Workers,
    mut consume: impl FnMut(Batch),
) -> Totals {
    let Loaded { entries, declarations, opener } = loader::load(
        inputs,
        readers::is_script,
        Detail::PlanesOrAllWith(stored_planes::COUNT),
        workers,
    );
    let documents = entries.iter().flat_map(|entry| &entry.document).flatten();
    let program = Program::parse(documents.flat_map(Document::classes), None, workers);
    let read = |entry: &Entry<'_, I>, sink: &mut dyn FnMut(Batch)| {
        let open_map = |path: &str, options: &Options| {
            gather(&[Referred { path, by: entry.input }], options, &Alone)
        };
        let document = match &entry.document {
            Some(opened_already) => opened_already,
            None => &opener.open(entry.input),
        };
        match document {
            Ok(document) => readers::read(
                document,
                entry.input,
                &program,
                &declarations,
                options,
                &open_map,
                sink,
            ),
            Err(refusal) => sink(Batch::refusal(refusal.clone())),
        }
    };
    let mut totals = Totals::new(options);
    workers.stream("importing", &entries, read, |entry, part| {
        if let Some(Ok(summary)) = &part.end {
            totals.add(entry.input, summary);
        }
        consume(part);
    });
    consume(Batch { diagnostics: totals.unmatched_owners().collect(), ..Batch::default() });
    totals
}
