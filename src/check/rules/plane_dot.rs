use crate::check::code_site::CodeSite;
use crate::check::rule::Rule;
use crate::lang::ast::{Expr, ExprKind};
use crate::lang::{Engine, StockClass, Type};
use crate::text::{CaselessStr, Code, Problem, Severity, abbreviated};

const ID: Code = Code::PlaneDot;

pub const RULE: Rule = Rule {
    id: ID,
    in_code,
    in_defaults: |_| Vec::new(),
    finds: "\
This rule finds a plane that is an operand of `dot`.

If an operand is declared in a parent class that you did not give, its type is unknown. You then get a
note if there is reason to take it for a plane: its name says so, or the function reads its `W`.",
    why: "\
Such code compiles, and then crashes UT2003, so the finding is an error. If you name a UE1 game, where
the code works, it is only a warning that the code would crash after a port.",
    wrong: "\
function bool IsAbove(plane P, vector Spot)
{
    return (P dot Spot) > P.W;
}",
    right: "\
function bool IsAbove(plane P, vector Spot)
{
    local vector N;

    N = P;
    return (N dot Spot) > P.W;
}",
    how_sure: "\
It was measured to work in UT99, and is reported to crash UT2003. Nobody knows the cause of
the crash, so it is an error in UE3 too.",
};

fn in_code(code: &CodeSite<'_>) -> Option<Problem> {
    let ExprKind::Infix(operator, operands) = &code.expr.kind else {
        return None;
    };
    if !operator.is("dot") {
        return None;
    }
    let planes: Vec<_> = operands.iter().filter(|operand| code.scope.is_plane(operand)).collect();
    let Some(plane) = planes.first() else {
        return not_judged(code, &operands[..]);
    };
    if code.scope.overload(code.expr).is_some() {
        return None;
    }
    let (severity, harm) = match code.engine {
        Some(Engine::Ue1) => (Severity::Warning, "works in UT99, but would crash UT2003"),
        _ => (Severity::Error, "crashes UT2003"),
    };
    let message =
        format!("`{}` is a plane, and a plane as an operand of `dot` {harm}", code.text(plane));
    Some(code.with_normals(Problem::new(severity, ID, plane.span, message), &planes))
}

/// A note, if only a class that was not given knows whether an operand is a plane.
fn not_judged(code: &CodeSite<'_>, operands: &[Expr<'_>]) -> Option<Problem> {
    let (operand, class) = operands.iter().find_map(|operand| {
        let class = absent_declarer(code, operand)?;
        looks_like_plane(code, operand).then_some((operand, class))
    })?;
    let message = format!(
        "`{}` was not judged: the class `{}` is absent, so `{}` may be a plane",
        code.text(code.expr),
        abbreviated(class),
        code.text(operand)
    );
    let note = Problem::new(Severity::Note, ID, operand.span, message).with_cause("not-judged");
    Some(note.with_help("give that class's .uc or .u file too"))
}

fn looks_like_plane(code: &CodeSite<'_>, variable: &Expr<'_>) -> bool {
    let text = code.text(variable);
    let has_w = || code.mentions().is_some_and(|mentions| mentions.reads_w_of(&text));
    text.mentions("plane") || text.mentions("sphere") || has_w()
}

fn absent_declarer<'a>(code: &CodeSite<'a>, variable: &Expr<'_>) -> Option<&'a str> {
    let (scope, program) = (code.scope, code.scope.program);
    let class = match &variable.kind {
        ExprKind::Identifier(name) if program.find_const(scope.class, name).is_none() => {
            scope.class
        }
        ExprKind::Index(pair) => return absent_declarer(code, &pair[0]),
        ExprKind::Member(owner, _) => match scope.type_of(owner)? {
            Type::Object(class) | Type::Class(class) => class,
            _ => return None,
        },
        _ => return None,
    };
    let absent = program.missing_ancestor(class)?.as_str();
    (scope.type_of(variable).is_none() && StockClass::named(absent).is_none()).then_some(absent)
}
