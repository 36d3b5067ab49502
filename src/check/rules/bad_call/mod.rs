mod arguments;

use crate::check::code_site::{CodeSite, is_generated};
use crate::check::rule::Rule;
use crate::generate::{DEFAULT_CLASS, Helper};
use crate::lang::ast::{Arguments, Expr, ExprKind};
use crate::lang::natives::{NOT_MODELLED, functions_named};
use crate::lang::{ClassId, FunctionId, Program, Type};
use crate::text::{CaselessStr, Code, Fragment, Problem, nearest};

pub const RULE: Rule = Rule {
    id: Code::BadCall,
    in_code,
    in_defaults: |_| Vec::new(),
    finds: "\
This rule finds a call of a helper, or of a function of a generated class, that would not compile. The
function may not exist or not be in scope. It may also be given too many or too few arguments, one of the
wrong type, or something other than a variable for an `out` parameter.",
    why: "\
A helper is in scope only in a class that extends `PlaneMath`, or that it was pasted into. If your
`PlaneMath` or a generated data class is not among the inputs, the stock helpers are assumed, and calls
of the data class are not checked.",
    wrong: "\
function float Height(plane Ground, vector Spot)
{
    return PlaneDistanceToPoint(Ground, Spot);
}",
    right: "\
function float Height(plane Ground, vector Spot)
{
    return class'PlaneMath'.static.PlaneDistanceToPoint(Ground, Spot);
}",
    how_sure: "\
It was measured in UT99. An argument whose type no given class declares is not judged.",
};

/// A shorter name that is close to a helper's may be so by chance.
const MIN_TELLING_LENGTH: usize = 8;

fn in_code(code: &CodeSite<'_>) -> Option<Problem> {
    let ExprKind::Call(callee, arguments) = &code.expr.kind else {
        return None;
    };
    match &callee.kind {
        ExprKind::Identifier(name) => bare_call(code, *name, arguments),
        ExprKind::Member(owner, name) => call_through(code, owner, *name, arguments),
        _ => None,
    }
}

/// Whether the function is a helper, wherever it was pasted, or is in a generated class.
fn is_ours(program: &Program<'_>, id: FunctionId) -> bool {
    Helper::named(&program.function(id).name).is_some() || is_generated(program, id.class)
}

fn bare_call(
    code: &CodeSite<'_>,
    name: Fragment<'_>,
    arguments: &Arguments<'_>,
) -> Option<Problem> {
    let (program, class) = (code.scope.program, code.scope.class);
    let helper = Helper::named(&name);
    if helper.is_none() && !code.class.extends_generated {
        return None;
    }
    let may_be_declared_elsewhere = || !program.sees_all_of_mod(class);
    let is_cast = || program.named_type(class, &name) != Type::Unknown;
    match (program.find_function(class, &name), helper) {
        (Some(id), _) if !is_ours(program, id) => None,
        (Some(id), _) if code.scope.is_local(&name) => {
            let message = format!("the variable `{name}` hides the function");
            let problem =
                Problem::error(Code::BadCall, name, message).with_cause("hidden function");
            Some(with_static_call(code, problem, program.class(id.class).name, &name))
        }
        (Some(id), _) => arguments::first_mistake(code, id, arguments),
        (None, _) if may_be_declared_elsewhere() || is_cast() => None,
        (None, Some(helper)) => {
            let message = format!(
                "`{name}` is not in scope, since this class does not extend {DEFAULT_CLASS}"
            );
            let problem = Problem::error(Code::BadCall, name, message).with_cause("not in scope");
            Some(with_static_call(code, problem, DEFAULT_CLASS, helper.name))
        }
        // It may be any native of `Object`, so only a long name's near miss is taken for a mistake.
        (None, None) if name.len() < MIN_TELLING_LENGTH || is_of_object(&name) => None,
        (None, None) => {
            let meant = nearest(&name, generated_functions(program, class))?;
            let message = format!("there is no function `{name}`");
            let problem =
                Problem::error(Code::BadCall, name, message).with_cause("unknown function");
            Some(problem.with_help(format!("the nearest name is {meant}")))
        }
    }
}

fn call_through(
    code: &CodeSite<'_>,
    owner: &Expr<'_>,
    name: Fragment<'_>,
    arguments: &Arguments<'_>,
) -> Option<Problem> {
    let program = code.scope.program;
    let is_static = owner.last_name().is_some_and(|word| word.is("static"));
    let is_class = matches!(owner.kind, ExprKind::Object(..));
    if !is_static && !is_class {
        return None;
    }
    let (Type::Object(class) | Type::Class(class)) = code.scope.type_of(owner)? else {
        return None;
    };
    let class_name = program.class(class).name;
    match program.find_function(class, &name) {
        Some(id) if !is_ours(program, id) => None,
        Some(_) if is_class => {
            let message = "a call through a class needs `static`";
            let problem = Problem::error(Code::BadCall, name, message).with_cause("missing static");
            Some(with_static_call(code, problem, class_name, &name))
        }
        Some(id) => arguments::first_mistake(code, id, arguments),
        None if is_class || !program.is_fully_declared(class) || is_of_object(&name) => None,
        None => {
            generated_functions(program, class).next()?;
            let message = format!("{class_name} has no function `{name}`");
            let problem =
                Problem::error(Code::BadCall, name, message).with_cause("unknown function");
            Some(problem.with_help(why_missing(program, class, &name)))
        }
    }
}

/// Adds the advice to call the function by way of its class.
fn with_static_call(code: &CodeSite<'_>, problem: Problem, class: &str, function: &str) -> Problem {
    let ExprKind::Call(_, arguments) = &code.expr.kind else {
        return problem;
    };
    let arguments: Vec<_> =
        arguments.iter().map(|given| given.as_ref().map_or("", |expr| code.source(expr))).collect();
    let call = format!("class'{class}'.static.{function}({})", arguments.join(", "));
    let in_words = format!("call it as a static function of the class {class}");
    code.with_replacement(problem, call, &in_words)
}

fn is_of_object(function: &str) -> bool {
    functions_named(function).next().is_some() || function.is_any(NOT_MODELLED)
}

/// The names of the functions that a class has from generated ones.
fn generated_functions<'p>(
    program: &'p Program<'_>,
    class: ClassId,
) -> impl Iterator<Item = &'p str> {
    let generated = program.lineage(class).filter(|&id| is_generated(program, id));
    generated.flat_map(|id| program.functions_of(id)).map(|id| program.function(id).name.as_str())
}

fn why_missing(program: &Program<'_>, class: ClassId, function: &str) -> String {
    let is_data_class = program.find_function(class, "GetPlane").is_some();
    if Helper::named(function).is_some() {
        format!("it is a helper, which a {DEFAULT_CLASS} has if it is generated with all of them")
    } else if is_data_class
        && function.mentions("Hull")
        && program.find_function(class, "HullCount").is_none()
    {
        "a data class has that only if it was imported from a brush that gives a hull".to_owned()
    } else if let Some(meant) = nearest(function, generated_functions(program, class)) {
        format!("the nearest name is {meant}")
    } else {
        "if you have added it to your own copy of that class, check that copy too".to_owned()
    }
}
