//! Calls that are not run as they stand: effects on the game, questions to it, and whatever has a stub.

use std::rc::Rc;

use super::argument::Overload;
use super::code::{Form, Node, Passed, Place, StepList};
use super::compiler::Compiler;
use super::lowered::{Effect, Lowered, Operand, Refusal, invalid};
use super::step_over::SkippedCall;
use super::written_call::{Receiver, WrittenCall};
use crate::eval::game_function::{GameFunction, ObjectNative, Role};
use crate::eval::made_call::CallKind;
use crate::eval::routine::{Action, CallShape, Control, Dispatch, PassedArgument};
use crate::eval::stored::Stored;
use crate::lang::natives::{NOT_MODELLED, functions_named};
use crate::lang::{ClassId, FunctionId, StockClass, Type};
use crate::text::{CaselessStr, Code, Problem};

impl Compiler<'_, '_> {
    /// Whether [`Self::game_call`] lowers the call. With no receiver, its object could not be lowered.
    pub(super) fn is_game_call(
        &self,
        receiver: Option<&Receiver>,
        call: &WrittenCall<'_, '_>,
    ) -> bool {
        let (program, name) = (self.program, call.name);
        let (known, is_stubbed) = (GameFunction::named(&name), self.has_stub(&call.stub_name()));
        if known.is_none() && !is_stubbed {
            return false;
        }
        let is_stepped_over =
            self.is_whole_statement(call) && known.is_some_and(GameFunction::is_effect);
        let Some(receiver) = receiver else {
            return is_stubbed || is_stepped_over;
        };
        if !is_stubbed
            && call.is_on_self()
            && known.is_some_and(|known| known.role == Role::EffectOnOthers)
        {
            return false;
        }
        let Some(id) = program.find_function_in_state(receiver.class, receiver.state, &name) else {
            let is_of_object = name.is_any(NOT_MODELLED) || functions_named(&name).next().is_some();
            return is_of_object
                || self.absent_declarer(receiver.class).is_some()
                || self.may_be_cast(call);
        };
        // The engine writes some effects in script, such as `HurtRadius`. A mod's own version is run.
        let is_the_engines =
            self.top_level.is_none() && StockClass::named(program.class(id.class).name).is_some();
        is_stubbed || program.function(id).is_native || (is_stepped_over && is_the_engines)
    }

    /// Whether the call's result is unused.
    pub(super) fn is_whole_statement(&self, call: &WrittenCall<'_, '_>) -> bool {
        self.whole_statement == Some(call.span)
    }

    /// In place of the receiver there may be the reason why its object could not be lowered.
    pub(super) fn game_call(
        &mut self,
        receiver: Lowered<Receiver>,
        call: &WrittenCall<'_, '_>,
    ) -> Effect {
        self.has_effect = true;
        let (known, span) = (GameFunction::named(&call.name), call.span);
        let declared = receiver
            .as_ref()
            .ok()
            .and_then(|own| self.program.find_function_in_state(own.class, own.state, &call.name));
        let (is_effect, is_unused) =
            (known.is_some_and(GameFunction::is_effect), self.is_whole_statement(call));
        let returns = self.result_type(declared, call);
        let answer = self.answer(&call.stub_name(), returns.clone(), span)?;
        let receiver = match (receiver, known.map(|known| known.role), &answer) {
            (Ok(receiver), Some(Role::Native(native)), None) => {
                return self.object_native(native, receiver.node, call, returns);
            }
            (receiver, ..) => receiver,
        };
        let is_asked = answer.is_none() && returns.is_some() && self.asks_world(&call.name);
        if answer.is_none() && !is_asked && !(is_effect && is_unused) {
            return Err(self.needs_stub(call, returns.as_ref()));
        }

        let kind = match known.map(|known| known.role) {
            // What the world draws is scaled by the arguments, so they show in the result.
            Some(Role::Chance(_)) => {
                (!is_asked && !call.arguments.is_empty()).then_some(CallKind::Unlisted)
            }
            _ if is_effect || (is_unused && self.top_level.is_none()) => Some(CallKind::Effect),
            None if declared.is_none()
                && self.may_be_cast(call)
                && self.is_given_an_object(call) =>
            {
                None
            }
            _ => Some(CallKind::Question),
        };
        let skipped = SkippedCall { call, known, declared, kind };
        let asked = returns.clone().filter(|_| is_asked);
        let (code, answer) = match (self.model_of(call), receiver) {
            (Some(model), Ok(receiver)) => {
                let answer =
                    answer.or_else(|| Some(self.result_from_world(&skipped, asked?, Vec::new())));
                self.modelled(model, receiver, &skipped, answer)?
            }
            (_, receiver) => {
                let (code, arguments) = self.stepped_over(receiver, &skipped)?;
                (code, answer.or_else(|| Some(self.result_from_world(&skipped, asked?, arguments))))
            }
        };
        let has_result = returns.is_some() || !is_unused;
        Ok(match answer.filter(|_| has_result) {
            Some(Operand { node, ty }) => {
                (Node { form: Form::Computed(code.and(node)), span }, Some(ty))
            }
            None => (code.ending_in(Action::Push(Stored::NOTHING), span), None),
        })
    }

    fn result_type(
        &mut self,
        declared: Option<FunctionId>,
        call: &WrittenCall<'_, '_>,
    ) -> Option<Type> {
        if call.name.is("Spawn") {
            return Some(self.spawned_type(call));
        }
        let listed =
            || Some(self.program.named_type(self.class, GameFunction::named(&call.name)?.returns?));
        let ty = declared.map_or_else(listed, |id| self.program.return_type(id));
        ty.map(|ty| self.or_stand_in(ty))
    }

    /// The compiler gives `Spawn` the type of its first argument.
    pub(super) fn spawned_type(&mut self, call: &WrittenCall<'_, '_>) -> Type {
        let first = call.arguments.first().and_then(Option::as_ref);
        let wanted = first.filter(|_| !self.is_whole_statement(call));
        match wanted.filter(|class| !self.may_change(class)).map(|class| self.value(class)) {
            Some(Ok(Operand { ty: Type::Class(class), .. })) if class != ClassId::OBJECT => {
                Type::Object(class)
            }
            _ => self.or_stand_in(Type::Unknown),
        }
    }

    /// The error for a call that no stub answers.
    pub(super) fn needs_stub(&self, call: &WrittenCall<'_, '_>, returns: Option<&Type>) -> Refusal {
        let (name, stub) = (call.name, call.stub_name());
        let (cause, help) = match returns {
            None if self.is_whole_statement(call) => (
                format!("{stub}=None"),
                "a stub steps over it, which is right if it changes nothing that is read later"
                    .to_owned(),
            ),
            None => (stub, "give its result".to_owned()),
            Some(Type::Object(_)) => {
                (stub, "give its result: None, or a name for a stand-in".to_owned())
            }
            Some(ty) => {
                (stub, format!("give its result, whose type is {}", self.program.describe(ty)))
            }
        };
        let message =
            format!("cannot evaluate `{name}`, a native function that needs a running game");
        let problem =
            Problem::error(Code::NeedsGame, name, message).with_cause(cause).with_help(help);
        Refusal::Unavailable(Box::new(problem))
    }

    fn object_native(
        &mut self,
        native: ObjectNative,
        object: Node,
        call: &WrittenCall<'_, '_>,
        returns: Option<Type>,
    ) -> Effect {
        let span = call.span;
        let types: &[Type] = match native {
            ObjectNative::GetStateName => &[],
            ObjectNative::ClassIsChildOf => {
                &[Type::Class(ClassId::OBJECT), Type::Class(ClassId::OBJECT)]
            }
            _ => &[Type::Name],
        };
        let is_goto = native == ObjectNative::GotoState;
        let is_complete =
            call.arguments.len() == types.len() && call.arguments.iter().all(Option::is_some);
        if !is_complete && !is_goto {
            let types: Vec<_> = types.iter().map(|ty| self.program.describe(ty)).collect();
            return invalid(
                Code::ArgumentCount,
                span,
                format!("`{}` takes ({})", call.name, types.join(", ")),
            );
        }
        let (mut code, mut shape) = self.strictly_passed(object, call, types)?;
        let passed = shape.arguments.iter().map(Option::as_ref).chain(std::iter::repeat(None));
        let mut operands = StepList::from(Place::local(shape.on.local, span).load());
        for passage in passed.take(types.len()) {
            operands = operands.and(match passage {
                Some(passage) => Place::local(passage.local, span).load(),
                None => Operand::constant(Stored::Absent, Type::Name, span).node,
            });
        }
        if returns.is_none() {
            shape.sees = Some(&[]);
            code = code.then(Action::Record(Rc::new(shape)), span);
        }
        let code = code.and(operands);
        let mut node = code.ending_in(Control::ObjectNative(native), span);
        // Seeding seldom turns these, so they are watched even where their result is only passed on.
        if returns == Some(Type::Bool) {
            node = self.observed_bool(node, span);
        }
        Ok((
            if is_goto { node.discarded().ending_in(Control::EnterState, span) } else { node },
            returns,
        ))
    }

    fn model_of(&self, call: &WrittenCall<'_, '_>) -> Option<FunctionId> {
        // What else is destroyed is mostly a trail or the like, which should need no setting.
        if call.name.is("Destroy") && !call.is_on_self() {
            return None;
        }
        self.program.find_function(self.program.stand_in()?, &format!("ModelOf{}", call.name))
    }

    /// Runs the model of a setter, unless its stub says that it fails.
    fn modelled(
        &mut self,
        model: FunctionId,
        receiver: Receiver,
        skipped: &SkippedCall<'_, '_>,
        answer: Option<Operand>,
    ) -> Lowered<(StepList, Option<Operand>)> {
        let (call, span) = (skipped.call, skipped.call.span);
        let parameters = self.parameters(Overload::Script(model));
        // Licensees add optional parameters, whose arguments are like those of any effect.
        let own_arguments = &call.arguments[..parameters.len().min(call.arguments.len())];
        self.check_arguments(&parameters, &WrittenCall { arguments: own_arguments, ..*call })?;
        let types: Vec<_> = parameters.into_iter().map(|parameter| parameter.ty).collect();
        let (code, shape) = self.strictly_passed(receiver.node, call, &types)?;

        let load = |passage: &PassedArgument| Place::local(passage.local, span).load();
        let arguments = shape.arguments.iter().flatten().take(types.len()).map(load);
        let passed = arguments.fold(Passed::default(), Passed::value);
        let (change, _) =
            self.invoke(Overload::Script(model), load(&shape.on), Dispatch::Fixed, passed, span);
        let disturbances = self.disturbances(shape.on.local, Some(receiver.class), skipped, &[])?;
        let code = code.then(Action::Record(Rc::new(CallShape { sees: Some(&[]), ..shape })), span);
        let Some(Operand { node, ty: Type::Bool }) = answer else {
            return Ok((code.and(change.discarded()).and(disturbances), None));
        };
        let slot = self.add_slot(Stored::NOTHING);
        let nothing = Operand::constant(Stored::NOTHING, Type::None, span).node;
        let attempt = Node::choose([node.apply(Action::Keep(slot)), change, nothing], span);
        let code = code.and(attempt.discarded()).and(disturbances);
        Ok((code, Some(Operand::local(slot, Type::Bool, span))))
    }
}
