//! Compares a function with a helper, whose parameters it may spell in other ways.

mod answers;
mod binding;
mod choice;
mod corner;
mod form;
mod mapping;
mod mistakes;
mod names;
mod notes;
mod order;
mod runner;
mod twin;

use self::answers::Subject;
pub use self::binding::{Binding, Outs, THE_RESULT};
use self::choice::Choice;
use self::mapping::Misfit;
pub use self::runner::{Run, Runner};
use self::twin::Twin;
use crate::Diagnostic;
use crate::compare::pairing::target::Target;
use crate::compare::report::comparison::Verdict;
use crate::compare::report::findings::Findings;
use crate::compare::running::side::Side;
use crate::compare::running::tally::Tally;
use crate::compare::running::trials::Trials;
use crate::eval::{FloatModel, Setup};
use crate::generate::Helper;
use crate::lang::Dialect;
use crate::text::{Code, Problem};

pub fn compare(
    own: Target<'_>,
    helper: &'static Helper,
    dialect: Dialect,
    setup: &Setup,
    trials: Trials,
) -> Result<Findings, Diagnostic> {
    let Choice { binding, swapped } = choose(own, helper, dialect, setup)?;
    let twin = Twin {
        subject: Subject::new(Side::compared(own, dialect, FloatModel::Single, setup)),
        binding,
    };
    let (tally, goals) = Tally::run(&twin, trials, Some(&|_| false));
    let mut findings = Findings::new(&twin, &tally, Vec::new)?;
    match (&mut findings.verdict, swapped) {
        (Verdict::Different(example), Some(swapped)) if !example.is_corner => {
            example.cause =
                Some(mistakes::swapped_arguments(&twin.binding, &swapped, example.cause.take()));
        }
        (Verdict::Different(example), _) if !example.is_corner => {}
        _ => findings.notes.extend(notes::never_ran(&twin.subject.side, &goals)),
    }
    findings.notes.splice(..0, notes::notes(&twin.binding, tally.differs_after_miss));
    let unused = setup.settings.iter().zip(&tally.used_settings).filter(|(_, is_used)| !**is_used);
    findings.notes.extend(unused.map(|((name, _), _)| format!("it has no `{name}` to set")));
    Ok(findings)
}

pub fn runner<'s>(
    own: Target<'s>,
    helper: &'static Helper,
    dialect: Dialect,
    setup: &'s Setup,
    model: FloatModel,
) -> Result<Runner<'s>, Diagnostic> {
    let Choice { binding, .. } = choose(own, helper, dialect, setup)?;
    Ok(Runner { subject: Subject::new(Side::compared(own, dialect, model, setup)), binding })
}

fn choose(
    own: Target<'_>,
    helper: &'static Helper,
    dialect: Dialect,
    setup: &Setup,
) -> Result<Choice, Diagnostic> {
    // What a wrong mapping makes the evaluator warn of goes no further than this one.
    let subject = Subject::new(Side::compared(own, dialect, FloatModel::Single, setup));
    Binding::all(own, helper, dialect.behaviour(), setup)
        .and_then(|bindings| choice::best(&subject, bindings))
        .map_err(|misfit| refusal(own, helper, dialect, misfit))
}

fn refusal(own: Target<'_>, helper: &Helper, dialect: Dialect, misfit: Misfit) -> Diagnostic {
    let name = own.declaration().name;
    let wanted = helper.declaration(dialect.behaviour());
    let refusal = |code, reason: String| {
        Problem::error(code, name, format!("`{name}` cannot be compared: {reason}"))
    };
    own.program.locate(match misfit {
        Misfit::SpareParameter(spare) => refusal(
            Code::SpareParameter,
            format!("`{spare}` stands for nothing in the helper, `{wanted}`"),
        )
        .with_help("hold it at a value for which the two should agree")
        .with_cause(spare),
        Misfit::Types => refusal(
            Code::IncomparableTypes,
            format!("its types are not those of `{wanted}`, and cannot stand for them"),
        )
        .with_help(
            "write a small function with that signature that calls yours, and compare that one",
        ),
    })
}
