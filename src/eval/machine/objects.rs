//! The variables of `self`, of stand-ins and of classes.

use std::sync::Arc;

use super::state::{Address, Machine, Outcome, StorageSlot, Variable};
use super::unset::unset_variable;
use crate::eval::context::Member;
use crate::eval::routine::{Action, Control, NamedObject};
use crate::eval::stored::{Identity, Reference, Stored, unknown_w};
use crate::lang::Type;
use crate::text::{CaselessStr, Code, Problem, Span, is_same_object};

impl Machine<'_, '_> {
    pub(super) fn variable_slot(
        &mut self,
        owner: Reference,
        member: Member,
        span: Span,
    ) -> Outcome<usize> {
        if let Some(&slot) = self.variable_slots.get(&(owner, member)) {
            return Ok(slot);
        }
        if let Some(own) = self.namesake(owner, member) {
            return self.variable_slot(owner, own, span);
        }
        let mut value = self.default_of(owner, member, span)?;
        let context = &mut *self.context;
        context.spend(value.weight(), span)?;
        if !matches!(value, Stored::Absent)
            && let Some(why) = unset_variable(context, owner, member, span)
        {
            value.obscure(&Arc::new(why));
        }
        if self.watch.is_some() && !self.is_making_settings && !self.is_disturbed(owner, member) {
            self.supply(owner, member, &mut value, span)?;
        }
        self.variable_slots.insert((owner, member), self.variables.len());
        self.variables.push(Variable {
            declaration: Some((owner, member)),
            is_written: false,
            before: value.clone(),
            value,
        });
        let slot = self.variables.len() - 1;
        self.catch_up(slot, 0);
        Ok(slot)
    }

    /// An object that is only taken to be of a class has that class's variables already, from the
    /// built-in class or from a setting.
    fn namesake(&self, owner: Reference, member: Member) -> Option<Member> {
        let (context, program) = (&*self.context, self.context.program);
        if !matches!(member, Member::Declared(id) if !program.inherits(owner.class, id.class)) {
            return None;
        }
        let (name, wanted) = (context.name_of(member), context.type_of(member));
        let assumed =
            || context.assumed.iter().position(|own| own.name.is(name)).map(Member::Assumed);
        let own =
            program.find_variable(owner.class, name).map(Member::Declared).or_else(assumed)?;
        let ty = context.type_of(own);
        let is_alike = ty == wanted || matches!((ty, wanted), (Type::Object(_), Type::Object(_)));
        (own != member && is_alike).then_some(own)
    }

    /// As far as the given classes tell.
    fn default_of(&mut self, owner: Reference, member: Member, span: Span) -> Outcome<Stored> {
        match (member, self.context.type_of(member)) {
            (Member::Declared(id), _) => self.context.class_default(owner.class, id, span),
            (Member::Assumed(_), Type::Object(_)) => Ok(Stored::Absent),
            (Member::Assumed(_), ty) => self.context.blank(&ty, span),
        }
    }

    pub(super) fn note_write(&mut self, slot: usize, address: &Address) -> Outcome {
        let variable = &mut self.variables[slot];
        variable.is_written = true;
        // A setting vouches for the members that it leaves out.
        if self.is_making_settings
            && variable.value.why_unknown().is_some()
            && let Some((owner, member)) = variable.declaration
        {
            self.variables[slot].value = self.default_of(owner, member, address.span)?;
        }
        Ok(())
    }

    pub(super) fn provide(&mut self, stand_in: Reference, span: Span) -> Outcome {
        let address = self.pop_address();
        let object = self.reach_growing(&address)?;
        if matches!(object, Stored::Absent) {
            *object = stand_in.into();
            // Being given a stand-in is no change that the call made, but it is part of a setting.
            if let StorageSlot::Variable(slot) = address.home {
                self.variables[slot].forget_changes();
                self.variables[slot].is_written = self.is_making_settings;
            }
        }
        let object = self.read(&address)?;
        self.push(object, span)
    }

    /// One name given to `Spawn` serves for each class that is spawned.
    pub(super) fn named_object(&mut self, wanted: &NamedObject) -> Reference {
        let context = &mut *self.context;
        let known = context.stand_ins.iter().position(|own| {
            is_same_object(&own.name, &wanted.name)
                && (!own.is_spawned
                    || !own.may_be_subclass
                    || own.class == wanted.class
                    || !wanted.is_spawned)
        });
        let number = known.unwrap_or_else(|| {
            context.add_stand_in(&wanted.name, wanted.class);
            context.stand_ins.len() - 1
        });
        let stand_in = &mut context.stand_ins[number];
        stand_in.is_spawned |= wanted.is_spawned;
        Reference { class: stand_in.class, identity: Identity::StandIn(number) }
    }

    pub(super) fn read(&mut self, address: &Address) -> Outcome<Stored> {
        match self.reach(address)?.clone() {
            Stored::Absent => Err(self.absence(address)),
            value => self.known(value, address),
        }
    }

    /// The value that was found at the address, if code may use it.
    pub(super) fn known(&mut self, value: Stored, address: &Address) -> Outcome<Stored> {
        if let Stored::UnknownW(assignment) = value {
            return Err(unknown_w(assignment));
        }
        let Some(why) = value.why_unknown() else { return Ok(value) };
        if let Some((watch, stub)) = self.watch.as_mut().zip(why.cause.as_deref())
            && self.disturbed.iter().any(|disturbed| disturbed.is_cause_of(why))
        {
            watch.world.miss(stub);
        }
        Err(Problem { span: address.span, ..why.clone() })
    }

    /// Puts the path of the object that lacks a variable before the name that is the problem's cause.
    pub(super) fn missing_member(&mut self, problem: &Problem) -> Problem {
        let owner = self.pop_receiver();
        let path = self.context.short_path_of(owner, problem.cause.as_deref().unwrap_or_default());
        problem.clone().with_cause(path)
    }

    /// The path of what is at the address, unless that is in a local.
    fn describe(&self, address: &Address) -> Option<String> {
        let StorageSlot::Variable(slot) = address.home else { return None };
        let (context, (owner, member)) = (&*self.context, self.variables[slot].declaration?);
        let mut path = context.short_path_of(owner, context.name_of(member));
        let mut ty = context.type_of(member);
        for part in &address.path {
            let suffix;
            (suffix, ty) = context.part_of(&ty, part.position);
            path += &suffix;
        }
        Some(path)
    }

    fn absence(&self, address: &Address) -> Problem {
        let Some(path) = self.describe(address) else {
            let message = "cannot evaluate this object, which only a running game has";
            return Problem::error(Code::CannotEvaluate, address.span, message);
        };
        // No stand-in could supply the defaults of a class that is not given.
        if let Some(Control::Perform(Action::ExpectGivenClass(lack))) =
            self.frame.following().next()
        {
            return Problem::clone(lack);
        }
        let member = self.wanted_from(path.clone());
        let is_used =
            matches!(self.frame.following().next(), Some(Control::Perform(Action::ExpectObject)));
        let (cause, help) = if member != path {
            (
                member.clone(),
                format!("set `{member}` to give it a stand-in, or set `{path}` to None"),
            )
        } else if is_used {
            (format!("{path}=NAME"), "set it to a new name to give it a stand-in".to_owned())
        } else {
            (
                format!("{path}=None"),
                "set it to None, or to a new name to give it a stand-in".to_owned(),
            )
        };
        let message = format!("cannot evaluate `{path}`, an object that only a running game has");
        Problem::error(Code::UnsetObject, address.span, message).with_cause(cause).with_help(help)
    }

    /// The path that the code goes on to follow from the object that it has just loaded.
    fn wanted_from(&self, mut path: String) -> String {
        for (step, control) in self.frame.following().enumerate() {
            let name = match (step % 3, control) {
                (0, Control::Perform(Action::ExpectObject))
                | (2, Control::Perform(Action::Load)) => continue,
                (1, &Control::Perform(Action::Variable { member, .. })) => {
                    self.context.name_of(member)
                }
                (1, Control::RefuseMember(problem)) => problem.cause.as_deref().unwrap_or_default(),
                _ => break,
            };
            path = format!("{path}.{name}");
        }
        path
    }
}
