//! What a variable holds before any code has run: zero, then whatever defaults say.

use super::value::Reference;
use super::{Context, MAX_ARRAY_LENGTH, Value};
use crate::script::defaults::Defaults;
use crate::script::{ClassId, Engine, Type, VariableId};
use crate::text::literal::{self, Action, Property, Step};
use crate::text::plane_literal::{cut_short, read_number};
use crate::text::{CaselessStr, MAX_NESTING, Problem, Span, abbreviated};

/// A value being filled in from the defaults of `class`.
struct Target<'v> {
    value: &'v mut Value,
    of: Type,
    class: ClassId,
    depth: usize,
}

impl Context<'_> {
    pub(super) fn blank(&mut self, of: &Type, span: Span) -> Result<Value, Problem> {
        self.blank_at(0, of, span)
    }

    fn blank_at(&mut self, depth: usize, of: &Type, span: Span) -> Result<Value, Problem> {
        if depth > MAX_NESTING {
            return Err(Problem::error(span, "this struct contains itself"));
        }
        self.spend(1, span)?;
        let program = self.program;
        Ok(match of {
            Type::Byte | Type::Int | Type::Enum(_) => Value::Int(0),
            Type::Float => Value::Float(0.0),
            Type::Bool => Value::Bool(false),
            Type::String => Value::String(String::new()),
            Type::Name => Value::Name("None".into()),
            Type::Object(_) | Type::Class(_) | Type::None | Type::Unknown => Value::Object(None),
            Type::DynamicArray(_) => Value::List(Vec::new()),
            Type::StaticArray(element, size) => {
                let element = self.blank_at(depth + 1, element, span)?;
                self.spend(element.weight().saturating_mul(*size), span)?;
                Value::List(vec![element; *size])
            }
            Type::Struct(id) => {
                let fields = program.fields(*id).map(|(class, field)| {
                    self.blank_at(depth + 1, &program.type_of(class, field), span)
                });
                let mut value = Value::List(fields.collect::<Result<_, _>>()?);
                for ancestor in program.struct_lineage(*id) {
                    let (class, declared) = program.structure(ancestor);
                    for property in declared.defaults.iter().flat_map(Defaults::own_properties) {
                        let (value, of) = (&mut value, of.clone());
                        let target = Target { value, of, class, depth };
                        let target = self.descend(target, property.path)?;
                        self.apply(target, property)?;
                    }
                }
                value
            }
        })
    }

    /// The default of a variable in a class, after each ancestor has had its say.
    pub(super) fn class_default(
        &mut self,
        class: ClassId,
        id: VariableId,
        span: Span,
    ) -> Result<Value, Problem> {
        let program = self.program;
        let (name, of) = (program.variable(id).name, program.variable_type(id));
        let mut value = self.blank(&of, span)?;
        let mut lineage: Vec<_> = program.lineage(class).collect();
        lineage.retain(|&class| program.find_variable(class, name) == Some(id));
        for &class in lineage.iter().rev() {
            for block in &program.class(class).ast.defaults {
                for property in block.own_properties() {
                    let mut steps = literal::steps(property.path);
                    let Some(first) = steps.next().filter(|first| first.name.is(name)) else {
                        continue;
                    };
                    self.doubt(block, property);
                    let (value, of) = (&mut value, of.clone());
                    let mut target = self.element(Target { value, of, class, depth: 0 }, first)?;
                    for step in steps {
                        target = self.field(target, step)?;
                    }
                    self.apply(target, property)?;
                }
            }
        }
        Ok(value)
    }

    /// Warns where a compiler is reported not to read what is read here.
    fn doubt(&mut self, block: &Defaults<'_>, property: &Property<'_>) {
        let has_spaces = matches!(&property.value, literal::Value::Group(group) if group.first_space().is_some());
        let reason = if block.brace_on_same_line.is_some() {
            "its block's opening brace is not on its own line"
        } else if has_spaces && self.dialect.predating(Engine::Ue3).is_some() {
            "it has spaces inside a struct"
        } else {
            return;
        };
        let message =
            format!("this default is read as written, but the compiler may drop it: {reason}");
        self.remarks.warn(Problem::warning(property.path, message));
    }

    fn descend<'v>(&mut self, target: Target<'v>, path: &str) -> Result<Target<'v>, Problem> {
        literal::steps(path).try_fold(target, |target, step| self.field(target, step))
    }

    fn field<'v>(&mut self, target: Target<'v>, step: Step<'_>) -> Result<Target<'v>, Problem> {
        let found = match target.of {
            Type::Struct(id) => self.program.find_field(id, step.name),
            _ => None,
        };
        let Some((position, of)) = found else {
            let (owner, name) = (self.program.describe(&target.of), abbreviated(step.name));
            return Err(Problem::error(step.name, format!("{owner} has no member `{name}`")));
        };
        let value = &mut target.value.items_mut()[position];
        self.element(Target { value, of, depth: target.depth + 1, ..target }, step)
    }

    /// Follows the step's index. A static array without one means its first element.
    fn element<'v>(&mut self, target: Target<'v>, step: Step<'_>) -> Result<Target<'v>, Problem> {
        let index = match (step.index, &target.of) {
            (Some(index), _) => self.program.size(target.class, index),
            (None, Type::StaticArray(..)) => Some(0),
            (None, _) => return Ok(target),
        };
        match (index, target.of.element()) {
            (Some(0), None) => Ok(target),
            (index, _) => self.element_at(target, index, step.name.into()),
        }
    }

    fn element_at<'v>(
        &mut self,
        target: Target<'v>,
        index: Option<usize>,
        span: Span,
    ) -> Result<Target<'v>, Problem> {
        let outside = || Problem::error(span, "this index is not in the array");
        let (index, of) = index.zip(target.of.element().cloned()).ok_or_else(outside)?;
        let depth = target.depth + 1;
        let items = target.value.items_mut();
        if matches!(target.of, Type::DynamicArray(_)) && index < MAX_ARRAY_LENGTH {
            while items.len() <= index {
                items.push(self.blank_at(depth, &of, span)?);
            }
        }
        let value = items.get_mut(index).ok_or_else(outside)?;
        Ok(Target { value, of, class: target.class, depth })
    }

    fn apply(&mut self, target: Target<'_>, property: &Property<'_>) -> Result<(), Problem> {
        match (property.action, &target.of) {
            _ if let Some(stray) = property.stray => {
                Err(Problem::error(stray, "this follows the closing bracket"))
            }
            (Action::Set, _) => self.assign(target, &property.value),
            (Action::Add, Type::DynamicArray(_)) => {
                let end = target.value.items().len();
                let added = self.element_at(target, Some(end), property.path.into())?;
                self.assign(added, &property.value)
            }
            (Action::Empty, Type::DynamicArray(_)) => {
                target.value.items_mut().clear();
                Ok(())
            }
            _ => Err(Problem::error(property.path, "cannot evaluate this change to a default")),
        }
    }

    fn assign(&mut self, target: Target<'_>, given: &literal::Value<'_>) -> Result<(), Problem> {
        let literal::Value::Group(group) = given else {
            if target.of == Type::Unknown || matches!(target.of, Type::Object(_)) {
                // Code that reads an object is refused, so its default does not matter.
                return Ok(());
            }
            *target.value = self.scalar(&target, given)?;
            return Ok(());
        };
        if !group.is_closed {
            return Err(cut_short(group));
        }
        let is_array = matches!(target.of, Type::DynamicArray(_));
        if is_array {
            target.value.items_mut().clear();
        }
        for (position, item) in group.items.iter().enumerate() {
            let whole = Target { value: &mut *target.value, of: target.of.clone(), ..target };
            let text = item.value.text();
            let part = match item.key {
                None if is_array => self.element_at(whole, Some(position), text.into())?,
                None => return Err(Problem::error(text, "this member has no name")),
                Some(_) if target.of == Type::Unknown => continue,
                Some(key) => self.descend(whole, key)?,
            };
            self.assign(part, &item.value)?;
        }
        Ok(())
    }

    fn scalar(&self, target: &Target<'_>, given: &literal::Value<'_>) -> Result<Value, Problem> {
        let text = given.unquoted();
        let tag = || self.program.find_tag(target.class, text).map(|(_, value)| value as i32);
        let value = match &target.of {
            Type::Float => Some(Value::Float(read_number(text)?)),
            Type::Int => Some(Value::Int(
                tag().map_or_else(|| read_number(text).map(|n: f64| n as i32), Ok)?,
            )),
            Type::Byte | Type::Enum(_) => {
                tag().or_else(|| text.parse::<u8>().ok().map(i32::from)).map(Value::Int)
            }
            Type::Bool if text.is_any(&["true", "1"]) => Some(true.into()),
            Type::Bool if text.is_any(&["false", "0"]) => Some(false.into()),
            Type::String => Some(super::compile::unescaped(text).into()),
            Type::Name => Some(super::compile::name_value(text.trim_matches('\''))),
            Type::Class(_) if text.is("None") => Some(Value::Object(None)),
            Type::Class(_) => {
                let path = text.split('\'').nth(1).unwrap_or(text);
                let class = self.program.class_named(path, target.class);
                class.map(|class| Value::Object(Some(Reference { class, is_instance: false })))
            }
            _ => None,
        };
        value.ok_or_else(|| {
            let (shown, wanted) = (abbreviated(text), self.program.describe(&target.of));
            Problem::error(text, format!("cannot read `{shown}` as a default of type {wanted}"))
        })
    }
}
