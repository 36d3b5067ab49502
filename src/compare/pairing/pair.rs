//! A script function and its reference, and the comparison of the two in the user's terms.

use std::fmt;

use rustc_hash::FxHashSet;

use super::target::Target;
use crate::Diagnostic;
use crate::compare::helper::{self, Runner};
use crate::compare::report::comparison::Comparison;
use crate::compare::report::findings::Findings;
use crate::compare::running::trials::Trials;
use crate::compare::version;
use crate::eval::{FloatModel, Setup};
use crate::generate::Helper;
use crate::lang::{BuiltIn, Dialect};
use crate::text::{Code, Problem};

/// A script function, and the helper or the other version that it should equal.
#[derive(Clone, Copy)]
pub struct Pair<'s> {
    pub(in crate::compare) own: Target<'s>,
    pub(in crate::compare) reference: Reference<'s>,
    pub(in crate::compare) built_in: &'s BuiltIn,
    pub(in crate::compare) dialect: Dialect,
    pub(in crate::compare) setup: &'s Setup,
}

#[derive(Clone, Copy)]
pub(in crate::compare) enum Reference<'s> {
    Helper(&'static Helper),
    Version(Target<'s>),
}

impl<'s> Pair<'s> {
    /// The name of the script function.
    pub fn function(&self) -> &'s str {
        self.own.name()
    }

    /// The name of the class that has it.
    pub fn class(&self) -> &'s str {
        self.own.class_name()
    }

    /// The name of the helper. It is empty if there is a [version](Self::version) instead.
    pub fn helper(&self) -> &'static str {
        match self.reference {
            Reference::Helper(helper) => helper.name,
            Reference::Version(_) => "",
        }
    }

    /// The name of the other version, such as `Old.Drop`, if the reference is not a helper.
    pub fn version(&self) -> Option<String> {
        self.other().map(Target::full_name)
    }

    pub(in crate::compare) fn other(&self) -> Option<Target<'s>> {
        match self.reference {
            Reference::Helper(_) => None,
            Reference::Version(other) => Some(other),
        }
    }

    /// Runs both on the same inputs.
    ///
    /// # Errors
    ///
    /// If the function's types cannot stand for those of its reference, or either cannot be run.
    pub fn compare(&self, trials: Trials) -> Result<Comparison, Diagnostic> {
        let Findings { verdict, notes, mut warnings } = match self.reference {
            Reference::Helper(helper) => {
                helper::compare(self.own, helper, self.dialect, self.setup, trials)?
            }
            Reference::Version(other) => version::compare(
                [self.own, other],
                self.built_in,
                self.dialect,
                self.setup,
                trials,
            )?,
        };
        let mut said = FxHashSet::default();
        warnings.retain(|warning| {
            said.insert((warning.file().to_owned(), warning.message().to_owned()))
        });

        let fixed = [self.own]
            .into_iter()
            .chain(self.other())
            .flat_map(|side| side.fixed_parameters(self.setup));
        let mut held: Vec<_> =
            fixed.map(|(_, name, value)| format!("`{name}` is held at {value}")).collect();
        held.sort();
        held.dedup();
        Ok(Comparison {
            class: self.class().to_owned(),
            function: self.function().to_owned(),
            helper: self.helper(),
            version: self.version(),
            version_file: self.other().map(|other| other.file().to_owned()),
            cases: trials.cases,
            verdict,
            notes: [notes, held].concat(),
            warnings,
            needs_class: self.other().is_some()
                || self.own.program.class(self.own.class).file.source.is_compiled(),
        })
    }

    /// Prepares to run the function and its helper on inputs of your own, with natives that round as
    /// `model` says.
    ///
    /// # Errors
    ///
    /// If the function's types cannot stand for the helper's, or it is paired with another version.
    pub fn runner(&self, model: FloatModel) -> Result<Runner<'s>, Diagnostic> {
        let Reference::Helper(helper) = self.reference else {
            let message =
                "this function is paired with another version, and a runner needs a helper";
            return Err(self.own.program.locate(Problem::error(
                Code::UnknownHelper,
                self.own.declaration().name,
                message,
            )));
        };
        helper::runner(self.own, helper, self.dialect, self.setup, model)
    }
}

impl fmt::Debug for Pair<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reference = self.version().unwrap_or_else(|| self.helper().to_owned());
        f.debug_tuple("Pair").field(&self.function()).field(&reference).finish()
    }
}
