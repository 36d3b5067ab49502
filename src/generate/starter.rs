//! A mutator to start from, which shows a class's regions in the game.

use askama::Template;

use super::class::{Class, class_name, render, with_crlf};
use super::error::Error;
use super::identifier::Identifier;
use crate::Game;
use crate::lang::Engine;

#[derive(Template)]
#[template(path = "starter.uc", escape = "none")]
struct StarterTemplate<'a> {
    name: &'a str,
    regions: &'a str,
    game: Game,
}

/// A mutator that tells each player the name of the region that they enter. `regions` names a class
/// with hulls, or a [`config_class`](super::config_class). It is meant to be edited, so it has no
/// checksum.
///
/// ```
/// let starter = uplane::generate::starter_mutator(&"Places".parse()?, uplane::Game::Ut99)?;
/// assert_eq!(starter.name, "PlacesMutator");
/// assert!(starter.text.contains("class'Places'.static.FindHullOfActor("));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the name is that of one of the engine's classes, or is too long with `Mutator` after it.
pub fn starter_mutator(regions: &Identifier, game: Game) -> Result<Class, Error> {
    let regions = &class_name(regions)?;
    let name = format!("{regions}Mutator");
    if let Err(cause) = name.parse::<Identifier>() {
        return Err(Error::MutatorName(name, cause));
    }
    Ok(Class { text: with_crlf(&render(&StarterTemplate { name: &name, regions, game })), name })
}
