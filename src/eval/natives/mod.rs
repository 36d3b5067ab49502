//! What the natives compute. Their signatures are in `lang::natives`.

mod casts;
mod functions;
mod invocation;
mod operators;

pub use self::invocation::{Invocation, Run};
pub use self::operators::APPROXIMATELY;
use crate::lang::natives::{Native, NativeSyntax};

/// `None` if only the native's signature is known. A call of it is then type-checked, and is an
/// error if it is reached.
pub fn implementation(native: &Native) -> Option<Run> {
    match native.syntax {
        NativeSyntax::Function => functions::function(native),
        NativeSyntax::Cast => casts::cast(native),
        NativeSyntax::Prefix => operators::prefix(native),
        NativeSyntax::Postfix => operators::postfix(native),
        NativeSyntax::Infix => operators::infix(native),
    }
}
