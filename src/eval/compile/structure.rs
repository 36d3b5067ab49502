//! Structs that are written out member by member.

use super::{Compiler, Lowered, Operand, invalid, unavailable};
use crate::eval::ir::Operation;
use crate::script::Type;
use crate::script::ast::GivenMember;
use crate::text::{Fragment, Span};

impl Compiler<'_, '_> {
    /// `Construct<T>(A, B)`. A member that is not given is zero.
    pub(super) fn construct(
        &mut self,
        structure: Fragment<'_>,
        members: &[GivenMember<'_>],
        span: Span,
    ) -> Lowered {
        let program = self.program;
        let ty @ Type::Struct(id) = program.named_type(self.class, &structure) else {
            return unavailable(
                structure,
                &format!("`{structure}`, which no given class declares as a struct"),
            );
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
                return invalid(value.span, format!("{structure} has no member for this"));
            };
            field.node = self.value_as(value, &field.ty)?;
        }
        let nodes = fields.into_iter().map(|field| field.node).collect();
        Ok(Operand::new(Operation::List(nodes), ty, span))
    }
}
