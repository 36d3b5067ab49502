//! Variables, and their members and elements.

use super::code::{DynamicArray, Form, Node, Place, Root};
use super::compiler::Compiler;
use super::lowered::{Lowered, Operand, Refusal, invalid, unavailable};
use crate::eval::context::Member;
use crate::eval::routine::Action;
use crate::eval::stored::{Reference, Stored};
use crate::lang::ast::{Expr, ExprKind};
use crate::lang::{ClassId, Engine, Type};
use crate::text::{CaselessStr, Code, Fragment, Problem, Span};

/// The most bytes that UE1 and UE2 can read through another object.
const MAX_CONTEXT_SIZE: usize = 255;
/// Members that every object has, and that only a game can fill.
const OBJECT_MEMBERS: [&str; 3] = ["Name", "Outer", "ObjectFlags"];

impl Compiler<'_, '_> {
    /// `self` or its class. In an `eval` expression, a fresh instance of `class`.
    pub(super) fn this(&self, class: ClassId, is_instance: bool, span: Span) -> Operand {
        let ty = if is_instance { Type::Object(class) } else { Type::Class(class) };
        if self.top_level.is_none() {
            return Operand { node: Node::combine([], Action::This { is_instance }, span), ty };
        }
        Operand::constant(Reference::from(class).instance_or_class(is_instance), ty, span)
    }

    pub(super) fn require_instance(&self, name: Fragment<'_>) -> Lowered<()> {
        if self.has_instance || self.is_measuring || self.top_level.is_some() {
            return Ok(());
        }
        let message = format!("`{name}` needs an instance, and this function is static");
        invalid(Code::NeedsInstance, name, message)
    }

    pub(super) fn identifier(&mut self, name: Fragment<'_>) -> Lowered {
        let span = name.into();
        if let Some((slot, ty)) = self.local(&name) {
            return Ok(Operand::local(*slot, ty.clone(), span));
        }
        let own_class = self.own_class().unwrap_or(self.class);
        if name.is("class") {
            return Ok(self.this(own_class, false, span));
        }
        if name.is("self") {
            self.require_instance(name)?;
            return Ok(self.this(own_class, true, span));
        }
        let class = self.variable_home(name)?;
        if self.program.find_variable(class, &name).is_some() {
            self.require_instance(name)?;
            self.use_as_self(class);
        } else if let Some(object) = self.object_from_setting(name)? {
            return Ok(object);
        }
        let this = self.this(class, true, span);
        self.class_member(this.node, class, name, false, span)
    }

    pub(super) fn class_member(
        &mut self,
        owner: Node,
        class: ClassId,
        name: Fragment<'_>,
        is_default: bool,
        span: Span,
    ) -> Lowered {
        if name.is("class") {
            let node = owner.expecting_object().ending_in(Action::ClassOf, span);
            return Ok(Operand { node, ty: Type::Class(class) });
        }
        if name.is_any(&OBJECT_MEMBERS) {
            return unavailable(name, &format!("`{name}`, which needs a running game"));
        }
        let Some(id) = self.program.find_variable(class, &name) else {
            return match self.named_constant(class, name)? {
                Some(constant) => Ok(constant),
                None if self.program.find_function(class, &name).is_some() => {
                    unavailable(name, &format!("the function or delegate `{name}` as a value"))
                }
                None => self.undeclared_member(owner, class, name, is_default, span),
            };
        };
        let variable = self.program.variable(id);
        let ty = self.checked_type(id.class, variable)?;
        let place = Place::variable(owner, Member::Declared(id), is_default, span)
            .read_only_if(variable.is_const);
        Ok(Operand { node: place.load(), ty })
    }

    /// A class that is not given may declare it, and a setting then tells its type.
    fn undeclared_member(
        &self,
        owner: Node,
        class: ClassId,
        name: Fragment<'_>,
        is_default: bool,
        span: Span,
    ) -> Lowered {
        let problem = self.undeclared(class, "variable", name)?;
        let Some(member) = self.assumed_member(&name) else {
            let owner = owner.expecting_object();
            let owner = if is_default { owner.then(Action::ClassOf, span) } else { owner };
            return Err(Refusal::Undeclared(Box::new((owner, problem))));
        };
        let node = Place::variable(owner, member, is_default, span).load();
        Ok(Operand { node, ty: self.context.type_of(member) })
    }

    /// The object or class that `owner` gives, and its class.
    pub(super) fn receiver(&mut self, owner: &Expr<'_>) -> Lowered<(Node, ClassId)> {
        match self.value(owner)? {
            Operand { node, ty: Type::Object(class) | Type::Class(class) } => Ok((node, class)),
            other => {
                let message =
                    format!("expected a class, found {}", self.program.describe(&other.ty));
                invalid(Code::TypeMismatch, owner.span, message)
            }
        }
    }

    pub(super) fn member(&mut self, owner: &Expr<'_>, name: Fragment<'_>, span: Span) -> Lowered {
        let (node, class, is_default) = match &owner.kind {
            ExprKind::Identifier(word) if word.is_any(&["default", "const"]) => {
                let class = self.variable_home(name)?;
                let this = self.this(class, false, span);
                return self.class_member(this.node, class, name, true, span);
            }
            ExprKind::Identifier(word)
                if self.local(word).is_none()
                    && let Type::Enum(id) = self.program.named_type(self.class, word) =>
            {
                let enumeration = self.program.enumeration(id);
                let tags = &enumeration.tags;
                return match enumeration.position_of(&name) {
                    Some(value) => Ok(Operand::tag(id, value, span)),
                    None if name.is("EnumCount") && self.context.dialect.is_ue1() => {
                        Ok(Operand::tag(id, tags.len(), span))
                    }
                    None if name.is("EnumCount") => {
                        Ok(Operand::constant(tags.len() as i32, Type::Int, span))
                    }
                    None => invalid(Code::UnknownName, name, format!("{word} has no `{name}`")),
                };
            }
            ExprKind::Member(inner, word) if word.is_any(&["default", "const"]) => {
                let (node, class) = self.receiver(inner)?;
                if Some(class) == self.program.stand_in() {
                    let check = Action::ExpectGivenClass(Box::new(self.lack_of_class(inner)));
                    (node.apply(check), class, true)
                } else {
                    (node, class, true)
                }
            }
            ExprKind::Member(_, word)
                if let Type::Enum(id) = self.program.named_type(self.class, word)
                    && self.program.enumeration(id).position_of(&name).is_some() =>
            {
                return unavailable(span, &format!("`{name}` by way of an object"));
            }
            _ => match self.value(owner)? {
                Operand { node, ty: Type::Object(class) } => (node, class, false),
                other => return self.part(other, name, span),
            },
        };
        let member = self.class_member(node, class, name, is_default, span)?;
        // Later engines are assumed to let `ArrayCount` look at an array of any size.
        if !self.is_measuring || self.context.dialect.is_ue1() {
            self.check_reach(&member.ty, span)?;
        }
        Ok(member)
    }

    /// The error for the defaults of an object that turns out to be of no given class.
    fn lack_of_class(&self, object: &Expr<'_>) -> Problem {
        let declared = object.last_name().and_then(|name| {
            let local = self.declared_classes.iter().find(|(own, _)| own.is(&name));
            let variable = || {
                self.program
                    .find_variable(self.class, &name)
                    .filter(|id| Some(id.class) != self.program.stand_in())
            };
            local.map(|&(_, class)| class).or_else(|| {
                Some(self.program.variable(variable()?).type_name.class_name()?.as_str())
            })
        });
        let message = "cannot evaluate the defaults of a class that is not given";
        let help = format!("give {} as well", declared.unwrap_or("the object's class"));
        Problem::error(Code::MissingClass, object.span, message).with_help(help)
    }

    /// Checks a value that comes through another object. Arrays of strings are exempt.
    pub(super) fn check_reach(&self, ty: &Type, span: Span) -> Lowered<()> {
        match self.context.dialect.predating(Engine::Ue3) {
            Some(engine)
                if *ty.innermost() != Type::String
                    && self.program.byte_size(ty) > MAX_CONTEXT_SIZE =>
            {
                let limit = format!("more than {MAX_CONTEXT_SIZE} bytes through another object");
                invalid(Code::Dialect, span, format!("{engine} cannot read {limit}"))
            }
            _ => Ok(()),
        }
    }

    /// A struct's field or an array's length.
    pub(super) fn part(&mut self, whole: Operand, name: Fragment<'_>, span: Span) -> Lowered {
        match whole.ty {
            Type::Struct(id) if let Some((position, ty)) = self.program.find_field(id, &name) => {
                Ok(Operand { node: self.place_of(whole.node).field(position, span).load(), ty })
            }
            Type::DynamicArray(_) if name.is("Length") => self.length(whole, span),
            Type::Class(_) if name.is_any(&OBJECT_MEMBERS) => {
                unavailable(name, "a class's name or package")
            }
            _ => {
                let message =
                    format!("{} has no member `{name}`", self.program.describe(&whole.ty));
                invalid(Code::UnknownName, name, message)
            }
        }
    }

    pub(super) fn element(&mut self, mut array: Operand, index: Node, span: Span) -> Lowered {
        // UT99 and UT2004 let script assign to the elements of a `const` dynamic array.
        let ignores_const = self.engine != Engine::Ue3 && matches!(array.ty, Type::DynamicArray(_));
        if ignores_const
            && let Form::Load(place) = &mut array.node.form
            && matches!(place.root, Root::Variable { .. })
        {
            place.is_read_only = false;
        }
        let (blank, ty) = match array.ty {
            Type::StaticArray(element, _) => (None, *element),
            Type::DynamicArray(element) => (Some(self.context.blank(&element, span)?), *element),
            other => {
                let message = format!("{} is not an array", self.program.describe(&other));
                return invalid(Code::TypeMismatch, array.node.span, message);
            }
        };
        Ok(Operand { node: self.place_of(array.node).element(index, blank, span).load(), ty })
    }

    pub(super) fn dynamic_array(&mut self, array: Operand, span: Span) -> Lowered<DynamicArray> {
        let blank = self.context.blank(array.ty.element().unwrap_or(&Type::Unknown), span)?;
        Ok(DynamicArray { place: self.place_of(array.node), blank })
    }

    pub(super) fn length(&mut self, array: Operand, span: Span) -> Lowered {
        let form = Form::Length(Box::new(self.dynamic_array(array, span)?));
        Ok(Operand { node: Node { form, span }, ty: Type::Int })
    }

    /// Where the value is, in a temporary if nowhere else.
    pub(super) fn place_of(&mut self, node: Node) -> Place {
        match node.form {
            Form::Load(place) => *place,
            _ => Place::temporary(self.add_slot(Stored::NOTHING), node),
        }
    }
}

/// Like [`writable`], but also a `const` variable, which a game changes in other ways.
pub(super) fn changeable(node: Node) -> Lowered<Place> {
    match node.form {
        Form::Load(place) if !matches!(place.root, Root::Temporary(_)) => Ok(*place),
        _ => invalid(Code::NotAVariable, node.span, "this is not a variable"),
    }
}

pub(super) fn writable(node: Node) -> Lowered<Place> {
    match node.form {
        Form::Load(place) if !place.is_read_only => Ok(*place),
        _ => invalid(Code::NotAVariable, node.span, "this is not a variable that can be changed"),
    }
}
