//! What a function's code tells of the inputs that it expects, and of those that it treats specially.

use crate::compare::pairing::target::Target;
use crate::lang::ast::{Expr, ExprKind, Statement};
use crate::lang::lexer::unescaped;
use crate::lang::{ClassId, Program, StockClass, Type};
use crate::text::{CaselessStr, add_name};

const EQUALITIES: [&str; 3] = ["==", "!=", "~="];
const ORDERS: [&str; 4] = ["<", "<=", ">", ">="];
const DIVISIONS: [&str; 3] = ["/", "%", "&"];
const SHIFTS: [&str; 3] = ["<<", ">>", ">>>"];
/// How many of the functions that it calls are read too.
const MAX_FUNCTIONS: usize = 32;
/// How many of the classes that override one function are tried.
const MAX_OVERRIDERS: usize = 3;

#[derive(Default)]
pub struct Clues {
    /// These two are the literals that it compares something with, or that it divides or masks it by.
    pub(super) numbers: Vec<f32>,
    pub(super) names: Vec<String>,
    /// All its strings, since it may search for any of them.
    pub(super) strings: Vec<String>,
    /// Names that it tests for equality, such as `Other` and `None`. Each pair is here both ways round.
    pub(super) equated: Vec<(String, String)>,
    /// The classes that it asks whether an object is of.
    pub(super) tested_classes: Vec<String>,
    /// Each object and class of a cast whose result it uses at once, as in `Pawn(Other).Health`.
    pub(super) assumed_classes: Vec<(String, String)>,
    /// The names between square brackets.
    pub(super) indices: Vec<String>,
    /// The names that those are compared with, as in `I < Used`.
    pub(super) bounds: Vec<String>,
    /// The size of the smallest static array that it takes an element of.
    pub(super) room: Option<usize>,
    /// Whether it takes an element that no loop of its own picks, and that an empty array would lack.
    pub(super) needs_element: bool,
    /// The variables whose defaults it assigns to, or reads from an object that may be of any subclass, or
    /// that an `.ini` file sets.
    pub(super) varying_defaults: Vec<String>,
    /// Whether it asks for the very class of another object.
    pub(super) reads_class: bool,
    /// Whether it shifts or masks an int, which may then hold several numbers.
    pub(super) packs_bits: bool,
    /// Whether it has a loop or calls itself, so that a large int could make it run for long.
    pub(super) repeats: bool,
    /// The classes that any code has asked about while it ran, and some that override a function whose
    /// result it takes from another object.
    pub(super) asked_classes: Vec<String>,
}

impl Clues {
    /// Reads the functions, and those that they call on `self`.
    pub fn read(targets: &[Target<'_>]) -> Self {
        let mut reader =
            ClueCollector { clues: Self::default(), queue: Vec::new(), orders: Vec::new() };
        for &target in targets {
            reader.queue = vec![target];
            for next in 0..MAX_FUNCTIONS {
                let Some(&function) = reader.queue.get(next) else { break };
                reader.function(function);
            }
        }
        let ClueCollector { mut clues, orders, .. } = reader;
        let bounds = orders.into_iter().filter(|(index, _)| clues.is_index(index));
        clues.bounds = bounds.map(|(_, bound)| bound).collect();
        clues
    }

    pub(super) fn is_index(&self, name: &str) -> bool {
        self.indices.iter().any(|index| index.is(name))
    }
}

struct ClueCollector<'s> {
    clues: Clues,
    queue: Vec<Target<'s>>,
    /// Like `equated`, for `<` and its kin.
    orders: Vec<(String, String)>,
}

impl<'s> ClueCollector<'s> {
    fn function(&mut self, target: Target<'s>) {
        target.program.each_statement(target.declaration(), |outermost| {
            outermost.walk(&mut |statement| {
                match statement {
                    Statement::Assign(pair) => {
                        self.clues.varying_defaults.extend(default_in(&pair[0]))
                    }
                    Statement::Loop(_) | Statement::Goto(_) => self.clues.repeats = true,
                    Statement::Case(_, Some(label)) => self.literal(target, label),
                    _ => {}
                }
                statement.each_expr(|expr, _| self.expression(target, expr));
            });
        });
    }

    fn expression(&mut self, target: Target<'s>, expr: &Expr<'_>) {
        match &expr.kind {
            ExprKind::Infix(symbol, pair)
                if EQUALITIES.contains(symbol) || ORDERS.contains(symbol) =>
            {
                pair.iter().for_each(|operand| self.literal(target, operand));
                if let (Some(left), Some(right)) = (pair[0].last_name(), pair[1].last_name()) {
                    let list = if ORDERS.contains(symbol) {
                        &mut self.orders
                    } else {
                        &mut self.clues.equated
                    };
                    list.extend(
                        [(left, right), (right, left)].map(|(a, b)| (a.to_string(), b.to_string())),
                    );
                }
            }
            ExprKind::Infix(symbol, pair) if DIVISIONS.contains(symbol) => {
                self.clues.packs_bits |= *symbol == "&";
                self.literal(target, &pair[1])
            }
            ExprKind::Infix(symbol, _) if SHIFTS.contains(symbol) => self.clues.packs_bits = true,
            ExprKind::String(quoted) => {
                self.clues.strings.push(unescaped(&quoted[1..quoted.len() - 1]).to_string())
            }
            ExprKind::Member(owner, name) if name.is("Class") && !owner.is_word("self") => {
                self.clues.reads_class = true
            }
            ExprKind::Member(owner, name)
                if is_default_of_other(owner) || is_configured(target, owner, name) =>
            {
                self.clues.varying_defaults.push(name.to_string())
            }
            ExprKind::Member(owner, _) if let Some((class, object)) = cast(target, owner) => {
                let assumed = object.last_name().map(|name| (name.to_string(), class));
                self.clues.assumed_classes.extend(assumed);
                return self.expression(target, object);
            }
            ExprKind::Index(pair) => self.element(target, &pair[0], &pair[1]),
            ExprKind::Call(..) => self.call(target, expr),
            _ => {}
        }
        expr.kind.each_child(|child| self.expression(target, child));
    }

    fn literal(&mut self, target: Target<'_>, expr: &Expr<'_>) {
        let constant =
            expr.identifier().and_then(|name| target.program.find_const(target.class, &name));
        let expr = constant.map_or(expr, |(_, value)| value);
        match &expr.kind {
            ExprKind::Name(name) => self.clues.names.push(name.to_string()),
            _ => {
                self.clues.numbers.extend(expr.literal_number().filter(|number| number.is_finite()))
            }
        }
    }

    fn element(&mut self, target: Target<'_>, array: &Expr<'_>, index: &Expr<'_>) {
        if let Some(Type::StaticArray(_, size)) = input_type(target, array) {
            self.clues.room = Some(self.clues.room.map_or(size, |room| room.min(size)));
        }
        self.clues.indices.extend(index.last_name().map(|name| name.to_string()));
        self.clues.needs_element |=
            index.identifier().is_none() || input_type(target, index).is_some();
    }

    fn call(&mut self, target: Target<'s>, expr: &Expr<'_>) {
        let ExprKind::Call(callee, arguments) = &expr.kind else { return };
        let Some(name) = callee.last_name() else { return };
        if let Some((class, _)) = cast(target, expr) {
            self.clues.tested_classes.push(class);
        } else if let (true, [Some(Expr { kind: ExprKind::Name(class), .. })]) =
            (name.is("IsA"), &arguments[..])
        {
            self.clues.tested_classes.push(class.to_string());
        } else {
            let program = target.program;
            let is_super =
                matches!(&callee.kind, ExprKind::Member(owner, _) if owner.is_word("super"));
            if !is_super && matches!(callee.kind, ExprKind::Member(..)) {
                self.add_overriders(program, &name);
            }
            let parent = program.lineage(target.function.class).nth(1).filter(|_| is_super);
            let called = Target::find(program, parent.unwrap_or(target.class), target.state, &name);
            let is_new = |called: &Target<'_>| {
                self.queue.iter().all(|known| known.function != called.function)
            };
            self.clues.repeats |= called.is_some_and(|called| called.function == target.function);
            self.queue.extend(
                called.filter(is_new).map(|called| Target { class: target.class, ..called }),
            );
        }
    }

    /// Those nearest to the root, which most objects in a game extend.
    fn add_overriders(&mut self, program: &Program<'_>, function: &str) {
        let overrides = |&class: &ClassId| {
            let own = program.find_function(class, function).filter(|id| id.class == class);
            let parent = || program.lineage(class).nth(1);
            own.map(|id| program.function(id))
                .is_some_and(|own| own.returns.is_some() && !own.is_static)
                && parent().is_some_and(|parent| program.find_function(parent, function).is_some())
        };
        let mut classes: Vec<_> = program.input_classes().filter(overrides).collect();
        classes.sort_by_key(|&class| program.lineage(class).count());
        for name in classes.into_iter().take(MAX_OVERRIDERS).map(|class| program.class(class).name)
        {
            add_name(&mut self.clues.asked_classes, name);
        }
    }
}

/// The class and the object, if the expression is a cast to a known class.
fn cast<'e, 'a>(target: Target<'_>, expr: &'e Expr<'a>) -> Option<(String, &'e Expr<'a>)> {
    let ExprKind::Call(callee, arguments) = &expr.kind else { return None };
    let (class, [Some(object)]) = (callee.identifier()?, &arguments[..]) else { return None };
    let is_given = target.program.class_named(&class, target.class).is_some();
    (is_given || StockClass::named(&class).is_some()).then(|| (class.to_string(), object))
}

/// The type of a parameter or of a variable of `self`.
fn input_type(target: Target<'_>, expr: &Expr<'_>) -> Option<Type> {
    let (program, name) = (target.program, expr.last_name()?);
    match target.declaration().parameters.iter().find(|declared| declared.variable.name.is(&name)) {
        Some(declared) => Some(program.type_of(target.function.class, &declared.variable)),
        None => program.find_variable(target.class, &name).map(|id| program.variable_type(id)),
    }
}

/// `A` in `default.A.B[i]`.
fn default_in(expr: &Expr<'_>) -> Option<String> {
    match &expr.kind {
        ExprKind::Member(owner, name) if owner.last_name()?.is("default") => Some(name.to_string()),
        ExprKind::Member(owner, _) => default_in(owner),
        ExprKind::Index(pair) => default_in(&pair[0]),
        _ => None,
    }
}

/// Whether it is the `P.default` of `P.default.Health`.
fn is_default_of_other(expr: &Expr<'_>) -> bool {
    let ExprKind::Member(object, word) = &expr.kind else { return false };
    word.is("default")
        && !matches!(object.kind, ExprKind::Object(..))
        && !object.is_word("self")
        && !object.is_word("class")
}

/// Whether it is the `class'Mod'.default` of `class'Mod'.default.Detail`, for a `config` variable.
fn is_configured(target: Target<'_>, expr: &Expr<'_>, variable: &str) -> bool {
    let ExprKind::Member(object, word) = &expr.kind else { return false };
    let ExprKind::Object(_, path) = &object.kind else { return false };
    let (program, class) = (target.program, target.program.class_named(path, target.class));
    let variable = class.and_then(|class| program.find_variable(class, variable));
    word.is("default") && variable.is_some_and(|id| program.variable(id).is_config)
}
