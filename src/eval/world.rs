//! What stands in for a running game in a typed call.

use crate::lang::{Program, Type};
use crate::value::Value;

/// Gives a value for each thing that only a game would know, as script comes to need it.
pub trait World {
    /// `None` leaves a variable with its default, and leaves what an effect has changed unknown.
    fn supply(&mut self, wanted: &Wanted<'_>) -> Option<Value>;

    /// Tells it that script read what an effect had changed, for which it had given nothing.
    fn miss(&mut self, key: &str);
}

pub struct Wanted<'w> {
    pub program: &'w Program<'w>,
    pub need: Need,
    /// A variable's path, or what is asked. It is the same in every version of a function.
    pub key: &'w str,
    /// How often that has been asked before in this call.
    pub turn: usize,
    /// The name that tells what the value is for.
    pub name: &'w str,
    pub ty: &'w Type,
    /// For an object, the name of the class that it is declared with.
    pub class: &'w str,
    /// What a variable would hold without the world, if that is known.
    pub default: &'w dyn Fn() -> Option<Value>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    /// A variable of `self`.
    OwnVariable,
    OtherVariable,
    /// The default of a variable in a class.
    Default,
    /// A float from 0 up to 1.
    Draw,
    /// The result of a call, or what it leaves in an `out` argument.
    Answer,
    /// The actor that `Spawn` makes. It needs only a name.
    Spawned,
    /// What an effect has left in a variable of an object.
    Aftermath,
}

/// The class and the name in a stand-in that is written as `Pawn(Bot)`, or as `Bot` alone.
pub fn class_and_name(stand_in: &str) -> (Option<&str>, &str) {
    match stand_in.strip_suffix(')').and_then(|text| text.split_once('(')) {
        Some((class, name)) => (Some(class), name),
        None => (None, stand_in),
    }
}
