//! Finds the values of type `Plane` in a property, by declaration where one is in reach and by
//! name and shape otherwise.

use rustc_hash::FxHashMap;

use super::defaults::{Change, Defaults, Holder, Path, Resolver};
use super::{ClassId, Known, Meaning, Program, Type};
use crate::text::literal::{self, Action, Group, Item, Property, PropertyValue};
use crate::text::plane_literal::{MEMBERS, cut_short};
use crate::text::{CaselessStr, MAX_NESTING, Problem, Span, abbreviated};

/// Every literal copies the path above it, so a longer one would multiply.
const MAX_PATH_LENGTH: usize = 256;

/// One value of type `Plane`, not yet read as numbers.
pub struct Literal<'a> {
    /// The property path as written.
    pub path: String,
    pub meaning: Meaning,
    pub group: &'a Group<'a>,
    /// Where it goes among its holder's values, if the holder's type is known.
    pub address: Option<Path<'a>>,
    /// What is there once its line has been read.
    held: [f32; 4],
}

impl Literal<'_> {
    /// The value of each member: its own, or else what it had before.
    pub fn completed(&self, own: [Option<f32>; 4]) -> [f32; 4] {
        std::array::from_fn(|member| own[member].unwrap_or(self.held[member]))
    }
}

/// What a property holds.
pub struct Found<'a> {
    pub holder: Holder<'a>,
    /// The holder's name.
    pub owner: &'a str,
    pub property: &'a Property<'a>,
    pub literals: Vec<Literal<'a>>,
    /// Quaternions, window regions and other structs with a `W`.
    pub lookalikes: usize,
    pub problems: Vec<Problem>,
}

pub struct Finder<'p> {
    program: &'p Program<'p>,
    pub resolver: Resolver<'p>,
}

/// Where in a property's value the search has got to.
#[derive(Clone)]
struct Cursor<'a> {
    path: String,
    name: &'a str,
    declared: Type,
}

impl<'p> Finder<'p> {
    pub fn new(program: &'p Program<'p>) -> Self {
        Self { program, resolver: Resolver::new(program) }
    }

    /// An actor or section of the named class.
    pub fn instance_of(&self, class: Option<&str>) -> Holder<'static> {
        Holder::Instance(class.and_then(|name| self.program.class_named(name, ClassId::OBJECT)))
    }

    /// What there is in the defaults of a class, its structs and its subobjects, in file order.
    pub fn in_class(&self, class: ClassId) -> Vec<Found<'p>> {
        let declared = self.program.class(class);
        let mut found = Vec::new();
        for structure in &declared.ast.structs {
            let Some(block) = &structure.defaults else { continue };
            let holder = match self.program.named_type(class, structure.name) {
                Type::Struct(id) => Holder::Struct(id),
                _ => Holder::Instance(None),
            };
            found.extend(self.in_holder(holder, structure.name, || block.own_properties()));
        }
        let blocks = &declared.ast.defaults;
        let own = || blocks.iter().flat_map(Defaults::own_properties);
        found.extend(self.in_holder(Holder::Class(class), declared.name, own));
        for block in blocks {
            for (header, properties) in block.subobjects() {
                let name = header.name.or(header.class).unwrap_or(declared.name);
                let holder = Holder::Subobject(class, header);
                found.extend(self.in_holder(holder, name, || properties.iter().copied()));
            }
        }
        found.sort_by_key(|found| found.property.span());
        found
    }

    /// What there is in one holder's properties, which apply in order.
    pub fn in_holder<'a, Properties: Iterator<Item = &'a Property<'a>>>(
        &self,
        holder: Holder<'a>,
        owner: &'a str,
        properties: impl Fn() -> Properties,
    ) -> Vec<Found<'a>>
    where
        'p: 'a,
    {
        let mut found: Vec<_> =
            properties().filter_map(|property| self.find(holder, owner, property)).collect();
        let has_literals = found.iter().any(|found| !found.literals.is_empty());
        if has_literals && !matches!(holder, Holder::Instance(None)) {
            self.resolve(holder, properties(), &mut found);
        }
        found
    }

    /// Gives each literal its address, and what is there after its line.
    fn resolve<'a>(
        &self,
        holder: Holder<'a>,
        properties: impl Iterator<Item = &'a Property<'a>>,
        found: &mut [Found<'a>],
    ) where
        'p: 'a,
    {
        let mut tree = self.resolver.inherited(holder);
        let mut found = found.iter_mut().peekable();
        for property in properties {
            let edits = self.resolver.apply(&mut tree, holder, property);
            let Some(found) = found.next_if(|found| std::ptr::eq(found.property, property)) else {
                continue;
            };
            let entered = edits.into_iter().filter(|edit| matches!(edit.change, Change::Enter(_)));
            let mut addresses: FxHashMap<Span, _> =
                entered.map(|edit| (edit.text.into(), edit.path)).collect();
            for literal in &mut found.literals {
                literal.address = addresses.remove(&literal.group.text.into());
                if let Some(address) = &literal.address {
                    literal.held = tree.plane_at(address);
                }
            }
        }
    }

    fn find<'a>(
        &self,
        holder: Holder<'a>,
        owner: &'a str,
        property: &'a Property<'a>,
    ) -> Option<Found<'a>> {
        let is_data = matches!(property.action, Action::Set | Action::Add);
        if !is_data || !self.could_hold_plane(property.path, &property.value) {
            return None;
        }
        let (literals, problems) = (Vec::new(), Vec::new());
        let mut found = Found { holder, owner, property, literals, lookalikes: 0, problems };
        let root =
            Cursor { path: String::new(), name: "", declared: self.resolver.type_of(holder) };
        if let PropertyValue::Word(text) | PropertyValue::Quoted(text) = property.value {
            found.problems.extend(self.unbracketed(&root, property, text));
            return Some(found);
        }
        let mut cursor = self.member(&root, property.path);
        if property.action == Action::Add {
            cursor.declared = cursor.declared.innermost().clone();
        }
        self.search(&cursor, &property.value, &mut found);
        // The bracket may have closed too soon, so the last literal cannot be trusted.
        if let Some(stray) = property.stray
            && found.literals.pop().is_some()
        {
            let message = format!("`{}` follows the closing bracket", abbreviated(stray));
            found.problems.push(Problem::error(stray, message));
        }
        Some(found)
    }

    /// A quick test that spares most properties the search: a `W`, or a name that may be a plane.
    fn could_hold_plane(&self, path: &str, value: &PropertyValue<'_>) -> bool {
        let is_telling = |name: &str| {
            name.is("W") || self.program.may_name_plane(name) || Known::by_name(name).is_some()
        };
        path.split(['.', '(', '[', ' ']).any(is_telling)
            || match value {
                PropertyValue::Group(group) => group
                    .items
                    .iter()
                    .any(|item| self.could_hold_plane(item.key.unwrap_or_default(), &item.value)),
                PropertyValue::Word(text) => text.contains('='),
                PropertyValue::Quoted(_) => false,
            }
    }

    /// A plane that has lost its opening bracket, or that is set one member at a time.
    fn unbracketed(
        &self,
        root: &Cursor<'_>,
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
            _ if text.contains('=') && !text.starts_with('"') && is_plane(property.path) => {
                Problem::error(text, "this literal has no opening `(`")
            }
            _ if *self.member(root, property.path).declared.innermost() == Type::PLANE => {
                Problem::error(text, format!("`{}` is not a plane literal", abbreviated(text)))
            }
            _ => return None,
        };
        Some(problem.with_help(help))
    }

    fn member<'a>(&self, parent: &Cursor<'a>, path: &'a str) -> Cursor<'a> {
        let mut cursor = parent.clone();
        if !cursor.path.is_empty() {
            cursor.path.push('.');
        }
        cursor.path.push_str(&path[..path.floor_char_boundary(MAX_PATH_LENGTH)]);
        for part in literal::path_parts(path).take(MAX_NESTING) {
            let declared = self.program.member_type(cursor.declared.innermost(), part.name);
            cursor.declared = declared.unwrap_or(Type::Unknown);
            cursor.name = part.name;
        }
        cursor
    }

    /// `None` if only its shape can tell.
    fn known(&self, cursor: &Cursor<'_>) -> Option<Known> {
        match cursor.declared.innermost() {
            Type::Unknown => Known::by_name(cursor.name),
            &Type::PLANE => Some(Known::Plane(Meaning::of_declared_plane(cursor.name))),
            _ => Some(Known::OtherType),
        }
    }

    fn search<'a>(&self, cursor: &Cursor<'a>, value: &'a PropertyValue<'a>, found: &mut Found<'a>) {
        let PropertyValue::Group(group) = value else { return };
        let is_nested = |item: &Item| matches!(item.value, PropertyValue::Group(_));
        let has_names = group.items.iter().any(|item| item.key.is_some());
        if !group.items.iter().any(is_nested)
            || (has_names && *cursor.declared.innermost() == Type::PLANE)
            || (group.get("X").is_some() && group.get("W").is_some())
        {
            return self.classify(cursor, group, found);
        }
        let counts = |found: &Found| (found.literals.len(), found.problems.len());
        let before = counts(found);
        for (position, item) in group.items.iter().enumerate().filter(|(_, item)| is_nested(item)) {
            let inner = item.key.map_or_else(
                || Cursor { path: format!("{}({position})", cursor.path), ..cursor.clone() },
                |key| self.member(cursor, key),
            );
            self.search(&inner, &item.value, found);
        }
        let (literals, problems) = counts(found);
        let is_cut_inside = found.literals.last().is_some_and(|last| !last.group.is_closed);
        if !group.is_closed && literals > before.0 && problems == before.1 && !is_cut_inside {
            found.problems.push(cut_short(group));
        }
    }

    fn classify<'a>(&self, cursor: &Cursor<'a>, group: &'a Group<'a>, found: &mut Found<'a>) {
        let keys = || group.items.iter().filter_map(|item| item.key);
        // With its commas missing, `W=` ends up inside another member's value.
        let hides_w =
            |item: &Item| matches!(item.value, PropertyValue::Word(text) if text.mentions(" W="));
        let has_w = keys().any(|key| key.is("W")) || group.items.iter().any(hides_w);
        let has_other_members = keys().any(|key| !key.is_any(&MEMBERS));
        let is_declared = *cursor.declared.innermost() != Type::Unknown;
        // Another game's struct can share a known name. One odd member is more likely a slip.
        let is_another_struct = !is_declared
            && has_other_members
            && (keys().any(|key| key.is("H")) || !keys().any(|key| key.is_any(&MEMBERS)));
        let meaning = match self.known(cursor) {
            Some(Known::Plane(meaning)) if !is_another_struct => Some(meaning),
            Some(_) => None,
            None => (has_w && !has_other_members).then_some(Meaning::Unknown),
        };
        let is_empty_array = group.is_closed
            && group.items.is_empty()
            && !cursor.path.ends_with([')', ']'])
            && (cursor.declared.element().is_some() || cursor.name.ends_in("s"));
        match meaning {
            Some(_) if is_empty_array => {}
            Some(meaning) => found.literals.push(Literal {
                path: cursor.path.clone(),
                meaning,
                group,
                address: None,
                held: [0.0; 4],
            }),
            None => found.lookalikes += usize::from(has_w),
        }
    }
}
