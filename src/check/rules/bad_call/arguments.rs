//! Holds arguments against parameters. Where a type is in doubt, nothing is said.

use crate::check::code_site::CodeSite;
use crate::lang::ast::{Arguments, Expr, ExprKind, Parameter};
use crate::lang::natives::{Conversions, OutFit};
use crate::lang::{FunctionId, Scope, Type};
use crate::text::{CaselessStr, Code, Problem, counted};

pub fn first_mistake(
    code: &CodeSite<'_>,
    id: FunctionId,
    arguments: &Arguments<'_>,
) -> Option<Problem> {
    let (program, function) = (code.scope.program, code.scope.program.function(id));
    let parameters: Vec<_> = function.parameters.iter().zip(program.parameter_types(id)).collect();
    // With no engine named, the stock helpers are UE2's, and UE1's take a count after a list.
    let takes_list = parameters.iter().any(|(_, ty)| ty.element().is_some());
    let may_be_for_ue1 = code.dialect.engine().is_none() && Some(id.class) == program.library();
    if takes_list && may_be_for_ue1 && arguments.len() == parameters.len() + 1 {
        return None;
    }

    let is_missing = |(position, (parameter, _)): (usize, &(&Parameter<'_>, Type))| {
        !parameter.is_optional && arguments.get(position).is_none_or(Option::is_none)
    };
    let lacks_one = parameters.iter().enumerate().any(is_missing);
    let problem = if arguments.len() > parameters.len() || lacks_one {
        let wanted = counted(parameters.len(), "argument");
        let given = arguments.iter().flatten().count();
        let message = format!("`{}` takes {wanted}, and is given {given}", function.name);
        Problem::error(Code::BadCall, code.expr.span, message).with_cause("argument count")
    } else {
        let mut pairs = arguments.iter().zip(&parameters);
        pairs.find_map(|(argument, (parameter, ty))| {
            mismatch(code, argument.as_ref()?, parameter, ty)
        })?
    };
    let described: Vec<_> =
        parameters.iter().map(|(parameter, ty)| describe(code, parameter, ty)).collect();
    Some(problem.with_help(format!("{} takes {}", function.name, described.join(", "))))
}

fn describe(code: &CodeSite<'_>, parameter: &Parameter<'_>, ty: &Type) -> String {
    let out = if parameter.is_out { "out " } else { "" };
    format!("{out}{} {}", code.scope.program.describe(ty), parameter.variable.name)
}

fn mismatch(
    code: &CodeSite<'_>,
    argument: &Expr<'_>,
    parameter: &Parameter<'_>,
    wanted: &Type,
) -> Option<Problem> {
    let (program, name) = (code.scope.program, parameter.variable.name);
    let is_written = parameter.is_out && !parameter.variable.is_const;
    if is_written && is_read_only(code.scope, argument) {
        let message =
            format!("`{name}` is an `out` parameter, and needs a variable that can be changed");
        return Some(
            Problem::error(Code::BadCall, argument.span, message).with_cause("read-only argument"),
        );
    }
    let found = code.scope.value_type(argument).filter(is_known)?;
    // Two classes may be related by way of one that is not given.
    let are_objects = found.is_reference() && wanted.is_reference();
    if !is_known(wanted) || parameter.is_coerced || are_objects {
        return None;
    }
    let conversions = Conversions::new(program, code.dialect);
    let fits = if is_written {
        let fit = conversions.out_fit(&found, wanted);
        fit.is_some_and(|fit| fit == OutFit::Whole || !code.dialect.is_ue1())
    } else {
        // The kind of a number is not known exactly, so any is let through for an enum.
        let wanted = if matches!(wanted, Type::Enum(_)) { &Type::Float } else { wanted };
        conversions.cost(&found, wanted, false).is_some()
    };
    if fits {
        return None;
    }
    let (wanted, found) = (program.describe(wanted), program.describe(&found));
    let message = format!("expected {wanted} for `{name}`, found {found}");
    Some(Problem::error(Code::BadCall, argument.span, message).with_cause("argument type"))
}

fn is_known(ty: &Type) -> bool {
    *ty.innermost() != Type::Unknown && !matches!(ty, Type::StaticArray(_, 0))
}

fn is_read_only(scope: &Scope<'_>, expr: &Expr<'_>) -> bool {
    let (program, class) = (scope.program, scope.class);
    match &expr.kind {
        ExprKind::Identifier(name) if scope.is_local(name) => false,
        ExprKind::Identifier(name) => match program.find_variable(class, name) {
            Some(id) => program.variable(id).is_const,
            None => {
                name.is_any(&["true", "false", "none"]) || program.find_const(class, name).is_some()
            }
        },
        ExprKind::Member(owner, _) => {
            matches!(scope.type_of(owner), Some(Type::Struct(_))) && is_read_only(scope, owner)
        }
        ExprKind::Index(pair) => is_read_only(scope, &pair[0]),
        ExprKind::Macro(..) => false,
        _ => true,
    }
}
