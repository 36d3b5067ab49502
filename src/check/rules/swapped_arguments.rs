use crate::Plane;
use crate::check::code_site::CodeSite;
use crate::check::rule::Rule;
use crate::lang::ast::{Expr, ExprKind};
use crate::text::{CaselessStr, Code, Fragment, Problem};

const ID: Code = Code::SwappedArguments;

pub const RULE: Rule = Rule {
    id: ID,
    in_code,
    in_defaults: |_| Vec::new(),
    finds: "\
This rule finds a call of `PlaneFromPointAndNormal` that seems to pass the point first.",
    why: "\
Despite its name, that function takes the normal first and the point second. Both are vectors, so the
compiler cannot tell that they are swapped.",
    wrong: "\
function plane Wall(vector HitLocation, vector HitNormal)
{
    return class'PlaneMath'.static.PlaneFromPointAndNormal(HitLocation, HitNormal);
}",
    right: "\
function plane Wall(vector HitLocation, vector HitNormal)
{
    return class'PlaneMath'.static.PlaneFromPointAndNormal(HitNormal, HitLocation);
}",
    how_sure: "\
The order is certain, unless your own version of the function declares the other order.
That a call has them swapped is inferred from the names and the numbers in its arguments.",
};

/// One strong sign, or two weak ones that agree, make a swap evident.
const STRONG: i32 = 2;
const WEAK: i32 = 1;

fn in_code(code: &CodeSite<'_>) -> Option<Problem> {
    let [Some(first), Some(second)] = code.expr.call_of("PlaneFromPointAndNormal")? else {
        return None;
    };
    let ExprKind::Call(callee, _) = &code.expr.kind else {
        return None;
    };
    if likeness_to_point(first) - likeness_to_point(second) < STRONG
        || is_declared_point_first(code, callee)
    {
        return None;
    }
    let message = "PlaneFromPointAndNormal takes the normal first, but this looks like a point and then a normal";
    let call = format!("{}({}, {})", code.source(callee), code.source(second), code.source(first));
    let finding = Problem::warning(ID, code.expr.span, message);
    Some(code.with_replacement(finding, call, "swap the two arguments"))
}

/// A mod's own version may follow the name.
fn is_declared_point_first(code: &CodeSite<'_>, callee: &Expr<'_>) -> bool {
    code.scope.callee(callee).is_some_and(|id| {
        match &code.scope.program.function(id).parameters[..] {
            [first, second] => {
                name_likeness(first.variable.name) > name_likeness(second.variable.name)
            }
            _ => true,
        }
    })
}

/// Positive for what looks like a point, and negative for what looks like a normal.
fn likeness_to_point(expr: &Expr<'_>) -> i32 {
    if let Some([x, y, z]) = expr.literal_call("vect") {
        return match Plane::new(x, y, z, 0.0) {
            zero if zero == Plane::default() => STRONG,
            unit if unit.is_normalized() => -WEAK,
            _ => WEAK,
        };
    }
    match &expr.kind {
        ExprKind::Call(callee, _) if callee.is_word("vector") => -STRONG,
        ExprKind::Call(callee, _) => callee.last_name().map_or(0, name_likeness),
        ExprKind::Prefix(sign, inner) if *sign == "-" => likeness_to_point(inner).min(0),
        // A point plus anything is a point, and one point minus another is a direction.
        ExprKind::Infix("+", pair) => {
            likeness_to_point(&pair[0]).max(likeness_to_point(&pair[1])).max(0)
        }
        ExprKind::Infix(operator, _) if operator.is("cross") => -STRONG,
        _ => expr.last_name().map_or(0, name_likeness),
    }
}

fn name_likeness(name: Fragment<'_>) -> i32 {
    let name = name.trim_end_matches(|last: char| last.is_ascii_digit());
    let ends_in_any = |endings: &[&str]| endings.iter().any(|ending| name.ends_in(ending));
    if name.is("N") || ends_in_any(&["normal", "norm", "dir", "direction", "axis"]) {
        -STRONG
    } else if ends_in_any(&[
        "location", "loc", "point", "position", "pos", "origin", "center", "centre",
    ]) {
        STRONG
    } else {
        0
    }
}
