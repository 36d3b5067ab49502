//! Variables that only a class which is not given could declare. A setting names each, and its value
//! tells the type.

use super::compiler::Compiler;
use crate::eval::context::{AssumedVariable, Context, Member};
use crate::eval::settings::Settings;
use crate::lang::ast::{Expr, ExprKind};
use crate::lang::{ClassId, Program, Type};
use crate::text::{CaselessStr, Fragment, is_word_byte, number};

/// Each name in the settings' paths, with the type that it would have. Most are declared after all.
pub fn assumed_variables(context: &mut Context<'_>, settings: &Settings) -> Vec<AssumedVariable> {
    let mut assumed = Vec::new();
    for setting in &settings.variables {
        let (path, value) = setting.text.whole().name_and_value();
        let mut compiler = Compiler::new(context, ClassId::OBJECT, value.span());
        if let Ok(path) = compiler.parse(path) {
            let ty = compiler.evident_type(value);
            compiler.list_names(&path, ty, &mut assumed);
        }
    }
    assumed
}

impl Compiler<'_, '_> {
    /// The type of a value that stands alone. A name that means nothing is taken for an object's.
    pub(super) fn evident_type(&mut self, text: Fragment<'_>) -> Option<Type> {
        // A number is written as in defaults, where `1e3` is a float.
        if number::parse::<f32>(&text).is_some() && !text.starts_with(char::is_alphabetic) {
            return Some(if text.parse::<i32>().is_ok() { Type::Int } else { Type::Float });
        }
        let expr = self.parse(text).ok()?;
        if let Some((id, _)) =
            expr.identifier().and_then(|name| self.program.find_tag(self.class, &name))
        {
            return Some(Type::Enum(id));
        }
        let ty = Compiler::new(self.context, ClassId::OBJECT, expr.span)
            .value(&expr)
            .map(|value| value.ty);
        match ty {
            Ok(Type::None) => Some(self.or_stand_in(Type::Unknown)),
            Ok(ty) => Some(ty),
            Err(_) => object_name(&expr).map(|_| self.or_stand_in(Type::Unknown)),
        }
    }

    fn list_names(&self, path: &Expr<'_>, ty: Option<Type>, assumed: &mut Vec<AssumedVariable>) {
        let struct_with_it = path.last_name().and_then(|name| {
            let mut structs = [Type::VECTOR, Type::PLANE, Type::ROTATOR].into_iter();
            structs.find(|whole| self.program.member_type(whole, &name).is_some())
        });
        match &path.kind {
            ExprKind::Identifier(name) => {
                assumed.extend(ty.map(|ty| AssumedVariable::new(name, ty)))
            }
            ExprKind::Member(owner, _) if struct_with_it.is_some() => {
                self.list_names(owner, struct_with_it, assumed)
            }
            ExprKind::Member(owner, name) => {
                assumed.extend(ty.map(|ty| AssumedVariable::new(name, ty)));
                self.list_names(owner, Some(self.or_stand_in(Type::Unknown)), assumed);
            }
            _ => {}
        }
    }

    /// The variable of that name that a setting declares. In the settings themselves, a name that no
    /// code has is more likely to be a slip.
    pub(super) fn assumed_member(&self, name: &str) -> Option<Member> {
        let position = self.context.assumed.iter().position(|variable| variable.name.is(name))?;
        let is_in_code = &self.context.assumed[position].is_in_code;
        (self.top_level.is_none()
            || *is_in_code.get_or_init(|| is_in_some_code(self.program, name)))
        .then_some(Member::Assumed(position))
    }
}

/// The name in `Bot` or in `Pawn(Bot)`.
pub fn object_name<'e>(expr: &Expr<'e>) -> Option<Fragment<'e>> {
    match &expr.kind {
        ExprKind::Call(_, arguments) if let [Some(only)] = &arguments[..] => only.identifier(),
        _ => expr.identifier(),
    }
}

/// Whether any function has the word, other than as the name of a parameter.
pub fn is_in_some_code(program: &Program<'_>, name: &str) -> bool {
    let mut functions =
        program.input_classes().flat_map(|class| program.class(class).ast.all_functions());
    functions.any(|function| {
        let code = function.code.map_or("", Fragment::as_str).as_bytes();
        let mut words = code.split(|&byte| !is_word_byte(byte));
        !function.parameters.iter().any(|parameter| parameter.variable.name.is(name))
            && words.any(|word| word.eq_ignore_ascii_case(name.as_bytes()))
    })
}
