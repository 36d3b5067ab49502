//! A set of classes, and what each name means in them.

mod states;
mod stock;
mod typing;

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

pub use self::states::{StateId, Version};
pub use self::stock::StockClass;
use super::ast::{self, Expr, Notation, Statement};
use super::parse::{self, CustomOperators, built_in_precedence};
use super::types::{EnumId, StructId, Type};
use super::{ScriptFile, shared_prefix};
use crate::text::{
    Caseless, CaselessStr, Diagnostic, FileId, Fragment, Problem, file_stem, unqualified,
};

use crate::workers::{Alone, Workers};

/// How far `within` is followed. The bound also ends a cycle.
const MAX_OUTERS: usize = 4;

/// How far `extends` is followed. The bound also ends a cycle.
const MAX_ANCESTORS: usize = 1024;

static STAND_IN: LazyLock<ScriptFile> =
    LazyLock::new(|| ScriptFile::standalone("<Actor>", include_str!("../actor.uc")));

static PRELUDE: LazyLock<ScriptFile> =
    LazyLock::new(|| ScriptFile::standalone("<Object>", include_str!("../prelude.uc")));

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClassId(usize);

impl ClassId {
    /// The built-in ancestor of every class.
    pub const OBJECT: Self = Self(0);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FunctionId {
    pub class: ClassId,
    /// The position of the state that it is in, among those of its class.
    state: Option<usize>,
    index: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VariableId {
    pub class: ClassId,
    index: usize,
}

type ByName<'a, T> = FxHashMap<Caseless<'a>, T>;

/// What a name can mean in one class. A number is an index into the class's own list.
#[derive(Default)]
struct Symbols<'a> {
    variables: ByName<'a, usize>,
    functions: ByName<'a, usize>,
    constants: ByName<'a, usize>,
    /// Structs and enums.
    types: ByName<'a, Type>,
    tags: ByName<'a, (EnumId, usize)>,
}

pub struct Class<'a> {
    pub name: &'a str,
    pub file: &'a ScriptFile,
    pub ast: ast::Class<'a>,
    /// `None` for [`ClassId::OBJECT`], and where the parent is not among the inputs.
    parent: Option<ClassId>,
    symbols: Symbols<'a>,
}

pub struct Program<'a> {
    /// [`ClassId::OBJECT`], the given ones, and then any library and the stand-in.
    classes: Vec<Class<'a>>,
    library: Option<ClassId>,
    by_name: FxHashMap<Caseless<'a>, Vec<ClassId>>,
    /// A file with macros is here twice: as saved, and as expanded.
    by_file: FxHashMap<FileId, ClassId>,
    structs: Vec<(ClassId, usize)>,
    enums: Vec<(ClassId, usize)>,
    /// Structs, enums and their tags, which are visible outside the class that declares them.
    global: Symbols<'a>,
    operators: FxHashMap<Caseless<'a>, Vec<FunctionId>>,
    custom_operators: CustomOperators<'a>,
    /// Those of every class and every state.
    function_names: FxHashSet<Caseless<'a>>,
    /// See [`Self::may_name_plane`].
    plane_names: FxHashSet<Caseless<'a>>,
}

impl<'a> Program<'a> {
    pub fn new(files: impl IntoIterator<Item = &'a ScriptFile>) -> Self {
        Self::parse(files, None, &Alone)
    }

    /// A given class hides the class in `library` if it has the same name. With a library, a class
    /// whose ancestors are not all given inherits from [the stand-in](Self::stand_in).
    pub fn parse(
        given: impl IntoIterator<Item = &'a ScriptFile>,
        library: Option<&'a ScriptFile>,
        workers: &impl Workers,
    ) -> Self {
        let mut files: Vec<_> = [&*PRELUDE].into_iter().chain(given).collect();
        let after_given = ClassId(files.len());
        files.extend(library.into_iter().flat_map(|library| [library, &*STAND_IN]));
        let (trees, custom_operators) = parse_all(&files, workers);

        let mut program = Self {
            classes: Vec::with_capacity(files.len()),
            library: library.map(|_| after_given),
            by_name: FxHashMap::default(),
            by_file: FxHashMap::default(),
            structs: Vec::new(),
            enums: Vec::new(),
            global: Symbols::default(),
            operators: FxHashMap::default(),
            custom_operators,
            function_names: FxHashSet::default(),
            plane_names: FxHashSet::default(),
        };
        for (file, tree) in files.into_iter().zip(trees) {
            program.add(file, tree);
        }
        for id in program.input_classes().chain(program.library) {
            let parent = match program.class(id).ast.parent {
                Some(name) => program.class_named(&name, id).filter(|&parent| parent != id),
                None => Some(ClassId::OBJECT),
            };
            program.classes[id.0].parent = parent;
        }
        // The game's own `Object` may be given without the classes between it and a mod's.
        if let Some(stand_in) = program.stand_in() {
            program.classes[stand_in.0].parent = program.class_named("Object", stand_in);
        }
        program.plane_names = program.find_plane_names();
        program
    }

    fn find_plane_names(&self) -> FxHashSet<Caseless<'a>> {
        let structs = (0..self.structs.len()).map(StructId);
        let planes = structs.filter(|&id| self.is_struct(&Type::Struct(id), StructId::PLANE));
        let types: FxHashSet<_> =
            planes.map(|id| Caseless::new(self.structure(id).1.name.as_str())).collect();
        let declared = self.classes.iter().flat_map(|Class { ast, .. }| {
            let variables = ast
                .variables
                .iter()
                .chain(ast.structs.iter().flat_map(|declared| &declared.fields));
            let results = ast
                .functions
                .iter()
                .filter_map(|function| Some((function.name, function.returns.as_ref()?)));
            variables.map(|variable| (variable.name, &variable.type_name)).chain(results)
        });
        let holders = declared.filter(|(_, ty)| {
            ty.innermost().is_some_and(|name| types.contains(&Caseless::new(name.as_str())))
        });
        holders.map(|(name, _)| Caseless::new(name.as_str())).chain(types.iter().copied()).collect()
    }

    /// Whether any class has a variable, field, function or struct of that name that gives planes.
    /// Few do, so asking this first saves resolving nearly every name.
    pub fn may_name_plane(&self, name: &str) -> bool {
        self.plane_names.contains(&Caseless::new(name))
    }

    /// Whether any class or state at all declares a function of that name.
    pub fn has_function_named(&self, name: &str) -> bool {
        self.function_names.contains(&Caseless::new(name))
    }

    fn add(&mut self, file: &'a ScriptFile, mut ast: ast::Class<'a>) {
        let class = ClassId(self.classes.len());
        ast.errors.extend(file.expansion_error().cloned());
        let mut symbols = Symbols {
            variables: positions(ast.variables.iter().map(|variable| variable.name)),
            constants: positions(ast.consts.iter().map(|constant| constant.name)),
            ..Symbols::default()
        };
        for (index, function) in ast.functions.iter().enumerate() {
            let name = Caseless::new(function.name.as_str());
            if function.notation == Notation::Call {
                symbols.functions.insert(name, index);
            } else if !function.is_native {
                self.operators.entry(name).or_default().push(FunctionId {
                    class,
                    state: None,
                    index,
                });
            }
        }
        let function_names = ast.all_functions().map(|function| function.name.as_str());
        self.function_names.extend(function_names.map(Caseless::new));
        for (index, declared) in ast.enums.iter().enumerate() {
            let id = EnumId(self.enums.len());
            self.enums.push((class, index));
            symbols.types.insert(Caseless::new(declared.name.as_str()), Type::Enum(id));
            for (value, &tag) in declared.tags.iter().enumerate() {
                symbols.tags.insert(Caseless::new(tag.as_str()), (id, value));
            }
        }
        for (index, declared) in ast.structs.iter().enumerate() {
            let id = StructId(self.structs.len());
            self.structs.push((class, index));
            symbols.types.insert(Caseless::new(declared.name.as_str()), Type::Struct(id));
        }
        self.global.types.extend(symbols.types.clone());
        self.global.tags.extend(&symbols.tags);

        let name = ast.name.map_or_else(|| file_stem(&file.source.name), Fragment::as_str);
        let is_hidden = Some(class) == self.stand_in()
            || (Some(class) == self.library && self.by_name.contains_key(&Caseless::new(name)));
        if class != ClassId::OBJECT && !is_hidden {
            self.by_name.entry(Caseless::new(name)).or_default().push(class);
        }
        self.by_file.extend([(file.source.id(), class), (file.text().span().file, class)]);
        self.classes.push(Class { name, file, ast, parent: None, symbols });
    }

    /// The classes of the files given, in order.
    pub fn input_classes(&self) -> impl DoubleEndedIterator<Item = ClassId> + use<> {
        (1..self.library.map_or(self.classes.len(), |library| library.0)).map(ClassId)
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

    pub fn class_of(&self, file: &ScriptFile) -> Option<ClassId> {
        self.by_file.get(&file.source.id()).copied()
    }

    /// The class with that name whose file is nearest to `from`.
    pub fn class_named(&self, name: &str, from: ClassId) -> Option<ClassId> {
        let name = unqualified(name);
        let Some(named) = self.by_name.get(&Caseless::new(name)) else {
            return name.is("Object").then_some(ClassId::OBJECT);
        };
        // Folders are read in sorted order, so the nearest file is a neighbour in the list.
        let after = named.partition_point(|&id| id < from);
        let neighbours = &named[after.saturating_sub(1)..named.len().min(after + 1)];
        let path = |id: ClassId| &*self.class(id).file.source.name;
        neighbours.iter().copied().max_by_key(|&id| shared_prefix(path(id), path(from)))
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
    fn inherited<T: Clone>(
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
        (0..self.class(class).ast.functions.len()).map(move |index| FunctionId {
            class,
            state: None,
            index,
        })
    }

    pub fn function(&self, id: FunctionId) -> &ast::Function<'a> {
        let functions = match id.state() {
            Some(state) => &self.state(state).functions,
            None => &self.class(id.class).ast.functions,
        };
        &functions[id.index]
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

    /// Parses an expression that may use the operators these classes declare.
    pub fn parse_expression<'e>(&self, text: Fragment<'e>) -> Result<Expr<'e>, Problem> {
        parse::expression(text, &self.custom_operators)
    }

    /// Parses a function's code, and hands over its outermost statements in turn.
    pub fn each_statement(&self, function: &ast::Function<'a>, visit: impl FnMut(Statement<'a>)) {
        if let Some(code) = function.code {
            parse::code(code, &self.custom_operators, visit);
        }
    }

    /// The first syntax error in a class's declarations or code.
    pub fn first_syntax_error(&self, class: ClassId) -> Option<Problem> {
        let ast = &self.class(class).ast;
        let mut errors = Vec::new();
        for function in ast.all_functions() {
            self.each_statement(function, |statement| {
                errors.extend(statement.first_error().cloned())
            });
        }
        let state_code = ast.states.iter().flat_map(|state| &state.code);
        errors.extend(state_code.filter_map(Statement::first_error).chain(&ast.errors).cloned());
        errors.into_iter().min_by_key(|error| error.span)
    }

    /// Locates a problem that arose from these classes.
    pub fn locate(&self, problem: Problem) -> Diagnostic {
        self.diagnose(&problem).unwrap_or_else(|| PRELUDE.source.locator().diagnose(problem))
    }

    /// Locates a problem, if it is in one of these classes.
    pub fn diagnose(&self, problem: &Problem) -> Option<Diagnostic> {
        let file = self.class(*self.by_file.get(&problem.span.file)?).file;
        Some(file.source.locator().diagnose(file.relocate(problem.clone())))
    }
}

fn positions<'a>(names: impl Iterator<Item = Fragment<'a>>) -> ByName<'a, usize> {
    names.map(|name| Caseless::new(name.as_str())).zip(0..).collect()
}

/// A word is an infix operator only if some class declares it, so a file that fails is tried
/// again once all the declarations are known.
fn parse_all<'a>(
    files: &[&'a ScriptFile],
    workers: &impl Workers,
) -> (Vec<ast::Class<'a>>, CustomOperators<'a>) {
    let mut operators = CustomOperators::default();
    let mut trees = workers.map("parsing", files, |file| parse::class(file.text(), &operators));
    for function in trees.iter().flat_map(|tree| &tree.functions) {
        if let (Some(precedence), None) = (function.precedence, built_in_precedence(&function.name))
        {
            operators.infix.insert(Caseless::new(function.name.as_str()), precedence);
        } else if function.notation == Notation::Prefix
            && function.name.starts_with(char::is_alphabetic)
        {
            operators.prefix.insert(Caseless::new(function.name.as_str()));
        }
    }
    if !operators.infix.is_empty() {
        for (tree, file) in trees.iter_mut().zip(files).filter(|(tree, _)| !tree.errors.is_empty())
        {
            *tree = parse::class(file.text(), &operators);
        }
    }
    (trees, operators)
}
