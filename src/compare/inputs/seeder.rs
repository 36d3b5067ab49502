//! Seeds whatever a function needs: its arguments, its variables, chance, and the game's answers.

use std::cell::{Ref, RefCell};

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::SIZES;
use super::clues::Clues;
use super::draw::Draw;
use super::maker::{InputMaker, Size};
use super::objects::{Holder, can_hold, extends};
use super::scene::{LONGEST_LIST, Scene};
use super::seeds::{Inputs, Key, Seed, Style};
use super::usual_range::UsualRange;
use crate::compare::pairing::target::{Parameter, Target};
use crate::eval::world::{Need, Wanted, World};
use crate::eval::{Setup, Value};
use crate::lang::{ClassId, Program, Type};
use crate::text::{CaselessStr, add_name};

/// How often the optional parameters at the end are left out.
const OMITTED_ONE_IN: u8 = 4;
const DEFAULTS_ONE_IN: usize = 7;
const LARGE_STYLE_ONE_IN: usize = 11;
/// How often a trace hits nothing.
const MISS_ONE_IN: u8 = 3;
const LONGEST_INDEXED_LIST: usize = 32;
const LONGEST_LARGE_LIST: usize = 2_048;
/// How many subclasses a variable that holds a class may get.
const MOST_SUBCLASSES: usize = 8;
/// The largest float under 1.
const LARGEST_DRAW: f32 = 1.0 - f32::EPSILON / 2.0;

pub enum Purpose {
    /// A function that stands for a helper keeps the defaults of its variables.
    Helper,
    TestVectors,
    /// With the variables whose defaults differ, which are often left with each version's own.
    Versions(Vec<String>),
}

pub struct Seeder<'s> {
    pub parameters: Vec<Parameter<'s>>,
    target: Target<'s>,
    setup: &'s Setup,
    purpose: Purpose,
    clues: RefCell<Clues>,
    subclasses: RefCell<FxHashMap<String, Vec<String>>>,
}

impl<'s> Seeder<'s> {
    pub fn new(
        targets: &[Target<'s>],
        parameters: Vec<Parameter<'s>>,
        setup: &'s Setup,
        purpose: Purpose,
    ) -> Self {
        let clues = RefCell::new(Clues::read(targets));
        Self {
            parameters,
            target: targets[0],
            setup,
            purpose,
            clues,
            subclasses: RefCell::default(),
        }
    }

    pub fn clues(&self) -> Ref<'_, Clues> {
        self.clues.borrow()
    }

    /// From now on, objects may be of these classes too.
    pub fn learn_of(&self, classes: &[String]) {
        let known = &mut self.clues.borrow_mut().asked_classes;
        classes.iter().for_each(|class| add_name(known, class));
    }

    /// The inputs of the case of that number, none of which is seeded yet.
    pub fn fresh(&self, rng: &mut Rng, number: usize) -> Inputs {
        let (clues, is_edgy) = (self.clues(), number % 3 == 2);
        let shortest = usize::from(clues.needs_element || !is_edgy);
        let is_large = matches!(self.purpose, Purpose::Versions(_))
            && !clues.repeats
            && number % LARGE_STYLE_ONE_IN == LARGE_STYLE_ONE_IN - 1;
        let limit = if is_large { LONGEST_LARGE_LIST } else { LONGEST_INDEXED_LIST };
        let longest = clues.room.unwrap_or(LONGEST_LIST).clamp(1, limit);
        let style = Style {
            size: SIZES[number % SIZES.len()],
            is_edgy,
            length: rng.index(shortest..=longest),
            omits: rng.u8(..OMITTED_ONE_IN) == 0,
            prefers_defaults: number % DEFAULTS_ONE_IN == DEFAULTS_ONE_IN - 1,
            is_large,
        };
        Inputs::new(style, rng.fork())
    }

    /// One for each of its parameters. `None` is one that is left out.
    pub fn arguments(&self, inputs: &mut Inputs) -> Vec<Option<Value>> {
        let program = self.target.program;
        let is_needed =
            |parameter: &Parameter<'_>| !parameter.is_optional || self.setup.sets(parameter.name);
        let arguments = self.parameters.iter().enumerate().map(|(position, parameter)| {
            let may_omit = !self.parameters[position..].iter().any(is_needed);
            let make = |inputs: &mut Inputs| {
                (!(may_omit && inputs.style.omits)).then(|| self.argument(inputs, parameter))
            };
            let value = seeded(
                inputs,
                Key::Argument(position),
                parameter.name,
                limit_of(&parameter.ty),
                make,
            );
            inputs.is_unfit |=
                value.as_ref().is_some_and(|value| !can_hold(program, &parameter.type_name, value));
            value
        });
        arguments.collect()
    }

    fn argument(&self, inputs: &mut Inputs, parameter: &Parameter<'_>) -> Value {
        let (program, name) = (self.target.program, parameter.name);
        match parameter.ty {
            Type::Class(limit) => self.class(&mut inputs.rng, program, limit),
            Type::Object(_) | Type::Unknown => {
                // An expression would take the name of one of `self`'s variables for that variable.
                let is_taken = program.find_variable(self.target.class, name).is_some();
                let stand_in = if is_taken { format!("{name}Argument") } else { name.to_owned() };
                let must_exist = self.setup.sets(&stand_in);
                self.object(
                    inputs,
                    &Holder { program, name, stand_in, class: &parameter.type_name, must_exist },
                )
            }
            ref ty => match self.value(inputs, program, name, ty) {
                // The objects in a list cannot be written in a call.
                Some(Value::Array(items)) if items.contains(&Value::None) => {
                    Value::Array(Vec::new())
                }
                Some(value) => value,
                None if ty.element().is_some() => Value::Array(Vec::new()),
                None => Value::Struct(Vec::new()),
            },
        }
    }

    pub fn world<'w>(&'w self, inputs: &'w mut Inputs) -> impl World + use<'w, 's> {
        SeededWorld { seeder: self, inputs }
    }

    fn make(&self, inputs: &mut Inputs, wanted: &Wanted<'_>) -> Option<Value> {
        let &Wanted { program, need, key, turn, name, ty, class, default } = wanted;
        let is_edited = matches!(&self.purpose, Purpose::Versions(edited) if edited.iter().any(|own| own.is(name)));
        let letters: String = key.chars().filter(char::is_ascii_alphanumeric).collect();
        let numbered = || format!("{letters}{}", turn + 1);
        let stand_in = match need {
            Need::Draw => return Some(draw(inputs).into()),
            Need::Spawned => return Some(Value::StandIn(numbered())),
            // Code reads a class's default as it would a constant.
            Need::Default
                if default().is_some()
                    && !self.clues().varying_defaults.iter().any(|own| own.is(name)) =>
            {
                return None;
            }
            Need::OwnVariable if is_edited && inputs.rng.bool() && default().is_some() => {
                return None;
            }
            Need::Answer if ty.is_reference() && inputs.rng.u8(..MISS_ONE_IN) == 0 => {
                return Some(Value::None);
            }
            Need::Answer | Need::Aftermath => numbered(),
            _ => format!("The{}", letters.strip_prefix("The").unwrap_or(&letters)),
        };
        match *ty {
            Type::Class(limit) => {
                let usual = default().filter(|class| *class != Value::None && inputs.rng.bool());
                Some(usual.unwrap_or_else(|| self.class(&mut inputs.rng, program, limit)))
            }
            Type::Object(_) | Type::Unknown => Some(
                self.object(inputs, &Holder { program, name, stand_in, class, must_exist: false }),
            ),
            _ => {
                let usual =
                    inputs.style.prefers_defaults.then(default).flatten().filter(is_a_setting);
                usual.or_else(|| self.value(inputs, program, name, ty))
            }
        }
    }

    fn value(
        &self,
        inputs: &mut Inputs,
        program: &Program<'_>,
        name: &str,
        ty: &Type,
    ) -> Option<Value> {
        let vectors =
            inputs.values().filter(|value| matches!(value, Value::Vector(_) | Value::Plane(_)));
        let (vectors, style) = (vectors.map(Value::xyz).collect(), inputs.style);
        let maker = InputMaker {
            roles: &[],
            rng: &mut inputs.rng,
            size: style.size,
            longest_list: usize::MAX,
        };
        let has_long_directions = matches!(self.purpose, Purpose::Versions(_));
        Scene { maker, clues: &self.clues(), style, vectors, has_long_directions }
            .value(program, name, ty, 0)
    }

    fn object(&self, inputs: &mut Inputs, holder: &Holder<'_>) -> Value {
        let may_be_twice = matches!(self.purpose, Purpose::Versions(_));
        holder.object(&mut inputs.rng, &self.clues(), &inputs.seeds, may_be_twice)
    }

    /// The limit itself, one of its first subclasses, or one that the code has asked about.
    fn class(&self, rng: &mut Rng, program: &Program<'_>, limit: ClassId) -> Value {
        let (name, mut known) = (program.class(limit).name, self.subclasses.borrow_mut());
        let subclasses = known.entry(name.to_owned()).or_insert_with(|| {
            let below =
                program.input_classes().filter(|&id| id != limit && program.inherits(id, limit));
            let classes = [limit].into_iter().chain(below.take(MOST_SUBCLASSES));
            classes.map(|id| program.class(id).name.to_owned()).collect()
        });
        let clues = self.clues();
        let asked = clues.asked_classes.iter().filter(|class| extends(program, class, name));
        let all: Vec<_> = subclasses.iter().chain(asked).collect();
        Value::Class(all[rng.index(..all.len())].clone())
    }
}

struct SeededWorld<'w, 's> {
    seeder: &'w Seeder<'s>,
    inputs: &'w mut Inputs,
}

impl World for SeededWorld<'_, '_> {
    fn supply(&mut self, wanted: &Wanted<'_>) -> Option<Value> {
        let key = match wanted.need {
            Need::OwnVariable | Need::OtherVariable | Need::Default => match self.seeder.purpose {
                Purpose::Helper => return None,
                _ => Key::Variable(wanted.key.into()),
            },
            Need::Aftermath if !self.inputs.missed.iter().any(|key| key.is(wanted.key)) => {
                return None;
            }
            _ => Key::Answer(wanted.key.into(), wanted.turn),
        };
        let limit = if wanted.need == Need::Draw {
            Some(UsualRange::Between(0.0, LARGEST_DRAW))
        } else {
            limit_of(wanted.ty)
        };
        let value = seeded(self.inputs, key, wanted.name, limit, |inputs| {
            self.seeder.make(inputs, wanted)
        })?;
        self.inputs.is_unfit |= !can_hold(wanted.program, wanted.class, &value);
        Some(value)
    }

    fn miss(&mut self, key: &str) {
        if !self.inputs.missed.iter().any(|known| known.is(key)) {
            self.inputs.missed.push(key.to_owned());
            self.inputs.is_stale = true;
        }
    }
}

/// The value of the seed with that key, which is made if there is none.
fn seeded(
    inputs: &mut Inputs,
    key: Key,
    name: &str,
    limit: Option<UsualRange>,
    make: impl FnOnce(&mut Inputs) -> Option<Value>,
) -> Option<Value> {
    let position = inputs.seeds.iter().position(|seed| seed.key == key).unwrap_or_else(|| {
        let (value, position) = (make(inputs), inputs.seeds.len());
        inputs.seeds.push(Seed {
            key,
            name: name.into(),
            value: None,
            limit,
            is_given: false,
            is_used: true,
        });
        inputs.replace(position, value);
        position
    });
    inputs.seeds[position].is_used = true;
    inputs.seeds[position].value.clone()
}

fn limit_of(ty: &Type) -> Option<UsualRange> {
    (*ty.innermost() == Type::Byte).then_some(UsualRange::Between(0.0, u8::MAX.into()))
}

/// Among whole numbers it is a quarter, which makes a readable example.
fn draw(inputs: &mut Inputs) -> f32 {
    match inputs.style.size {
        Size::Whole => f32::from(inputs.rng.u8(..4)) / 4.0,
        Size::UpTo(_) => inputs.rng.f32(),
    }
}

/// Whether a default is a number or a vector that someone has chosen. A zero mostly waits to be set.
fn is_a_setting(default: &Value) -> bool {
    match *default {
        Value::Int(number) => number != 0,
        Value::Float(_) | Value::Vector(_) => default.floats().iter().any(|&float| float != 0.0),
        _ => false,
    }
}
