//! Finds the values of type `Plane` in a property, by declaration where one is in reach and by
//! name and shape otherwise.

mod inherit;

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use self::inherit::Given;
use super::defaults::{Defaults, ObjectHeader};
use super::{ClassId, Known, Meaning, Program, StructId, Type};
use crate::text::literal::{self, Action, Group, Item, Property, Value};
use crate::text::plane_literal::{MEMBERS, cut_short};
use crate::text::{CaselessStr, MAX_NESTING, Problem, Span, abbreviated};

/// One value of type `Plane`, not yet read as numbers.
pub struct Literal<'v, 'a> {
    /// The property path as written.
    pub path: String,
    pub meaning: Meaning,
    pub group: &'v Group<'a>,
    /// What `path` is called in every class, if a parent can give it a default.
    key: Option<String>,
    /// The structs on the path, each with where its member starts in `key`.
    structs: Vec<(StructId, usize)>,
}

/// What a property holds.
#[derive(Default)]
pub struct Found<'v, 'a> {
    pub literals: Vec<Literal<'v, 'a>>,
    /// Quaternions, window regions and other structs with a `W`.
    pub lookalikes: usize,
    pub problems: Vec<Problem>,
}

/// Whose property it is.
#[derive(Clone, Copy, Debug)]
pub enum Holder<'a> {
    /// The defaults of a class.
    Class(ClassId),
    /// A `Begin Object` block in the defaults of a class.
    Subobject(ClassId, ObjectHeader<'a>),
    /// An actor or an `.ini` section, and its class if that is among the inputs.
    Instance(Option<ClassId>),
    /// A `structdefaultproperties` block.
    Struct(StructId),
}

pub struct Finder<'p> {
    program: &'p Program<'p>,
    given: RefCell<FxHashMap<Span, Given>>,
}

/// Where in a property's value the search has got to.
#[derive(Clone)]
struct Place<'a> {
    path: String,
    key: Option<String>,
    name: &'a str,
    declared: Type,
    structs: Vec<(StructId, usize)>,
}

impl<'p> Finder<'p> {
    pub fn new(program: &'p Program<'p>) -> Self {
        let given = RefCell::default();
        Self { program, given }
    }

    /// An actor or section of the named class.
    pub fn instance_of(&self, class: Option<&str>) -> Holder<'static> {
        Holder::Instance(class.and_then(|name| self.program.class_named(name, ClassId::OBJECT)))
    }

    /// Each property in a class's and its structs' defaults, with its holder and the holder's name.
    pub fn defaults_of(
        &self,
        class: ClassId,
    ) -> impl Iterator<Item = (Holder<'p>, &'p str, &'p Property<'p>)> + use<'p> {
        let program = self.program;
        let declared = program.class(class);
        let of_structs = declared.ast.structs.iter().flat_map(move |structure| {
            let holder = match program.named_type(class, structure.name) {
                Type::Struct(id) => Holder::Struct(id),
                _ => Holder::Instance(None),
            };
            let properties = structure.defaults.iter().flat_map(Defaults::own_properties);
            properties.map(move |property| (holder, structure.name, property))
        });
        let entries = declared.ast.defaults.iter().flat_map(|block| &block.entries);
        of_structs.chain(entries.map(move |entry| match entry.subobject {
            Some(header) => {
                let name = header.name.or(header.class).unwrap_or(declared.name);
                (Holder::Subobject(class, header), name, &entry.property)
            }
            None => (Holder::Class(class), declared.name, &entry.property),
        }))
    }

    pub fn find<'v, 'a>(&self, holder: Holder<'_>, property: &'v Property<'a>) -> Found<'v, 'a> {
        let mut found = Found::default();
        let is_data = matches!(property.action, Action::Set | Action::Add);
        if !is_data || !self.could_hold_plane(property.path, &property.value) {
            return found;
        }
        let root = Place {
            path: String::new(),
            key: (property.action == Action::Set).then(String::new),
            name: "",
            declared: self.type_of(holder),
            structs: Vec::new(),
        };
        if let Value::Word(text) = property.value {
            found.problems.extend(self.unbracketed(&root, property, text));
            return found;
        }
        let mut place = self.member(&root, property.path);
        if property.action == Action::Add {
            place.declared = place.declared.innermost().clone();
        }
        self.search(&place, &property.value, &mut found);
        // The bracket may have closed too soon, so the last literal cannot be trusted.
        if let Some(stray) = property.stray
            && found.literals.pop().is_some()
        {
            let message = format!("`{}` follows the closing bracket", abbreviated(stray));
            found.problems.push(Problem::error(stray, message));
        }
        found
    }

    /// A quick test that spares most properties the search: a `W`, or a name that may be a plane.
    fn could_hold_plane(&self, path: &str, value: &Value<'_>) -> bool {
        let is_telling = |name: &str| {
            name.is("W") || self.program.may_name_plane(name) || Known::by_name(name).is_some()
        };
        path.split(['.', '(', '[', ' ']).any(is_telling)
            || match value {
                Value::Group(group) => group
                    .items
                    .iter()
                    .any(|item| self.could_hold_plane(item.key.unwrap_or_default(), &item.value)),
                Value::Word(text) => text.contains('='),
                Value::Quoted(_) => false,
            }
    }

    /// A plane that has lost its opening bracket, or that is set one member at a time.
    fn unbracketed(
        &self,
        root: &Place<'_>,
        property: &Property<'_>,
        text: &str,
    ) -> Option<Problem> {
        let is_plane = |path| {
            let known = self.known(&self.member(root, path));
            matches!(known, Some(Known::Plane(Meaning::Plane | Meaning::Sphere)))
        };
        let help = "write it as one literal, such as `(X=0.0,Y=0.0,Z=1.0,W=2.0)`";
        let problem = match property.path.rsplit_once('.') {
            Some((plane, member)) if member.is_any(&MEMBERS) && is_plane(plane) => {
                Problem::warning(property.path, "a plane that is set member by member is not read")
            }
            _ if text.contains('=') && is_plane(property.path) => {
                Problem::error(text, "this literal has no opening `(`")
            }
            _ if *self.member(root, property.path).declared.innermost() == Type::PLANE => {
                Problem::error(text, format!("`{}` is not a plane literal", abbreviated(text)))
            }
            _ => return None,
        };
        Some(problem.with_help(help))
    }

    fn type_of(&self, holder: Holder<'_>) -> Type {
        match holder {
            Holder::Struct(id) => Type::Struct(id),
            Holder::Class(class) | Holder::Instance(Some(class)) => Type::Object(class),
            Holder::Subobject(outer, header) => {
                self.subobject_class(outer, header).map_or(Type::Unknown, Type::Object)
            }
            Holder::Instance(None) => Type::Unknown,
        }
    }

    /// UE3 leaves out `Class=` where a subobject overrides the parent's of the same name.
    fn subobject_class(&self, outer: ClassId, header: ObjectHeader<'_>) -> Option<ClassId> {
        let name = header.class.or_else(|| {
            let blocks =
                self.program.lineage(outer).flat_map(|id| &self.program.class(id).ast.defaults);
            let headers =
                blocks.flat_map(|block| &block.entries).filter_map(|entry| entry.subobject);
            headers
                .filter(|other| other.name.zip(header.name).is_some_and(|(a, b)| a.is(b)))
                .find_map(|other| other.class)
        })?;
        self.program.class_named(name, outer)
    }

    fn member<'a>(&self, parent: &Place<'a>, path: &'a str) -> Place<'a> {
        let mut place = parent.clone();
        if !place.path.is_empty() {
            place.path.push('.');
        }
        // Every literal below copies the path, so a huge one would multiply.
        place.path.push_str(&path[..path.floor_char_boundary(256)]);
        for step in literal::steps(path).take(MAX_NESTING) {
            let (scope, declared) = match *place.declared.innermost() {
                Type::Struct(id) => {
                    place.structs.extend(place.key.as_ref().map(|key| (id, key.len())));
                    (
                        self.program.structure(id).0,
                        self.program.find_field(id, step.name).map(|(_, t)| t),
                    )
                }
                Type::Object(class) => {
                    let variable = self.program.find_variable(class, step.name);
                    (class, variable.map(|id| self.program.variable_type(id)))
                }
                _ => (ClassId::OBJECT, None),
            };
            place.declared = declared.unwrap_or(Type::Unknown);
            place.name = step.name;
            if let Some(key) = &mut place.key {
                let index = step.index.unwrap_or("0");
                let index = self
                    .program
                    .size(scope, index)
                    .map_or_else(|| abbreviated(index), |n| n.to_string());
                key.push_str(&format!("{}({index})", abbreviated(step.name)).to_ascii_lowercase());
            }
        }
        place
    }

    /// `None` if only its shape can tell.
    fn known(&self, place: &Place<'_>) -> Option<Known> {
        match place.declared.innermost() {
            Type::Unknown => Known::by_name(place.name),
            &Type::PLANE => Some(Known::Plane(Meaning::of_declared_plane(place.name))),
            _ => Some(Known::OtherType),
        }
    }

    fn search<'v, 'a>(&self, place: &Place<'a>, value: &'v Value<'a>, found: &mut Found<'v, 'a>) {
        let Value::Group(group) = value else { return };
        let is_nested = |item: &Item| matches!(item.value, Value::Group(_));
        if !group.items.iter().any(is_nested)
            || (group.get("X").is_some() && group.get("W").is_some())
        {
            return self.classify(place, group, found);
        }
        let counts = |found: &Found| (found.literals.len(), found.problems.len());
        let before = counts(found);
        for (position, item) in group.items.iter().enumerate().filter(|(_, item)| is_nested(item)) {
            let inner = item.key.map_or_else(
                // Assigning a whole array replaces the parent's elements.
                || Place {
                    path: format!("{}({position})", place.path),
                    key: None,
                    ..place.clone()
                },
                |key| self.member(place, key),
            );
            self.search(&inner, &item.value, found);
        }
        let (literals, problems) = counts(found);
        let is_cut_inside = found.literals.last().is_some_and(|last| !last.group.is_closed);
        if !group.is_closed && literals > before.0 && problems == before.1 && !is_cut_inside {
            found.problems.push(cut_short(group));
        }
    }

    fn classify<'v, 'a>(&self, place: &Place<'a>, group: &'v Group<'a>, found: &mut Found<'v, 'a>) {
        let keys = || group.items.iter().filter_map(|item| item.key);
        // With its commas missing, `W=` ends up inside another member's value.
        let hides_w = |item: &Item| matches!(item.value, Value::Word(text) if text.mentions(" W="));
        let has_w = keys().any(|key| key.is("W")) || group.items.iter().any(hides_w);
        let has_other_members = keys().any(|key| !key.is_any(&MEMBERS));
        let is_declared = *place.declared.innermost() != Type::Unknown;
        // Another game's struct can share a known name. One odd member is more likely a slip.
        let is_another_struct = !is_declared
            && has_other_members
            && (keys().any(|key| key.is("H")) || !keys().any(|key| key.is_any(&MEMBERS)));
        let meaning = match self.known(place) {
            Some(Known::Plane(meaning)) if !is_another_struct => Some(meaning),
            Some(_) => None,
            None => (has_w && !has_other_members).then_some(Meaning::Unknown),
        };
        let is_empty_array = group.is_closed
            && group.items.is_empty()
            && !place.path.ends_with([')', ']'])
            && (place.declared.element().is_some() || place.name.ends_in("s"));
        match meaning {
            Some(_) if is_empty_array => {}
            Some(meaning) => found.literals.push(Literal {
                path: place.path.clone(),
                meaning,
                group,
                key: place.key.clone(),
                structs: place.structs.clone(),
            }),
            None => found.lookalikes += usize::from(has_w),
        }
    }
}
