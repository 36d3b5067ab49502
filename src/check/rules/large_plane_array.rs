use super::{Code, Page, Rule};
use crate::lang::ast::{Expr, ExprKind};
use crate::lang::{Engine, StructId, Type};
use crate::text::{CaselessStr, Problem, Severity};

pub const RULE: Rule = Rule {
    id: "large-plane-array",
    in_code,
    in_defaults: |_| Vec::new(),
    page: Page {
        finds: "An array of 16 or more planes that is read through another object.",
        why: "\
UE1 and UE2 cannot compile that for a variable of over 255 bytes, so there it is an error. Without
`--engine` it is a warning, and in a class that is evidently UE3 it is not reported.",
        wrong: "\
var plane Walls[16];

function plane FirstWallOf(Example Other)
{
    return Other.Walls[0];
}",
        right: "\
var plane Walls[16];

function plane Wall(int Index)
{
    return Walls[Index];
}

function plane FirstWallOf(Example Other)
{
    return Other.Wall(0);
}",
        how_sure: "\
measured in UT99, also for `class'X'.default.A[i]` and inside `ArrayCount`. Arrays of
strings are exempt there. For UE2 it is reported by many mods.",
    },
};

/// 256 bytes.
const TOO_MANY: usize = 16;

fn in_code(code: &Code<'_>) -> Option<Problem> {
    let ExprKind::Member(owner, name) = &code.expr.kind else {
        return None;
    };
    let severity = match code.engine {
        _ if !code.scope.program.may_name_plane(name) => return None,
        Some(Engine::Ue3) => return None,
        Some(_) => Severity::Error,
        None => Severity::Warning,
    };
    let Type::StaticArray(element, size @ TOO_MANY..) = code.scope.type_of(code.expr)? else {
        return None;
    };
    (code.scope.program.is_struct(&element, StructId::PLANE) && is_another_object(code, owner)).then(|| {
        let message = format!("`{name}` holds {size} planes, and UE1 and UE2 cannot compile reading more than 15 through another object");
        let (modifier, holder) = match owner.last_name() {
            Some(word) if word.is("default") => ("static ", "default."),
            _ => ("", ""),
        };
        let help = if matches!(code.scope.type_of(owner), Some(Type::Struct(_))) {
            "give the class that holds it a function that returns one element, and call that".to_owned()
        } else {
            let getter = format!("{modifier}function plane Get{name}(int Index) {{ return {holder}{name}[Index]; }}");
            format!("give its class `{getter}`, and call that")
        };
        Problem::new(severity, "unnamed", code.expr.span, message).with_help(help)
    })
}

/// Also true for a struct within another object, since that struct is at least as large.
fn is_another_object(code: &Code<'_>, owner: &Expr<'_>) -> bool {
    match (code.scope.type_of(owner), &owner.kind) {
        (Some(Type::Object(_) | Type::Class(_)), _) => !owner.is_word("default"),
        (_, ExprKind::Member(outer, _)) => is_another_object(code, outer),
        (_, ExprKind::Index(pair)) => is_another_object(code, &pair[0]),
        _ => false,
    }
}
