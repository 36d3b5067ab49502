//! Reads several files together, so that the scripts among them declare the others' types.

use super::document::Document;
use super::sink::Part;
use super::{Declarations, Detail};
use super::{Diagnostic, Options};
use crate::lang::{Includes, Program};
use crate::package::PackageFile;
use crate::workers::Workers;

/// A file, wherever it is kept.
pub trait Input: Sync {
    fn name(&self) -> &str;
    fn bytes(&self) -> Result<Vec<u8>, Diagnostic>;

    /// Scripts are opened first and kept. A file that is sure to be none is opened in its turn,
    /// and let go as soon as it is read.
    fn may_be_script(&self) -> bool {
        true
    }

    /// A package that was only come across gives way to the sources of its classes.
    fn is_named(&self) -> bool {
        true
    }
}

impl Input for (&str, &[u8]) {
    fn name(&self) -> &str {
        self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, Diagnostic> {
        Ok(self.1.to_vec())
    }
}

/// Hands over the parts of each input, in order.
pub fn read_in_parts<I: Input>(
    inputs: &[I],
    includes: &Includes,
    options: &Options,
    workers: &impl Workers,
    mut consume: impl FnMut(&I, Part),
) {
    let open = |input: &I| Document::open(input.name(), input.bytes()?, includes);
    let mut opened =
        workers.map("reading", inputs, |input| (input, input.may_be_script().then(|| open(input))));
    let (mut sources, mut packages) = (Vec::new(), Vec::new());
    for (input, document) in &mut opened {
        match document {
            Some(Ok(Document::Script(_))) => sources.push(input.name()),
            Some(Ok(Document::Package(file))) => packages.push((*input, &mut **file)),
            _ => {}
        }
    }
    let declarations = link(packages, &sources, Detail::Planes, workers);
    let scripts = opened
        .iter()
        .filter_map(|(_, document)| document.as_ref()?.as_ref().ok())
        .flat_map(Document::scripts);
    let program = Program::parse(scripts, None, workers);

    let read = |document: &Result<Document, Diagnostic>, sink: &mut dyn FnMut(Part)| match document
    {
        Ok(document) => document.read(&program, &declarations, options, sink),
        Err(refusal) => sink(Part::refusal(refusal.clone())),
    };
    workers.stream(
        "importing",
        &opened,
        |(input, document), sink| match document {
            Some(document) => read(document, sink),
            None => read(&open(input), sink),
        },
        |(input, _), part| consume(input, part),
    );
}

/// Gives each package its script, which depends on the other inputs: on what the other packages
/// declare, and on which classes are among the `sources`. Returns what all of them declare.
pub(super) fn link<I: Input>(
    mut packages: Vec<(&I, &mut PackageFile)>,
    sources: &[&str],
    detail: Detail,
    workers: &impl Workers,
) -> Declarations {
    for (_, file) in packages.iter_mut().filter(|(input, _)| !input.is_named()) {
        file.give_way_to(sources);
    }
    let declarations = Declarations::merged(packages.iter().map(|(_, file)| &file.declarations));
    let scripts =
        workers.map("unpacking", &packages, |(_, file)| file.extract_script(&declarations, detail));
    for ((_, file), script) in packages.into_iter().zip(scripts) {
        file.script = script;
    }
    declarations
}
