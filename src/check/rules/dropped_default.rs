//! Defaults that the compiler is reported to skip or misread without a word.

use super::{PlaneDefault, Rule};
use crate::script::Engine;
use crate::script::literals::Holder;
use crate::text::plane_literal::{MEMBERS, member_texts, read_number};
use crate::text::{Problem, Severity, abbreviated};

pub const ID: &str = "dropped-default";
pub const RULE: Rule = Rule { id: ID, in_code: |_| None, in_defaults };

fn in_defaults(default: &PlaneDefault<'_>) -> Option<Problem> {
    misplaced_brace(default).or_else(|| unreadable_member(default)).or_else(|| spaces(default))
}

/// What `import` calls a malformed record.
pub fn as_dropped_default(problem: Problem) -> Problem {
    let message = format!("the compiler may drop or misread this default: {}", problem.message);
    Problem { severity: Severity::Warning, message, ..problem }
}

fn misplaced_brace(default: &PlaneDefault<'_>) -> Option<Problem> {
    let blocks = &default.program.class(default.class).ast.defaults;
    let brace = blocks
        .iter()
        .find_map(|block| block.brace_on_same_line)
        .filter(|_| !matches!(default.holder, Holder::Struct(_)))?;
    let message =
        "with its brace on this line, the compiler skips the whole block and the planes in it";
    Some(Problem::warning(brace, message).with_help("move the `{` to a line of its own"))
}

fn unreadable_member(default: &PlaneDefault<'_>) -> Option<Problem> {
    let texts = match member_texts(default.literal.group, MEMBERS) {
        Ok(texts) => texts,
        Err(problem) => return Some(as_dropped_default(problem)),
    };
    let (text, problem) = texts
        .into_iter()
        .flatten()
        .find_map(|text| Some((text, read_number::<f32>(text).err()?)))?;
    let Some((declarer, value)) =
        default.program.find_const(default.class, text.trim_start_matches(['-', '+']))
    else {
        return Some(
            as_dropped_default(problem)
                .with_help("write a plain number; a `const` or an expression here becomes zero"),
        );
    };
    let value =
        value.span.slice_of(default.program.class(declarer).file.text()).unwrap_or_default();
    let message =
        format!("`{}` is a `const`, which silently becomes zero in defaults", abbreviated(text));
    Some(
        Problem::warning(text, message)
            .with_help(format!("write the number itself, {}", abbreviated(value))),
    )
}

fn spaces(default: &PlaneDefault<'_>) -> Option<Problem> {
    let group = default.literal.group;
    let space = group.first_space().filter(|_| default.engine != Some(Engine::Ue3))?;
    let compact: String = group.text.split_whitespace().collect();
    let problem = Problem::warning(space, "UE1 and UE2 do not read a struct that has spaces in it");
    Some(problem.with_help(format!("write `{}`", abbreviated(&compact))))
}
