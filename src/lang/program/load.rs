//! Parses the files, and fills in a program's tables.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::names::{ByName, Class, Program, Symbols};
use crate::lang::ast::{self, Notation};
use crate::lang::parse::{self, CustomOperators, built_in_precedence};
use crate::lang::{ClassId, Engine, EnumId, FunctionId, ScriptFile, StructId, Type};
use crate::text::{Caseless, Fragment, file_stem};
use crate::workers::{Alone, Workers};

static PRELUDE: LazyLock<ScriptFile> =
    LazyLock::new(|| ScriptFile::standalone("<Object>", include_str!("../prelude.uc")));

/// The classes that are there for running script, whatever is given.
pub struct BuiltIn {
    library: ScriptFile,
    stand_in: ScriptFile,
}

impl BuiltIn {
    pub fn new(library: ScriptFile, engine: Engine) -> Self {
        let lines =
            include_str!("../actor.uc").lines().map(|line| match line.split_once("// Only in ") {
                Some((code, engines)) if engines.contains(&engine.to_string()) => code,
                Some(_) => "",
                None => line,
            });
        let text = lines.collect::<Vec<_>>().join("\n");
        Self { library, stand_in: ScriptFile::standalone("<Actor>", text) }
    }
}

impl<'a> Program<'a> {
    pub fn new(files: impl IntoIterator<Item = &'a ScriptFile>) -> Self {
        Self::parse(files, None, &Alone)
    }

    /// A given class hides the library if it has the same name. With built-in classes, a class whose
    /// ancestors are not all given inherits from [the stand-in](Self::stand_in).
    pub fn parse(
        given: impl IntoIterator<Item = &'a ScriptFile>,
        built_in: Option<&'a BuiltIn>,
        workers: &impl Workers,
    ) -> Self {
        let mut files: Vec<_> = [&*PRELUDE].into_iter().chain(given).collect();
        let after_given = ClassId(files.len());
        files.extend(built_in.into_iter().flat_map(|own| [&own.library, &own.stand_in]));
        let (trees, custom_operators) = parse_all(&files, workers);

        let mut program = Self {
            classes: Vec::with_capacity(files.len()),
            library: built_in.map(|_| after_given),
            by_name: FxHashMap::default(),
            packages: FxHashSet::default(),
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
        program.link_parents();
        program.plane_names = program.find_plane_names();
        program
    }

    fn link_parents(&mut self) {
        for id in self.input_classes().chain(self.library) {
            self.classes[id.0].parent = match self.class(id).ast.parent {
                Some(name) => self.class_named(&name, id).filter(|&parent| parent != id),
                None => Some(ClassId::OBJECT),
            };
        }
        if let Some(stand_in) = self.stand_in() {
            self.link_stand_in(stand_in);
        }
    }

    /// The game's own `Actor` or `Object` may be given without the classes between it and a mod's.
    fn link_stand_in(&mut self, stand_in: ClassId) {
        let actor = self.class_named("Actor", stand_in);
        let actor = actor.filter(|&actor| self.missing_ancestor(actor).is_none());
        self.classes[stand_in.0].parent = actor.or_else(|| self.class_named("Object", stand_in));
        if let Some(actor) = actor {
            let mut variables = std::mem::take(&mut self.classes[stand_in.0].symbols.variables);
            variables.retain(|name, _| self.find_variable(actor, name).is_none());
            self.classes[stand_in.0].symbols.variables = variables;
        }
    }

    fn find_plane_names(&self) -> FxHashSet<Caseless<'a>> {
        let structs = (0..self.structs.len()).map(StructId);
        let planes = structs.filter(|&id| self.is_struct(&Type::Struct(id), StructId::PLANE));
        let types: FxHashSet<_> =
            planes.map(|id| Caseless::new(self.structure(id).1.name.as_str())).collect();
        let declared = self.classes.iter().flat_map(|Class { ast, .. }| {
            let fields = ast.structs.iter().flat_map(|declared| &declared.fields);
            let variables = ast.variables.iter().chain(fields);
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
                let id = FunctionId { class, state: None, index };
                self.operators.entry(name).or_default().push(id);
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
        if Some(class) == self.stand_in() {
            symbols.types.retain(|name, _| !self.global.types.contains_key(name));
            symbols.tags.retain(|name, _| !self.global.tags.contains_key(name));
        }
        self.global.types.extend(symbols.types.clone());
        self.global.tags.extend(&symbols.tags);

        let name = ast.name.map_or_else(|| file_stem(&file.source.name), Fragment::as_str);
        let is_hidden = Some(class) == self.stand_in()
            || (Some(class) == self.library && self.by_name.contains_key(&Caseless::new(name)));
        if class != ClassId::OBJECT && !is_hidden {
            self.by_name.entry(Caseless::new(name)).or_default().push(class);
        }
        self.packages.extend(file.is_in_package().then(|| Caseless::new(file.package_name())));
        self.by_file.extend([(file.source.id(), class), (file.text().span().file, class)]);
        self.classes.push(Class { name, file, ast, parent: None, symbols });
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
