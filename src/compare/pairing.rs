//! Which function is compared with which helper.

use super::pair::Pair;
use crate::generate::Helper;
use crate::lang::{ClassId, Dialect, FunctionId, Program};
use crate::text::CaselessStr;

/// Why a function and a helper cannot be paired.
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
}

impl PairingError {
    /// The kind of error, which stays the same from one release to the next.
    pub fn code(&self) -> &'static str {
        match self {
            Self::NoClass => "no-class",
            Self::NoFunction { .. } => "unknown-function",
            Self::NoHelper(_) => "unknown-helper",
        }
    }
}

/// See [`Scripts::pairs`](crate::Scripts::pairs).
pub fn pairs<'s>(
    program: &'s Program<'s>,
    dialect: Dialect,
    renamed: &[(&str, &str)],
) -> Result<Vec<Pair<'s>>, PairingError> {
    let classes = classes_to_compare(program)?;
    let pair = |class, function, helper| Pair { program, dialect, class, function, helper };

    let mut chosen = Vec::new();
    for &(own, helper) in renamed {
        let helper =
            Helper::named(helper).ok_or_else(|| PairingError::NoHelper(helper.to_owned()))?;
        for (class, function) in functions_named(program, &classes, own)? {
            chosen.push(pair(class, function, helper));
        }
    }

    let mut namesakes = Vec::new();
    for &class in &classes {
        for declared in program.class(class).ast.all_functions() {
            let Some(helper) = Helper::named(&declared.name) else { continue };
            let Some(function) = function_at_start(program, class, helper.name) else { continue };
            let is_this_one = |other: &Pair<'_>| other.class == class && other.function == function;
            if !chosen.iter().chain(&namesakes).any(is_this_one) {
                namesakes.push(pair(class, function, helper));
            }
        }
    }
    Ok([namesakes, chosen].concat())
}

fn classes_to_compare(program: &Program<'_>) -> Result<Vec<ClassId>, PairingError> {
    let first = program.input_classes().next().ok_or(PairingError::NoClass)?;
    let package_of = |&class: &ClassId| program.class(class).file.source.package();
    Ok(match package_of(&first) {
        None => vec![first],
        package => program.input_classes().filter(|class| package_of(class) == package).collect(),
    })
}

/// Each of the classes that declares it, or else the first that inherits it.
fn functions_named(
    program: &Program<'_>,
    classes: &[ClassId],
    name: &str,
) -> Result<Vec<(ClassId, FunctionId)>, PairingError> {
    let (qualifier, function) =
        name.rsplit_once('.').map_or((None, name), |(class, function)| (Some(class), function));
    let meant = classes
        .iter()
        .filter(|&&class| qualifier.is_none_or(|name| name.is(program.class(class).name)));
    let found =
        meant.filter_map(|&class| Some((class, function_at_start(program, class, function)?)));
    let (declared, inherited): (Vec<_>, Vec<_>) =
        found.partition(|(class, function)| function.class == *class);
    if !declared.is_empty() {
        Ok(declared)
    } else if let Some(&first) = inherited.first() {
        Ok(vec![first])
    } else {
        let source = &program.class(classes[0]).file.source;
        let file = source.package().unwrap_or(source.name()).to_owned();
        Err(PairingError::NoFunction { file, function: name.to_owned() })
    }
}

/// The version that a new object has, which is the one that the evaluator runs.
fn function_at_start(program: &Program<'_>, class: ClassId, name: &str) -> Option<FunctionId> {
    program.find_function_in_state(class, program.auto_state(class), name)
}
