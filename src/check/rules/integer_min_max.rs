use crate::check::code_site::{CodeSite, Purpose};
use crate::check::quantity::{Quantity, any_term, constant, is_coordinate, is_measure, is_tick};
use crate::check::rule::Rule;
use crate::lang::Type;
use crate::lang::ast::{Arguments, Expr, ExprKind};
use crate::text::{CaselessStr, Code, Fragment, Problem};

const ID: Code = Code::IntegerMinMax;

/// The float version of each has an `F` before its name.
pub const FUNCTIONS: [&str; 3] = ["Min", "Max", "Clamp"];

pub const RULE: Rule = Rule {
    id: ID,
    in_code,
    in_defaults: |_| Vec::new(),
    finds: "\
This rule finds `Min`, `Max` or `Clamp` applied to a coordinate, a distance or a float with a fraction.

A float counts as having a fraction if it is a number such as `2.5`, if it is scaled by such a number, if it
is computed from `DeltaTime`, `FRand`, `Sin` or `Cos`, or if the call keeps it above or below 0, or in a range
such as 0 to 1. The rule leaves alone a result that becomes an int anyway, and pixels in code that draws.",
    why: "\
These three functions take ints, so the compiler silently drops the fraction of each argument. In the example,
any part of a unit normal that is below 1 becomes 0. The versions for floats are `FMin`, `FMax` and `FClamp`.",
    wrong: "\
function float Flatness(vector HitNormal)
{
    return Max(HitNormal.Z, 0.0);
}",
    right: "\
function float Flatness(vector HitNormal)
{
    return FMax(HitNormal.Z, 0.0);
}",
    how_sure: "\
It was measured in UT99, and the functions are declared alike in every engine. That the fraction
matters is inferred from the names and the numbers in the call.",
};

/// A call, together with those of the same family that are its arguments.
#[derive(Default)]
struct NestedCalls<'e, 'a> {
    /// In the order of the text.
    names: Vec<Fragment<'a>>,
    arguments: Vec<&'e Expr<'a>>,
}

/// Why a fraction is thought to matter, from the weakest sign to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sign {
    Arithmetic,
    Measure,
    UnitRange,
    Number,
}

fn in_code(code: &CodeSite<'_>) -> Option<Problem> {
    let (name, _) = integer_call(code, code.expr)?;
    let mut nest = NestedCalls::default();
    nest.add(code, code.expr);
    let limit = nest.widest_limit(code);
    let signs =
        nest.arguments.iter().filter_map(|&found| Some((nest.sign(code, found, limit)?, found)));
    // Of equals, `max_by_key` takes the last.
    let (sign, argument) = signs.rev().max_by_key(|&(sign, _)| sign)?;
    if sign < weakest_sign(code)? {
        return None;
    }
    let message = format!("`{name}` takes ints, so `{}` loses its fraction", code.text(argument));
    let finding = Problem::warning(ID, code.expr.span, message);
    let (mended, in_words) = (nest.with_floats(code), "call FMin, FMax or FClamp instead");
    Some(code.with_correction(finding, mended, in_words, nest.is_certain(code)))
}

fn integer_call<'e, 'a>(
    code: &CodeSite<'_>,
    expr: &'e Expr<'a>,
) -> Option<(Fragment<'a>, &'e Arguments<'a>)> {
    let ExprKind::Call(callee, arguments) = &expr.kind else {
        return None;
    };
    let name = callee.identifier().filter(|name| name.is_any(&FUNCTIONS))?;
    let declared = code.scope.callee(callee).map(|id| code.scope.program.function(id));
    declared.is_none_or(|function| function.is_native).then_some((name, &**arguments))
}

/// The least that makes a finding, given where the result goes. `None` if it is cut there anyway.
fn weakest_sign(code: &CodeSite<'_>) -> Option<Sign> {
    let destination = match (code.purpose, operator(code)) {
        (_, Some(("+=" | "-=", [target, _])))
            if Quantity::infer(code.scope, target) == Some(Quantity::Int) =>
        {
            return None;
        }
        // Whoever casts to a float knows that it is none.
        (Purpose::Argument { callee, .. }, _) if callee.is_word("float") => return None,
        (Purpose::Argument { callee, .. }, _)
            if callee.is_word("int") || callee.is_word("byte") =>
        {
            Some(Type::Int)
        }
        _ => code.destination(),
    };
    let is_scaled = matches!(operator(code), Some(("*" | "/", _)));
    match destination {
        Some(Type::Int | Type::Byte | Type::String) if !is_scaled => None,
        _ => Some(if code.is_drawing() {
            Sign::UnitRange
        } else if destination.is_none() && code.operation.is_none() {
            // An absent class declares the destination, which may well be an int.
            Sign::Measure
        } else {
            Sign::Arithmetic
        }),
    }
}

/// The one that the call is an operand of.
fn operator<'a>(code: &CodeSite<'a>) -> Option<(&'a str, &'a [Expr<'a>; 2])> {
    match &code.operation?.kind {
        ExprKind::Infix(symbol, operands) => Some((symbol, operands)),
        _ => None,
    }
}

fn is_fraction(code: &CodeSite<'_>, expr: &Expr<'_>) -> bool {
    constant(code.scope, expr).is_some_and(|number| Quantity::from(number) == Quantity::Float)
}

impl<'e, 'a> NestedCalls<'e, 'a> {
    fn add(&mut self, code: &CodeSite<'_>, expr: &'e Expr<'a>) {
        let Some((name, arguments)) = integer_call(code, expr) else {
            return self.arguments.push(expr);
        };
        self.names.push(name);
        arguments.iter().flatten().for_each(|argument| self.add(code, argument));
    }

    fn sign(
        &self,
        code: &CodeSite<'_>,
        argument: &Expr<'_>,
        widest_limit: Option<f32>,
    ) -> Option<Sign> {
        if Quantity::infer(code.scope, argument)? != Quantity::Float {
            return None;
        }
        let is_measured = |term: &Expr<'_>| {
            is_measure(code.scope, term)
                || term.identifier().is_some_and(|name| code.is_measured(&name))
        };
        let is_small = |term: &Expr<'_>| {
            is_tick(term) || ["FRand", "Sin", "Cos"].iter().any(|name| term.call_of(name).is_some())
        };
        let is_scaled = matches!(&argument.kind, ExprKind::Infix(_, pair) if pair.iter().any(|operand| is_fraction(code, operand)));
        // `Max(Scale, 1)` is a common way to ask for a whole scale.
        let has_ceiling = self.names.iter().any(|name| !name.is("Max"));

        if is_fraction(code, argument) {
            Some(Sign::Number)
        } else if widest_limit == Some(1.0) && has_ceiling {
            Some(Sign::UnitRange)
        } else if any_term(argument, &is_measured) {
            Some(Sign::Measure)
        } else {
            (widest_limit == Some(0.0) || is_scaled || any_term(argument, &is_small))
                .then_some(Sign::Arithmetic)
        }
    }

    /// The size of the largest argument that is a number.
    fn widest_limit(&self, code: &CodeSite<'_>) -> Option<f32> {
        let limits = self.arguments.iter().filter_map(|argument| constant(code.scope, argument));
        limits.map(|limit| limit.as_float().abs()).reduce(f32::max)
    }

    /// Nobody writes `2.5` for 2, or holds a coordinate against others that were cut. In arithmetic,
    /// a float in place of the int could change what the operators around it do.
    fn is_certain(&self, code: &CodeSite<'_>) -> bool {
        let is_written_fraction = |argument: &&Expr<'_>| {
            argument.signed_number().is_some() && is_fraction(code, argument)
        };
        let has_fraction = self.arguments.iter().any(is_written_fraction);
        match operator(code) {
            Some(("<" | "<=" | ">" | ">=", sides)) => {
                let is_coordinate = |expr: &Expr<'_>| is_coordinate(code.scope, expr);
                has_fraction
                    || (sides.iter().any(is_coordinate)
                        && self.arguments.iter().copied().all(is_coordinate))
            }
            _ => {
                has_fraction && code.operation.is_none() && code.destination() == Some(Type::Float)
            }
        }
    }

    fn with_floats(&self, code: &CodeSite<'_>) -> String {
        let (mut text, start) = (code.source(code.expr).to_owned(), code.expr.span.range().start);
        for name in self.names.iter().rev() {
            let place = name.span().range();
            let spelled: String = FUNCTIONS.into_iter().filter(|own| name.is(own)).collect();
            text.replace_range(place.start - start..place.end - start, &format!("F{spelled}"));
        }
        text
    }
}
