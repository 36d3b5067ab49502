//! The natives of a game, as a program can list them.

use super::natives::implementation;
use crate::Game;
use crate::lang::natives::{
    CASTS, FUNCTIONS, INFIX, Native, NativeSyntax, NativeType, POSTFIX, PREFIX,
};

/// A native function, operator or cast that the evaluator knows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NativeSignature {
    /// A function's name, an operator's symbol, or the type that a cast gives.
    pub name: &'static str,
    /// How a call is written.
    pub syntax: NativeSyntax,
    /// Its parameters or operands.
    pub parameters: Vec<NativeParameter>,
    /// The type of its result, as script spells it.
    pub returns: Option<&'static str>,
    /// Whether the evaluator computes it. If not, a call is type-checked, and is an error if reached.
    pub can_run: bool,
}

/// A parameter of a native.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NativeParameter {
    /// Its type, as script spells it.
    pub type_name: &'static str,
    /// Whether the native changes it.
    pub is_out: bool,
}

/// The natives that the evaluator knows in a game. One with optional parameters is listed once for
/// each number of arguments.
///
/// ```
/// use uplane::Game;
/// use uplane::eval::native_signatures;
///
/// let acos = |game| native_signatures(game).find(|native| native.name == "Acos");
/// assert_eq!(acos(Game::Ut99), None);
/// assert_eq!(acos(Game::Ut2004).unwrap().returns, Some("float"));
/// ```
pub fn native_signatures(game: Game) -> impl Iterator<Item = NativeSignature> {
    let all = [FUNCTIONS, CASTS, PREFIX, POSTFIX, INFIX].into_iter().flatten();
    all.filter(move |native| native.is_in(game.dialect())).map(signature)
}

fn signature(native: &Native) -> NativeSignature {
    let parameters = native.parameters.iter().enumerate().map(|(position, ty)| NativeParameter {
        type_name: ty.name(),
        is_out: native.outs.contains(&position),
    });
    NativeSignature {
        name: native.name,
        syntax: native.syntax,
        parameters: parameters.collect(),
        returns: native.returns.map(NativeType::name),
        can_run: implementation(native).is_some(),
    }
}
