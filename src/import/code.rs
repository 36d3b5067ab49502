//! Opens sources and packages together, for their classes.

use super::inputs::{Input, link};
use super::{Declarations, Detail, Script, is_package_extension, is_packaged};
use crate::package::PackageFile;
use crate::text::{CaselessStr, Diagnostic, Source, extension};
use crate::workers::Workers;

/// The classes of a compiled package.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Classes {
    /// Each is named like `MyMod.u/MyClass.uc`, and has the defaults that the package holds.
    pub sources: Vec<Source>,
    /// They name the classes that are stripped or obfuscated, or whose defaults cannot be read.
    pub diagnostics: Vec<Diagnostic>,
}

/// The script in a compiled package, for [`Scripts::load`](crate::Scripts::load).
///
/// ```
/// # let package = include_bytes!("../../tests/fixtures/compiled/Marina.u").to_vec();
/// let classes = uplane::import::classes("Marina.u", package)?;
/// let scripts = uplane::Scripts::load(classes.sources, None)?;
/// assert_eq!(scripts.check()[0].file(), "Marina.u/Dock.uc");
/// # Ok::<(), uplane::Diagnostic>(())
/// ```
///
/// # Errors
///
/// If the file is not a package, or is damaged or in a layout that is not known.
pub fn classes(name: &str, bytes: Vec<u8>) -> Result<Classes, Diagnostic> {
    let file = PackageFile::open(name, bytes)?;
    let Script { files, remarks, .. } =
        file.extract_script(&Declarations::default(), Detail::Everything);
    Ok(Classes {
        sources: files.into_iter().map(|file| file.source).collect(),
        diagnostics: remarks,
    })
}

/// What an input turned out to be.
pub enum Code<S> {
    Source(S),
    Package(Box<PackageFile>),
}

/// Each input in turn. `load` takes the name and the bytes of one that is not a package.
pub fn open_code<I: Input, S: Send>(
    inputs: &[I],
    detail: Detail,
    workers: &impl Workers,
    load: impl Fn(&str, Vec<u8>) -> Result<S, Diagnostic> + Sync,
) -> Vec<Result<Code<S>, Diagnostic>> {
    let mut opened = workers.map("reading", inputs, |input| {
        let (name, bytes) = (input.name(), input.bytes()?);
        if is_packaged(&bytes) || is_package_extension(extension(name)) {
            PackageFile::open(name, bytes).map(|file| Code::Package(Box::new(file)))
        } else if extension(name).is_any(&["t3d", "json", "csv", "tsv"]) {
            let cause = "this kind of file holds no script; `uplane import` lists its planes";
            Err(Diagnostic::refusal("unnamed", name, cause))
        } else {
            load(name, bytes).map(Code::Source)
        }
    });
    let (mut sources, mut packages) = (Vec::new(), Vec::new());
    for (input, code) in inputs.iter().zip(&mut opened) {
        match code {
            Ok(Code::Source(_)) => sources.push(input.name()),
            Ok(Code::Package(file)) => packages.push((input, &mut **file)),
            Err(_) => {}
        }
    }
    link(packages, &sources, detail, workers);
    opened
}
