//! Calls and casts: choosing what runs.

use super::argument::Parameter;
use super::{Compiler, Lowered, Operand, Refusal, invalid, needs_game, unavailable};
use crate::eval::ir::{Argument, ArrayMethod, Call, Node, Operation};
use crate::eval::natives::{FUNCTIONS, NEEDS_GAME, NOT_MODELLED, Native};
use crate::script::ast::{Arguments, Expr, ExprKind};
use crate::script::{ClassId, Engine, FunctionId, STOCK_CLASSES, Type};
use crate::text::{CaselessStr, Fragment, Problem, Span, counted};

pub(super) type Effect = Lowered<(Node, Option<Type>)>;

#[derive(Clone, Copy)]
pub(super) enum Overload {
    Native(&'static Native),
    Script(FunctionId),
}

impl Compiler<'_, '_> {
    pub(super) fn call(
        &mut self,
        callee: &Expr<'_>,
        arguments: &Arguments<'_>,
        span: Span,
    ) -> Effect {
        match &callee.kind {
            ExprKind::Identifier(name) => self.plain_call(*name, arguments, span),
            ExprKind::Member(owner, name) => self.call_through(owner, *name, arguments, span),
            _ => invalid(callee.span, "this is not a function"),
        }
    }

    fn call_through(
        &mut self,
        owner: &Expr<'_>,
        name: Fragment<'_>,
        arguments: &Arguments<'_>,
        span: Span,
    ) -> Effect {
        let this = self.this(self.class, self.has_instance, span).node;
        let (receiver, class, is_virtual) = match &owner.kind {
            ExprKind::Identifier(word) if word.is_any(&["static", "global"]) => {
                return self.plain_call(name, arguments, span);
            }
            _ if owner.is_word("super") || owner.call_of("super").is_some() => {
                let named =
                    owner.call_of("super").and_then(|named| named.first()?.as_ref()?.identifier());
                let ancestor = match named.or(self.program.class(self.class).ast.parent) {
                    Some(parent) => self.class_named(parent)?,
                    None => ClassId::OBJECT,
                };
                if !self.program.inherits(self.class, ancestor) {
                    let parent = self.program.class(ancestor).name;
                    return invalid(
                        owner.span,
                        format!("{parent} is not an ancestor of this class"),
                    );
                }
                (this, ancestor, false)
            }
            ExprKind::Member(inner, word) if word.is("static") => {
                let (node, class) = match self.library_standing_in(inner, &name) {
                    Some(library) => (self.this(library, false, span).node, library),
                    None => self.receiver(inner)?,
                };
                let is_for_instances = |id| !self.program.function(id).is_static;
                if self.top_level.is_none()
                    && self.program.find_function(class, &name).is_some_and(is_for_instances)
                {
                    return invalid(name, format!("`{name}` is not static"));
                }
                self.use_as_self(class);
                (node, class, true)
            }
            _ => match self.value(owner)? {
                Operand { node, ty: Type::Object(class) } => (node, class, true),
                Operand { ty: Type::Class(_), .. } if name.is_any(NOT_MODELLED) => {
                    return unavailable(name, &format!("the native function `{name}`"));
                }
                array @ Operand { ty: Type::DynamicArray(_), .. } => {
                    return self.array_method(array, name, arguments, span);
                }
                other => {
                    return invalid(
                        name,
                        format!("{} has no function `{name}`", self.program.describe(&other.ty)),
                    );
                }
            },
        };
        let (node, returns) = self.method(receiver, class, is_virtual, name, arguments, span)?;
        if is_virtual
            && self.context.dialect.is_ue1()
            && let Some(ty) = &returns
        {
            self.check_reach(ty, span)?;
        }
        Ok((node, returns))
    }

    /// In an `eval` expression, a user's class that shares the library's name hides only the
    /// helpers that it has.
    fn library_standing_in(&self, class: &Expr<'_>, function: &str) -> Option<ClassId> {
        let library = self.top_level.as_ref().and(self.program.library())?;
        let ExprKind::Object(_, path) = class.kind else {
            return None;
        };
        let named = self.program.class_named(&path, self.class)?;
        let is_namesake = self.program.class(named).name.is(self.program.class(library).name);
        (is_namesake && self.program.find_function(named, function).is_none()).then_some(library)
    }

    fn plain_call(&mut self, name: Fragment<'_>, arguments: &Arguments<'_>, span: Span) -> Effect {
        let program = self.program;
        let class =
            self.home(name, |class| program.find_function(class, &name).map(|id| id.class))?;
        let declared = program.find_function(class, &name);
        if let (None, [Some(only)]) = (declared, arguments) {
            if name.is("ArrayCount") {
                return self.array_count(only, span);
            }
            let ty = program.named_type(class, &name);
            if ty != Type::Unknown {
                let operand = self.value(only)?;
                self.check_cast(&operand.ty, &ty, span)?;
                return Ok((self.cast(operand, &ty)?, Some(ty)));
            }
            if name.is_any(&STOCK_CLASSES) {
                return self.stock_cast(name, only);
            }
        }
        match self.local(&name) {
            // What an `eval` expression declares hides nothing.
            Some(_) if self.top_level.is_some() => {}
            Some((_, Type::Unknown)) => {
                return unavailable(name, "a delegate, or a cast to a class that is not given");
            }
            Some(_) => {
                return invalid(
                    name,
                    format!("the variable `{name}` hides any function of that name"),
                );
            }
            None if FUNCTIONS.iter().any(|native| native.name.is(&name))
                && program.find_variable(self.class, &name).is_some() =>
            {
                self.forbid_in_ue1(name, &format!("a call of `{name}` where a variable hides it"))?;
            }
            None => {}
        }
        if declared
            .is_some_and(|id| !program.function(id).is_static && !program.function(id).is_native)
        {
            self.require_instance(name)?;
        }
        self.use_as_self(class);
        let this = self.this(class, true, span).node;
        self.method(this, class, true, name, arguments, span)
    }

    /// A cast to one of the game's classes, which a stand-in may as well be of.
    fn stock_cast(&mut self, class: Fragment<'_>, object: &Expr<'_>) -> Effect {
        let (operand, stand_in) = (self.value(object)?, self.or_stand_in(Type::Unknown));
        if self.cost(&operand.ty, &stand_in, false).is_none() {
            return unavailable(
                class,
                &format!("class {class}, which is not among the scripts given"),
            );
        }
        let message =
            format!("{class} is not among the scripts given, so this cast is taken to succeed");
        self.context.remarks.warn(Problem::warning(class, message));
        Ok((operand.node, Some(stand_in)))
    }

    fn array_count(&mut self, array: &Expr<'_>, span: Span) -> Effect {
        let was_measuring = std::mem::replace(&mut self.is_measuring, true);
        let operand = self.value(array);
        self.is_measuring = was_measuring;
        match operand?.ty {
            Type::StaticArray(_, size) => {
                Ok((Operand::constant(size as i32, Type::Int, span).node, Some(Type::Int)))
            }
            _ => invalid(array.span, "`ArrayCount` takes a static array"),
        }
    }

    fn method(
        &mut self,
        receiver: Node,
        class: ClassId,
        is_virtual: bool,
        name: Fragment<'_>,
        arguments: &Arguments<'_>,
        span: Span,
    ) -> Effect {
        self.has_effect = true;
        let written = arguments.len();
        let arguments = without_trailing_gaps(arguments);
        let declared = self.program.find_function(class, &name);
        let overload = match declared.filter(|&id| !self.program.function(id).is_native) {
            Some(id) => Overload::Script(id),
            None => match self.native_function(name, arguments.len())? {
                Some(native) => Overload::Native(native),
                None if declared.is_some() || name.is_any(NOT_MODELLED) => {
                    if name.is_any(NEEDS_GAME) {
                        return needs_game(name);
                    }
                    return unavailable(name, &format!("the native function `{name}`"));
                }
                None => {
                    // Natives such as `Font` have no script, so this may be a cast of a game's object.
                    if let [Some(only)] = arguments
                        && let Err(refusal @ Refusal::Unavailable(_)) = self.value(only)
                    {
                        return Err(refusal);
                    }
                    return self.not_found(class, "function", name);
                }
            },
        };
        let parameters = self.parameters(overload);
        let is_missing = |(position, parameter): (usize, &Parameter)| {
            !parameter.is_optional && arguments.get(position).is_none_or(Option::is_none)
        };
        if arguments.len() > parameters.len() || parameters.iter().enumerate().any(is_missing) {
            let types: Vec<_> =
                parameters.iter().map(|parameter| self.describe_parameter(parameter)).collect();
            let wanted = counted(parameters.len(), "argument");
            return invalid(span, format!("`{name}` takes {wanted}: ({})", types.join(", ")));
        }
        if written > self.most_parameters(overload) {
            self.forbid_in_ue1(span, "a comma after the last argument")?;
        }
        let mut passed = Vec::new();
        for (argument, parameter) in arguments.iter().zip(&parameters) {
            passed.push(match argument {
                Some(expr) => self
                    .argument(expr, parameter)
                    .and_then(|operand| self.pass(operand, parameter))?,
                None => Argument::Omitted,
            });
        }
        Ok(self.invoke(overload, receiver, is_virtual, passed, span))
    }

    /// A native with optional parameters is listed once for each number of arguments.
    fn most_parameters(&self, overload: Overload) -> usize {
        match overload {
            Overload::Script(id) => self.program.function(id).parameters.len(),
            Overload::Native(chosen) => FUNCTIONS
                .iter()
                .filter(|native| native.name == chosen.name && native.is_in(self.context.dialect))
                .fold(0, |most, native| most.max(native.parameters.len())),
        }
    }

    pub(super) fn invoke(
        &self,
        overload: Overload,
        receiver: Node,
        is_virtual: bool,
        arguments: Vec<Argument>,
        span: Span,
    ) -> (Node, Option<Type>) {
        let (operation, returns) = match overload {
            Overload::Native(native) => {
                (Operation::Native(native, arguments), native.returns.map(Type::from))
            }
            Overload::Script(function) => {
                let call = Call { receiver, function, is_virtual, arguments };
                (Operation::Call(Box::new(call)), self.program.return_type(function))
            }
        };
        (Node { operation, span }, returns)
    }

    fn native_function(
        &self,
        name: Fragment<'_>,
        arity: usize,
    ) -> Lowered<Option<&'static Native>> {
        let dialect = self.context.dialect;
        let rank = |native: &&Native| {
            let is_foreign = !native.is_in(dialect);
            (is_foreign && dialect.engine().is_some(), native.parameters.len() != arity, is_foreign)
        };
        let best = FUNCTIONS.iter().filter(|native| native.name.is(&name)).min_by_key(rank);
        match (best, dialect.engine()) {
            (Some(native), Some(engine)) if !native.is_in(dialect) => {
                invalid(name, format!("{engine} does not have `{}`", native.name))
            }
            _ => Ok(best),
        }
    }

    fn array_method(
        &mut self,
        array: Operand,
        name: Fragment<'_>,
        arguments: &Arguments<'_>,
        span: Span,
    ) -> Effect {
        self.has_effect = true;
        let element = array.ty.element().cloned().unwrap_or(Type::Unknown);
        let (method, since, types) = match name.to_ascii_lowercase().as_str() {
            "insert" => (ArrayMethod::Insert, Engine::Ue2, vec![Type::Int, Type::Int]),
            "remove" => (ArrayMethod::Remove, Engine::Ue2, vec![Type::Int, Type::Int]),
            "add" => (ArrayMethod::Add, Engine::Ue3, vec![Type::Int]),
            "additem" => (ArrayMethod::AddItem, Engine::Ue3, vec![element]),
            "insertitem" => (ArrayMethod::InsertItem, Engine::Ue3, vec![Type::Int, element]),
            "removeitem" => (ArrayMethod::RemoveItem, Engine::Ue3, vec![element]),
            "find" if arguments.len() == 1 => (ArrayMethod::Find, Engine::Ue3, vec![element]),
            "find" | "sort" => return unavailable(span, &format!("this form of `{name}`")),
            _ => return invalid(name, format!("an array has no function `{name}`")),
        };
        if since == Engine::Ue3 {
            self.require(since, name, &format!("`{name}` on arrays"))?;
        }
        if arguments.len() != types.len() || arguments.iter().any(Option::is_none) {
            return invalid(span, format!("`{name}` takes {}", counted(types.len(), "argument")));
        }
        let nodes = arguments
            .iter()
            .flatten()
            .zip(&types)
            .map(|(argument, ty)| self.value_as(argument, ty));
        let nodes = nodes.collect::<Lowered<_>>()?;
        let call = self.array_call(array, method, nodes, span)?;
        Ok((call.node, (since == Engine::Ue3).then_some(Type::Int)))
    }

    /// `` `log(Text, Condition) `` and `` `warn ``.
    pub(super) fn macro_call(
        &mut self,
        name: Fragment<'_>,
        arguments: &Arguments<'_>,
        span: Span,
    ) -> Effect {
        let name = name.trim_matches(['`', '{', '}']);
        let log = FUNCTIONS.iter().find(|native| native.name == "LogInternal");
        let (Some(log), true, [Some(text), rest @ ..]) =
            (log, name.is_any(&["log", "warn"]), arguments)
        else {
            return unavailable(span, &format!("the macro `{name}, which no given file defines"));
        };
        let text = self.value(text)?;
        let arguments = vec![Argument::In(self.convert(text, &Type::String, true)?)];
        let mut operation = Operation::Native(log, arguments);
        if let Some(Some(condition)) = rest.first() {
            let skip = Operand::constant(false, Type::Bool, span).node;
            let parts = [self.value_as(condition, &Type::Bool)?, Node { operation, span }, skip];
            operation = Operation::Choose(Box::new(parts));
        }
        Ok((Node { operation, span }, None))
    }
}

fn without_trailing_gaps<'e, 'a>(arguments: &'e Arguments<'a>) -> &'e Arguments<'a> {
    &arguments[..arguments.iter().rposition(Option::is_some).map_or(0, |last| last + 1)]
}
