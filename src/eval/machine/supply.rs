//! Asking the world for variables and for answers, in a typed call.

use super::state::{Machine, Outcome};
use crate::Rotator;
use crate::eval::context::Member;
use crate::eval::game_function::Chance;
use crate::eval::routine::Question;
use crate::eval::stored::{Identity, Reference, Stored};
use crate::eval::world::{Need, Wanted};
use crate::lang::{ClassId, Type, ast};
use crate::text::{CaselessStr, Span};
use crate::value::Value;

/// The true classes of these variables, which the built-in class declares as actors.
const SURROUNDINGS: [(&str, &str); 4] = [
    ("Level", "LevelInfo"),
    ("WorldInfo", "WorldInfo"),
    ("Zone", "ZoneInfo"),
    ("PhysicsVolume", "PhysicsVolume"),
];

/// A variable, or a part of one.
struct NeededValue<'a> {
    need: Need,
    path: String,
    name: &'a str,
    /// With the class that has it, unless a setting declared it.
    declaration: Option<(ClassId, &'a ast::Variable<'a>)>,
    ty: Type,
    span: Span,
}

impl Machine<'_, '_> {
    /// Replaces the default of a variable with what the world gives.
    pub(super) fn supply(
        &mut self,
        owner: Reference,
        member: Member,
        value: &mut Stored,
        span: Span,
    ) -> Outcome {
        let (context, program) = (&*self.context, self.context.program);
        let name = context.name_of(member).to_owned();
        let part = NeededValue {
            need: match owner.identity {
                Identity::Own => Need::OwnVariable,
                Identity::StandIn(_) => Need::OtherVariable,
                Identity::Class => Need::Default,
            },
            path: context.short_path_of(owner, &name),
            name: &name,
            declaration: match member {
                Member::Declared(id) => Some((id.class, program.variable(id))),
                Member::Assumed(_) => None,
            },
            ty: context.type_of(member),
            span,
        };
        if !is_object(&part.ty) {
            self.supply_part(&part, value)?;
        }
        self.supply_objects(&part, value)
    }

    /// No literal can hold an object, so each one in a struct or an array is given by its own path.
    fn supply_objects(&mut self, part: &NeededValue<'_>, value: &mut Stored) -> Outcome {
        let program = self.context.program;
        match (&part.ty, value) {
            (ty, value) if is_object(ty) => self.supply_part(part, value)?,
            (&Type::VECTOR | &Type::PLANE | &Type::ROTATOR, _) => {}
            (&Type::Struct(id), Stored::List(members)) => {
                for ((class, field), member) in program.fields(id).zip(members) {
                    let (path, ty) =
                        (format!("{}.{}", part.path, field.name), program.type_of(class, field));
                    let field = NeededValue {
                        path,
                        ty,
                        name: &field.name,
                        declaration: Some((class, field)),
                        ..*part
                    };
                    self.supply_objects(&field, member)?;
                }
            }
            (Type::StaticArray(element, _) | Type::DynamicArray(element), Stored::List(items))
                if is_object(element) || matches!(**element, Type::Struct(_)) =>
            {
                for (index, item) in items.iter_mut().enumerate() {
                    let path = format!("{}[{index}]", part.path);
                    self.supply_objects(
                        &NeededValue { path, ty: (**element).clone(), ..*part },
                        item,
                    )?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn supply_part(&mut self, part: &NeededValue<'_>, value: &mut Stored) -> Outcome {
        let (Some(watch), context) = (&mut self.watch, &mut *self.context) else { return Ok(()) };
        let program = context.program;
        let is_built_in =
            part.declaration.is_some_and(|(class, _)| Some(class) == program.stand_in());
        let true_class = SURROUNDINGS.iter().find(|(name, _)| is_built_in && name.is(part.name));
        let declared = || Some(part.declaration?.1.type_name.innermost()?.as_str());
        let is_known = || value.check_known().is_ok() && !matches!(value, Stored::Absent);
        let given = watch.world.supply(&Wanted {
            program,
            need: part.need,
            key: &part.path,
            turn: 0,
            name: part.name,
            ty: &part.ty,
            class: true_class.map(|&(_, class)| class).or_else(declared).unwrap_or_default(),
            default: &|| is_known().then(|| Value::from_stored(context, value, &part.ty)),
        });
        let Some(given) = given else { return Ok(()) };
        let written = context.as_written(given.clone());
        *value = context.stored(&given, &part.ty, part.span)?;
        // After an attempt has been undone, a variable is asked for a second time.
        if watch.notes.variables.iter().all(|(path, _)| *path != part.path) {
            watch.notes.variables.push((part.path.clone(), written));
        }
        context.spend(value.weight(), part.span)
    }

    /// What the world gives in the place of a stub. It is absent if it gives nothing.
    pub(super) fn ask(&mut self, question: &Question, span: Span) -> Outcome<Stored> {
        let arguments: Vec<_> = question
            .arguments
            .iter()
            .map(|&local| self.locals[self.frame.base + local].clone())
            .collect();
        let Some(given) = self.answer_from_world(question) else { return Ok(Stored::Absent) };
        let answer = match (question.chance, given, &arguments[..]) {
            _ if !question.is_used => unused_answer(&question.ty),
            (Some(Chance::Rand), Value::Float(draw), [count]) => {
                count.check_known()?;
                Value::Int((f64::from(draw) * f64::from(count.int().max(0))) as i32)
            }
            (Some(Chance::RandRange), Value::Float(draw), [least, most]) => {
                arguments.iter().try_for_each(Stored::check_known)?;
                Value::Float(least.float() + (most.float() - least.float()) * draw)
            }
            (Some(Chance::RotRand), Value::Rotator(Rotator { pitch, yaw, roll }), _) => {
                let rolls = matches!(arguments[..], [Stored::Bool(true)]);
                Rotator::new(pitch & 0xFFFF, yaw & 0xFFFF, if rolls { roll & 0xFFFF } else { 0 })
                    .into()
            }
            (_, Value::StandIn(name), _) if question.need == Need::Spawned => {
                self.spawned(name, arguments.first(), &question.ty)
            }
            (_, given, _) => given,
        };
        let written = self.context.as_written(answer.clone());
        let stored = self.context.stored(&answer, &question.ty, span)?;
        if let Some(watch) = &mut self.watch {
            watch.asked.answers.push((question.stub.clone(), written));
            watch.asked.used.extend(question.is_used.then(|| question.stub.clone()));
        }
        Ok(stored)
    }

    fn answer_from_world(&mut self, question: &Question) -> Option<Value> {
        let (watch, program) = (self.watch.as_mut()?, self.context.program);
        let turns = watch.asked.turns.entry(question.key.clone()).or_default();
        let turn = std::mem::replace(turns, *turns + 1);
        if !question.is_used {
            return Some(Value::None);
        }
        let class =
            if let Type::Object(class) = question.ty { program.class(class).name } else { "" };
        let Question { need, ref key, ref name, ref ty, .. } = *question;
        watch.world.supply(&Wanted { program, need, key, turn, name, ty, class, default: &|| None })
    }

    /// It is of the class that was asked for, as far as that is known.
    fn spawned(&self, name: String, asked_for: Option<&Stored>, declared: &Type) -> Value {
        let program = self.context.program;
        let class = match (asked_for, declared) {
            (Some(Stored::Object(None)), _) => return Value::None,
            (Some(&Stored::Object(Some(Reference { class, identity: Identity::Class }))), _)
            | (_, &Type::Object(class)) => {
                Some(class).filter(|&class| Some(class) != program.stand_in())
            }
            _ => None,
        };
        Value::StandIn(
            class.map_or_else(
                || name.clone(),
                |class| format!("{}({name})", program.class(class).name),
            ),
        )
    }
}

fn is_object(ty: &Type) -> bool {
    ty.is_reference() || *ty == Type::Unknown
}

/// A call whose result is unused still takes its turn, and succeeds.
fn unused_answer(ty: &Type) -> Value {
    if *ty == Type::Bool { Value::Bool(true) } else { Value::None }
}
