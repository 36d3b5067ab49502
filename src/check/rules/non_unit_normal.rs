use crate::Plane;
use crate::check::code_site::{CodeSite, Purpose};
use crate::check::mentions::{self, Usage};
use crate::check::rule::{PlaneDefaults, Rule};
use crate::generate::{Helper, Role};
use crate::lang::Meaning;
use crate::lang::ast::{Expr, ExprKind};
use crate::lang::literals::{Literal, Setting};
use crate::text::plane_literal::{
    MEMBERS, NormalFlaw, before_decompiling, members, with_decompiler_hint,
};
use crate::text::{CaselessStr, Code, Problem, abbreviated};
use crate::value::Value;

const ID: Code = Code::NonUnitNormal;

pub const RULE: Rule = Rule {
    id: ID,
    in_code,
    in_defaults,
    finds: "\
This rule finds a plane that is written as numbers, and whose normal is zero or not of unit length.

It looks in defaults and in calls such as `MakePlane`. It leaves alone a value that stands for a colour
or a sphere, a plane that is normalised before it is used, and one that is only passed to functions
for which any normal will do.",
    why: "\
Every distance from such a plane is multiplied by the length of its normal. In the example that length is
5, so a point 10 units from the ramp seems to be 50 units away.",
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
The arithmetic is certain. That the value is meant as a plane, and not as a colour for
example, is inferred from its name.",
};

/// How far a variable is followed, so that a function full of literals is not read over and over.
const MAX_MENTIONS: usize = 500;

fn in_defaults(defaults: &PlaneDefaults<'_, '_>) -> Vec<Problem> {
    defaults
        .literals()
        .filter_map(|(setting, literal)| in_literal(defaults, setting, literal))
        .collect()
}

fn in_literal(
    defaults: &PlaneDefaults<'_, '_>,
    setting: &Setting<'_>,
    literal: &Literal<'_>,
) -> Option<Problem> {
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
    let flaw = NormalFlaw::find(plane)?;
    let is_compiled = defaults.is_compiled();
    if is_compiled
        && let Some(address) = &literal.address
        && defaults.resolver.is_inherited(setting.holder, address, plane.into())
    {
        return None;
    }
    let (mut cause, mut help) = (flaw.cause(), flaw.help(|unit| format!("write `{unit}`")));
    if !is_compiled && before_decompiling(plane).is_some() {
        (cause, help) = ("decompiled", with_decompiler_hint(help, plane));
    }
    let message = format!("`{}` {}", abbreviated(&literal.path), flaw.consequence);
    Some(Problem::warning(ID, literal.group.text, message).with_cause(cause).with_help(help))
}

fn in_code(code: &CodeSite<'_>) -> Option<Problem> {
    let flaw = NormalFlaw::find(literal_plane(code.expr)?)?;
    // With swapped arguments, the normal is not what is wrong.
    let is_swapped = (super::swapped_arguments::RULE.in_code)(code).is_some();
    if is_swapped || is_harmless(code, &flaw) {
        return None;
    }
    let finding = Problem::warning(ID, code.expr.span, format!("this plane {}", flaw.consequence))
        .with_cause(flaw.cause());
    Some(match flaw.normalized {
        Some(unit) => {
            code.with_replacement(finding, call_for(code, unit)?, "give it a normal of unit length")
        }
        None => finding.with_help("give it a normal that is not zero"),
    })
}

fn literal_plane(expr: &Expr<'_>) -> Option<Plane> {
    if let Some([Some(normal), Some(_)]) = expr.call_of("PlaneFromPointAndNormal") {
        let [x, y, z] = normal.literal_call("vect")?;
        return Some(Plane::new(x, y, z, 0.0));
    }
    expr.literal_call("MakePlane").map(Plane::from)
}

/// The same call with other numbers, which needs no function that is not in scope already.
fn call_for(code: &CodeSite<'_>, unit: Plane) -> Option<String> {
    let ExprKind::Call(callee, arguments) = &code.expr.kind else {
        return None;
    };
    let function = code.source(callee);
    Some(match &arguments[..] {
        [_, Some(point)] => {
            let normal = Value::from(unit.normal()).to_script("");
            format!("{function}({normal}, {})", code.source(point))
        }
        _ => Value::from(unit).to_script(function),
    })
}

fn is_harmless(code: &CodeSite<'_>, flaw: &NormalFlaw) -> bool {
    match code.purpose {
        Purpose::Argument { callee, position } => {
            callee.last_name().is_some_and(|function| takes_as_it_is(&function, position, flaw))
        }
        Purpose::AssignedTo(target) => {
            let meaning = |name: &str| {
                Meaning::from_name(name).given_value(name, || literal_plane(code.expr))
            };
            target.last_name().is_some_and(|name| meaning(&name) != Meaning::Plane)
                || is_harmless_in(code, target, flaw)
        }
        _ => false,
    }
}

/// Whether a function normalises that argument, takes it for a sphere, or can do with any normal.
fn takes_as_it_is(function: &str, position: usize, flaw: &NormalFlaw) -> bool {
    if function.mentions("Normalize") {
        return true;
    }
    let Some(helper) = Helper::named(function) else {
        // A function of a mod that has both in its name is taken to want the sphere first.
        let wants_plane = function.mentions("Plane") && position > 0;
        return function.mentions("Sphere") && !wants_plane;
    };
    let role = match helper.inputs {
        // In UE1 the list's count comes between the two.
        [Role::PlaneList, last] if position > 0 => Some(last),
        roles => roles.get(position),
    };
    match role {
        Some(Role::Ball) => true,
        Some(Role::AnyPlane | Role::PlaneList) => flaw.normalized.is_some(),
        _ => false,
    }
}

/// Whether the variable is only ever passed where its normal does not matter, up to when it is
/// given another value or, for a local, to the end of the function.
fn is_harmless_in(code: &CodeSite<'_>, target: &Expr<'_>, flaw: &NormalFlaw) -> bool {
    let (Some(mentions), Some(variable)) = (code.mentions(), mentions::root(target)) else {
        return false;
    };
    let (path, later) =
        (mentions::spelling(code.source(target)), mentions.after(&variable, code.expr.span));
    let mut is_used = false;
    for mention in later.iter().take(MAX_MENTIONS) {
        match &mention.usage {
            Usage::Argument { function, position: 1 }
                if function.is("PlaneTryNormalize") && is_used =>
            {
                return true;
            }
            Usage::Argument { function, position } if takes_as_it_is(function, *position, flaw) => {
                is_used = true
            }
            Usage::Assigned if is_used && mention.path == path => return true,
            // This may be in another branch, or set another element.
            Usage::Assigned => {}
            _ => return false,
        }
    }
    is_used && later.len() <= MAX_MENTIONS && code.scope.is_local(&variable)
}
