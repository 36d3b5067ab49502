//! The objects of one case.

use fastrand::Rng;

use super::clues::Clues;
use super::draw::Draw;
use super::seeds::{Key, Seed};
use crate::eval::Value;
use crate::eval::world::class_and_name;
use crate::lang::{ClassId, Program, StockClass};
use crate::text::CaselessStr;

/// Past this many, each object is `none`.
const MAX_STAND_INS: usize = 256;
/// How often one variable is followed, as in `First.Next.Next`, before a linked list ends.
const MAX_LINKS: usize = 2;
/// How often an object is one that the code compares it with.
const SAME_ONE_IN: u8 = 4;
/// How often it is any other of the case, as the instigator is the victim of its own rocket.
const TWICE_ONE_IN: u8 = 16;

/// A parameter, a variable or a result that needs an object.
pub struct Holder<'a> {
    pub program: &'a Program<'a>,
    /// Its own name.
    pub name: &'a str,
    /// What a new stand-in is called.
    pub stand_in: String,
    pub class: &'a str,
    /// Whether it must be a new stand-in, because a setting names it.
    pub must_exist: bool,
}

impl Holder<'_> {
    /// `seeds` are those of the case so far. With `may_be_twice`, it may be any object among them.
    pub fn object(
        &self,
        rng: &mut Rng,
        clues: &Clues,
        seeds: &[Seed],
        may_be_twice: bool,
    ) -> Value {
        if !self.must_exist {
            let objects = seeds.iter().filter(|seed| matches!(seed.value, Some(Value::StandIn(_))));
            if objects.count() >= MAX_STAND_INS
                || self.stand_in.matches(self.name).count() > MAX_LINKS
            {
                return Value::None;
            }
            let partners = clues.equated.iter().filter(|(own, _)| own.is(self.name));
            let known: Vec<_> =
                partners.filter_map(|(_, partner)| self.held_by(partner, seeds)).collect();
            if rng.u8(..SAME_ONE_IN) == 0
                && let Some(same) = rng.pick(known)
            {
                return same;
            }
            if may_be_twice
                && rng.u8(..TWICE_ONE_IN) == 0
                && let Some(same) = rng.pick(seeds).and_then(|seed| self.sharing(seed, seeds))
            {
                return same;
            }
        }
        let (mut chosen, name) = (rng.pick(self.possible_classes(clues)), &self.stand_in);
        if clues.reads_class && rng.bool() {
            chosen = chosen.map(|class| subclass(self.program, class).unwrap_or(class));
        }
        Value::StandIn(chosen.map_or_else(|| name.clone(), |class| format!("{class}({name})")))
    }

    /// The object that the code has under that name, if there is one yet and this could hold it.
    fn held_by(&self, holder: &str, seeds: &[Seed]) -> Option<Value> {
        if holder.is("None") {
            return Some(Value::None);
        }
        let found = seeds.iter().find(|seed| seed.name.is(holder))?.value.as_ref()?;
        (matches!(found, Value::StandIn(_)) && can_hold(self.program, self.class, found))
            .then(|| found.clone())
    }

    /// The object of that seed, if this could hold it too, or could if it were of a subclass.
    fn sharing(&self, seed: &Seed, seeds: &[Seed]) -> Option<Value> {
        let Some(object @ Value::StandIn(text)) = &seed.value else { return None };
        let (Some(class), name) = class_and_name(text) else { return None };
        // A link back to its own holder, or to an earlier one, would make a list with no end.
        let link = Key::Variable(format!("{name}.{}", self.name).into());
        if self.stand_in.mentions(name) || seeds.iter().any(|own| own.key == link) {
            return None;
        }
        if extends(self.program, class, self.class) {
            return Some(object.clone());
        }
        extends(self.program, self.class, class)
            .then(|| Value::StandIn(format!("{}({name})", self.class)))
    }

    /// The classes that the code takes the object to be of without asking, or else the declared class.
    /// With those come the subclasses that it asks about.
    fn possible_classes<'c>(&'c self, clues: &'c Clues) -> Vec<&'c str> {
        let fits = |class: &&str| extends(self.program, class, self.class);
        let tested = || clues.tested_classes.iter().map(String::as_str);
        let assumed = clues.assumed_classes.iter().filter(|(object, _)| object.is(self.name));
        let assumed = assumed.map(|(_, class)| class.as_str()).filter(fits);
        let unasked: Vec<_> =
            assumed.filter(|class| !tested().any(|asked| asked.is(class))).collect();
        let asked = clues.asked_classes.iter().map(String::as_str);
        let asked = tested().chain(asked.filter(|class| !tested().any(|known| known.is(class))));
        let Some(&assumed) = unasked.first() else {
            return asked.chain([self.class]).filter(fits).collect();
        };
        let narrower =
            asked.filter(|class| !class.is(assumed) && extends(self.program, class, assumed));
        unasked.iter().copied().chain(narrower).collect()
    }
}

/// Whether a variable of that class could hold the value. One of a class that is not known could hold any.
pub fn can_hold(program: &Program<'_>, declared: &str, value: &Value) -> bool {
    let class = match value {
        Value::StandIn(text) => class_and_name(text).0,
        Value::Object(class) => Some(class.as_str()),
        _ => None,
    };
    let is_known = || extends(program, declared, declared);
    class.is_none_or(|class| class.is(declared) || extends(program, class, declared) || !is_known())
}

/// This is false for a class that is neither given nor known by its name.
pub fn extends(program: &Program<'_>, class: &str, ancestor: &str) -> bool {
    let given = |name| program.class_named(name, ClassId::OBJECT);
    if let Some(ancestor) = given(ancestor) {
        return given(class).is_some_and(|class| program.inherits(class, ancestor));
    }
    let absent = match given(class) {
        Some(class) => program.missing_ancestor(class).map(|name| name.as_str()),
        None => Some(class),
    };
    let stock = absent.and_then(StockClass::named).zip(StockClass::named(ancestor));
    stock.is_some_and(|(class, ancestor)| class.inherits(ancestor))
}

fn subclass<'p>(program: &'p Program<'_>, class: &str) -> Option<&'p str> {
    let mut names =
        program.input_classes().map(|id| program.class(id).name).chain(StockClass::names());
    names.find(|own| !own.is(class) && extends(program, own, class))
}
