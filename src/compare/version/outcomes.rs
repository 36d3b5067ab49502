//! All that a version did, set out so that it lines up with what the other did.

use std::borrow::Cow;

use crate::Rotator;
use crate::compare::helper::THE_RESULT;
use crate::compare::inputs::Key;
use crate::compare::pairing::standard::{Case, OWN, REFERENCE};
use crate::compare::running::results::{Decision, Results};
use crate::compare::running::side::Side;
use crate::eval::world::class_and_name;
use crate::eval::{Argument, Conduct, MadeCall, Value};
use crate::text::CaselessStr;

/// One thing that a version may do.
pub enum Outcome<'c> {
    /// The result, or an `out` parameter by its position.
    Returned(usize, &'c str),
    Variable(&'c str),
    /// By its position.
    Call(usize),
    /// How many calls there are.
    Calls,
    Log,
}

/// The parts of a case, which are all that either version did in it.
pub struct Layout<'c, 's> {
    pub sides: &'c [Side<'s>; 2],
    pub case: &'c Case,
}

impl<'c> Layout<'c, '_> {
    pub fn parts(&self) -> Vec<Outcome<'c>> {
        let conducts = &self.case.conducts;
        let returned = self
            .returned(&conducts[OWN])
            .enumerate()
            .map(|(at, (name, _))| Outcome::Returned(at, name));
        let paths = self.paths(|conduct| conduct.writes.iter().map(|write| &*write.path).collect());
        let calls =
            (0..conducts[OWN].calls.len().min(conducts[REFERENCE].calls.len())).map(Outcome::Call);
        returned
            .chain(paths.into_iter().map(Outcome::Variable))
            .chain(calls)
            .chain([Outcome::Calls, Outcome::Log])
            .collect()
    }

    /// Those that either version has, each once.
    fn paths(&self, of: impl Fn(&'c Conduct) -> Vec<&'c str>) -> Vec<&'c str> {
        let mut paths: Vec<&str> = Vec::new();
        for (side, conduct) in self.case.conducts.iter().enumerate() {
            for path in of(conduct).into_iter().map(|path| self.shared_path(side, path)) {
                if !paths.iter().any(|known| known.is(path)) {
                    paths.push(path);
                }
            }
        }
        paths
    }

    /// The other version's class may have another name, so its own defaults are written without it.
    fn shared_path<'p>(&self, side: usize, path: &'p str) -> &'p str {
        let class = self.sides[side].target.class_name();
        let within = || path.strip_start("class'")?.strip_start(class)?.strip_prefix("'.");
        within().unwrap_or(path)
    }

    fn returned<'o>(&self, conduct: &'o Conduct) -> impl Iterator<Item = (&'o str, &'o Value)> {
        let setup = self.sides[OWN].setup;
        let outs = conduct.outs.iter().filter(|(name, _)| setup.fixed_value(name).is_none());
        let result = conduct.result.iter().flatten().map(|value| (THE_RESULT, value));
        result.chain(outs.map(|(name, value)| (&**name, value)))
    }

    pub fn add(&self, part: &Outcome<'_>, side: usize, conduct: &Conduct, results: &mut Results) {
        let mut flat = Flat { results, own_class: self.sides[side].target.class_name() };
        match *part {
            Outcome::Returned(position, _) => self
                .returned(conduct)
                .skip(position)
                .take(1)
                .for_each(|(_, value)| flat.value(value)),
            Outcome::Variable(path) => {
                let written = conduct.writes.iter().map(|write| (&*write.path, &write.after));
                flat.value(&self.held(side, path, written));
            }
            Outcome::Call(position) => conduct
                .calls
                .get(position)
                .into_iter()
                .for_each(|call| self.add_call(position, side, call, &mut flat)),
            Outcome::Calls => flat.results.count(conduct.calls.len()),
            Outcome::Log => {
                conduct.log.iter().for_each(|line| flat.text(line));
                flat.results.count(conduct.goes_out_of_bounds());
            }
        }
    }

    fn add_call(&self, position: usize, side: usize, call: &MadeCall, flat: &mut Flat<'_>) {
        flat.results.decisions.push(Decision::Word(call.function.clone()));
        let [own, other] = self.case.conducts.each_ref().map(|conduct| &conduct.calls[position]);
        let operand = |call: &'_ MadeCall, at: usize| {
            call.operands().nth(at).cloned().unwrap_or(Argument::Omitted)
        };
        for at in 0..=own.arguments.len().max(other.arguments.len()) {
            match operand(call, at) {
                _ if !operand(own, at).can_be_compared_with(&operand(other, at)) => {}
                Argument::Omitted => flat.value(&Value::None),
                Argument::Value(value) => flat.value(&value),
                Argument::Text(unworked) => {
                    flat.results.decisions.push(Decision::Object(unworked.text.replace(' ', "")))
                }
            }
        }
        // The end of the run would not show these.
        for path in self.paths(|conduct| {
            conduct.calls[position].before.iter().map(|(path, _)| &**path).collect()
        }) {
            flat.value(&self.held(
                side,
                path,
                call.seen.iter().map(|(path, value)| (&**path, value)),
            ));
        }
    }

    /// What a variable holds after those writes, whether or not it is among them.
    fn held<'v>(
        &'v self,
        side: usize,
        path: &str,
        mut written: impl Iterator<Item = (&'v str, &'v Value)>,
    ) -> Cow<'v, Value> {
        let own =
            written.find(|(own, _)| self.shared_path(side, own).is(path)).map(|(_, value)| value);
        let at_start = || {
            [side, 1 - side].into_iter().find_map(|side| {
                let mut writes = self.case.conducts[side].writes.iter();
                writes.find(|write| self.shared_path(side, &write.path).is(path))?.before.as_ref()
            })
        };
        let seeded = || self.case.inputs.value(&Key::Variable(path.into()));
        own.or_else(at_start)
            .or_else(seeded)
            .map_or_else(|| Cow::Owned(Value::Tag("unknown".into())), Cow::Borrowed)
    }
}

struct Flat<'r> {
    results: &'r mut Results,
    own_class: &'r str,
}

impl Flat<'_> {
    fn value(&mut self, value: &Value) {
        let decision = match value {
            &Value::Int(number) => return self.results.whole(number),
            &Value::Float(number) => return self.results.float(number),
            &Value::Rotator(Rotator { pitch, yaw, roll }) => {
                return [pitch, yaw, roll].into_iter().for_each(|angle| self.results.whole(angle));
            }
            Value::Vector(_) | Value::Plane(_) => {
                let largest = <[f32; 3]>::from(value.xyz())
                    .into_iter()
                    .filter(|own| own.is_finite())
                    .fold(0.0, |most, own| own.abs().max(most));
                return value
                    .floats()
                    .into_iter()
                    .for_each(|member| self.results.member(member, largest));
            }
            Value::String(text) => return self.text(text),
            Value::Struct(members) => {
                return members.iter().for_each(|(_, member)| self.value(member));
            }
            Value::Array(items) => {
                items.iter().for_each(|item| self.value(item));
                Decision::Count(items.len() as i64)
            }
            &Value::Bool(truth) => Decision::Count(truth.into()),
            Value::Name(word) | Value::Tag(word) => Decision::Word(word.clone()),
            Value::Class(name) => {
                Decision::Class { name: name.clone(), is_own: name.is(self.own_class) }
            }
            Value::StandIn(text) => Decision::Object(class_and_name(text).1.to_owned()),
            Value::Object(_) | Value::None => Decision::Object(value.to_string()),
        };
        self.results.decisions.push(decision);
    }

    /// A float that is printed in it may be rounded in another way, so each number counts as one.
    fn text(&mut self, text: &str) {
        let mut words = String::new();
        for run in text.as_bytes().chunk_by(|a, b| is_in_number(*a) == is_in_number(*b)) {
            let run = String::from_utf8_lossy(run);
            match run.split_once('.').zip(run.parse::<f64>().ok()) {
                Some(((_, decimals), number)) => {
                    self.results.whole(number);
                    words += &format!("<{}>", decimals.len());
                }
                None => words += &run,
            }
        }
        self.results.decisions.push(Decision::Text(words));
    }
}

fn is_in_number(byte: u8) -> bool {
    byte.is_ascii_digit() || byte == b'.' || byte == b'-'
}
