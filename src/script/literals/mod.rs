//! Finds the values of type `Plane` in properties, by declaration where one is in reach and by name
//! and shape otherwise. Each is handed over as it is found, since a file can hold millions.

mod search;

use rustc_hash::{FxHashMap, FxHashSet};

use self::search::{could_hold_plane, search};
use super::defaults::{Change, Defaults, Entry, Holder, Path, Resolver, Tree};
use super::{ClassId, Meaning, Program, Type};
use crate::text::literal::{Action, Group, Property, path_parts};
use crate::text::{Caseless, Problem, Span};

/// One value of type `Plane`, not yet read as numbers.
pub struct Literal<'a> {
    /// The property path as written.
    pub path: String,
    pub meaning: Meaning,
    pub group: Group<'a>,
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

/// One thing that a search comes across.
pub enum Sighting<'a> {
    Literal(Literal<'a>),
    /// A quaternion, a window region or another struct with a `W`.
    Lookalike,
    Problem(Problem),
}

/// A property, and whose it is.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub holder: Holder<'a>,
    /// The holder's name.
    pub owner: &'a str,
    pub property: Property<'a>,
}

pub struct Finder<'p> {
    pub program: &'p Program<'p>,
    pub resolver: Resolver<'p>,
}

/// What a holder has, as its lines are read in turn.
struct Values<'a> {
    /// The subobject that they are of.
    subobject: Option<Span>,
    inherited: Tree<'a>,
    current: Tree<'a>,
}

impl<'p> Finder<'p> {
    pub fn new(program: &'p Program<'p>) -> Self {
        Self { program, resolver: Resolver::new(program) }
    }

    /// An actor or section of the named class.
    pub fn instance_of(&self, class: Option<&str>) -> Holder<'static> {
        Holder::Instance(class.and_then(|name| self.program.class_named(name, ClassId::OBJECT)))
    }

    /// Searches a line of an actor or an `.ini` section, which does not build on those before it.
    pub fn in_instance<'a>(&self, setting: &Setting<'a>, mut visit: impl FnMut(Sighting<'a>))
    where
        'p: 'a,
    {
        if !could_hold_plane(self.program, &setting.property) {
            return;
        }
        match setting.holder {
            Holder::Instance(None) => {
                search(self.program, Type::Unknown, &setting.property, &mut visit)
            }
            holder => _ = self.apply(&mut self.resolver.inherited(holder), setting, visit),
        }
    }

    /// Searches the defaults of a class, its structs and its subobjects, in file order.
    pub fn in_class(&self, class: ClassId, mut visit: impl FnMut(&Setting<'p>, Sighting<'p>)) {
        let declared = self.program.class(class);
        let mut holders: Vec<_> = self.structs(class).collect();
        holders.push((Holder::Class(class), declared.name, &declared.ast.defaults));
        holders.sort_by_key(|(_, _, blocks)| blocks.first().map(|block| block.text.span()));
        for (holder, owner, blocks) in holders {
            self.in_blocks(holder, owner, blocks, &mut visit);
        }
    }

    /// Searches only the defaults of its structs.
    pub fn in_structs(&self, class: ClassId, mut visit: impl FnMut(&Setting<'p>, Sighting<'p>)) {
        for (holder, owner, blocks) in self.structs(class) {
            self.in_blocks(holder, owner, blocks, &mut visit);
        }
    }

    /// Each with its name and its defaults.
    fn structs(
        &self,
        class: ClassId,
    ) -> impl Iterator<Item = (Holder<'p>, &'p str, &'p [Defaults<'p>])> {
        self.program.class(class).ast.structs.iter().filter_map(move |declared| {
            let Type::Struct(id) = self.program.named_type(class, &declared.name) else {
                return None;
            };
            Some((Holder::Struct(id), declared.name.as_str(), declared.defaults.as_slice()))
        })
    }

    fn in_blocks(
        &self,
        outermost: Holder<'p>,
        outermost_name: &'p str,
        blocks: &[Defaults<'p>],
        visit: &mut impl FnMut(&Setting<'p>, Sighting<'p>),
    ) {
        let entries = || blocks.iter().flat_map(Defaults::entries);
        if !entries().any(|entry| could_hold_plane(self.program, &entry.property)) {
            return;
        }
        let revisited = revisited_variables(entries());
        let mut by_depth = FxHashMap::<usize, Values<'p>>::default();
        for Entry { subobject, property } in entries() {
            let (holder, owner) = match (subobject.map(|inner| inner.header), outermost) {
                (None, _) => (outermost, outermost_name),
                (Some(header), Holder::Class(class)) => (
                    Holder::Subobject(class, header),
                    header.name.or(header.class).unwrap_or(outermost_name),
                ),
                (Some(_), _) => continue,
            };
            let start = || {
                let inherited = self.resolver.inherited(holder);
                Values {
                    subobject: subobject.map(|inner| inner.span),
                    current: inherited.clone(),
                    inherited,
                }
            };
            let values =
                by_depth.entry(subobject.map_or(0, |inner| inner.depth)).or_insert_with(start);
            if values.subobject != subobject.map(|inner| inner.span) {
                *values = start();
            }

            let setting = Setting { holder, owner, property };
            let changed =
                self.apply(&mut values.current, &setting, |sighting| visit(&setting, sighting));
            // A tree takes many times the memory of its text, so it keeps only what is needed again.
            if let Some(&key) = changed.first()
                && !revisited.contains(&key.name)
            {
                values.current.revert(key, &values.inherited);
            }
        }
    }

    /// Applies a property to `tree`, and then searches it. Returns the path that it changes.
    fn apply<'a>(
        &self,
        tree: &mut Tree<'a>,
        setting: &Setting<'a>,
        mut visit: impl FnMut(Sighting<'a>),
    ) -> Path<'a>
    where
        'p: 'a,
    {
        let Setting { holder, property, .. } = *setting;
        let edits = self.resolver.apply(tree, holder, &property);
        let changed = edits.first().map(|edit| edit.path.clone()).unwrap_or_default();
        if !could_hold_plane(self.program, &property) {
            return changed;
        }
        let entered = edits.into_iter().filter(|edit| matches!(edit.change, Change::Enter(_)));
        let mut addresses: FxHashMap<_, _> =
            entered.map(|edit| (edit.text.span(), edit.path)).collect();
        search(self.program, self.resolver.type_of(holder), &property, &mut |mut sighting| {
            if let Sighting::Literal(literal) = &mut sighting {
                literal.address = addresses.remove(&literal.group.text.span());
                if let Some(address) = &literal.address {
                    literal.held = tree.plane_at(address);
                }
            }
            visit(sighting);
        });
        changed
    }
}

/// The variables where a line may build on an earlier one of the same holder. That is any that it
/// names twice, except for an array whose elements it sets in rising order.
fn revisited_variables<'a>(entries: impl Iterator<Item = Entry<'a>>) -> FxHashSet<Caseless<'a>> {
    let mut revisited = FxHashSet::default();
    let mut last_seen = FxHashMap::default();
    for Entry { subobject, property } in entries {
        let Some(variable) = path_parts(property.path).next() else { continue };
        let name = Caseless::new(variable.name.as_str());
        let index: Option<usize> = match property.action {
            Action::Set => variable.index.and_then(|index| index.parse().ok()),
            _ => None,
        };
        let (depth, holder) = subobject.map(|inner| (inner.depth, inner.span)).unzip();
        if let Some((last_holder, last_index)) = last_seen.insert((depth, name), (holder, index)) {
            let is_rising = last_index.zip(index).is_some_and(|(last, this)| last < this);
            if last_holder == holder && !is_rising {
                revisited.insert(name);
            }
        }
    }
    revisited
}
