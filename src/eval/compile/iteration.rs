//! `foreach`, over an array or over the actors that stubs or a world give.

use super::code::{Node, StepList};
use super::compiler::Compiler;
use super::jumps::Label;
use super::lowered::{Lowered, Operand, Refusal};
use super::place::writable;
use super::step_over::SkippedCall;
use super::written_call::{Receiver, WrittenCall};
use crate::eval::game_function::GameFunction;
use crate::eval::made_call::CallKind;
use crate::eval::routine::{Action, Dispatch};
use crate::eval::stored::Stored;
use crate::lang::ast::{Expr, ExprKind, Notation, Statement};
use crate::lang::{Engine, Type};
use crate::text::{CaselessStr, Code, Problem, Span};

impl Compiler<'_, '_> {
    pub(super) fn for_each(&mut self, iterator: &Expr<'_>, body: &Statement<'_>) -> Lowered<()> {
        self.observe_run(iterator.span);
        let call = written_call(iterator);
        if let Some(call) = call.as_ref().filter(|call| self.finds_nothing(call)) {
            // The body may need classes that are not given, so it is not even lowered.
            let question = self.asked_iterator(call);
            self.settle(question, Self::emit)?;
            self.observe_skipped(iterator.span);
            return Ok(());
        }
        let code_length = self.code.len();
        let head = self.array_iteration(iterator).and_then(|labels| match (labels, &call) {
            (Some(labels), _) => Ok(labels),
            (None, Some(call)) => self.actor_iteration(call),
            (None, None) => Err(needs_game(iterator.span, "NAME")),
        });
        match head {
            Ok((start, end)) => {
                self.loop_body(body, end)?;
                self.jump(start);
                self.mark(end);
                Ok(())
            }
            Err(refusal) => {
                // Half a head would jump to an end that is never marked.
                self.code.truncate(code_length);
                self.jumps.pending.retain(|&(position, _)| position < code_length);
                self.settle(Err(refusal), Self::emit)
            }
        }
    }

    fn finds_nothing(&self, call: &WrittenCall<'_, '_>) -> bool {
        let mut stubs = self.context.stubs.iter().filter(|stub| stub.name().is(&call.name));
        self.has_stub(&call.name) && stubs.all(|stub| stub.value().is("None"))
    }

    /// What an iterator is asked is among the calls, whatever it finds.
    fn asked_iterator(&mut self, call: &WrittenCall<'_, '_>) -> Lowered<StepList> {
        let object = match call.owner {
            Some(owner) => self.receiver(owner),
            None => Ok((self.this(self.class, true, call.span).node, self.class)),
        };
        let receiver = object.map(|(node, class)| Receiver {
            node,
            class,
            state: None,
            dispatch: Dispatch::Fixed,
        });
        Ok(self.stepped_over(receiver, &skipped(call))?.0)
    }

    /// The head of a loop over actors, with its start and its end. Each turn takes one answer, and `none` ends it.
    fn actor_iteration(&mut self, call: &WrittenCall<'_, '_>) -> Lowered<(Label, Label)> {
        let (skipped, span) = (skipped(call), call.span);
        let Some(Some(variable)) = call.arguments.get(1) else {
            return Err(needs_game(span, &call.name));
        };
        let target = self.value(variable)?;
        let ty @ Type::Object(_) = self.or_stand_in(target.ty) else {
            return Err(needs_game(span, &call.name));
        };
        let none = || Operand::constant(Stored::Object(None), ty.clone(), span).node;
        let found = match self.answer_until(&call.name, Some(ty.clone()), Some(none()), span)? {
            Some(stubbed) => stubbed,
            None if self.context.is_watched => self.found_by_world(call, variable, ty.clone()),
            None => return Err(needs_game(span, &call.name)),
        };
        let question = self.asked_iterator(call)?;
        self.emit(question);

        let (start, end) = (self.jumps.label(), self.jumps.label());
        self.mark(start);
        self.emit(writable(target.node)?.assign(found.node));
        let is_over = Node::combine([self.value(variable)?.node, none()], Action::Equals, span);
        self.jump_unless(is_over.apply(Action::Not), end);
        for &position in &GameFunction::iterator(&call.name).outs[1..] {
            if let Some(Some(argument)) = call.arguments.get(position) {
                let code = self.left_in(&skipped, argument, position)?;
                self.emit(code);
            }
        }
        Ok((start, end))
    }

    /// The head of `foreach Array(Item, Index)`, with the labels of its start and its end.
    fn array_iteration(&mut self, iterator: &Expr<'_>) -> Lowered<Option<(Label, Label)>> {
        let span = iterator.span;
        let ExprKind::Call(array, arguments) = &iterator.kind else { return Ok(None) };
        let Ok(found @ Operand { ty: Type::DynamicArray(_), .. }) = self.value(array) else {
            return Ok(None);
        };
        let [Some(item), index @ ..] = &arguments[..] else { return Ok(None) };
        self.require(Engine::Ue3, span, "`foreach` over an array")?;
        let (start, end) = (self.jumps.label(), self.jumps.label());
        let counter = self.remember(Operand::constant(-1, Type::Int, span))?;
        self.mark(start);
        let (next, _) = self.operator("++", Notation::Prefix, vec![counter()], span)?;
        let operands = vec![Operand { node: next, ty: Type::Int }, self.length(found, span)?];
        let (is_inside, _) = self.operator("<", Notation::Infix, operands, span)?;
        self.jump_unless(is_inside, end);
        let array = self.value(array)?;
        let element = self.element(array, counter().node, span)?;
        for (target, value) in std::iter::once((item, element))
            .chain(index.iter().flatten().map(|index| (index, counter())))
        {
            let target = self.value(target)?;
            let value = self.convert(value, &target.ty, false)?;
            self.emit(writable(target.node)?.assign(value));
        }
        Ok(Some((start, end)))
    }
}

fn written_call<'c, 'e>(iterator: &'c Expr<'e>) -> Option<WrittenCall<'c, 'e>> {
    let ExprKind::Call(callee, arguments) = &iterator.kind else { return None };
    let (name, owner) = match &callee.kind {
        &ExprKind::Identifier(name) => (name, None),
        ExprKind::Member(owner, name) => (*name, Some(&**owner)),
        _ => return None,
    };
    Some(WrittenCall { name, owner, arguments, span: iterator.span, is_on_super: false })
}

fn skipped<'c, 'e>(call: &'c WrittenCall<'c, 'e>) -> SkippedCall<'c, 'e> {
    let known = Some(GameFunction::iterator(&call.name));
    SkippedCall { call, known, declared: None, kind: Some(CallKind::Question) }
}

fn needs_game(span: Span, name: &str) -> Refusal {
    let message = "cannot evaluate this iterator, which needs a running game";
    let problem = Problem::error(Code::NeedsGame, span, message)
        .with_cause(format!("{name}=None"))
        .with_help(
            "a stub can say that it finds nothing, or one for each turn can name what it finds",
        );
    Refusal::Unavailable(Box::new(problem))
}
