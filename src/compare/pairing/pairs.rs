//! Which function is compared with which helper, or with which other version.

use super::pair::{Pair, Reference};
use super::target::Target;
use crate::eval::Setup;
use crate::generate::Helper;
use crate::lang::{BuiltIn, ClassId, Dialect, Program};
use crate::text::{CaselessStr, Code};

/// Why a function and its reference cannot be paired.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PairingError {
    /// No script was loaded.
    #[error("there is no class to compare")]
    NoClass,
    /// The class has no such function.
    #[error("{file} has no function named `{function}`")]
    NoFunction {
        /// The class's file.
        file: String,
        /// The name that was given.
        function: String,
    },
    /// There is no helper of that name.
    #[error("there is no helper named `{0}`")]
    NoHelper(String),
    /// No function that could be the other version has that name, other than the function itself.
    #[error("the other scripts have no function `{0}` to compare with")]
    NoVersion(String),
    /// Several classes have a function of that name.
    #[error("both {first} and {second} could be meant; write the name of the class as well")]
    Ambiguous {
        /// One of them, as `Class.Function`.
        first: String,
        /// Another.
        second: String,
    },
    /// No class that is compared has the state of that name.
    #[error("no class that is compared has a state named `{0}`")]
    NoState(String),
    /// No function that is compared has the parameter that was to be fixed.
    #[error("no function that is compared has a parameter named `{0}`")]
    NoParameter(String),
}

impl PairingError {
    /// The kind of error, which stays the same from one release to the next.
    pub fn code(&self) -> Code {
        match self {
            Self::NoClass => Code::NoClass,
            Self::NoFunction { .. } | Self::NoVersion(_) => Code::UnknownFunction,
            Self::Ambiguous { .. } => Code::AmbiguousName,
            Self::NoState(_) => Code::UnknownState,
            Self::NoParameter(_) => Code::UnknownParameter,
            Self::NoHelper(_) => Code::UnknownHelper,
        }
    }
}

/// See [`Scripts::pairs_with`](crate::Scripts::pairs_with).
pub fn pairs<'s>(
    program: &'s Program<'s>,
    built_in: &'s BuiltIn,
    dialect: Dialect,
    renamed: &[(&str, &str)],
    setup: &'s Setup,
) -> Result<Vec<Pair<'s>>, PairingError> {
    let classes = classes_to_compare(program)?;
    let state = setup.state.as_deref();
    let pair = |own, reference| Pair { own, reference, built_in, dialect, setup };

    let mut chosen = Vec::new();
    for &(own, reference) in renamed {
        let owns = Name::new(own, state).among(program, &classes);
        if owns.is_empty() {
            let source = &program.class(classes[0]).file.source;
            let file = source.package().unwrap_or(source.name()).to_owned();
            return Err(PairingError::NoFunction { file, function: own.to_owned() });
        }
        if let Some(helper) = Helper::named(reference) {
            chosen.extend(owns.into_iter().map(|own| pair(own, Reference::Helper(helper))));
        } else {
            let versions = versions(&owns, &classes, reference, state)?.into_iter();
            chosen.extend(versions.map(|(own, other)| pair(own, Reference::Version(other))));
        }
    }

    let mut namesakes = Vec::new();
    for &class in &classes {
        for declared in program.class(class).ast.all_functions() {
            let Some(helper) = Helper::named(&declared.name) else { continue };
            let Some(own) = Target::find(program, class, state, helper.name) else { continue };
            if !chosen.iter().chain(&namesakes).any(|other: &Pair<'_>| is_same(other.own, own)) {
                namesakes.push(pair(own, Reference::Helper(helper)));
            }
        }
    }
    let pairs = [namesakes, chosen].concat();
    check_setup(&pairs, setup)?;
    Ok(pairs)
}

fn classes_to_compare(program: &Program<'_>) -> Result<Vec<ClassId>, PairingError> {
    let first = program.input_classes().next().ok_or(PairingError::NoClass)?;
    let package_of = |&class: &ClassId| program.class(class).file.source.package();
    Ok(match package_of(&first) {
        None => vec![first],
        package => program.input_classes().filter(|class| package_of(class) == package).collect(),
    })
}

/// A state or a fixed parameter need not suit every function, but one that suits none is a slip.
fn check_setup(pairs: &[Pair<'_>], setup: &Setup) -> Result<(), PairingError> {
    let targets = || pairs.iter().flat_map(|pair| [pair.own].into_iter().chain(pair.other()));
    if pairs.is_empty() {
        return Ok(());
    }
    if let Some(state) = &setup.state
        && !targets().any(|target| target.state.is_some_and(|own| own.is(state)))
    {
        return Err(PairingError::NoState(state.clone()));
    }
    let fixed = || targets().flat_map(|target| target.fixed_parameters(setup));
    match setup.fixed.iter().find(|(name, _)| !fixed().any(|(_, own, _)| own.is(name.trim()))) {
        Some((name, _)) => Err(PairingError::NoParameter(name.clone())),
        None => Ok(()),
    }
}

fn is_same(a: Target<'_>, b: Target<'_>) -> bool {
    a.class == b.class && a.function == b.function
}

/// Each function with its other version. That is the one in a class of the same name if there is
/// any such, and otherwise the one in the first input that has it.
fn versions<'s>(
    owns: &[Target<'s>],
    own_classes: &[ClassId],
    text: &str,
    state: Option<&str>,
) -> Result<Vec<(Target<'s>, Target<'s>)>, PairingError> {
    let (program, name) = (owns[0].program, Name::new(text, state));
    let other_classes: Vec<_> =
        program.input_classes().filter(|id| !own_classes.contains(id)).collect();
    let namesake = |own: Target<'s>| {
        let mut classes =
            other_classes.iter().filter(|&&id| program.class(id).name.is(own.class_name()));
        let elsewhere = classes.find_map(|&class| name.in_class(program, class));
        let beside = || name.in_class(program, own.class).filter(|&other| !is_same(other, own));
        Some((own, elsewhere.or_else(beside)?))
    };
    let namesakes: Vec<_> = owns.iter().copied().filter_map(namesake).collect();
    if !namesakes.is_empty() {
        return Ok(namesakes);
    }

    let mut others = name.among(program, &other_classes);
    if others.is_empty() {
        others = name.among(program, own_classes);
        others.retain(|&other| !owns.iter().any(|&own| is_same(own, other)));
    }
    let input = |target: &Target<'_>| program.class(target.class).file.input;
    match others[..] {
        [] if name.class.is_none() && !program.has_function_named(text) => {
            Err(PairingError::NoHelper(text.to_owned()))
        }
        [] => Err(PairingError::NoVersion(text.to_owned())),
        [first, second, ..] if input(&first) == input(&second) => {
            Err(PairingError::Ambiguous { first: first.full_name(), second: second.full_name() })
        }
        [other, ..] => Ok(owns.iter().map(|&own| (own, other)).collect()),
    }
}

/// `Function`, `Class.Function` or `Class.State.Function`.
struct Name<'a> {
    class: Option<&'a str>,
    state: Option<&'a str>,
    /// The class must have a state that is a part of the name, but may lack that of the setup.
    names_state: bool,
    function: &'a str,
}

impl<'a> Name<'a> {
    fn new(text: &'a str, state: Option<&'a str>) -> Self {
        let plain = Self { class: None, state, names_state: false, function: text };
        match text.splitn(3, '.').collect::<Vec<_>>()[..] {
            [class, state, function] => {
                Self { class: Some(class), state: Some(state), names_state: true, function }
            }
            [class, function] => Self { class: Some(class), function, ..plain },
            _ => plain,
        }
    }

    /// In each of the classes that declares it, or else in the first that inherits it.
    fn among<'s>(&self, program: &'s Program<'s>, classes: &[ClassId]) -> Vec<Target<'s>> {
        let found = classes.iter().filter_map(|&class| self.in_class(program, class));
        let (mut inherited, declared): (Vec<_>, Vec<_>) =
            found.partition(|target| target.is_inherited());
        inherited.truncate(1);
        if declared.is_empty() { inherited } else { declared }
    }

    fn in_class<'s>(&self, program: &'s Program<'s>, class: ClassId) -> Option<Target<'s>> {
        if self.class.is_some_and(|name| !name.is(program.class(class).name)) {
            return None;
        }
        let found = Target::find(program, class, self.state, self.function);
        if self.state.is_some() || found.is_some_and(|target| !target.is_inherited()) {
            return found.filter(|target| !self.names_state || target.state.is_some());
        }
        // If the class declares it in one state and nowhere else, that version is the one meant.
        let own_states = program.states(class).filter(|state| state.class == class);
        let declaring =
            own_states.filter(|&id| program.state_function(id, self.function).is_some());
        match declaring.collect::<Vec<_>>()[..] {
            [only] => Target::find(program, class, Some(&program.state(only).name), self.function),
            _ => found,
        }
    }
}
