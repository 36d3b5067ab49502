//! Which names a class can hold. Script finds a hull by its name, so one is kept exactly or refused.

use rustc_hash::FxHashMap;

use super::error::Error;
use super::hull::DataHull;
use super::hull_maps::{MapUse, Maps};
use crate::lang::Engine;
use crate::text::{Caseless, abbreviated};

/// How long a line old compilers can read is not known, so text from input is kept short.
const MAX_TEXT_LENGTH: usize = 100;

/// No call of `HullIndex` may see two hulls of one name.
pub fn check_names(hulls: &[DataHull], maps: &Maps, engine: Engine) -> Result<(), Error> {
    // A dot ends the name of a package, so no game plays a map that has one.
    let is_playable = |name: &str| maps.usage == MapUse::Incidental || !name.contains('.');
    if let Some(name) =
        maps.names.iter().find(|name| !is_writable(name, engine) || !is_playable(name))
    {
        return Err(Error::UnwritableMapName(abbreviated(name)));
    }
    let every_map = maps.names.len();
    let mut maps_by_name = FxHashMap::<_, Vec<usize>>::default();
    for (DataHull { name, mover, .. }, &map) in hulls.iter().zip(&maps.numbers) {
        let mut names = [name].into_iter().chain(mover.as_ref().map(|mover| &mover.name));
        names.try_for_each(|name| check_hull_name(name, engine))?;
        let are_apart = |&other: &usize| {
            maps.usage == MapUse::Required && other != map && ![other, map].contains(&every_map)
        };
        let others = maps_by_name.entry(Caseless::new(name.as_str())).or_default();
        if !others.iter().all(are_apart) {
            return Err(Error::RepeatedHullName(name.clone()));
        }
        others.push(map);
    }
    Ok(())
}

/// Whether a class can hold this name of a region or a mover.
///
/// # Errors
///
/// If it is too long, or has a character that some compiler may misread in a string.
pub fn check_hull_name(name: &str, engine: Engine) -> Result<(), Error> {
    if is_writable(name, engine) {
        Ok(())
    } else {
        Err(Error::UnwritableHullName(abbreviated(name)))
    }
}

/// UE3 starts a macro with a backtick. No string in its own defaults has a brace or a bar, which
/// mean something there outside strings.
fn is_writable(name: &str, engine: Engine) -> bool {
    let barred = if engine == Engine::Ue3 { "\"\\`{}|" } else { "\"\\" };
    name.len() <= MAX_TEXT_LENGTH
        && name.chars().all(|letter| matches!(letter, ' '..='~') && !barred.contains(letter))
}

/// Text that cannot end a comment, start a macro or confuse a compiler.
pub fn inert(text: &str) -> String {
    let is_safe = |c: char| c.is_ascii_alphanumeric() || " _-.+()[]".contains(c);
    text.chars().take(MAX_TEXT_LENGTH).map(|c| if is_safe(c) { c } else { '_' }).collect()
}
