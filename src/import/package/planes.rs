//! Finds the values of type `Plane` among an object's properties.

use crate::import::collector::Collector;
use crate::import::sink::LeftOut;
use crate::lang::Meaning;
use crate::lang::defaults::{Holder, Key, Path};
use crate::lang::literals::Finder;
use crate::lang::{Known, Type};
use crate::package::properties::{Property, Value, find};
use crate::package::tables::Name;
use crate::record;
use crate::record::{Origin, Record};
use crate::text::plane_literal::MEMBERS;
use crate::text::{CaselessStr, Span};

/// One object's search.
pub struct ObjectSearch<'s, 'p> {
    pub finder: &'s Finder<'p>,
    pub collector: &'s mut Collector<'p>,
    pub file: &'s Name,
    pub owner: &'s Name,
    pub holder: Holder<'static>,
}

/// Where the search has got to.
#[derive(Clone)]
struct Cursor<'v> {
    /// As text would write it.
    path: String,
    address: Path<'v>,
    declared: Type,
}

impl ObjectSearch<'_, '_> {
    pub fn run(&mut self, properties: &[Property]) {
        let declared = self.finder.resolver.type_of(self.holder);
        self.in_members(
            &Cursor { path: String::new(), address: Path::new(), declared },
            properties,
        );
    }

    fn in_members<'v>(&mut self, parent: &Cursor<'v>, members: &'v [Property]) {
        for (position, member) in
            members.iter().enumerate().filter(|(_, member)| member.value.could_hold_plane())
        {
            let (program, owner) = (self.finder.program, parent.declared.innermost());
            let declared = program.member_type(owner, &member.name).unwrap_or(Type::Unknown);
            // A package has one spelling for each name, which is the first that its compiler met.
            let name = program.member_name(owner, &member.name).unwrap_or(&member.name);
            let is_array = matches!(declared, Type::StaticArray(..))
                || members.get(position + 1).is_some_and(|next| next.name == member.name);
            let dot = if parent.path.is_empty() { "" } else { "." };
            let path = format!("{}{dot}{name}", parent.path);
            let address = [&parent.address[..], &[Key::new(&member.name, 0)]].concat();
            let cursor = Cursor { path, address, declared };
            match member.index.or(is_array.then_some(0)) {
                Some(index) => self.in_value(&cursor.element(index), &member.value),
                None => self.in_value(&cursor, &member.value),
            }
        }
    }

    fn in_value<'v>(&mut self, cursor: &Cursor<'v>, value: &'v Value) {
        match value {
            Value::Struct(name, members) => match cursor.meaning(name.as_deref(), members) {
                Some(meaning) => self.add(cursor, meaning, members),
                None if find(members, "W").is_some_and(|w| w.as_number().is_some()) => {
                    self.collector.leave_out_of(self.owner, LeftOut::Lookalike);
                }
                None => self.in_members(cursor, members),
            },
            Value::Array(elements) => {
                for (index, element) in elements.iter().enumerate() {
                    self.in_value(&cursor.element(index), element);
                }
            }
            Value::Unread { .. } if cursor.may_be_of_struct() => {
                self.collector.leave_out_of(self.owner, LeftOut::UndeclaredValue);
            }
            _ => {}
        }
    }

    fn add(&mut self, cursor: &Cursor<'_>, meaning: Meaning, members: &[Property]) {
        let own = MEMBERS.map(|member| match find(members, member) {
            Some(&Value::Float(number)) => Some(number),
            _ => None,
        });
        let inherited = if own.contains(&None) {
            self.finder.resolver.inherited(self.holder).plane_at(&cursor.address)
        } else {
            [0.0; 4]
        };
        let plane: [f32; 4] =
            std::array::from_fn(|member| own[member].unwrap_or(inherited[member]));
        if self.finder.resolver.is_inherited(self.holder, &cursor.address, plane) {
            return;
        }
        let name = record::Name::Path(cursor.path.as_str().into());
        let record = Record {
            file: Name::clone(self.file),
            meaning: meaning.given_value(cursor.name(), || Some(plane.into())),
            omitted: own.map(|member| member.is_none()),
            ..self.collector.record(Origin::Literal, self.owner, name, plane.into())
        };
        self.collector.add(record, Span::NOWHERE);
    }
}

impl<'v> Cursor<'v> {
    fn name(&self) -> &'v str {
        self.address.last().map_or("", |key| key.name.into_inner())
    }

    fn element(&self, index: usize) -> Self {
        let mut element = Self { path: format!("{}({index})", self.path), ..self.clone() };
        element.address.pop();
        element.address.push(Key::new(self.name(), index));
        element
    }

    fn may_be_of_struct(&self) -> bool {
        matches!(self.declared.innermost(), Type::Unknown | Type::Struct(_))
    }

    /// `None` unless the struct is a `Plane`, or is of no known type and shaped like one.
    fn meaning(&self, struct_name: Option<&str>, members: &[Property]) -> Option<Meaning> {
        let is_plane = match (struct_name, self.declared.innermost()) {
            (Some(name), _) => name.is("Plane"),
            (None, Type::Unknown) => return self.meaning_by_shape(members),
            (None, declared) => *declared == Type::PLANE,
        };
        is_plane.then(|| Meaning::from_name(self.name()))
    }

    fn meaning_by_shape(&self, members: &[Property]) -> Option<Meaning> {
        let is_member = |member: &Property| {
            member.name.is_any(&MEMBERS) && matches!(member.value, Value::Float(_))
        };
        if !members.iter().all(is_member) {
            return None;
        }
        match Known::by_name(self.name()) {
            Some(Known::Plane(meaning)) => Some(meaning),
            Some(Known::OtherType) => None,
            None => find(members, "W").map(|_| Meaning::Unknown),
        }
    }
}
