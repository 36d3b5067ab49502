//! Reads planes out of `.uc`, `.ini` and `.t3d` files, maps and other packages, and `uplane`'s own JSON and CSV.
//!
//! ```
//! use uplane::Plane;
//!
//! let ini = b"[Harbour]\nCollisionPlanes(0)=(W=2.000000,Z=1.000000)\n";
//! let import = uplane::import::read("Harbour.ini", ini.to_vec())?;
//! assert_eq!(import.records()[0].plane(), Plane::new(0.0, 0.0, 1.0, 2.0));
//! assert!(import.diagnostics().is_empty());
//! # Ok::<(), uplane::import::Diagnostic>(())
//! ```

mod brush;
mod code;
mod collector;
mod csv;
mod document;
mod flaws;
mod for_game;
mod gathered;
mod ini;
mod inputs;
mod json;
mod local_number;
mod mesh;
mod options;
mod owner;
mod package;
mod row;
mod sink;
mod t3d;
mod uc;
mod write;

pub use self::code::{Classes, classes};
pub(crate) use self::code::{Code, open_code};
use self::document::Document;
pub use self::for_game::ImportedClass;
pub use self::gathered::{Import, SeveralLevels};
pub(crate) use self::inputs::{Input, read_in_parts};
pub use self::options::Options;
pub(crate) use self::owner::Outcome;
pub(crate) use self::sink::{LeftOut, Part, Summary};
pub(crate) use self::write::JsonRecord;
pub use self::write::{Format, Writer};
pub use crate::lang::Meaning;
use crate::lang::{Includes, Program};
use crate::package::declarations::Declarations;
pub(crate) use crate::package::header::{
    SHARED_EXTENSIONS, is_package_extension, is_packaged, package_extensions,
};
pub(crate) use crate::package::script::{Detail, Script};
pub use crate::record::{Csg, Origin, Record};
use crate::text::{CaselessStr, Source};
pub use crate::text::{Diagnostic, Severity};
use crate::workers::Alone;

/// Reads one file. `name` labels the records, and its extension helps to tell the format.
///
/// Every [`Meaning`] is listed, so check it before taking a record for a plane. The editor's
/// builder brush is left out unless it is the only one.
///
/// # Errors
///
/// If the file as a whole cannot be read: it is binary, damaged or of an unsupported kind.
pub fn read(name: &str, bytes: Vec<u8>) -> Result<Import, Diagnostic> {
    let options = Options { all_meanings: true, ..Options::default() };
    let (mut document, no_others) =
        (Document::open(name, bytes, &Includes::default())?, Declarations::default());
    if let Document::Package(file) = &mut document {
        file.script = file.extract_script(&no_others, Detail::Planes);
    }
    gather(|sink| document.read(&Program::new(document.scripts()), &no_others, &options, sink))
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
    let (headers, inputs): (Vec<_>, Vec<_>) =
        files.iter().copied().partition(|(name, _)| name.ends_in(".uci"));
    let headers = headers.into_iter().map(|(name, bytes)| Source::new(name, bytes));
    let includes = Includes::new(headers.collect::<Result<_, _>>()?);
    gather(|sink| read_in_parts(&inputs, &includes, options, &Alone, |_, part| sink(part)))
}

fn gather(read: impl FnOnce(&mut dyn FnMut(Part))) -> Result<Import, Diagnostic> {
    let (mut import, mut first_refusal) = (Import::default(), None);
    read(&mut |part| {
        if let Err(refusal) = import.absorb(part) {
            first_refusal.get_or_insert(refusal);
        }
    });
    first_refusal.map_or(Ok(import), Err)
}
