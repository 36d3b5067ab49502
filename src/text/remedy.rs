//! What a user can give, or stop giving, so that script runs further. Each program words it in its own terms.

use super::code::Code;

/// A change to the inputs or the settings that might settle a message or a doubt.
///
/// Where it holds a name, that may have a usual value after it, as in `Trail=None`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// Giving the classes that are missing.
    AddClass,
    /// Choosing the class of `self`, perhaps this one.
    ChooseClass(Option<String>),
    /// Putting `self` in another state, perhaps this one.
    ChooseState(Option<String>),
    /// Naming the game whose engine is followed.
    ChooseGame,
    /// Giving the variable of that path a value.
    Set(String),
    /// Setting some variable to a stand-in of that class.
    SetStandIn(String),
    /// Giving a result to the call of that name.
    Stub(String),
    /// Holding the parameter of that name at one value.
    Fix(String),
    /// No longer holding the variable of that name at one value.
    Unset(String),
    /// The same for the result of a function.
    Unstub(String),
    /// The same for a parameter.
    Unfix(String),
    /// Comparing once for each state that matters.
    TryEachState,
    /// Holding inputs at values that lead to the code, or trying more cases.
    Steer,
}

impl Remedy {
    /// Those for a message of the evaluator. Any one of them may do.
    pub(crate) fn for_message(code: Code, cause: Option<&str>) -> Vec<Self> {
        match (code, cause.map(str::to_owned)) {
            (
                Code::MissingClass
                | Code::UnknownClass
                | Code::UnknownState
                | Code::UnknownVariable,
                _,
            ) => {
                vec![Self::AddClass]
            }
            (Code::NoSelf | Code::AmbiguousName | Code::WrongClass, class) => {
                vec![Self::ChooseClass(class)]
            }
            (Code::MixedEngines, _) => vec![Self::ChooseGame],
            (Code::WrongState, state) => vec![Self::ChooseState(state)],
            (Code::NeedsGame, Some(name)) => vec![Self::Stub(name)],
            (Code::UnsetVariable | Code::UnsetObject, Some(path)) => vec![Self::Set(path)],
            (Code::UndeclaredFunction, Some(name)) => vec![Self::Stub(name), Self::AddClass],
            (Code::UndeclaredVariable, Some(path)) => vec![Self::Set(path), Self::AddClass],
            (Code::StandInClass, Some(class)) => vec![Self::SetStandIn(class)],
            (Code::SpareParameter, Some(name)) => vec![Self::Fix(name)],
            _ => Vec::new(),
        }
    }
}
