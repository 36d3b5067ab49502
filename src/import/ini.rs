//! Plane literals in `.ini` files: those that are left once every line has had its say.

use std::convert::identity;

use rustc_hash::{FxHashMap, FxHashSet};

use super::collector::Collector;
use crate::lang::config::{self, Entry, Operator};
use crate::lang::literals::{Finder, Overriding, Sighting};
use crate::lang::{Known, Type};
use crate::text::literal::path_parts;
use crate::text::{Caseless, CaselessStr, Code, Fragment, Problem, Span, abbreviated};

pub fn read<'a>(text: Fragment<'a>, finder: &Finder<'a>, collector: &mut Collector<'_>) {
    let mut history = History::default();
    let entries = || config::entries(text, finder);
    if text.lines().any(|line| line.trim_start().starts_with(['+', '.', '-', '!'])) {
        entries().flatten().for_each(|entry| history.see_operator(&entry));
    }
    entries().flatten().filter(Entry::gives_value).for_each(|entry| history.see_value(&entry));

    for entry in entries() {
        match entry {
            Ok(entry) if entry.gives_value() => add(&entry, &mut history, finder, collector),
            Ok(_) => {}
            Err(problem) => collector.report(problem),
        }
    }
}

fn add<'a>(
    entry: &Entry<'a>,
    history: &mut History<'a>,
    finder: &Finder<'a>,
    collector: &mut Collector<'_>,
) {
    let overriding = history.overriding_of(entry, finder);
    finder.in_config(&entry.setting, |sighting| {
        let sighting = match (sighting, overriding) {
            (Sighting::Literal(mut literal), Some(overriding)) => {
                literal.overriding = overriding;
                Sighting::Literal(literal)
            }
            (Sighting::Literal(_), None) => Sighting::Problem(ambiguous_repeat(entry)),
            (other, _) => other,
        };
        collector.add_sighting(entry.setting.owner, sighting, identity);
    });
}

fn ambiguous_repeat(entry: &Entry<'_>) -> Problem {
    let key = entry.setting.property.path;
    let name = abbreviated(&key);
    let message = format!(
        "{name} is set again further down, and only its class can tell whether it is an array that keeps each line"
    );
    Problem::error(Code::AmbiguousRepeat, key, message).with_help(format!(
        "give that class's .uc or .u file too; or number the lines, as `{name}[0]=`; or keep only one"
    ))
}

/// What a line sets, whichever brackets it has.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key<'a> {
    section: Caseless<'a>,
    name: Caseless<'a>,
    index: Option<usize>,
}

impl<'a> Key<'a> {
    fn new(entry: &Entry<'a>) -> Self {
        let path = entry.setting.property.path;
        let mut parts = path_parts(path);
        let element = match (parts.next(), parts.next()) {
            (Some(part), None) => part
                .index
                .and_then(|index| index.parse().ok())
                .map(|index| (part.name, Some(index))),
            _ => None,
        };
        let (name, index) = element.unwrap_or((path, None));
        Self {
            section: Caseless::new(entry.setting.owner),
            name: Caseless::new(name.as_str()),
            index,
        }
    }
}

fn value_of<'a>(entry: &Entry<'a>) -> Caseless<'a> {
    Caseless::new(entry.setting.property.value.unquoted().as_str())
}

#[derive(Default)]
struct History<'a> {
    /// Keys that some line has an operator for.
    operated: FxHashSet<Key<'a>>,
    /// The last line that takes that value out of a key, or with `None` every value.
    removals: FxHashMap<(Key<'a>, Option<Caseless<'a>>), Span>,
    /// The last line for each key that may have had one before. An array may be very long, so
    /// elements that come in rising order are not here.
    last_lines: FxHashMap<Key<'a>, Span>,
    highest_indices: FxHashMap<Key<'a>, usize>,
    /// The lines so far of the keys in `operated`.
    added: FxHashSet<(Key<'a>, Caseless<'a>)>,
}

impl<'a> History<'a> {
    fn see_operator(&mut self, entry: &Entry<'a>) {
        let Some(operator) = entry.operator else { return };
        let key = Key::new(entry);
        self.operated.insert(key);
        if !entry.gives_value() {
            let value = (operator == Operator::Remove).then(|| value_of(entry));
            self.removals.insert((key, value), entry.line.span());
        }
    }

    fn see_value(&mut self, entry: &Entry<'a>) {
        let key = Key::new(entry);
        let is_rising = key.index.is_some_and(|index| {
            let highest = self.highest_indices.entry(Key { index: None, ..key }).or_default();
            std::mem::replace(highest, index.max(*highest)) < index
        });
        if !is_rising && !self.is_removed(key, entry) {
            self.last_lines.insert(key, entry.line.span());
        }
    }

    fn is_removed(&self, key: Key<'a>, entry: &Entry<'a>) -> bool {
        let is_later =
            |value| self.removals.get(&(key, value)).is_some_and(|&line| line > entry.line.span());
        !self.removals.is_empty() && (is_later(None) || is_later(Some(value_of(entry))))
    }

    /// Each entry must be asked about once, in order. `None` if that depends on an absent class.
    fn overriding_of(&mut self, entry: &Entry<'a>, finder: &Finder<'_>) -> Option<Overriding> {
        let key = Key::new(entry);
        if self.is_removed(key, entry) {
            return Some(Overriding::Overridden);
        }
        let is_set_again = self.last_lines.get(&key).is_some_and(|&line| line > entry.line.span());
        let stands = match self.adds_element(key, entry, finder) {
            Some(true) => {
                let is_new =
                    !self.operated.contains(&key) || self.added.insert((key, value_of(entry)));
                is_new || entry.operator != Some(Operator::AddOnce)
            }
            None if is_set_again => return None,
            Some(false) | None => !is_set_again,
        };
        Some(if stands { Overriding::Stands } else { Overriding::Overridden })
    }

    /// Whether the line is one element of a dynamic array, which has a line for each.
    fn adds_element(&self, key: Key<'a>, entry: &Entry<'a>, finder: &Finder<'_>) -> Option<bool> {
        if key.index.is_some() || entry.setting.property.value.is_list() {
            return Some(false);
        }
        let class = finder.resolver.type_of(entry.setting.holder);
        if let Some(declared) = finder.program.member_type(&class, &key.name) {
            return Some(matches!(declared, Type::DynamicArray(_)));
        }
        if is_plural(&key.name) {
            return Some(true);
        }
        if Known::by_name(&key.name).is_some() {
            return Some(false);
        }
        self.operated.contains(&key).then_some(true)
    }
}

fn is_plural(name: &str) -> bool {
    name.ends_in("s") && !["ss", "is", "os", "us"].iter().any(|ending| name.ends_in(ending))
}
