//! Structs that are written out member by member.

use super::code::Node;
use super::compiler::Compiler;
use super::lowered::{Lowered, Operand, invalid, unavailable};
use crate::eval::routine::Action;
use crate::eval::stored::Stored;
use crate::lang::ast::GivenMember;
use crate::lang::{StructId, Type};
use crate::text::literal::{self, PropertyValue};
use crate::text::{Code, Fragment, Problem, Span};

impl Compiler<'_, '_> {
    /// `(X=1,Y=2)`, as results are printed. It is the struct that is expected there, or else the
    /// one that its members tell. A member that is not given is zero.
    pub(super) fn members(&mut self, text: Fragment<'_>) -> Lowered<(Stored, Type)> {
        let (_, value) = literal::group(text).map_err(Problem::from)?;
        let ty = match self.expected_struct {
            // A plane can be passed for a vector.
            Some((span, id)) if span == text.span() && id != StructId::VECTOR => Type::Struct(id),
            _ => type_by_members(&value),
        };
        let mut stored = self.context.blank(&ty, text.span())?;
        stored.merge(self.context.written(&value, &ty, self.class)?);
        Ok((stored, ty))
    }

    /// `Construct<T>(A, B)`. A member that is not given is zero.
    pub(super) fn construct(
        &mut self,
        structure: Fragment<'_>,
        members: &[GivenMember<'_>],
        span: Span,
    ) -> Lowered {
        let program = self.program;
        let ty @ Type::Struct(id) = program.named_type(self.class, &structure) else {
            let what = format!("`{structure}`, which no given class declares as a struct");
            return unavailable(structure, &what);
        };
        let mut fields = Vec::new();
        for (class, field) in program.fields(id) {
            let ty = program.type_of(class, field);
            fields.push(Operand::constant(self.context.blank(&ty, span)?, ty, span));
        }
        for (own_position, GivenMember { name, value }) in members.iter().enumerate() {
            let position = match name {
                Some(name) => program.find_field(id, name).map(|(position, _)| position),
                None => Some(own_position),
            };
            let Some(field) = position.and_then(|position| fields.get_mut(position)) else {
                let message = format!("{structure} has no member for this");
                return invalid(Code::UnknownName, value.span, message);
            };
            field.node = self.value_as(value, &field.ty)?;
        }
        let action = Action::List(fields.len());
        let nodes = fields.into_iter().map(|field| field.node);
        Ok(Operand { node: Node::combine(nodes, action, span), ty })
    }
}

fn type_by_members(value: &PropertyValue<'_>) -> Type {
    let has = |name| matches!(value, PropertyValue::Group(group) if group.get(name).is_some());
    if has("W") {
        Type::PLANE
    } else if has("Pitch") || has("Yaw") || has("Roll") {
        Type::ROTATOR
    } else {
        Type::VECTOR
    }
}
