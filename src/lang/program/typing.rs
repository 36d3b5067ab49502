//! From declarations to types.

use super::names::Program;
use crate::lang::ast::{self, ExprKind, TypeName};
use crate::lang::{ClassId, FunctionId, StructId, Type, VariableId};
use crate::text::{Caseless, CaselessStr, MAX_NESTING};

impl<'a> Program<'a> {
    /// The struct and its known ancestors, oldest first.
    pub fn struct_lineage(&self, id: StructId) -> Vec<StructId> {
        let parent_of = |&id: &StructId| {
            let (class, declared) = self.structure(id);
            match self.named_type(class, &declared.parent?) {
                Type::Struct(parent) => Some(parent),
                _ => None,
            }
        };
        let mut lineage: Vec<_> =
            std::iter::successors(Some(id), parent_of).take(MAX_NESTING).collect();
        lineage.reverse();
        lineage
    }

    /// The struct's fields in memory order, each with the class that resolves its type.
    pub fn fields(&self, id: StructId) -> impl Iterator<Item = (ClassId, &ast::Variable<'a>)> {
        self.struct_lineage(id).into_iter().flat_map(|id| {
            let (class, declared) = self.structure(id);
            declared.fields.iter().map(move |field| (class, field))
        })
    }

    /// The position and type of a struct's field.
    pub fn find_field(&self, id: StructId, name: &str) -> Option<(usize, Type)> {
        let mut fields = self.fields(id).enumerate();
        let (position, (class, field)) = fields.find(|(_, (_, field))| field.name.is(name))?;
        Some((position, self.type_of(class, field)))
    }

    /// The type of an object's variable, or of a struct's field.
    pub fn member_type(&self, owner: &Type, name: &str) -> Option<Type> {
        match *owner {
            Type::Struct(id) => Some(self.find_field(id, name)?.1),
            Type::Object(class) => Some(self.variable_type(self.find_variable(class, name)?)),
            _ => None,
        }
    }

    /// The name of that variable or field, in the letter case of its declaration.
    pub fn member_name(&self, owner: &Type, name: &str) -> Option<&'a str> {
        let declared = match *owner {
            Type::Struct(id) => {
                self.fields(id).map(|(_, field)| field.name).find(|own| own.is(name))?
            }
            Type::Object(class) => self.variable(self.find_variable(class, name)?).name,
            _ => return None,
        };
        Some(declared.as_str())
    }

    /// Whether `actual` is the struct `ancestor`, or one that extends it.
    pub fn is_struct(&self, actual: &Type, ancestor: StructId) -> bool {
        matches!(*actual, Type::Struct(id) if id == ancestor || self.struct_lineage(id).contains(&ancestor))
    }

    pub fn type_of(&self, class: ClassId, variable: &ast::Variable<'_>) -> Type {
        let element = self.resolve(class, &variable.type_name);
        match variable.size {
            // An array of unknown size still has elements of a known type.
            Some(size) => {
                Type::StaticArray(Box::new(element), self.size(class, &size).unwrap_or(0))
            }
            None => element,
        }
    }

    pub fn variable_type(&self, id: VariableId) -> Type {
        self.type_of(id.class, self.variable(id))
    }

    pub fn parameter_types(&self, id: FunctionId) -> impl Iterator<Item = Type> {
        let parameters = self.function(id).parameters.iter();
        parameters.map(move |parameter| self.type_of(id.class, &parameter.variable))
    }

    pub fn return_type(&self, id: FunctionId) -> Option<Type> {
        let returns = self.function(id).returns.as_ref()?;
        Some(self.resolve(id.class, returns))
    }

    fn resolve(&self, class: ClassId, name: &TypeName<'_>) -> Type {
        match name {
            TypeName::Named(name) => self.named_type(class, name),
            TypeName::Array(element) => Type::DynamicArray(Box::new(self.resolve(class, element))),
            TypeName::Class(limit) => {
                self.class_named(limit, class).map_or(Type::Unknown, Type::Class)
            }
        }
    }

    pub fn named_type(&self, class: ClassId, name: &str) -> Type {
        const BUILT_IN: [(&str, Type); 10] = [
            ("int", Type::Int),
            ("float", Type::Float),
            ("bool", Type::Bool),
            ("byte", Type::Byte),
            ("string", Type::String),
            ("name", Type::Name),
            ("class", Type::Class(ClassId::OBJECT)),
            // These three stay the prelude's even when a game's own `Object.uc` is an input.
            ("vector", Type::VECTOR),
            ("plane", Type::PLANE),
            ("rotator", Type::ROTATOR),
        ];
        if let Some((_, built_in)) = BUILT_IN.iter().find(|(word, _)| word.is(name)) {
            return built_in.clone();
        }
        self.inherited(class, name, |symbols| &symbols.types)
            .map(|(_, found)| found)
            .or_else(|| self.class_named(name, class).map(Type::Object))
            .or_else(|| self.global.types.get(&Caseless::new(name)).cloned())
            .unwrap_or(Type::Unknown)
    }

    /// The value of an array size or index: a number, a const, an enum or one of its tags.
    pub fn size(&self, class: ClassId, text: &str) -> Option<usize> {
        if let Ok(number) = text.parse() {
            return Some(number);
        }
        if let Some((_, value)) = self.find_const(class, text) {
            return match value.kind {
                ExprKind::Number(number) => number.parse().ok(),
                _ => None,
            };
        }
        match self.named_type(class, text) {
            Type::Enum(id) => Some(self.enumeration(id).tags.len()),
            _ => self.find_tag(class, text).map(|(_, value)| value),
        }
    }

    /// The least memory that the type takes in a 32-bit engine. Structs within structs are not
    /// followed, because a damaged one may contain itself.
    pub fn byte_size(&self, ty: &Type) -> usize {
        let flat_size = |ty: &Type| match ty.innermost() {
            Type::Byte | Type::Enum(_) | Type::Bool => 1,
            Type::String | &Type::VECTOR | &Type::ROTATOR => 12,
            &Type::PLANE => 16,
            _ => 4,
        };
        let size_with = |ty: &Type, element_size: usize| match ty {
            Type::StaticArray(_, length) => element_size.saturating_mul(*length),
            Type::DynamicArray(_) => 12,
            _ => element_size,
        };
        let Type::Struct(id) = *ty.innermost() else {
            return size_with(ty, flat_size(ty));
        };
        let fields = self.fields(id).map(|(class, field)| self.type_of(class, field));
        let sizes = fields.map(|field| size_with(&field, flat_size(&field)));
        size_with(ty, sizes.fold(0, usize::saturating_add))
    }

    /// The type as script spells it.
    pub fn describe(&self, described: &Type) -> String {
        match described {
            Type::Enum(id) => self.enumeration(*id).name.to_string(),
            Type::Struct(id @ (StructId::VECTOR | StructId::PLANE | StructId::ROTATOR)) => {
                self.structure(*id).1.name.to_lowercase()
            }
            Type::Struct(id) => self.structure(*id).1.name.to_string(),
            Type::Object(id) => self.class(*id).name.to_string(),
            Type::Class(id) => format!("class<{}>", self.class(*id).name),
            Type::StaticArray(element, size) => format!("{}[{size}]", self.describe(element)),
            Type::DynamicArray(element) => format!("array<{}>", self.describe(element)),
            Type::Byte => "byte".to_owned(),
            Type::Int => "int".to_owned(),
            Type::Float => "float".to_owned(),
            Type::Bool => "bool".to_owned(),
            Type::String => "string".to_owned(),
            Type::Name => "name".to_owned(),
            Type::None => "none".to_owned(),
            Type::Unknown => "unknown".to_owned(),
        }
    }
}
