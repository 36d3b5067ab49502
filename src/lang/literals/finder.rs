//! Reads a holder's lines in turn, so that each literal learns what it builds on and whether it stands.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::overriding::{Overridings, revisited_variables};
use super::search::{could_hold_plane, search};
use super::sighting::{Setting, Sighting};
use crate::lang::defaults::{Change, Defaults, Edit, Entry, Holder, Index, Key, Resolver, Tree};
use crate::lang::{ClassId, Program, StockClass, Type};
use crate::text::literal::{Action, Property, path_parts};
use crate::text::plane_literal::MEMBERS;
use crate::text::{Caseless, CaselessStr, Span};

/// None of these gives `CollisionPlanes` a default.
#[rustfmt::skip]
const STOCK_EMITTERS: [&str; 6] = [
    "ParticleEmitter", "SpriteEmitter", "MeshEmitter", "BeamEmitter", "SparkEmitter", "TrailEmitter",
];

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

/// A line, what it did, and what its holder has after it.
struct AppliedLine<'l, 'a> {
    setting: Setting<'a>,
    subobject: Option<Span>,
    edits: &'l [Edit<'a>],
    tree: &'l Tree<'a>,
}

impl<'p> Finder<'p> {
    pub fn new(program: &'p Program<'p>) -> Self {
        Self { program, resolver: Resolver::new(program) }
    }

    /// An actor or section of the named class.
    pub fn instance_of(&self, class: Option<&str>) -> Holder<'static> {
        Holder::Instance(class.and_then(|name| self.program.class_named(name, ClassId::OBJECT)))
    }

    /// Searches a line of an `.ini` section, which does not build on those before it.
    pub fn in_config<'a>(&self, setting: &Setting<'a>, visit: impl FnMut(Sighting<'a>))
    where
        'p: 'a,
    {
        let Setting { holder, property, .. } = *setting;
        // With nothing to inherit, the literals alone say all.
        if matches!(holder, Holder::Instance(None)) || !could_hold_plane(self.program, &property) {
            return self.search_line(&Tree::default(), setting, &[], visit);
        }
        let variable = path_parts(property.path).next().map_or("", |part| part.name.as_str());
        let mut tree = match self.program.member_type(&self.resolver.type_of(holder), variable) {
            // The lines of a dynamic array take the place of all its default elements.
            Some(Type::DynamicArray(_)) => Tree::default(),
            _ => self.resolver.inherited(holder),
        };
        let edits = self.resolver.apply(&mut tree, holder, &property);
        self.search_line(&tree, setting, &edits, visit);
    }

    /// Searches the lines of an actor, each of which builds on those before it.
    pub fn in_actor(
        &self,
        holder: Holder<'p>,
        name: &'p str,
        properties: &[Property<'p>],
        mut visit: impl FnMut(Sighting<'p>),
    ) {
        let entries = || properties.iter().map(|&property| Entry { subobject: None, property });
        self.in_entries(holder, name, entries, &mut |_, sighting| visit(sighting));
    }

    /// Searches the defaults of a class, its structs and its subobjects, in file order.
    pub fn in_class(&self, class: ClassId, mut visit: impl FnMut(&Setting<'p>, Sighting<'p>)) {
        let declared = self.program.class(class);
        let mut holders: Vec<_> = self.structs(class).collect();
        holders.push((Holder::Class(class), declared.name, &declared.ast.defaults));
        holders.sort_by_key(|(_, _, blocks)| blocks.first().map(|block| block.text.span()));
        for (holder, owner, blocks) in holders {
            let entries = || blocks.iter().flat_map(Defaults::entries);
            self.in_entries(holder, owner, entries, &mut visit);
        }
    }

    /// Searches only the defaults of its structs.
    pub fn in_structs(&self, class: ClassId, mut visit: impl FnMut(&Setting<'p>, Sighting<'p>)) {
        for (holder, owner, blocks) in self.structs(class) {
            let entries = || blocks.iter().flat_map(Defaults::entries);
            self.in_entries(holder, owner, entries, &mut visit);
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

    /// The lines that may bear on each other are gone through first, to learn what overrides each literal.
    fn in_entries<I: Iterator<Item = Entry<'p>>>(
        &self,
        holder: Holder<'p>,
        name: &'p str,
        entries: impl Fn() -> I,
        visit: &mut impl FnMut(&Setting<'p>, Sighting<'p>),
    ) {
        if !entries().any(|entry| could_hold_plane(self.program, &entry.property)) {
            return;
        }
        let (revisited, mut overridings) = (revisited_variables(entries()), Overridings::default());
        if !revisited.is_empty() {
            let is_revisited = |entry: &Entry<'p>| {
                let variable = path_parts(entry.property.path).next();
                variable.is_some_and(|own| revisited.contains(&Caseless::new(own.name.as_str())))
            };
            let entries = entries().filter(is_revisited);
            self.apply_all(holder, name, entries, &revisited, |line| {
                overridings.see_edits(
                    line.subobject,
                    &line.setting.property,
                    line.edits,
                    line.tree,
                );
                self.search_line(line.tree, &line.setting, line.edits, |sighting| {
                    if let Sighting::Literal(literal) = sighting {
                        overridings.see_literal(line.subobject, &literal);
                    }
                });
            });
        }
        self.apply_all(holder, name, entries(), &revisited, |line| {
            self.search_line(line.tree, &line.setting, line.edits, |mut sighting| {
                if let Sighting::Literal(literal) = &mut sighting {
                    literal.overriding = overridings.overriding_of(line.subobject, literal);
                }
                visit(&line.setting, sighting);
            });
        });
    }

    /// Applies each entry to the values of its own holder, and shows what it did.
    fn apply_all(
        &self,
        outermost: Holder<'p>,
        outermost_name: &'p str,
        entries: impl Iterator<Item = Entry<'p>>,
        revisited: &FxHashSet<Caseless<'p>>,
        mut visit: impl FnMut(AppliedLine<'_, 'p>),
    ) {
        let mut by_depth = FxHashMap::<usize, Values<'p>>::default();
        for Entry { subobject, property } in entries {
            let (holder, owner) = match (subobject.map(|inner| inner.header), outermost) {
                (None, _) => (outermost, outermost_name),
                (Some(header), Holder::Class(class)) => (
                    Holder::Subobject(class, header),
                    header.name.or(header.class).unwrap_or(outermost_name),
                ),
                (Some(_), _) => continue,
            };
            let (depth, subobject) = subobject.map(|inner| (inner.depth, inner.span)).unzip();
            let start = || {
                let inherited = self.resolver.inherited(holder);
                Values { subobject, current: inherited.clone(), inherited }
            };
            let values = by_depth.entry(depth.unwrap_or(0)).or_insert_with(start);
            if values.subobject != subobject {
                *values = start();
            }

            let edits = self.resolver.apply(&mut values.current, holder, &property);
            let setting = Setting { holder, owner, property };
            visit(AppliedLine { setting, subobject, edits: &edits, tree: &values.current });
            // A tree takes many times the memory of its text, so it keeps only what is needed again.
            if let Some(&key) = edits.first().and_then(|edit| edit.path.first())
                && !revisited.contains(&key.name)
            {
                values.current.revert(key, &values.inherited);
            }
        }
    }

    /// Searches a property whose `edits` have been made to `tree`.
    fn search_line<'a>(
        &self,
        tree: &Tree<'a>,
        &Setting { holder, property, .. }: &Setting<'a>,
        edits: &[Edit<'a>],
        mut visit: impl FnMut(Sighting<'a>),
    ) where
        'p: 'a,
    {
        if !could_hold_plane(self.program, &property) {
            return;
        }
        let entered = edits.iter().filter(|edit| matches!(edit.change, Change::Enter(_)));
        let addresses: FxHashMap<_, _> =
            entered.map(|edit| (edit.text.span(), &edit.path)).collect();
        let failures: BTreeMap<_, _> = edits
            .iter()
            .filter_map(|edit| match &edit.change {
                Change::Fail(problem) => Some((&edit.path[..], problem)),
                _ => None,
            })
            .collect();
        search(self.program, self.resolver.type_of(holder), &property, &mut |mut sighting| {
            let Sighting::Literal(literal) = &mut sighting else { return visit(sighting) };
            literal.is_class_unknown = matches!(holder, Holder::Instance(None));
            if let Some(&address) = addresses.get(&literal.group.text.span()) {
                literal.held = tree.plane_at(address);
                literal.absent_class = self.absent_class(holder, tree, address);
                let failure =
                    (1..=address.len()).find_map(|length| failures.get(&address[..length]));
                literal.misplacement = failure.map(|&problem| problem.clone());
                literal.address = Some(address.to_vec());
                let array = address.get(path_parts(property.path).count().saturating_sub(1));
                if property.action == Action::Add
                    && let Some(Key { index: Index::Number(index), .. }) = array
                    && literal.path.starts_with(property.path.as_str())
                {
                    literal.path.insert_str(property.path.len(), &format!("({index})"));
                }
            }
            visit(sighting);
        });
    }

    /// The class that was not given, if the plane at `address` may take a member from it.
    fn absent_class<'a>(
        &self,
        holder: Holder<'a>,
        tree: &Tree<'_>,
        address: &[Key<'_>],
    ) -> Option<&'a str>
    where
        'p: 'a,
    {
        let (plane, owner) = (tree.at(address)?, self.resolver.type_of(holder));
        let is_complete = MEMBERS.iter().all(|member| plane.get(Key::new(member, 0)).is_some());
        if is_complete || self.program.member_type(&owner, &address[0].name).is_some() {
            return None;
        }
        let ancestor_of = |class| Some(self.program.missing_ancestor(class)?.as_str());
        let absent = match (owner, holder) {
            (Type::Object(class), _) => ancestor_of(class),
            (_, Holder::Subobject(outer, header)) => header.class.or_else(|| ancestor_of(outer)),
            _ => None,
        };
        absent.filter(|class| StockClass::named(class).is_none() && !class.is_any(&STOCK_EMITTERS))
    }
}
