//! A script function, with the class and the state that it is called in.

use crate::eval::{Own, Setup, Value};
use crate::lang::ast::{self, TypeName};
use crate::lang::{ClassId, FunctionId, Program, Type};
use crate::text::CaselessStr;

#[derive(Clone, Copy)]
pub struct Target<'s> {
    pub program: &'s Program<'s>,
    /// It may only inherit the function.
    pub class: ClassId,
    /// `None` is the auto state.
    pub state: Option<&'s str>,
    pub function: FunctionId,
}

pub struct Parameter<'s> {
    pub name: &'s str,
    pub ty: Type,
    /// The type as it is declared, since `ty` has no name for one that is not among the inputs.
    pub type_name: String,
    pub is_out: bool,
    pub is_optional: bool,
}

impl<'s> Target<'s> {
    /// The version that the evaluator would run. A class that lacks the state is in its auto state.
    pub fn find(
        program: &'s Program<'s>,
        class: ClassId,
        state: Option<&str>,
        name: &str,
    ) -> Option<Self> {
        let named = state.and_then(|name| program.find_state(class, name));
        let (current, state) = match named {
            Some(id) => (named, Some(program.state(id).name.as_str())),
            None if state.is_some_and(|name| name.is("None")) => (None, Some("None")),
            None => (program.auto_state(class), None),
        };
        let function = program.find_function_in_state(class, current, name)?;
        Some(Self { program, class, state, function })
    }

    pub fn own(self) -> Own {
        let (program, class) = (self.program, self.class);
        Own {
            class,
            state: self
                .state
                .map_or_else(|| program.auto_state(class), |name| program.find_state(class, name)),
        }
    }

    pub fn declaration(self) -> &'s ast::Function<'s> {
        self.program.function(self.function)
    }

    pub fn name(self) -> &'s str {
        self.declaration().name.as_str()
    }

    pub fn class_name(self) -> &'s str {
        self.program.class(self.class).name
    }

    /// As in `Rocket.HitWall`, or `Rocket.Flying.HitWall` for one that a state declares.
    pub fn full_name(self) -> String {
        let state = self.function.state().map(|id| self.program.state(id).name.as_str());
        let parts: Vec<_> =
            [self.class_name()].into_iter().chain(state).chain([self.name()]).collect();
        parts.join(".")
    }

    /// The class's package, or else its source.
    pub fn file(self) -> &'s str {
        let source = &self.program.class(self.class).file.source;
        source.package().unwrap_or(source.name())
    }

    pub fn is_inherited(self) -> bool {
        self.function.class != self.class
    }

    /// Whether a plain call of its name could mean nothing else.
    pub fn is_only_declaration(self) -> bool {
        let classes = self.program.input_classes();
        classes.filter(|&id| self.program.declares_function(id, self.name())).eq([self.class])
    }

    /// Those that are not fixed.
    pub fn free_parameters(self, setup: &Setup) -> Vec<Parameter<'s>> {
        let typed =
            self.declaration().parameters.iter().zip(self.program.parameter_types(self.function));
        let free =
            typed.filter(|(declared, _)| setup.fixed_value(&declared.variable.name).is_none());
        let parameters = free.map(|(declared, ty)| Parameter {
            name: declared.variable.name.as_str(),
            type_name: match (&declared.variable.type_name, &ty) {
                (TypeName::Named(name), Type::Unknown) => name.to_string(),
                (TypeName::Class(limit), Type::Unknown) => format!("class<{limit}>"),
                _ => self.program.describe(&ty),
            },
            ty,
            is_out: declared.is_out && !declared.variable.is_const,
            is_optional: declared.is_optional,
        });
        parameters.collect()
    }

    /// The position, the name and the value of each parameter that is fixed.
    pub fn fixed_parameters(self, setup: &Setup) -> impl Iterator<Item = (usize, &'s str, &str)> {
        self.declaration().parameters.iter().enumerate().filter_map(|(position, declared)| {
            let name = declared.variable.name.as_str();
            Some((position, name, setup.fixed_value(name)?))
        })
    }

    /// One for each parameter that is declared, from those for the free ones.
    pub fn spread(self, setup: &Setup, arguments: Vec<Option<Value>>) -> Vec<Option<Value>> {
        let mut arguments = arguments.into_iter();
        let parameters = self.declaration().parameters.iter();
        let is_free =
            parameters.map(|declared| setup.fixed_value(&declared.variable.name).is_none());
        is_free.map(|is_free| if is_free { arguments.next().flatten() } else { None }).collect()
    }

    /// A call with those arguments for the free parameters. One that is empty or missing is left out.
    pub fn expression(self, setup: &Setup, arguments: impl IntoIterator<Item = String>) -> String {
        let mut arguments = arguments.into_iter();
        let texts = self.declaration().parameters.iter().map(|declared| {
            let fixed = setup.fixed_value(&declared.variable.name).map(str::to_owned);
            fixed.or_else(|| arguments.next()).unwrap_or_default()
        });
        let list = texts.collect::<Vec<_>>().join(", ");
        format!("{}({})", self.name(), list.trim_end_matches([',', ' ']))
    }
}
