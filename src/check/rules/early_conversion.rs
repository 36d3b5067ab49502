use super::integer_min_max;
use crate::check::code_site::{CodeSite, Purpose};
use crate::check::mentions::spelling;
use crate::check::quantity::{Quantity, constant, is_tick};
use crate::check::rule::Rule;
use crate::lang::ast::{Expr, ExprKind};
use crate::lang::destination::{Link, brackets_take_type, number_takes_type, unwind};
use crate::lang::{Number, Type};
use crate::text::{CaselessStr, Code, Problem, Span};

const ID: Code = Code::EarlyConversion;

pub const RULE: Rule = Rule {
    id: ID,
    in_code,
    in_defaults: |_| Vec::new(),
    finds: "\
This rule finds an expression whose start is converted to an int or a byte so early that the result changes.

It reports a fraction that is dropped and then scaled up or rounded, and a sum or a product that wraps around
in a byte before it is scaled down. It leaves alone a result that is off by one at most, a cut that snaps to a
grid, such as `(X / 16) * 16`, and early conversions to a float, which give what the author expects.",
    why: "\
The compiler reads the leftmost operand as the [type that the result goes to](engines.md#the-destinations-type). UE1
and UE2 convert leading brackets to that type, so the example gives 0 for a difference of 0.75. Every engine
converts a leading number such as `100.0`, so `I = 100.0 / Count * Done` divides ints. None of this happens inside a cast.",
    wrong: "\
function int Percent(float A, float B)
{
    return (A - B) * 100.0;
}",
    right: "\
function int Percent(float A, float B)
{
    return int((A - B) * 100.0);
}",
    how_sure: "\
It was measured in UT99, and read from the bytecode of UT2004 and the UDK. For a byte, UE2 is
assumed to do as UT99 does. That the lost fraction matters is inferred from the numbers in the expression.",
};

/// Beside a term of this size, a fraction is too small to matter.
const LARGE: f32 = 32.0;
/// Up to this many, `(Width / 4) * 3` is taken to count whole parts.
const MAX_PARTS: f32 = 16.0;
/// A factor that is not a number, such as a mass, is taken to be no larger than this.
const MAX_FACTOR: f32 = 1000.0;

#[derive(Clone, Copy, PartialEq)]
enum Loss {
    /// The brackets held a fraction.
    Fraction,
    /// A float became an int, and was then divided by one.
    Remainder,
    /// The brackets may hold more than a byte does.
    Overflow,
}

/// An operator and its right operand.
#[derive(Clone, Copy)]
struct Step<'a> {
    symbol: &'a str,
    right: &'a Expr<'a>,
    /// The operand's value, if it is a number.
    number: Option<f32>,
}

/// An expression from its start up to some link, as the compiler reads it.
struct Reading<'a> {
    code: &'a CodeSite<'a>,
    destination: &'a Type,
    leftmost: &'a Expr<'a>,
    steps: Vec<Step<'a>>,
    quantity: Option<Quantity>,
    /// The last part that was a float until it was converted.
    converted: Option<Span>,
    /// The first place where something was dropped.
    lost: Option<(Loss, Span)>,
    /// The brackets that have just closed, if they may have wrapped around.
    wrapped: Option<Span>,
}

fn in_code(code: &CodeSite<'_>) -> Option<Problem> {
    if code.operation.is_some() || !matches!(code.expr.kind, ExprKind::Infix(..)) {
        return None;
    }
    let (leftmost, links) = unwind(code.expr);
    // Nearly every expression can be ruled out without resolving a name.
    let may_lose = |link: &Link<'_, '_>| {
        matches!(link, Link::Brackets(_) | Link::Operator { symbol: "/", .. })
    };
    if !links.iter().rev().skip(1).any(may_lose) {
        return None;
    }
    let destination = code.destination().filter(|ty| matches!(ty, Type::Int | Type::Byte))?;
    let engine = code.engine.unwrap_or(code.dialect.behaviour());
    let mut reading = Reading {
        code,
        destination: &destination,
        leftmost,
        steps: Vec::new(),
        quantity: Quantity::infer(code.scope, leftmost),
        converted: None,
        lost: None,
        wrapped: None,
    };
    let number = constant(code.scope, leftmost).filter(|_| !leftmost.has_detached_sign());
    if number.is_some_and(|number| number_takes_type(number, &destination, engine)) {
        reading.convert(leftmost.span);
    }
    let steps = links.iter().filter_map(|link| match *link {
        Link::Operator { symbol, right, .. } => {
            Some(Step { symbol, right, number: constant(code.scope, right).map(Number::as_float) })
        }
        Link::Brackets(_) => None,
    });
    let steps: Vec<_> = steps.collect();
    for link in &links {
        match *link {
            Link::Brackets(span) if brackets_take_type(&destination, engine) => {
                reading.convert(span)
            }
            Link::Brackets(_) => {}
            Link::Operator { .. } => {
                let rest = &steps[reading.steps.len()..];
                let step = rest[0];
                if let Some((loss, cause)) = reading.loss_shown_by(step, &rest[1..]) {
                    let finding = Problem::warning(ID, cause, reading.message(loss, cause));
                    return Some(reading.with_cast(
                        finding,
                        &links,
                        reading.is_certain(loss, step),
                    ));
                }
                reading.take(step);
            }
        }
    }
    None
}

impl Step<'_> {
    fn scales_up(self) -> bool {
        match self.symbol {
            "*" | "**" => self.number.is_none_or(|factor| factor.abs() > 1.0),
            "/" => self.number.is_some_and(|divisor| divisor.abs() < 1.0) || is_tick(self.right),
            _ => false,
        }
    }

    fn scales_down(self) -> bool {
        match self.symbol {
            "/" | ">>" => !self.scales_up(),
            "*" => self.number.is_some_and(|factor| factor.abs() < 1.0),
            _ => false,
        }
    }

    /// The most that it multiplies an error by.
    fn gain(self) -> f32 {
        match (self.symbol, self.number) {
            ("*", Some(factor)) => factor.abs(),
            ("/", Some(divisor)) => divisor.abs().recip(),
            _ => {
                if self.scales_up() {
                    MAX_FACTOR
                } else {
                    1.0
                }
            }
        }
    }

    fn rounds(self) -> bool {
        self.symbol == "+" && self.number == Some(0.5)
    }
}

impl<'a> Reading<'a> {
    fn convert(&mut self, part: Span) {
        if self.quantity > Some(Quantity::Int) {
            self.converted = Some(part);
        }
        if self.quantity == Some(Quantity::Float) {
            self.lost.get_or_insert((Loss::Fraction, part));
        }
        let has_grown =
            self.steps.last().is_some_and(|step| step.symbol == "+" || step.scales_up());
        if has_grown && *self.destination == Type::Byte {
            self.wrapped = Some(part);
        }
        self.quantity = self.quantity.map(|_| Quantity::Int);
    }

    fn take(&mut self, step: Step<'a>) {
        let right = Quantity::infer(self.code.scope, step.right);
        self.quantity = Quantity::after(self.quantity, step.symbol, right);
        if let Some(part) = self.converted
            && step.symbol == "/"
            && self.quantity == Some(Quantity::Int)
            && !self.divides_evenly(step)
        {
            self.lost.get_or_insert((Loss::Remainder, part));
        }
        // Whatever these give is whole in any reading.
        if !is_arithmetic(step.symbol) {
            (self.converted, self.lost) = (None, None);
        }
        self.wrapped = None;
        self.steps.push(step);
    }

    fn leading_number(&self) -> Option<f32> {
        constant(self.code.scope, self.leftmost).map(Number::as_float)
    }

    fn divides_evenly(&self, step: Step<'_>) -> bool {
        let numbers = self.leading_number().zip(step.number);
        self.steps.is_empty()
            && numbers.is_some_and(|(dividend, divisor)| dividend % divisor == 0.0)
    }

    /// The loss that would show in the result, if this were the next step.
    fn loss_shown_by(&self, step: Step<'_>, later: &[Step<'_>]) -> Option<(Loss, Span)> {
        if let Some(part) = self.wrapped.filter(|_| step.scales_down()) {
            return Some((Loss::Overflow, part));
        }
        let lost @ (loss, _) = self.lost?;
        let is_negligible = || loss == Loss::Fraction && step.number.is_none() && self.is_large();
        let gain = step.gain() * later.iter().map(|later| later.gain()).product::<f32>();
        let is_scaled_up = step.scales_up() && gain > 1.0;
        (step.rounds() || (is_scaled_up && !self.snaps(step) && !is_negligible())).then_some(lost)
    }

    /// Whether the step multiplies whole parts back up.
    fn snaps(&self, step: Step<'_>) -> bool {
        let is_part = |division: &Step<'_>| match division.number.zip(step.number) {
            Some((parts, taken)) => taken == parts || (taken < parts && parts <= MAX_PARTS),
            None => {
                spelling(self.code.source(division.right)) == spelling(self.code.source(step.right))
            }
        };
        self.steps.iter().rfind(|earlier| earlier.symbol == "/").is_some_and(is_part)
    }

    fn is_large(&self) -> bool {
        let terms = self.steps.iter().filter(|step| matches!(step.symbol, "+" | "*"));
        let mut numbers = terms.filter_map(|step| step.number).chain(self.leading_number());
        self.steps.iter().all(|step| step.symbol != "/") && numbers.any(|number| number >= LARGE)
    }

    /// Code may rely on the cut, as `(FRand() * 4) * 16384` does. So it is certain to be a mistake
    /// only where it defeats a number that was written as a float, and nothing was scaled for it.
    fn is_certain(&self, loss: Loss, step: Step<'_>) -> bool {
        let is_written_float =
            |expr: &Expr<'_>| expr.signed_number().is_some_and(|(_, digits)| digits.contains('.'));
        let is_variable = |expr: &Expr<'_>| {
            expr.last_name().is_some() && constant(self.code.scope, expr).is_none()
        };
        let is_plain =
            |step: &Step<'_>| matches!(step.symbol, "+" | "-") && is_variable(step.right);
        // There the mistake may be the function, and a cast would hide it.
        let is_limited = matches!(self.code.purpose, Purpose::Argument { callee, .. }
            if callee.identifier().is_some_and(|name| name.is_any(&integer_min_max::FUNCTIONS)));
        !is_limited
            && match loss {
                Loss::Remainder => is_written_float(self.leftmost),
                Loss::Fraction => {
                    is_written_float(step.right)
                        && is_variable(self.leftmost)
                        && self.steps.iter().all(is_plain)
                }
                Loss::Overflow => false,
            }
    }

    fn message(&self, loss: Loss, cause: Span) -> String {
        let converter = if cause == self.leftmost.span && self.leading_number().is_some() {
            "the compiler converts"
        } else {
            "UE1 and UE2 convert"
        };
        let outcome = match loss {
            Loss::Fraction => "its fraction is lost",
            Loss::Remainder => "the division drops its remainder",
            Loss::Overflow => "anything above 255 wraps around",
        };
        let type_name = self.code.scope.program.describe(self.destination);
        format!("{converter} this to {type_name} before the next operation, so {outcome}")
    }

    fn with_cast(&self, finding: Problem, links: &[Link<'_, '_>], is_certain: bool) -> Problem {
        let code = self.code;
        // Such an operator gives an int, and UT99 refuses to cast a type to itself.
        let gives_int = |link: &Link<'_, '_>| matches!(link, Link::Operator { symbol, .. } if !is_arithmetic(symbol));
        if *self.destination == Type::Int && links.iter().any(gives_int) {
            return finding.with_help("put the arithmetic in a float variable first");
        }
        let type_name = code.scope.program.describe(self.destination);
        let cast = format!("{type_name}({})", code.source(code.expr));
        let in_words = format!("cast the whole expression to {type_name}");
        code.with_correction(finding, cast, &in_words, is_certain)
    }
}

fn is_arithmetic(symbol: &str) -> bool {
    matches!(symbol, "+" | "-" | "*" | "/" | "%" | "**")
}
