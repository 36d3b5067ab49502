//! The classes of one compiled package.

use crate::package::PackageFile;
use crate::package::declarations::Declarations;
use crate::package::script::{Detail, Script};
use crate::text::{Diagnostic, Source};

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
