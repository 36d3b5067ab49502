//! Whether two versions take and give the same.

use crate::Diagnostic;
use crate::compare::pairing::target::{Parameter, Target};
use crate::eval::Setup;
use crate::text::{CaselessStr, Code, Problem};

/// The parameters that both have, under the names of the first, and a note on each optional one
/// that only one has.
pub fn shared<'s>(
    targets: [Target<'s>; 2],
    setup: &Setup,
) -> Result<(Vec<Parameter<'s>>, Vec<String>), Diagnostic> {
    let [mut own, other] = targets.map(|target| target.free_parameters(setup));
    let is_alike = |(a, b): &(&Parameter<'_>, &Parameter<'_>)| {
        a.type_name.is(&b.type_name) && a.is_out == b.is_out
    };
    let count = own.iter().zip(&other).take_while(is_alike).count();
    let extras: Vec<_> = own[count..].iter().chain(&other[count..]).collect();

    let lists_fit =
        count == own.len().min(other.len()) && extras.iter().all(|extra| extra.is_optional);
    if !lists_fit || !result_type(targets[0]).is(&result_type(targets[1])) {
        return Err(refusal(targets, setup));
    }
    let notes = extras
        .iter()
        .map(|extra| format!("only one version has `{}`, so it is left out", extra.name));
    let notes = notes.collect();
    own.truncate(count);
    for (own, other) in own.iter_mut().zip(other) {
        own.is_optional &= other.is_optional;
    }
    Ok((own, notes))
}

fn result_type(target: Target<'_>) -> String {
    let returns = target.program.return_type(target.function);
    returns.map(|ty| target.program.describe(&ty)).unwrap_or_default()
}

fn refusal(targets: [Target<'_>; 2], setup: &Setup) -> Diagnostic {
    let [own, other] = targets.map(|target| {
        let declared = target.free_parameters(setup).into_iter().map(|parameter| {
            let out = if parameter.is_out { "out " } else { "" };
            format!("{out}{} {}", parameter.type_name, parameter.name)
        });
        let list = declared.collect::<Vec<_>>().join(", ");
        format!("{} {}({list})", result_type(target), target.full_name()).trim_start().to_owned()
    });
    let message = format!("`{own}` cannot be compared with `{other}`, because their types differ");

    let mut lists = targets.map(|target| target.free_parameters(setup));
    lists.sort_by_key(Vec::len);
    let [shorter, longer] = &lists;
    let is_unmatched =
        |extra: &&Parameter<'_>| shorter.iter().all(|known| !known.name.is(extra.name));
    let name = targets[0].declaration().name;
    targets[0].program.locate(match longer.iter().rfind(is_unmatched) {
        Some(extra) if longer.len() > shorter.len() => Problem::error(Code::SpareParameter, name, message)
            .with_help(format!("hold `{}` at a value for which the two should agree", extra.name))
            .with_cause(extra.name),
        _ => Problem::error(Code::IncomparableTypes, name, message)
            .with_help("write a small function with the other's signature that calls yours, and compare that one"),
    })
}
