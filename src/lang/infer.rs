//! The type of an expression, as far as the inputs tell.
//!
//! Lints run on mods whose parent classes are absent, so nothing here is an error. The evaluator
//! has its own strict checker.

use rustc_hash::{FxHashMap, FxHashSet};

use super::ast::{Expr, ExprKind, Notation, Variable};
use super::natives::{INFIX, Native, functions_named};
use super::{ClassId, FunctionId, Program, StructId, Type};
use crate::text::{Caseless, CaselessStr, Fragment};

/// The names that one function sees.
pub struct Scope<'p> {
    pub program: &'p Program<'p>,
    pub class: ClassId,
    locals: FxHashMap<Caseless<'p>, Variable<'p>>,
    /// Names that give a plane even when the class that declares them is not among the inputs.
    well_known: &'p FxHashSet<Caseless<'p>>,
}

impl<'p> Scope<'p> {
    pub fn new(
        program: &'p Program<'p>,
        class: ClassId,
        well_known: &'p FxHashSet<Caseless<'p>>,
    ) -> Self {
        Self { program, class, locals: FxHashMap::default(), well_known }
    }

    /// Starts afresh, for another function.
    pub fn forget_locals(&mut self) {
        self.locals.clear();
    }

    pub fn declare(&mut self, local: &Variable<'p>) {
        self.locals.insert(Caseless::new(local.name.as_str()), local.clone());
    }

    pub fn is_local(&self, name: &str) -> bool {
        self.locals.contains_key(&Caseless::new(name))
    }

    pub fn is_plane(&self, expr: &Expr<'_>) -> bool {
        let name = match &expr.kind {
            ExprKind::Call(callee, _) => callee.last_name(),
            _ => expr.last_name(),
        };
        let may_be_plane = |name: Fragment<'_>| {
            let local = self.locals.get(&Caseless::new(name.as_str()));
            let local_type = local.and_then(|local| local.type_name.innermost());
            local_type.is_some_and(|name| self.program.may_name_plane(&name))
                || self.program.may_name_plane(&name)
        };
        let is_well_known =
            name.is_some_and(|name| self.well_known.contains(&Caseless::new(name.as_str())));
        // Nearly every name can be ruled out without resolving it.
        if !is_well_known && !name.is_none_or(may_be_plane) {
            return false;
        }
        match self.type_of(expr) {
            Some(found) => self.program.is_struct(&found, StructId::PLANE),
            None => is_well_known,
        }
    }

    /// Arithmetic gives `None`: no built-in operator returns a plane or an object.
    pub fn type_of(&self, expr: &Expr<'_>) -> Option<Type> {
        let program = self.program;
        match &expr.kind {
            ExprKind::Identifier(name) => match self.locals.get(&Caseless::new(name)) {
                Some(local) => Some(program.type_of(self.class, local)),
                None if name.is_any(&["self", "default", "static", "global", "super"]) => {
                    Some(Type::Object(self.class))
                }
                None if name.is("class") => Some(Type::Class(self.class)),
                None => self.member_type(&Type::Object(self.class), name),
            },
            ExprKind::Member(owner, name) => self.member_type(&self.type_of(owner)?, name),
            ExprKind::Index(pair) => self.type_of(&pair[0])?.element().cloned(),
            ExprKind::Object(kind, path) if kind.is("class") => {
                program.class_named(path, self.class).map(Type::Class)
            }
            ExprKind::ClassCast(limit, _) => {
                program.class_named(limit, self.class).map(Type::Class)
            }
            ExprKind::Call(callee, arguments) => self.call_type(callee, arguments),
            ExprKind::New(class) => match self.type_of(class)? {
                Type::Class(class) => Some(Type::Object(class)),
                _ => None,
            },
            ExprKind::Construct(structure, _) => Some(program.named_type(self.class, structure)),
            ExprKind::Conditional(_, parts) => {
                self.type_of(&parts[1]).or_else(|| self.type_of(&parts[2]))
            }
            ExprKind::Infix(..) | ExprKind::Prefix(..) => program.return_type(self.overload(expr)?),
            _ => None,
        }
    }

    /// What [`Self::type_of`] knows, and also the types of literals and of what natives give. Any kind
    /// of number may be given as a float.
    pub fn value_type(&self, expr: &Expr<'_>) -> Option<Type> {
        if let Some(declared) = self.type_of(expr) {
            return Some(declared);
        }
        match &expr.kind {
            ExprKind::Number(digits) => {
                Some(if digits.contains('.') { Type::Float } else { Type::Int })
            }
            ExprKind::String(_) => Some(Type::String),
            ExprKind::Name(_) => Some(Type::Name),
            ExprKind::Identifier(word) if word.is_any(&["true", "false"]) => Some(Type::Bool),
            ExprKind::Identifier(word) if word.is("none") => Some(Type::None),
            ExprKind::Call(callee, _) if callee.is_word("rot") => Some(Type::ROTATOR),
            ExprKind::Call(callee, _) => only_result(functions_named(&callee.identifier()?)),
            ExprKind::Prefix(sign, operand) if sign.is_any(&["-", "+"]) => {
                self.value_type(operand).filter(|ty| is_number(ty) || *ty == Type::VECTOR)
            }
            ExprKind::Infix(symbol, pair) => {
                let own = self.program.find_operators(Some(self.class), symbol, Notation::Infix);
                if !own.is_empty() {
                    return None;
                }
                let operands = [self.value_type(&pair[0])?, self.value_type(&pair[1])?];
                let takes_them = |native: &&Native| {
                    let mut pairs =
                        native.parameters.iter().map(|&ty| Type::from(ty)).zip(&operands);
                    pairs.all(|(wanted, found)| {
                        *found == wanted || (is_number(found) && wanted == Type::Float)
                    })
                };
                only_result(INFIX.iter().filter(|native| native.name.is(symbol)).filter(takes_them))
            }
            _ => None,
        }
    }

    fn member_type(&self, owner: &Type, name: &str) -> Option<Type> {
        match *owner {
            Type::Struct(_) => self.program.member_type(owner, name),
            Type::Object(class) | Type::Class(class) => {
                if name.is_any(&["default", "static"]) {
                    Some(Type::Object(class))
                } else if name.is("class") {
                    Some(Type::Class(class))
                } else {
                    self.program.member_type(&Type::Object(class), name)
                }
            }
            _ => None,
        }
    }

    fn call_type(&self, callee: &Expr<'_>, arguments: &[Option<Expr<'_>>]) -> Option<Type> {
        if callee.is_word("super") {
            let ancestor = arguments.first()?.as_ref()?.identifier()?;
            return self.program.class_named(&ancestor, self.class).map(Type::Object);
        }
        // Its declared result is an `Actor`, but every compiler knows better.
        if callee.last_name().is_some_and(|name| name.is("Spawn"))
            && let Some(Some(first)) = arguments.first()
            && let Some(Type::Class(class)) = self.type_of(first)
        {
            return Some(Type::Object(class));
        }
        if let Some(function) = self.callee(callee) {
            return self.program.return_type(function);
        }
        if callee.is_word("vect") {
            return Some(Type::VECTOR);
        }
        Some(self.program.named_type(self.class, &callee.identifier()?))
            .filter(|cast| *cast != Type::Unknown)
    }

    /// The declared function that a call names.
    pub fn callee(&self, callee: &Expr<'_>) -> Option<FunctionId> {
        match &callee.kind {
            ExprKind::Identifier(name) => self.program.find_function(self.class, name),
            ExprKind::Member(owner, name) => match self.type_of(owner)? {
                Type::Object(class) | Type::Class(class) => self.program.find_function(class, name),
                _ => None,
            },
            _ => None,
        }
    }

    /// The operator written in script that takes this operation's struct operands as they are.
    pub fn overload(&self, operation: &Expr<'_>) -> Option<FunctionId> {
        let (symbol, notation, operands) = match &operation.kind {
            ExprKind::Infix(symbol, pair) => (*symbol, Notation::Infix, &pair[..]),
            ExprKind::Prefix(symbol, inner) => {
                (symbol.as_str(), Notation::Prefix, std::slice::from_ref(&**inner))
            }
            _ => return None,
        };
        let program = self.program;
        let mut overloads = program.find_operators(Some(self.class), symbol, notation);
        overloads.retain(|&id| {
            program.parameter_types(id).chain(program.return_type(id)).any(|t| t == Type::PLANE)
        });
        if overloads.is_empty() {
            return None;
        }
        let are_planes: Vec<bool> = operands.iter().map(|operand| self.is_plane(operand)).collect();
        if !are_planes.contains(&true) {
            return None;
        }
        let fits = |&id: &FunctionId| {
            program.parameter_types(id).map(|t| t == Type::PLANE).eq(are_planes.iter().copied())
        };
        overloads.into_iter().find(fits)
    }
}

/// What all of these give, if they agree.
fn only_result<'n>(natives: impl Iterator<Item = &'n Native>) -> Option<Type> {
    let results = natives.map(|native| native.returns.map(Type::from));
    let agreed = results.reduce(|first, second| match (first?, second?) {
        (first, second) if first == second => Some(first),
        (first, second) => (is_number(&first) && is_number(&second)).then_some(Type::Float),
    });
    agreed.flatten()
}

fn is_number(ty: &Type) -> bool {
    matches!(ty, Type::Byte | Type::Enum(_) | Type::Int | Type::Float)
}
