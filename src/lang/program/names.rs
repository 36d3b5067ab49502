//! The tables of a program, and what a name means in each of its classes.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::lang::ast::{self, Expr, Notation};
use crate::lang::parse::CustomOperators;
use crate::lang::{
    ClassId, EnumId, FunctionId, ScriptFile, StateId, StockClass, StructId, Type, VariableId,
};
use crate::text::{Caseless, CaselessStr, FileId, Fragment};

/// How far `within` is followed. The bound also ends a cycle.
const MAX_OUTERS: usize = 4;

/// How far `extends` is followed. The bound also ends a cycle.
pub const MAX_ANCESTORS: usize = 1024;

pub type ByName<'a, T> = FxHashMap<Caseless<'a>, T>;

/// What a name can mean in one class. A number is an index into the class's own list.
#[derive(Default)]
pub struct Symbols<'a> {
    pub(super) variables: ByName<'a, usize>,
    pub(super) functions: ByName<'a, usize>,
    pub(super) constants: ByName<'a, usize>,
    /// Structs and enums.
    pub(super) types: ByName<'a, Type>,
    pub(super) tags: ByName<'a, (EnumId, usize)>,
}

pub struct Class<'a> {
    pub name: &'a str,
    pub file: &'a ScriptFile,
    pub ast: ast::Class<'a>,
    /// `None` for [`ClassId::OBJECT`], and where the parent is not among the inputs.
    pub(super) parent: Option<ClassId>,
    pub(super) symbols: Symbols<'a>,
}

pub struct Program<'a> {
    /// [`ClassId::OBJECT`], the given ones, and then any library and the stand-in.
    pub(super) classes: Vec<Class<'a>>,
    pub(super) library: Option<ClassId>,
    pub(super) by_name: FxHashMap<Caseless<'a>, Vec<ClassId>>,
    /// The names of those that are certain to be packages, and not mere folders.
    pub(super) packages: FxHashSet<Caseless<'a>>,
    /// A file with macros is here twice: as saved, and as expanded.
    pub(super) by_file: FxHashMap<FileId, ClassId>,
    pub(super) structs: Vec<(ClassId, usize)>,
    pub(super) enums: Vec<(ClassId, usize)>,
    /// Structs, enums and their tags, which are visible outside the class that declares them.
    pub(super) global: Symbols<'a>,
    pub(super) operators: FxHashMap<Caseless<'a>, Vec<FunctionId>>,
    pub(super) custom_operators: CustomOperators<'a>,
    /// Those of every class and every state.
    pub(super) function_names: FxHashSet<Caseless<'a>>,
    /// See [`Self::may_name_plane`].
    pub(super) plane_names: FxHashSet<Caseless<'a>>,
}

impl<'a> Program<'a> {
    /// Whether any class has a variable, field, function or struct of that name that gives planes.
    /// Few do, so asking this first saves resolving nearly every name.
    pub fn may_name_plane(&self, name: &str) -> bool {
        self.plane_names.contains(&Caseless::new(name))
    }

    /// Whether any class or state at all declares a function of that name.
    pub fn has_function_named(&self, name: &str) -> bool {
        self.function_names.contains(&Caseless::new(name))
    }

    /// The classes of the files given, in order.
    pub fn input_classes(&self) -> impl DoubleEndedIterator<Item = ClassId> + use<> {
        (1..self.library.map_or(self.classes.len(), |library| library.0)).map(ClassId)
    }

    /// The inside of a string, as the compiler reads it from that string's file.
    pub fn as_compiled<'t>(&self, text: Fragment<'t>) -> Cow<'t, str> {
        if text.is_ascii() {
            return text.as_str().into();
        }
        let mut files = self.input_classes().map(|class| self.class(class).file);
        match files.find(|file| file.text().span().file == text.span().file) {
            Some(file) => file.source.as_compiled(text.as_str()),
            None => text.as_str().into(),
        }
    }

    pub fn is_input(&self, class: ClassId) -> bool {
        class != ClassId::OBJECT && self.library.is_none_or(|library| class < library)
    }

    pub fn library(&self) -> Option<ClassId> {
        self.library
    }

    /// What is taken for any class that is not among the inputs. It has no name to be found by.
    pub fn stand_in(&self) -> Option<ClassId> {
        self.library.map(|library| ClassId(library.0 + 1))
    }

    pub fn class(&self, id: ClassId) -> &Class<'a> {
        &self.classes[id.0]
    }

    #[cfg(any(feature = "import", test))]
    pub fn class_of(&self, file: &ScriptFile) -> Option<ClassId> {
        self.by_file.get(&file.source.id()).copied()
    }

    /// The class and its known ancestors, ending with [`ClassId::OBJECT`].
    pub fn lineage(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        let parent_of = |&id: &ClassId| {
            let class = self.class(id);
            class.parent.or_else(|| class.ast.parent.and(self.stand_in()))
        };
        std::iter::successors(Some(class), parent_of)
            .take(MAX_ANCESTORS)
            .filter(|&id| id != ClassId::OBJECT)
            .chain([ClassId::OBJECT])
    }

    /// The name of the first ancestor that is not among the inputs.
    pub fn missing_ancestor(&self, class: ClassId) -> Option<Fragment<'a>> {
        let mut lineage = self.lineage(class).map(|id| self.class(id));
        lineage.find(|class| class.parent.is_none())?.ast.parent
    }

    /// Whether a class that is not among the inputs lies between these two, or is the ancestor itself.
    /// Such a class may override any function or default.
    pub fn has_gap_below(&self, class: ClassId, ancestor: ClassId) -> bool {
        let mut lineage = self.lineage(class);
        let nearest = lineage.find(|&id| id == ancestor || Some(id) == self.stand_in());
        nearest.is_some() && nearest == self.stand_in()
    }

    /// Whether the other class could be an ancestor, though those that are not among the inputs hide it.
    pub fn may_extend(&self, class: ClassId, other: ClassId) -> bool {
        let absent = self.missing_ancestor(class);
        // Only the engine's classes lie above one of the engine's.
        let fits_above = |absent: Fragment<'_>| match StockClass::named(&absent) {
            Some(_) => StockClass::named(self.class(other).name).is_some(),
            None => self.missing_ancestor(other).is_none_or(|own| !own.is(&absent)),
        };
        self.has_gap_below(class, other) && absent.is_none_or(fits_above)
    }

    /// Whether a variable that is not found in the class is certain not to exist.
    pub fn is_fully_declared(&self, class: ClassId) -> bool {
        let is_whole = |ast: &ast::Class<'_>| ast.name.is_some() && ast.errors.is_empty();
        self.missing_ancestor(class).is_none()
            && self.lineage(class).all(|id| is_whole(&self.class(id).ast))
    }

    /// Whether no class but one of the engine's own can declare a name that is not found.
    pub fn sees_all_of_mod(&self, class: ClassId) -> bool {
        let is_whole = |id| {
            let ast = &self.class(id).ast;
            ast.name.is_some()
                && ast.errors.is_empty()
                && ast.within.is_none()
                && !ast.may_hide_members()
        };
        self.missing_ancestor(class).is_none_or(|name| StockClass::named(&name).is_some())
            && self.lineage(class).all(is_whole)
            && self.lineage(class).count() <= MAX_ANCESTORS
    }

    pub fn inherits(&self, class: ClassId, ancestor: ClassId) -> bool {
        self.class(ancestor).name.is("Object") || self.lineage(class).any(|id| id == ancestor)
    }

    /// The nearest class that has the name in one of its tables, and what it means there.
    pub(super) fn inherited<T: Clone>(
        &self,
        class: ClassId,
        name: &str,
        table: impl for<'s> Fn(&'s Symbols<'a>) -> &'s ByName<'a, T>,
    ) -> Option<(ClassId, T)> {
        let key = Caseless::new(name);
        let search = |class| {
            let mut lineage = self.lineage(class);
            lineage.find_map(|id| Some((id, table(&self.class(id).symbols).get(&key)?.clone())))
        };
        let outer = |&class: &ClassId| {
            self.class_named(&self.lineage(class).find_map(|id| self.class(id).ast.within)?, class)
        };
        search(class).or_else(|| {
            std::iter::successors(outer(&class), outer).take(MAX_OUTERS).find_map(search)
        })
    }

    pub fn find_variable(&self, class: ClassId, name: &str) -> Option<VariableId> {
        let (class, index) = self.inherited(class, name, |symbols| &symbols.variables)?;
        Some(VariableId { class, index })
    }

    pub fn find_function(&self, class: ClassId, name: &str) -> Option<FunctionId> {
        let (class, index) = self.inherited(class, name, |symbols| &symbols.functions)?;
        Some(FunctionId { class, state: None, index })
    }

    /// The constant's value, and the class that declares it.
    pub fn find_const(&self, class: ClassId, name: &str) -> Option<(ClassId, &Expr<'a>)> {
        let (class, index) = self.inherited(class, name, |symbols| &symbols.constants)?;
        Some((class, &self.class(class).ast.consts[index].value))
    }

    pub fn find_tag(&self, class: ClassId, name: &str) -> Option<(EnumId, usize)> {
        let inherited = self.inherited(class, name, |symbols| &symbols.tags).map(|(_, tag)| tag);
        inherited.or_else(|| self.global.tags.get(&Caseless::new(name)).copied())
    }

    /// The operators written in script that `class` can use, or with `None` all of them.
    pub fn find_operators(
        &self,
        class: Option<ClassId>,
        symbol: &str,
        notation: Notation,
    ) -> Vec<FunctionId> {
        let overloads = self.operators.get(&Caseless::new(symbol)).into_iter().flatten().copied();
        overloads
            .filter(|&id| {
                self.function(id).notation == notation
                    && class.is_none_or(|class| self.inherits(class, id.class))
            })
            .collect()
    }

    /// The functions that the class itself declares.
    pub fn functions_of(&self, class: ClassId) -> impl Iterator<Item = FunctionId> + use<> {
        let count = self.class(class).ast.functions.len();
        (0..count).map(move |index| FunctionId { class, state: None, index })
    }

    pub fn function(&self, id: FunctionId) -> &ast::Function<'a> {
        let functions = match id.state() {
            Some(state) => &self.state(state).functions,
            None => &self.class(id.class).ast.functions,
        };
        &functions[id.index]
    }

    pub fn state(&self, id: StateId) -> &ast::State<'a> {
        &self.class(id.class).ast.states[id.index]
    }

    pub fn variable(&self, id: VariableId) -> &ast::Variable<'a> {
        &self.class(id.class).ast.variables[id.index]
    }

    pub fn enumeration(&self, id: EnumId) -> &ast::Enum<'a> {
        let (class, index) = self.enums[id.0];
        &self.class(class).ast.enums[index]
    }

    /// The struct's declaration, and the class that it is in.
    pub fn structure(&self, id: StructId) -> (ClassId, &ast::Struct<'a>) {
        let (class, index) = self.structs[id.0];
        (class, &self.class(class).ast.structs[index])
    }
}
