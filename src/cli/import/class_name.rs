//! The name of a class, which the names of its files must fit.

use std::borrow::Cow;
use std::path::Path;

use anyhow::{Context, bail};

use uplane::generate::Identifier;
use uplane::{Engine, Game};

const DEFAULT_CLASS: &str = "PlaneData";

/// UE3 reads `UDKZones.ini`, or in UT3 `UTZones.ini`, which it makes from `DefaultZones.ini`.
const UE3_PREFIXES: [&str; 3] = ["Default", "UDK", "UT"];

/// The compiler needs a class to be in a file of its own name.
pub fn class_of_script(
    given: Option<&Identifier>,
    out: Option<&Path>,
) -> anyhow::Result<Identifier> {
    let Some((path, stem)) = stem_before("uc", out) else { return or_default(given) };
    match given {
        None => named_after(path, &stem),
        Some(class) if stem.eq_ignore_ascii_case(&class.to_string()) => Ok(class.clone()),
        Some(class) => bail!(
            "cannot write {}: the compiler needs class {class} to be in a file named {class}.uc",
            path.display()
        ),
    }
}

/// A config class reads only the file of its own name.
pub fn class_of_ini(
    given: Option<&Identifier>,
    out: Option<&Path>,
    game: Game,
) -> anyhow::Result<Identifier> {
    let Some((path, stem)) = stem_before("ini", out) else { return or_default(given) };
    let prefixes: &[&str] = if game.engine() == Engine::Ue3 { &UE3_PREFIXES } else { &[""] };
    let rest = prefixes.iter().find_map(|prefix| {
        let (start, rest) = stem.split_at_checked(prefix.len())?;
        start.eq_ignore_ascii_case(prefix).then_some(rest)
    });
    let class = given
        .map_or_else(|| named_after(path, rest.unwrap_or(&stem)), |class| Ok(class.clone()))?;
    anyhow::ensure!(
        rest.is_some_and(|rest| rest.eq_ignore_ascii_case(&class.to_string())),
        "cannot write {}: the game would not read it for class {class}; name it {}{class}.ini",
        path.display(),
        prefixes[0]
    );
    Ok(class)
}

fn stem_before<'p>(extension: &str, out: Option<&'p Path>) -> Option<(&'p Path, Cow<'p, str>)> {
    let path =
        out.filter(|path| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension)))?;
    Some((path, path.file_stem()?.to_string_lossy()))
}

fn or_default(given: Option<&Identifier>) -> anyhow::Result<Identifier> {
    given.cloned().map_or_else(|| Ok(DEFAULT_CLASS.parse()?), Ok)
}

fn named_after(path: &Path, name: &str) -> anyhow::Result<Identifier> {
    name.parse().with_context(|| {
        format!(
            "cannot write {}: a class must have the name of its file, and `{name}` cannot be one",
            path.display()
        )
    })
}
