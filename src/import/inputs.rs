//! Reads several files together, so that the scripts among them declare the others' types.

use super::document::Document;
use super::sink::Part;
use super::{Diagnostic, Options};
use crate::script::{Includes, Program};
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
    let opened =
        workers.map("reading", inputs, |input| (input, input.may_be_script().then(|| open(input))));
    let scripts =
        opened.iter().filter_map(|(_, document)| document.as_ref()?.as_ref().ok()?.script());
    let program = Program::parse(scripts, None, workers);

    let read = |document: &Result<Document, Diagnostic>, sink: &mut dyn FnMut(Part)| match document
    {
        Ok(document) => document.read(&program, options, sink),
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
