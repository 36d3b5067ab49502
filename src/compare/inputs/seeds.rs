//! The inputs of one case. Each is seeded when a version first needs it, and the other then gets the same.

use std::rc::Rc;

use fastrand::Rng;

use super::maker::Size;
use super::usual_range::{UsualRange, is_unit};
use crate::compare::inputs::words::Words;
use crate::eval::Value;
use crate::eval::world::class_and_name;
use crate::text::CaselessStr;

#[derive(Clone)]
pub struct Inputs {
    pub seeds: Vec<Seed>,
    pub style: Style,
    pub(super) rng: Rng,
    /// What effects may have changed and script has then read. Nothing else of that is seeded.
    pub(super) missed: Vec<String>,
    /// What a run has already used has since changed, so it must be made again.
    pub is_stale: bool,
    /// An object is held by a variable that could not hold one of its class.
    pub is_unfit: bool,
}

/// What the values that are yet to be seeded will be like.
#[derive(Clone, Copy)]
pub struct Style {
    pub size: Size,
    /// Whether values are put on boundaries: at zero, at each other, and at the code's own numbers.
    pub is_edgy: bool,
    /// That of every dynamic array, so that any count or index suits any of them.
    pub length: usize,
    /// Whether the optional parameters at the end are left out.
    pub omits: bool,
    /// Whether a variable is given its default, where it has one, as it mostly is in a game.
    pub prefers_defaults: bool,
    /// Whether an index may be any that its static array has, packed ints use all their bits, and
    /// strings are long.
    pub is_large: bool,
}

#[derive(Clone)]
pub struct Seed {
    pub key: Key,
    /// That of the parameter or the variable, which tells what its value is for.
    pub name: Rc<str>,
    /// `None` leaves an argument out, or leaves a variable with each version's own default.
    pub value: Option<Value>,
    /// The room that it has whatever its name says, and that it never leaves.
    pub limit: Option<UsualRange>,
    /// It is an input of a helper, which only a [`Sampler`](super::Sampler) can make.
    pub is_given: bool,
    pub is_used: bool,
}

#[derive(Clone)]
pub enum Key {
    Argument(usize),
    Variable(Rc<str>),
    /// What is asked, and how often it has been asked before.
    Answer(Rc<str>, usize),
}

impl Seed {
    pub fn is_direction(&self) -> bool {
        matches!(self.value, Some(Value::Vector(_))) && is_unit(&Words::new(&self.name))
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Argument(a), Self::Argument(b)) => a == b,
            (Self::Variable(a), Self::Variable(b)) => a.is(b),
            (Self::Answer(a, first), Self::Answer(b, second)) => first == second && a.is(b),
            _ => false,
        }
    }
}

impl Inputs {
    pub(super) fn new(style: Style, rng: Rng) -> Self {
        Self { seeds: Vec::new(), style, rng, missed: Vec::new(), is_stale: false, is_unfit: false }
    }

    /// The arguments of a function that is compared with a helper.
    pub fn given(arguments: impl IntoIterator<Item = (Value, UsualRange)>, seed: u64) -> Self {
        let seeds = arguments.into_iter().enumerate().map(|(position, (value, room))| Seed {
            key: Key::Argument(position),
            name: Rc::default(),
            value: Some(value),
            limit: Some(room),
            is_given: true,
            is_used: true,
        });
        let style = Style {
            size: Size::UpTo(100.0),
            is_edgy: false,
            length: 1,
            omits: false,
            prefers_defaults: false,
            is_large: false,
        };
        Self { seeds: seeds.collect(), ..Self::new(style, Rng::with_seed(seed)) }
    }

    pub fn value(&self, key: &Key) -> Option<&Value> {
        self.seeds.iter().find(|seed| seed.key == *key)?.value.as_ref()
    }

    pub fn values(&self) -> impl Iterator<Item = &Value> + Clone {
        self.seeds.iter().filter_map(|seed| seed.value.as_ref())
    }

    /// Those of a function that is compared with a helper.
    pub fn given_values(&self) -> Vec<Value> {
        self.seeds
            .iter()
            .filter(|seed| seed.is_given)
            .filter_map(|seed| seed.value.clone())
            .collect()
    }

    /// Gives a seed another value. An object has one class, so its other holders get that too.
    pub fn replace(&mut self, position: usize, value: Option<Value>) {
        if let Some(Value::StandIn(text)) = &value {
            for other in self.seeds.iter_mut().filter_map(|seed| seed.value.as_mut()) {
                if let Value::StandIn(other) = other
                    && other != text
                    && class_and_name(other).1.is(class_and_name(text).1)
                {
                    other.clone_from(text);
                    self.is_stale = true;
                }
            }
        }
        self.seeds[position].value = value;
    }

    /// A copy in which the seeds at those positions will be made afresh.
    pub fn without(&self, is_dropped: impl Fn(usize) -> bool, rng: &mut Rng) -> Self {
        let kept = self
            .seeds
            .iter()
            .enumerate()
            .filter(|&(position, seed)| seed.is_given || !is_dropped(position));
        let seeds = kept.map(|(_, seed)| seed.clone()).collect();
        Self { seeds, missed: self.missed.clone(), ..Self::new(self.style, rng.fork()) }
    }

    /// Has `run` call each version until none needs anything new.
    pub fn settle<T>(&mut self, mut run: impl FnMut(&mut Self) -> T) -> T {
        loop {
            (self.is_stale, self.is_unfit) = (false, false);
            self.seeds.iter_mut().for_each(|seed| seed.is_used = seed.is_given);
            let outcome = run(self);
            if !self.is_stale {
                return outcome;
            }
        }
    }

    pub fn drop_unused(&mut self) {
        self.seeds.retain(|seed| seed.is_used);
    }
}
