//! Lays the defaults of a class over those of its ancestors, and of a struct's own.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::loss::{self, Loss};
use super::tree::{Change, Edit, Key, Tree};
use super::{ue1, written};
use crate::lang::block::{Defaults, ObjectHeader};
use crate::lang::{ClassId, Program, StructId, Type};
use crate::text::literal::{Property, PropertyValue};
use crate::text::{CaselessStr, MAX_NESTING, Problem};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Interpretation {
    /// What the author meant.
    Written,
    /// What UT99's compiler stores.
    Ue1,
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

/// Each class and struct is resolved when it is first asked for, and once.
pub struct Resolver<'p> {
    program: &'p Program<'p>,
    classes: RefCell<FxHashMap<(ClassId, Interpretation), Tree<'p>>>,
    structs: RefCell<FxHashMap<StructId, Tree<'p>>>,
    losses: RefCell<FxHashMap<ClassId, Rc<[Loss<'p>]>>>,
    /// How many structs are waiting for the defaults of one of their members.
    struct_depth: Cell<usize>,
}

impl<'p> Resolver<'p> {
    pub fn new(program: &'p Program<'p>) -> Self {
        Self {
            program,
            classes: RefCell::default(),
            structs: RefCell::default(),
            losses: RefCell::default(),
            struct_depth: Cell::new(0),
        }
    }

    /// The class's values, after each ancestor and the class itself have had their say.
    pub fn class_values(&self, class: ClassId, interpretation: Interpretation) -> Tree<'p> {
        let lineage: Vec<_> = self.program.lineage(class).collect();
        lineage.into_iter().rfold(Tree::default(), |parent, class| {
            if let Some(known) = self.classes.borrow().get(&(class, interpretation)) {
                return known.clone();
            }
            let mut tree = self.without_redeclared(class, parent);
            let declared = self.program.class(class);
            // What a package holds has been through its compiler already.
            if interpretation == Interpretation::Ue1 && !declared.file.source.is_compiled() {
                self.apply_compiled(&mut tree, class);
            } else {
                for property in declared.ast.defaults.iter().flat_map(Defaults::own_properties) {
                    self.apply(&mut tree, Holder::Class(class), &property);
                }
            }
            self.classes.borrow_mut().insert((class, interpretation), tree.clone());
            tree
        })
    }

    /// A package keeps only the values that differ from the parent's, so `F=-0.0` may be lost.
    fn apply_compiled(&self, tree: &mut Tree<'p>, class: ClassId) {
        let (parent, edits) = (tree.clone(), ue1::compile(self.program, class).edits);
        self.apply_edits(tree, &edits);
        for key in edits.iter().map(|edit| edit.path[0]).collect::<BTreeSet<_>>() {
            let declared = self.program.member_type(&Type::Object(class), &key.name);
            // The elements of a dynamic array are saved together, and a zero one still counts.
            if !matches!(declared, Some(Type::DynamicArray(_))) {
                tree.revert_if_alike(key, &parent);
            }
        }
    }

    /// A variable that hides an ancestor's starts afresh.
    fn without_redeclared(&self, class: ClassId, mut inherited: Tree<'p>) -> Tree<'p> {
        for variable in &self.program.class(class).ast.variables {
            inherited.clear(variable.name.as_str());
        }
        inherited
    }

    /// What a new value of the struct holds.
    pub fn struct_values(&self, id: StructId) -> Tree<'p> {
        if let Some(known) = self.structs.borrow().get(&id) {
            return known.clone();
        }
        // The empty tree and the bound both end a struct that contains itself.
        self.structs.borrow_mut().insert(id, Tree::default());
        let depth = self.struct_depth.replace(self.struct_depth.get() + 1);
        let lineage =
            if depth < MAX_NESTING { self.program.struct_lineage(id) } else { Vec::new() };
        let tree = self.struct_blocks_applied(&lineage);
        self.struct_depth.set(depth);
        self.structs.borrow_mut().insert(id, tree.clone());
        tree
    }

    fn struct_blocks_applied(&self, oldest_first: &[StructId]) -> Tree<'p> {
        let mut tree = Tree::default();
        for &id in oldest_first {
            let block = &self.program.structure(id).1.defaults;
            for property in block.iter().flat_map(Defaults::own_properties) {
                self.apply(&mut tree, Holder::Struct(id), &property);
            }
        }
        tree
    }

    /// What the holder has, as written, before its own first line.
    pub fn inherited(&self, holder: Holder<'_>) -> Tree<'p> {
        let as_written = |class: Option<ClassId>| {
            class.map(|class| self.class_values(class, Interpretation::Written)).unwrap_or_default()
        };
        match holder {
            Holder::Instance(class) => as_written(class),
            Holder::Class(class) => {
                self.without_redeclared(class, as_written(self.program.lineage(class).nth(1)))
            }
            Holder::Struct(id) => {
                let lineage = self.program.struct_lineage(id);
                self.struct_blocks_applied(
                    lineage.split_last().map_or(&[], |(_, ancestors)| ancestors),
                )
            }
            Holder::Subobject(outer, header) => {
                let mut tree = as_written(self.subobject_class(outer, header));
                if header.class.is_some() {
                    return tree;
                }
                let ancestors: Vec<_> = self.program.lineage(outer).skip(1).collect();
                for &ancestor in ancestors.iter().rev() {
                    for (_, property) in self.subobjects_like(ancestor, header) {
                        self.apply(&mut tree, holder, &property);
                    }
                }
                tree
            }
        }
    }

    /// Whether a plane in a class's defaults is what would be there with no word from the class. A
    /// package stores such planes beside those that were written, as parts of a struct or an array.
    pub fn is_inherited(&self, holder: Holder<'_>, address: &[Key<'_>], plane: [f32; 4]) -> bool {
        let always_exists = address.iter().try_fold(self.type_of(holder), |owner, key| {
            let member = self.program.member_type(owner.innermost(), &key.name)?;
            (!matches!(member, Type::DynamicArray(_))).then_some(member)
        });
        matches!(holder, Holder::Class(_))
            && always_exists.is_some()
            && self.inherited(holder).plane_at(address).map(f32::to_bits) == plane.map(f32::to_bits)
    }

    /// Applies one property as written, and returns what it did.
    pub fn apply<'a>(
        &self,
        tree: &mut Tree<'a>,
        holder: Holder<'_>,
        property: &Property<'a>,
    ) -> Vec<Edit<'a>>
    where
        'p: 'a,
    {
        let edits = written::edits(self.program, &self.type_of(holder), tree, property);
        self.apply_edits(tree, &edits);
        edits
    }

    /// A tree that has only one variable, with a value as it is written in the class `scope`.
    pub fn single_value<'a>(
        &self,
        scope: ClassId,
        variable: (&'a str, &Type),
        value: &PropertyValue<'a>,
    ) -> Result<Tree<'a>, Problem>
    where
        'p: 'a,
    {
        let edits = written::edits_of_value(self.program, scope, variable, value);
        let mut tree = Tree::default();
        for edit in &edits {
            if let Change::Fail(problem) = &edit.change {
                return Err(Problem::clone(problem));
            }
            tree.apply(edit, |id| self.struct_values(id));
        }
        Ok(tree)
    }

    fn apply_edits<'a>(&self, tree: &mut Tree<'a>, edits: &[Edit<'a>])
    where
        'p: 'a,
    {
        for edit in edits {
            tree.apply(edit, |id| self.struct_values(id));
        }
    }

    /// Where UT99's compiler does not store what the class's own defaults say, in file order.
    pub fn losses(&self, class: ClassId) -> Rc<[Loss<'p>]> {
        let mut losses = self.losses.borrow_mut();
        Rc::clone(losses.entry(class).or_insert_with(|| loss::find(self.program, class).into()))
    }

    pub fn type_of(&self, holder: Holder<'_>) -> Type {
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
            let lineage = self.program.lineage(outer);
            lineage
                .flat_map(|id| self.subobjects_like(id, header))
                .find_map(|(other, _)| other.class)
        })?;
        self.program.class_named(name, outer)
    }

    /// The properties in the class's subobjects of the same name.
    fn subobjects_like<'h>(
        &self,
        class: ClassId,
        header: ObjectHeader<'h>,
    ) -> impl Iterator<Item = (ObjectHeader<'p>, Property<'p>)> + use<'p, 'h> {
        let entries = self.program.class(class).ast.defaults.iter().flat_map(Defaults::entries);
        entries.filter_map(move |entry| {
            let other = entry.subobject?.header;
            other.name?.is(header.name?).then_some((other, entry.property))
        })
    }
}
