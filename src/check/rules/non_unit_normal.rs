use super::{Code, Page, PlaneDefaults, Rule};
use crate::Plane;
use crate::script::Meaning;
use crate::script::ast::{Expr, ExprKind};
use crate::script::literals::Literal;
use crate::text::plane_literal::{MEMBERS, NormalFlaw, members};
use crate::text::{CaselessStr, Fragment, Problem, abbreviated};

pub const RULE: Rule = Rule {
    id: "non-unit-normal",
    in_code,
    in_defaults,
    page: Page {
        finds: "\
A literal plane, in defaults or in a call, whose normal is zero or not of unit length. Colours,
spheres and a literal that is normalised at once are left alone.",
        why: "Every distance from it is scaled by the length of its normal.",
        wrong: "\
var plane Ramp;

defaultproperties
{
    Ramp=(X=3.0,Y=0.0,Z=4.0,W=30.0)
}",
        right: "\
var plane Ramp;

defaultproperties
{
    Ramp=(X=0.6,Y=0.0,Z=0.8,W=6.0)
}",
        how_sure: "\
the arithmetic is certain. That the value is meant as a plane is inferred from its
name.",
    },
};

fn in_defaults(defaults: &PlaneDefaults<'_, '_>) -> Vec<Problem> {
    defaults.literals().filter_map(|(_, literal)| in_literal(defaults, literal)).collect()
}

fn in_literal(defaults: &PlaneDefaults<'_, '_>, literal: &Literal<'_>) -> Option<Problem> {
    if literal.meaning != Meaning::Plane {
        return None;
    }
    let own = members(&literal.group, MEMBERS).ok()?;
    let plane = Plane::from(literal.completed(own));
    // Some exporters list every variable, also those that only the engine ever sets.
    let variable = defaults.program.find_variable(defaults.class, &literal.path);
    if plane == Plane::default()
        && variable.is_some_and(|id| defaults.program.variable(id).is_const)
    {
        return None;
    }
    let flaw = NormalFlaw::of(plane)?;
    let help = flaw.normalized.map_or_else(
        || "give it a normal, such as `Z=1.0`".to_owned(),
        |unit| format!("write `{unit}`"),
    );
    Some(
        Problem::warning(
            literal.group.text,
            format!("{} {}", abbreviated(&literal.path), flaw.consequence),
        )
        .with_help(help),
    )
}

fn in_code(code: &Code<'_>) -> Option<Problem> {
    let flaw = NormalFlaw::of(literal_plane(code.expr)?)?;
    // With swapped arguments, the normal is not what is wrong.
    let is_swapped = (super::swapped_arguments::RULE.in_code)(code).is_some();
    if is_swapped || !is_used_as_plane(code) {
        return None;
    }
    let help = match flaw.normalized {
        Some(_) => format!("write `PlaneNormalize({})`", code.text(code.expr)),
        None => "give it a normal that is not zero".to_owned(),
    };
    Some(
        Problem::warning(code.expr.span, format!("this plane {}", flaw.consequence))
            .with_help(help),
    )
}

fn literal_plane(expr: &Expr<'_>) -> Option<Plane> {
    if let Some([Some(normal), Some(_)]) = expr.call_of("PlaneFromPointAndNormal") {
        let [x, y, z] = normal.literal_call("vect")?;
        return Some(Plane::new(x, y, z, 0.0));
    }
    expr.literal_call("MakePlane").map(Plane::from)
}

/// Not normalised straight away, and not bound for a colour or a sphere.
fn is_used_as_plane(code: &Code<'_>) -> bool {
    let name = match code.parent.map(|parent| &parent.kind) {
        Some(ExprKind::Call(callee, arguments)) => {
            let is_this = |argument: &Option<Expr<'_>>| {
                argument.as_ref().is_some_and(|argument| argument.span == code.expr.span)
            };
            let (function, position) = (
                callee.last_name().map_or("", Fragment::as_str),
                arguments.iter().position(is_this),
            );
            let takes_sphere_here =
                function.mentions("Sphere") && !(function.mentions("Plane") && position > Some(0));
            return !function.mentions("Normalize") && !takes_sphere_here;
        }
        _ => code.target.and_then(Expr::last_name),
    };
    name.is_none_or(|name| Meaning::of_declared_plane(&name) == Meaning::Plane)
}
