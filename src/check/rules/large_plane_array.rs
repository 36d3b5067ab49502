use crate::check::code_site::CodeSite;
use crate::check::rule::Rule;
use crate::lang::ast::{Expr, ExprKind};
use crate::lang::{Engine, StructId, Type};
use crate::text::{CaselessStr, Code, Problem, Severity};

const ID: Code = Code::LargePlaneArray;

pub const RULE: Rule = Rule {
    id: ID,
    in_code,
    in_defaults: |_| Vec::new(),
    finds: "\
This rule finds an array of 16 or more planes that is read through another object.",
    why: "\
UE1 and UE2 cannot compile code that reads a variable of more than 255 bytes through another object, and
16 planes take 256. So the finding is an error for those engines. If you name no engine it is a warning,
and it is not reported at all in a class that uses syntax which only UE3 has.",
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
It was measured in UT99, where it also holds for `class'X'.default.A[i]` and inside
`ArrayCount`, and where arrays of strings are exempt. For UE2 it is reported by many mods.",
};

/// This many planes take 256 bytes.
const TOO_MANY: usize = 16;

fn in_code(code: &CodeSite<'_>) -> Option<Problem> {
    let ExprKind::Member(owner, name) = &code.expr.kind else {
        return None;
    };
    let (scope, program) = (code.scope, code.scope.program);
    if !program.may_name_plane(name) {
        return None;
    }
    let severity = match code.engine {
        Some(Engine::Ue3) => return None,
        Some(_) => Severity::Error,
        None => Severity::Warning,
    };
    let Type::StaticArray(element, size @ TOO_MANY..) = scope.type_of(code.expr)? else {
        return None;
    };
    if !program.is_struct(&element, StructId::PLANE) || !is_another_object(code, owner) {
        return None;
    }
    let message = format!(
        "`{name}` holds {size} planes, and UE1 and UE2 cannot compile reading more than 15 through another object"
    );
    let finding = Problem::new(severity, ID, code.expr.span, message);
    if matches!(scope.type_of(owner), Some(Type::Struct(_))) {
        let help =
            "give the class that holds it a function that returns one element, and call that";
        return Some(finding.with_cause("in-struct").with_help(help));
    }
    let (modifier, holder) = match owner.last_name() {
        Some(word) if word.is("default") => ("static ", "default."),
        _ => ("", ""),
    };
    let getter = format!(
        "{modifier}function plane Get{name}(int Index) {{ return {holder}{name}[Index]; }}"
    );
    let help = format!("give its class `{getter}`, and call that");
    Some(finding.with_cause("in-object").with_help(help))
}

/// Also true for a struct within another object, since that struct is at least as large.
fn is_another_object(code: &CodeSite<'_>, owner: &Expr<'_>) -> bool {
    match (code.scope.type_of(owner), &owner.kind) {
        (Some(Type::Object(_) | Type::Class(_)), _) => !owner.is_word("default"),
        (_, ExprKind::Member(outer, _)) => is_another_object(code, outer),
        (_, ExprKind::Index(pair)) => is_another_object(code, &pair[0]),
        _ => false,
    }
}
