//! The three reasons why script stops: it is at fault, it goes past a limit, or it needs a game.

use crate::text::{Code, Problem};

/// Whether it is the script's own doing, so that the game would meet it too.
pub fn is_fault(problem: &Problem) -> bool {
    [Code::AccessedNone, Code::OutOfBounds, Code::StopsGame, Code::FailedAssertion, Code::CallLimit]
        .contains(&problem.code)
}

/// Whether the script took more time or memory than the evaluator allows.
pub fn is_limit(problem: &Problem) -> bool {
    [Code::StepLimit, Code::ArrayLimit].contains(&problem.code)
}
