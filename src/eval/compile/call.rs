//! Calls and casts: choosing what runs.

use super::argument::{Overload, Parameter, native_call};
use super::code::{Call, Form, Node, Passed};
use super::compiler::Compiler;
use super::lowered::{Effect, Lowered, Operand, Refusal, invalid, unavailable};
use super::written_call::{OWN_PREFIXES, Receiver, WrittenCall};
use crate::eval::initial::missing_class;
use crate::eval::routine::{Action, ArrayMethod, CallSite, CastTarget, Dispatch, ResultUse};
use crate::lang::ast::{Arguments, Expr, ExprKind};
use crate::lang::natives::{NOT_MODELLED, functions_named};
use crate::lang::{ClassId, Engine, StockClass, Type, Version};
use crate::text::{CaselessStr, Code, Fragment, Problem, Span, counted};

/// Script casts to these, but no package declares them.
const CLASSES_WITHOUT_SCRIPT: [&str; 4] = ["Viewport", "NetConnection", "ChildConnection", "Level"];

impl Compiler<'_, '_> {
    pub(super) fn call<'e>(
        &mut self,
        callee: &Expr<'e>,
        arguments: &Arguments<'e>,
        span: Span,
    ) -> Effect {
        let call =
            |name, owner, is_on_super| WrittenCall { name, owner, arguments, span, is_on_super };
        match &callee.kind {
            &ExprKind::Identifier(name) => {
                self.plain_call(Dispatch::Virtual, &call(name, None, false))
            }
            ExprKind::Member(owner, name) => {
                let is_on_super = owner.is_word("super") || owner.call_of("super").is_some();
                let is_on_self = is_on_super
                    || owner.identifier().is_some_and(|word| word.is_any(&OWN_PREFIXES));
                self.call_through(
                    owner,
                    &call(*name, (!is_on_self).then_some(&**owner), is_on_super),
                )
            }
            _ => invalid(Code::TypeMismatch, callee.span, "this is not a function"),
        }
    }

    fn call_through(&mut self, owner: &Expr<'_>, call: &WrittenCall<'_, '_>) -> Effect {
        let &WrittenCall { name, arguments, span, .. } = call;
        if owner.is_word("global") {
            return self.plain_call(Dispatch::Global, call);
        }
        if owner.is_word("static") {
            return self.plain_call(Dispatch::Virtual, call);
        }
        if call.is_on_super {
            let receiver = self.super_receiver(owner, name, span)?;
            return self.method(receiver, call);
        }
        let (node, class) = match &owner.kind {
            ExprKind::Member(inner, word) if word.is("static") => {
                let (node, class) = match self.library_standing_in(inner, &name) {
                    Some(library) => (self.this(library, false, span).node, library),
                    None => self.receiver(inner)?,
                };
                let is_for_instances = |id| !self.program.function(id).is_static;
                if self.top_level.is_none()
                    && self.program.find_function(class, &name).is_some_and(is_for_instances)
                {
                    let message = format!("`{name}` is not a static function");
                    return invalid(Code::NeedsInstance, name, message);
                }
                self.use_as_self(class);
                (node, class)
            }
            _ => match self.value(owner) {
                Ok(Operand { node, ty: Type::Object(class) }) => (node, class),
                Ok(array @ Operand { ty: Type::DynamicArray(_), .. }) => {
                    return self.array_method(array, name, arguments, span);
                }
                Ok(Operand { ty: Type::Class(_), .. }) if name.is_any(NOT_MODELLED) => {
                    return unavailable(name, &format!("the native function `{name}`"));
                }
                Ok(other) => {
                    let message =
                        format!("{} has no function `{name}`", self.program.describe(&other.ty));
                    return invalid(Code::UnknownName, name, message);
                }
                Err(lack @ (Refusal::Unavailable(_) | Refusal::Undeclared(_)))
                    if self.is_game_call(None, call) =>
                {
                    return self.game_call(Err(lack), call);
                }
                Err(refusal) => return Err(refusal),
            },
        };
        let state = self.top_level.as_ref().and_then(|_| self.context.state_of(class.into()));
        let receiver = Receiver { node, class, state, dispatch: Dispatch::Virtual };
        let (node, returns) = self.method(receiver, call)?;
        if self.context.dialect.is_ue1()
            && let Some(ty) = &returns
        {
            self.check_reach(ty, span)?;
        }
        Ok((node, returns))
    }

    /// In a state that has a parent state, `super` looks there and then in that state's class.
    /// `super(Class)` looks in no state.
    fn super_receiver(
        &self,
        owner: &Expr<'_>,
        name: Fragment<'_>,
        span: Span,
    ) -> Lowered<Receiver> {
        let program = self.program;
        let named = owner.call_of("super").and_then(|named| named.first()?.as_ref()?.identifier());
        let state = self.state.filter(|_| named.is_none()).and_then(|id| program.parent_state(id));
        let class = match (state, named.or(program.class(self.class).ast.parent)) {
            (Some(state), _) => state.class,
            (None, Some(parent)) if self.absent_declarer(self.class).is_none() => {
                self.class_named(parent)?
            }
            (None, Some(parent)) => program
                .class_named(&parent, self.class)
                .or(program.stand_in())
                .unwrap_or(ClassId::OBJECT),
            (None, None) => ClassId::OBJECT,
        };
        if !program.inherits(self.class, class) {
            let parent = program.class(class).name;
            let message = format!("{parent} is not an ancestor of this class");
            return invalid(Code::UnknownName, owner.span, message);
        }
        if let Some(Version::Ignored(..)) = program.version_in_state(state, &name) {
            return unavailable(name, &format!("`{name}`, which the parent state ignores"));
        }
        let node = self.this(self.class, self.has_instance, span).node;
        Ok(Receiver { node, class, state, dispatch: Dispatch::Fixed })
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

    fn plain_call(&mut self, dispatch: Dispatch, call: &WrittenCall<'_, '_>) -> Effect {
        let &WrittenCall { name, arguments, span, .. } = call;
        let program = self.program;
        let class = self.function_home(&name);
        let state = match (dispatch, &self.top_level) {
            (Dispatch::Global, _) => None,
            (_, Some(_)) => self.context.state_of(class.into()),
            (_, None) => self.state,
        };
        let declared = program.find_function_in_state(class, state, &name);
        // `Trigger(Other)` is a cast, though every actor has an event of that name.
        let needs_more =
            |id| program.function(id).parameters.get(1).is_some_and(|second| !second.is_optional);
        if let [Some(only)] = arguments
            && declared.is_none_or(needs_more)
            && let Some(cast) = self.written_cast(class, name, only, span)?
        {
            return Ok((cast.node, Some(cast.ty)));
        }
        self.check_not_hidden(name)?;
        let function = declared.map(|id| program.function(id));
        if function.is_some_and(|function| !function.is_static && !function.is_native) {
            self.require_instance(name)?;
        }
        self.use_as_self(class);
        let node = self.this(class, true, span).node;
        self.method(Receiver { node, class, state, dispatch }, call)
    }

    /// What only looks like a call with one argument: a cast, or `ArrayCount`.
    fn written_cast(
        &mut self,
        class: ClassId,
        name: Fragment<'_>,
        argument: &Expr<'_>,
        span: Span,
    ) -> Lowered<Option<Operand>> {
        if name.is("ArrayCount") {
            return self.array_count(argument, span).map(Some);
        }
        if let Some(stand_in) = self.stand_in_of_class(&name, argument)? {
            return Ok(Some(stand_in));
        }
        let ty = self.program.named_type(class, &name);
        if ty != Type::Unknown {
            let operand = self.value(argument)?;
            self.check_cast(&operand.ty, &ty, span)?;
            return Ok(Some(Operand { node: self.cast(operand, &ty)?, ty }));
        }
        if let Some(stock) = StockClass::named(&name) {
            return self.stock_cast(stock, argument, span).map(Some);
        }
        if name.is_any(&CLASSES_WITHOUT_SCRIPT) && !self.has_stub(&name) {
            let message = format!("cannot evaluate a cast to {name}, which needs a running game");
            let problem = Problem::error(Code::NeedsGame, name, message)
                .with_cause(name.as_str())
                .with_help("give its result: None, or a name for a stand-in");
            return Err(Refusal::Unavailable(Box::new(problem)));
        }
        Ok(None)
    }

    /// Fails if a variable has the function's name.
    fn check_not_hidden(&self, name: Fragment<'_>) -> Lowered<()> {
        match self.local(&name) {
            // What an `eval` expression declares hides nothing.
            Some(_) if self.top_level.is_some() => Ok(()),
            Some((_, Type::Unknown)) => {
                unavailable(name, "a delegate, or a cast to a class that is not given")
            }
            Some(_) => {
                let message = format!("the variable `{name}` hides any function of that name");
                invalid(Code::HiddenFunction, name, message)
            }
            None => {
                let is_native = functions_named(&name).next().is_some();
                if is_native && self.program.find_variable(self.class, &name).is_some() {
                    let what = format!("a call of `{name}` where a variable hides it");
                    self.forbid_in_ue1(name, &what)?;
                }
                Ok(())
            }
        }
    }

    /// A cast to one of the game's classes that is not given.
    fn stock_cast(&mut self, class: StockClass, object: &Expr<'_>, span: Span) -> Lowered {
        let (operand, stand_in) = (self.value(object)?, self.or_stand_in(Type::Unknown));
        if !matches!((&operand.ty, &stand_in), (Type::Object(_) | Type::None, Type::Object(_))) {
            return Err(Refusal::Unavailable(Box::new(missing_class(class.name(), span))));
        }
        let action = Action::Downcast(CastTarget::Stock(class));
        Ok(Operand { node: Node::combine([operand.node], action, span), ty: stand_in })
    }

    fn array_count(&mut self, array: &Expr<'_>, span: Span) -> Lowered {
        let was_measuring = std::mem::replace(&mut self.is_measuring, true);
        let operand = self.value(array);
        self.is_measuring = was_measuring;
        match operand?.ty {
            Type::StaticArray(_, size) => Ok(Operand::constant(size as i32, Type::Int, span)),
            _ => invalid(Code::TypeMismatch, array.span, "`ArrayCount` takes a static array"),
        }
    }

    fn method(&mut self, receiver: Receiver, call: &WrittenCall<'_, '_>) -> Effect {
        if self.is_game_call(Some(&receiver), call) {
            return self.game_call(Ok(receiver), call);
        }
        let overload = self.overload(receiver.class, receiver.state, call)?;
        let (node, returns) =
            self.call_overload(overload, receiver.node, receiver.dispatch, call)?;
        // UT2004's `WeaponFire` has a `Spawn` in script, whose result is typed as the native's is.
        let spawned = call.name.is("Spawn").then(|| self.spawned_type(call));
        let is_narrower = |ty: &Type| match (ty, &returns) {
            (&Type::Object(class), &Some(Type::Object(declared))) => {
                self.program.inherits(class, declared)
            }
            _ => false,
        };
        Ok((node, spawned.filter(is_narrower).or(returns)))
    }

    fn call_overload(
        &mut self,
        overload: Overload,
        node: Node,
        dispatch: Dispatch,
        call: &WrittenCall<'_, '_>,
    ) -> Effect {
        self.has_effect = true;
        let (written, span) = (call.arguments.len(), call.span);
        let (arguments, parameters) = (call.given_arguments(), self.parameters(overload));
        self.check_arguments(&parameters, call)?;
        if written > self.most_parameters(overload) {
            self.forbid_in_ue1(span, "a comma after the last argument")?;
        }
        let mut passed = Passed::default();
        for (argument, parameter) in arguments.iter().zip(&parameters) {
            passed = match argument {
                Some(expr) => {
                    let operand = self.argument(expr, parameter)?;
                    self.pass(passed, operand, parameter)?
                }
                None => passed.omitted(),
            };
        }
        Ok(self.invoke(overload, node, dispatch, passed, span))
    }

    /// Fails if an argument is missing, or there is one too many.
    pub(super) fn check_arguments(
        &self,
        parameters: &[Parameter<'_>],
        call: &WrittenCall<'_, '_>,
    ) -> Lowered<()> {
        let arguments = call.given_arguments();
        let is_missing = |(position, parameter): (usize, &Parameter)| {
            !parameter.is_optional && arguments.get(position).is_none_or(Option::is_none)
        };
        if arguments.len() <= parameters.len() && !parameters.iter().enumerate().any(is_missing) {
            return Ok(());
        }
        let types: Vec<_> =
            parameters.iter().map(|parameter| self.describe_parameter(parameter)).collect();
        let wanted = counted(parameters.len(), "argument");
        let message = format!("`{}` takes {wanted}: ({})", call.name, types.join(", "));
        invalid(Code::ArgumentCount, call.span, message)
    }

    /// A native with optional parameters is listed once for each number of arguments.
    fn most_parameters(&self, overload: Overload) -> usize {
        match overload {
            Overload::Script(id) => self.program.function(id).parameters.len(),
            Overload::Native(chosen) => functions_named(chosen.name)
                .filter(|native| native.is_in(self.context.dialect))
                .fold(0, |most, native| most.max(native.parameters.len())),
        }
    }

    pub(super) fn invoke(
        &self,
        overload: Overload,
        receiver: Node,
        dispatch: Dispatch,
        passed: Passed,
        span: Span,
    ) -> (Node, Option<Type>) {
        match overload {
            Overload::Native(native) => {
                let passed =
                    Passed { code: passed.code.and(self.observed_limits(native, span)), ..passed };
                (native_call(native, passed, span), native.returns.map(Type::from))
            }
            Overload::Script(function) => {
                let (arguments, result) = (passed.passing, ResultUse::Operand);
                let call = Call {
                    preparation: receiver.expecting_object().and(passed.code),
                    site: CallSite { function, dispatch, arguments, result },
                    fields: None,
                };
                let node = Node { form: Form::Call(Box::new(call)), span };
                (node, self.program.return_type(function))
            }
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
            _ => {
                return invalid(
                    Code::UnknownName,
                    name,
                    format!("an array has no function `{name}`"),
                );
            }
        };
        if since == Engine::Ue3 {
            self.require(since, name, &format!("`{name}` on arrays"))?;
        }
        if arguments.len() != types.len() || arguments.iter().any(Option::is_none) {
            let message = format!("`{name}` takes {}", counted(types.len(), "argument"));
            return invalid(Code::ArgumentCount, span, message);
        }
        let pairs = arguments.iter().flatten().zip(&types);
        let nodes = pairs.map(|(argument, ty)| self.value_as(argument, ty));
        let nodes = nodes.collect::<Lowered<_>>()?;
        let call = self.dynamic_array(array, span)?.call(method, nodes, span);
        Ok((call, (since == Engine::Ue3).then_some(Type::Int)))
    }

    /// `` `log(Text, Condition) `` and `` `warn ``.
    pub(super) fn macro_call(
        &mut self,
        name: Fragment<'_>,
        arguments: &Arguments<'_>,
        span: Span,
    ) -> Effect {
        let name = name.trim_matches(['`', '{', '}']);
        let log = functions_named("LogInternal").next();
        let (Some(log), true, [Some(text), rest @ ..]) =
            (log, name.is_any(&["log", "warn"]), arguments)
        else {
            return unavailable(span, &format!("the macro `{name}, which no given file defines"));
        };
        let text = self.value(text)?;
        let passed = Passed::default().value(self.convert(text, &Type::String, true)?);
        let mut node = native_call(log, passed, span);
        if let Some(Some(condition)) = rest.first() {
            let skip = Operand::constant(false, Type::Bool, span).node;
            node = Node::choose([self.value_as(condition, &Type::Bool)?, node, skip], span);
        }
        Ok((node, None))
    }
}
