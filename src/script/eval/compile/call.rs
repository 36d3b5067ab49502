//! Calls, casts and operators: choosing what runs, and passing its arguments.

use super::expression::writable;
use super::{Compiler, Lowered, Operand, OutVariable, Refusal, invalid, unavailable};
use crate::script::ast::{Arguments, Expr, ExprKind, Notation};
use crate::script::eval::ir::{Argument, ArrayMethod, Call, Instruction, Node, Operation, Root};
use crate::script::eval::natives::{FUNCTIONS, NOT_MODELLED, Native};
use crate::script::eval::operators::{INFIX, POSTFIX, PREFIX};
use crate::script::{ClassId, Engine, FunctionId, StructId, Type};
use crate::text::{CaselessStr, Problem, Span, counted};

type Effect = Lowered<(Node, Option<Type>)>;

/// Structs that some engines give native operators, which are not modelled.
const WITH_NATIVE_OPERATORS: [&str; 4] = ["Color", "Matrix", "Quat", "Vector2D"];

struct Parameter<'p> {
    name: &'p str,
    of: Type,
    is_out: bool,
    is_optional: bool,
    coerces: bool,
}

#[derive(Clone, Copy)]
enum Overload {
    Native(&'static Native),
    Script(FunctionId),
}

impl<'p> Compiler<'_, 'p> {
    fn parameters(&self, overload: Overload) -> Vec<Parameter<'p>> {
        match overload {
            Overload::Native(native) => {
                let parameters = native
                    .parameters
                    .iter()
                    .enumerate()
                    .map(|(position, &kind)| Parameter {
                        name: ["A", "X", "Y", "Z"][position],
                        of: kind.into(),
                        is_out: native.outs.contains(&position),
                        is_optional: false,
                        coerces: native.coerces && Type::from(kind) == Type::String,
                    });
                parameters.collect()
            }
            Overload::Script(id) => {
                let declared = self.program.function(id).parameters.iter();
                let parameters =
                    declared
                        .zip(self.program.parameter_types(id))
                        .map(|(declared, of)| Parameter {
                            name: declared.variable.name,
                            of,
                            // Nothing is copied back to a `const out`, so it takes any value.
                            is_out: declared.is_out && !declared.variable.is_const,
                            is_optional: declared.is_optional,
                            coerces: declared.is_coerced,
                        });
                parameters.collect()
            }
        }
    }

    pub(super) fn call(
        &mut self,
        callee: &Expr<'_>,
        arguments: &Arguments<'_>,
        span: Span,
    ) -> Effect {
        let (owner, name) = match &callee.kind {
            ExprKind::Member(owner, name) => (owner, name),
            _ => return self.plain_call(callee.identifier().unwrap_or_default(), arguments, span),
        };
        let this = self.this(self.class, self.has_instance, span).node;
        let (receiver, class, is_virtual) = match &owner.kind {
            ExprKind::Identifier(word) if word.is_any(&["static", "global"]) => {
                return self.plain_call(name, arguments, span);
            }
            _ if owner.is_word("super") || owner.call_of("super").is_some() => {
                let named = owner
                    .call_of("super")
                    .and_then(|named| named.first()?.as_ref()?.identifier());
                let parent = named
                    .or(self.program.class(self.class).ast.parent)
                    .unwrap_or("Object");
                let ancestor = self.class_named(parent)?;
                if !self.program.inherits(self.class, ancestor) {
                    return invalid(
                        owner.span,
                        format!("{parent} is not an ancestor of this class"),
                    );
                }
                (this, ancestor, false)
            }
            ExprKind::Member(inner, word) if word.is("static") => {
                let (node, class) = match self.library_standing_in(inner, name) {
                    Some(library) => (self.this(library, false, span).node, library),
                    None => self.receiver(inner)?,
                };
                let is_for_instances = |id| !self.program.function(id).is_static;
                if self.top_level.is_none()
                    && self
                        .program
                        .find_function(class, name)
                        .is_some_and(is_for_instances)
                {
                    return invalid(*name, format!("`{name}` is not static"));
                }
                (node, class, true)
            }
            _ => match self.value(owner)? {
                Operand {
                    node,
                    of: Type::Object(class),
                } => (node, class, true),
                Operand {
                    of: Type::Class(_), ..
                } if name.is_any(NOT_MODELLED) => {
                    return unavailable(*name, &format!("the native function `{name}`"));
                }
                array @ Operand {
                    of: Type::DynamicArray(_),
                    ..
                } => return self.array_method(array, name, arguments, span),
                other => {
                    return invalid(
                        *name,
                        format!(
                            "{} has no function `{name}`",
                            self.program.describe(&other.of)
                        ),
                    );
                }
            },
        };
        self.method(receiver, class, is_virtual, name, arguments, span)
    }

    /// In an `eval` expression, a user's class that shares the library's name hides only the
    /// helpers that it has.
    fn library_standing_in(&self, class: &Expr<'_>, function: &str) -> Option<ClassId> {
        let library = self.top_level.as_ref()?.library?;
        let ExprKind::Object(_, path) = class.kind else {
            return None;
        };
        let named = self.program.class_named(path, self.class)?;
        let is_namesake = self
            .program
            .class(named)
            .name
            .is(self.program.class(library).name);
        (is_namesake && self.program.find_function(named, function).is_none()).then_some(library)
    }

    fn plain_call(&mut self, name: &str, arguments: &Arguments<'_>, span: Span) -> Effect {
        let program = self.program;
        let class = self.home(name, |class| {
            program.find_function(class, name).map(|id| id.class)
        })?;
        let declared = program.find_function(class, name);
        if let (None, [Some(only)]) = (declared, arguments) {
            if name.is("ArrayCount") {
                return self.array_count(only, span);
            }
            let of = program.named_type(class, name);
            if of != Type::Unknown {
                let operand = self.value(only)?;
                return Ok((self.cast(operand, &of)?, Some(of)));
            }
        }
        match self.local(name).filter(|_| self.top_level.is_none()) {
            Some((_, Type::Unknown)) => {
                return unavailable(name, "a delegate, or a cast to a class that is not given");
            }
            Some(_) => {
                return invalid(
                    name,
                    format!("the variable `{name}` hides any function of that name"),
                );
            }
            None => {}
        }
        if declared
            .is_some_and(|id| !program.function(id).is_static && !program.function(id).is_native)
        {
            self.require_instance(name)?;
        }
        let this = self.this(class, true, span).node;
        self.method(this, class, true, name, arguments, span)
    }

    fn array_count(&mut self, array: &Expr<'_>, span: Span) -> Effect {
        let was_measuring = std::mem::replace(&mut self.is_measuring, true);
        let operand = self.value(array);
        self.is_measuring = was_measuring;
        match operand?.of {
            Type::StaticArray(_, size) => Ok((
                Operand::constant(size as i32, Type::Int, span).node,
                Some(Type::Int),
            )),
            _ => invalid(array.span, "`ArrayCount` takes a static array"),
        }
    }

    fn method(
        &mut self,
        receiver: Node,
        class: ClassId,
        is_virtual: bool,
        name: &str,
        arguments: &Arguments<'_>,
        span: Span,
    ) -> Effect {
        let declared = self.program.find_function(class, name);
        let overload = match declared.filter(|&id| !self.program.function(id).is_native) {
            Some(id) => Overload::Script(id),
            None => match self.native_function(name, arguments.len())? {
                Some(native) => Overload::Native(native),
                None if declared.is_some() || name.is_any(NOT_MODELLED) => {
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
            let types: Vec<_> = parameters
                .iter()
                .map(|parameter| self.describe_parameter(parameter))
                .collect();
            let wanted = counted(parameters.len(), "argument");
            return invalid(
                span,
                format!("`{name}` takes {wanted}: ({})", types.join(", ")),
            );
        }
        let passed =
            arguments
                .iter()
                .zip(&parameters)
                .map(|(argument, parameter)| match argument {
                    Some(expr) => {
                        let operand = self.argument(expr, parameter)?;
                        self.pass(operand, parameter)
                    }
                    None => Ok(Argument::Omitted),
                });
        let passed = passed.collect::<Lowered<_>>()?;
        Ok(self.invoke(overload, receiver, is_virtual, passed, span))
    }

    fn describe_parameter(&self, parameter: &Parameter<'_>) -> String {
        let optional = if parameter.is_optional {
            "optional "
        } else {
            ""
        };
        let out = if parameter.is_out { "out " } else { "" };
        format!(
            "{optional}{out}{} {}",
            self.program.describe(&parameter.of),
            parameter.name
        )
    }

    fn invoke(
        &self,
        overload: Overload,
        receiver: Node,
        is_virtual: bool,
        arguments: Vec<Argument>,
        span: Span,
    ) -> (Node, Option<Type>) {
        let (operation, returns) = match overload {
            Overload::Native(native) => (
                Operation::Native(native, arguments),
                native.returns.map(Type::from),
            ),
            Overload::Script(function) => {
                let call = Call {
                    receiver,
                    function,
                    is_virtual,
                    arguments,
                };
                (
                    Operation::Call(Box::new(call)),
                    self.program.return_type(function),
                )
            }
        };
        (Node { operation, span }, returns)
    }

    fn native_function(&self, name: &str, arity: usize) -> Lowered<Option<&'static Native>> {
        let dialect = self.session.dialect;
        let rank = |native: &&Native| {
            let is_foreign = !native.engines.contains(&dialect.behaviour());
            (
                is_foreign && dialect.0.is_some(),
                native.parameters.len() != arity,
                is_foreign,
            )
        };
        let best = FUNCTIONS
            .iter()
            .filter(|native| native.name.is(name))
            .min_by_key(rank);
        match (best, dialect.0) {
            (Some(native), Some(engine)) if !native.engines.contains(&engine) => {
                invalid(name, format!("{engine} does not have `{}`", native.name))
            }
            _ => Ok(best),
        }
    }

    /// An `eval` expression may give a list for an array, and a new name or a value for an `out`.
    fn argument(&mut self, expr: &Expr<'_>, parameter: &Parameter<'_>) -> Lowered {
        let given = match (&expr.kind, parameter.of.element()) {
            (ExprKind::List(items), Some(element)) => {
                Some(self.list(items, element, &parameter.of, expr.span)?)
            }
            _ => None,
        };
        if !parameter.is_out || self.top_level.is_none() {
            return given.map_or_else(|| self.value(expr), Ok);
        }
        let name = expr
            .identifier()
            .filter(|name| !name.is_any(&["true", "false", "none"]));
        if name.is_some_and(|name| self.local(name).is_some()) {
            return self.value(expr);
        }
        let mut declared = name.unwrap_or(parameter.name).to_owned();
        while self.local(&declared).is_some() {
            declared.push('_');
        }
        let slot = self.add_local(&declared, parameter.of.clone(), expr.span)?;
        let variable = || Operand::load(Root::Local(slot), false, parameter.of.clone(), expr.span);
        if name.is_none() {
            let initial = given.map_or_else(|| self.value(expr), Ok)?;
            let initial = self.convert(initial, &parameter.of, false)?;
            self.code
                .push(Instruction::Assign(writable(variable().node)?, initial));
        }
        let out = OutVariable {
            name: declared,
            slot,
            of: parameter.of.clone(),
        };
        if let Some(top_level) = &mut self.top_level {
            top_level.outs.push(out);
        }
        Ok(variable())
    }

    fn list(&mut self, items: &[Expr<'_>], element: &Type, array: &Type, span: Span) -> Lowered {
        let mut nodes: Vec<_> = items
            .iter()
            .map(|item| self.value_as(item, element))
            .collect::<Lowered<_>>()?;
        if let &Type::StaticArray(_, size) = array {
            if nodes.len() > size {
                return invalid(span, format!("this array holds at most {size} elements"));
            }
            while nodes.len() < size {
                nodes.push(
                    Operand::constant(self.session.blank(element, span)?, element.clone(), span)
                        .node,
                );
            }
        }
        Ok(Operand::new(Operation::List(nodes), array.clone(), span))
    }

    fn pass(&mut self, operand: Operand, parameter: &Parameter<'_>) -> Lowered<Argument> {
        if !parameter.is_out {
            return self
                .convert(operand, &parameter.of, parameter.coerces)
                .map(Argument::In);
        }
        let fields = match parameter.of {
            _ if operand.of == parameter.of => None,
            Type::Struct(id) if self.program.is_struct(&operand.of, id) => {
                Some(self.program.fields(id).count())
            }
            _ => {
                let (wanted, found) = (
                    self.program.describe(&parameter.of),
                    self.program.describe(&operand.of),
                );
                return invalid(
                    operand.node.span,
                    format!("expected a variable of type {wanted}, found {found}"),
                );
            }
        };
        Ok(Argument::Out(writable(operand.node)?, fields))
    }

    pub(super) fn operator(
        &mut self,
        symbol: &str,
        notation: Notation,
        operands: Vec<Operand>,
        span: Span,
    ) -> Effect {
        let Some(overload) = self.best_overload(symbol, notation, &operands) else {
            return self.equality(symbol, operands, span);
        };
        let has_plane = operands
            .iter()
            .any(|operand| self.program.is_struct(&operand.of, StructId::PLANE));
        if has_plane && matches!(overload, Overload::Native(_)) {
            let doubt = if symbol.is("dot") {
                "this crashes UT2003"
            } else {
                "engines may not"
            };
            let message = format!("the plane is taken as its X, Y and Z here; {doubt}");
            self.session.remarks.warn(Problem::warning(span, message));
        }
        let parameters = self.parameters(overload);
        let passed = operands
            .into_iter()
            .zip(&parameters)
            .map(|(operand, parameter)| self.pass(operand, parameter));
        let passed = passed.collect::<Lowered<_>>()?;
        let class = if let Overload::Script(id) = overload {
            id.class
        } else {
            self.class
        };
        Ok(self.invoke(
            overload,
            self.this(class, false, span).node,
            false,
            passed,
            span,
        ))
    }

    fn best_overload(
        &self,
        symbol: &str,
        notation: Notation,
        operands: &[Operand],
    ) -> Option<Overload> {
        let table = match notation {
            Notation::Prefix => PREFIX,
            Notation::Postfix => POSTFIX,
            _ => INFIX,
        };
        let dialect = self.session.dialect;
        let is_foreign = |native: &Native| !native.engines.contains(&dialect.behaviour());
        let natives = table.iter().filter(|native| {
            native.name.is(symbol) && (dialect.0.is_none() || !is_foreign(native))
        });
        let scope = Some(self.class).filter(|_| self.top_level.is_none());
        let scripts = self
            .program
            .find_operators(scope, symbol, notation)
            .into_iter()
            .map(Overload::Script);
        let rank = |overload: Overload| {
            let parameters = self.parameters(overload);
            let costs = operands
                .iter()
                .zip(&parameters)
                .map(|(operand, parameter)| {
                    let may_convert = !parameter.is_out
                        || operand.of == parameter.of
                        || matches!(operand.of, Type::Struct(_));
                    self.cost(&operand.of, &parameter.of, parameter.coerces)
                        .filter(|_| may_convert)
                });
            let cost = costs
                .sum::<Option<u32>>()
                .filter(|_| parameters.len() == operands.len())?;
            Some((
                matches!(overload, Overload::Native(native) if is_foreign(native)),
                cost,
            ))
        };
        let ranked = scripts
            .chain(natives.map(Overload::Native))
            .filter_map(|overload| Some((rank(overload)?, overload)));
        ranked
            .min_by_key(|&(rank, _)| rank)
            .map(|(_, overload)| overload)
    }

    /// `==` and `!=` on names, objects and structs, or else the error for an operator.
    fn equality(&mut self, symbol: &str, operands: Vec<Operand>, span: Span) -> Effect {
        let types: Vec<_> = operands
            .iter()
            .map(|operand| self.program.describe(&operand.of))
            .collect();
        let has_own_operators = |operand: &Operand| matches!(operand.of, Type::Struct(id) if self.program.structure(id).1.name.is_any(&WITH_NATIVE_OPERATORS));
        if !matches!(symbol, "==" | "!=") && operands.iter().any(has_own_operators) {
            return unavailable(
                span,
                &format!("the native `{symbol}` for {}", types.join(" and ")),
            );
        }
        match <[Operand; 2]>::try_from(operands) {
            Ok([a, b])
                if matches!(symbol, "==" | "!=")
                    && (a.of == b.of && a.of.element().is_none()
                        || a.of.is_reference() && b.of.is_reference()) =>
            {
                let equal = Operand::new(
                    Operation::Equals(Box::new([a.node, b.node])),
                    Type::Bool,
                    span,
                );
                match symbol {
                    "==" => Ok((equal.node, Some(Type::Bool))),
                    _ => self.operator("!", Notation::Prefix, vec![equal], span),
                }
            }
            _ => {
                let engine = self
                    .session
                    .dialect
                    .0
                    .map(|engine| format!(" in {engine}"))
                    .unwrap_or_default();
                invalid(
                    span,
                    format!("there is no `{symbol}` for {}{engine}", types.join(" and ")),
                )
            }
        }
    }

    fn array_method(
        &mut self,
        array: Operand,
        name: &str,
        arguments: &Arguments<'_>,
        span: Span,
    ) -> Effect {
        let element = array.of.element().cloned().unwrap_or(Type::Unknown);
        let (method, since, types) = match name.to_ascii_lowercase().as_str() {
            "insert" => (ArrayMethod::Insert, Engine::Ue2, vec![Type::Int, Type::Int]),
            "remove" => (ArrayMethod::Remove, Engine::Ue2, vec![Type::Int, Type::Int]),
            "add" => (ArrayMethod::Add, Engine::Ue3, vec![Type::Int]),
            "additem" => (ArrayMethod::AddItem, Engine::Ue3, vec![element]),
            "insertitem" => (
                ArrayMethod::InsertItem,
                Engine::Ue3,
                vec![Type::Int, element],
            ),
            "removeitem" => (ArrayMethod::RemoveItem, Engine::Ue3, vec![element]),
            "find" if arguments.len() == 1 => (ArrayMethod::Find, Engine::Ue3, vec![element]),
            "find" | "sort" => return unavailable(span, &format!("this form of `{name}`")),
            _ => return invalid(name, format!("an array has no function `{name}`")),
        };
        self.require(since, name, &format!("`{name}` on arrays"))?;
        if arguments.len() != types.len() || arguments.iter().any(Option::is_none) {
            return invalid(
                span,
                format!("`{name}` takes {}", counted(types.len(), "argument")),
            );
        }
        let nodes = arguments
            .iter()
            .flatten()
            .zip(&types)
            .map(|(argument, of)| self.value_as(argument, of));
        let nodes = nodes.collect::<Lowered<_>>()?;
        let call = self.array_call(array, method, nodes, span)?;
        Ok((call.node, (since == Engine::Ue3).then_some(Type::Int)))
    }

    /// `` `log(Text, Condition) `` and `` `warn ``.
    pub(super) fn macro_call(
        &mut self,
        name: &str,
        arguments: &Arguments<'_>,
        span: Span,
    ) -> Effect {
        let log = FUNCTIONS.iter().find(|native| native.name == "LogInternal");
        let (Some(log), true, [Some(text), rest @ ..]) =
            (log, name.is_any(&["log", "warn"]), arguments)
        else {
            return unavailable(
                span,
                &format!("the macro `{name}, which no given file defines"),
            );
        };
        let text = self.value(text)?;
        let arguments = vec![Argument::In(self.convert(text, &Type::String, true)?)];
        let mut operation = Operation::Native(log, arguments);
        if let Some(Some(condition)) = rest.first() {
            let skip = Operand::constant(false, Type::Bool, span).node;
            let parts = [
                self.value_as(condition, &Type::Bool)?,
                Node { operation, span },
                skip,
            ];
            operation = Operation::Choose(Box::new(parts));
        }
        Ok((Node { operation, span }, None))
    }
}
