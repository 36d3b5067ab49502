//! The engine that a user's packages are of, for when no game is named.

use crate::lang::{Dialect, Engine, Game, ScriptFile};
use crate::package::header::Header;
use crate::text::{CaselessStr, Code, Diagnostic, file_stem};

/// A kind of physics that only that engine's `Actor` has. UE2's licensees may keep UE1's.
const TELLING_PHYSICS: [(&str, Engine); 3] =
    [("PHYS_RigidBody", Engine::Ue3), ("PHYS_Karma", Engine::Ue2), ("PHYS_Rolling", Engine::Ue1)];

/// Fails if the files show two engines, since their results differ.
pub fn evident_dialect(files: &[ScriptFile]) -> Result<Dialect, Diagnostic> {
    let mut witnesses = files.iter().filter_map(|file| {
        Some((engine_of(file)?, file.source.package().unwrap_or(file.source.name())))
    });
    let Some((engine, first)) = witnesses.next() else { return Ok(Dialect::Any) };
    match witnesses.find(|&(other, _)| other != engine) {
        Some((other, file)) => {
            let message = format!("this is of {other}, but {first} is of {engine}");
            Err(Diagnostic::refusal(Code::MixedEngines, file, message))
        }
        None if engine == Engine::Ue1 => Ok(Dialect::AnyUe1),
        None => Ok(engine.into()),
    }
}

/// The likeliest game for a built map. Where its version belies its extension, as in the `.unr` files of
/// some games of UE2, that is any game of its engine.
pub fn likely_game(file_name: &str, bytes: &[u8]) -> Option<Game> {
    let engine = Header::read(bytes).ok()?.version.engine();
    let mut games = Game::for_map(file_name).into_iter().chain(Game::ALL.iter().copied());
    games.find(|game| game.engine() == engine)
}

/// Sources show it only if the engine's own are among them.
fn engine_of(file: &ScriptFile) -> Option<Engine> {
    let source = &file.source;
    file.compiled_by.or_else(|| {
        let is_actor = file_stem(source.name()).is("Actor");
        let mut telling = TELLING_PHYSICS.into_iter();
        telling.find(|(tag, _)| is_actor && source.text().contains(tag)).map(|(_, engine)| engine)
    })
}
