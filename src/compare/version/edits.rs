//! Where the text of two versions differs. Code that no such difference can reach needs no test.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::compare::pairing::standard::{OWN, REFERENCE};
use crate::compare::pairing::target::Target;
use crate::compare::running::side::Side;
use crate::lang::ast::{Function, Variable};
use crate::lang::defaults::Defaults;
use crate::lang::lexer::{Kind, tokenize};
use crate::lang::{ClassId, FunctionId, Program};
use crate::text::literal::{Property, path_parts};
use crate::text::{CaselessStr, Span, is_same_object};

/// What `GotoState` calls without naming it.
const STATE_EVENTS: [&str; 2] = ["beginstate", "endstate"];

pub struct Edits<'s> {
    targets: [Target<'s>; 2],
    /// In lower case, the names whose declarations or defaults are not the same in both.
    names: FxHashSet<String>,
    pub defaults: Vec<EditedDefault>,
    /// For each side, the functions that a call could mean, by their names in lower case.
    functions: [FxHashMap<String, Vec<&'s Function<'s>>>; 2],
    /// For each side, the spelling of every function that may be its own.
    spellings: [Vec<String>; 2],
    reached: RefCell<FxHashMap<(usize, FunctionId), bool>>,
    new_statements: RefCell<FxHashMap<(usize, Span), bool>>,
}

pub struct EditedDefault {
    pub name: String,
    /// Whether the evaluator has its value in both versions, which it never has of an object.
    pub has_values: bool,
    /// The side that sets it, and where.
    pub place: (usize, Span),
}

impl<'s> Edits<'s> {
    pub fn new(sides: &[Side<'s>; 2]) -> Self {
        let targets = sides.each_ref().map(|side| side.target);
        let in_reach = targets.map(classes_in_reach);
        let apart = [OWN, REFERENCE].map(|side| {
            let text = |side: usize, class| targets[side].program.class(class).file.text();
            let is_shared = |&class: &ClassId| {
                in_reach[1 - side].iter().any(|&other| text(side, class) == text(1 - side, other))
            };
            in_reach[side].iter().copied().filter(|class| !is_shared(class)).collect::<Vec<_>>()
        });
        let [own, other] = [OWN, REFERENCE].map(|side| declarations(targets[side], &apart[side]));
        let is_edited = |name: &&String| own.get(*name) != other.get(*name);
        let mut names: FxHashSet<_> =
            own.keys().chain(other.keys()).filter(is_edited).cloned().collect();
        let defaults = edited_defaults(sides, &apart);
        names.extend(defaults.iter().map(|default| default.name.to_ascii_lowercase()));

        let functions_in = |side: usize, classes: &[ClassId]| {
            let program: &'s Program<'s> = targets[side].program;
            classes
                .iter()
                .flat_map(|&class| program.class(class).ast.all_functions())
                .collect::<Vec<_>>()
        };
        let functions = [OWN, REFERENCE].map(|side| {
            let mut by_name = FxHashMap::<_, Vec<_>>::default();
            for function in functions_in(side, &in_reach[side]) {
                by_name.entry(function.name.to_ascii_lowercase()).or_default().push(function);
            }
            by_name
        });
        let spellings = [OWN, REFERENCE].map(|side| {
            let edited = functions_in(side, &apart[side])
                .into_iter()
                .filter(|own| names.contains(&own.name.to_ascii_lowercase()));
            [targets[side].declaration()]
                .into_iter()
                .chain(edited)
                .map(|function| spelling(targets[side].program, function))
                .collect()
        });
        Self {
            targets,
            names,
            defaults,
            functions,
            spellings,
            reached: RefCell::default(),
            new_statements: RefCell::default(),
        }
    }

    /// Whether anything that the two functions could run or read is not the same.
    pub fn are_any(&self) -> bool {
        self.spellings[OWN][0] != self.spellings[REFERENCE][0]
            || [OWN, REFERENCE]
                .into_iter()
                .any(|side| self.mentions_edit(side, self.targets[side].function))
    }

    /// Whether the function is one of the two, is edited itself, or could come to use something that is.
    pub fn reach(&self, side: usize, function: FunctionId) -> bool {
        *self.reached.borrow_mut().entry((side, function)).or_insert_with(|| {
            let declared = self.targets[side].program.function(function);
            let own = spelling(self.targets[side].program, declared);
            let is_edited = self.spellings[side].contains(&own)
                && self.names.contains(&declared.name.to_ascii_lowercase());
            function == self.targets[side].function
                || is_edited
                || self.mentions_edit(side, function)
        })
    }

    fn mentions_edit(&self, side: usize, function: FunctionId) -> bool {
        let (program, root) = (self.targets[side].program, self.targets[side].declaration());
        let mut waiting = vec![program.function(function)];
        let mut seen = FxHashSet::default();
        while let Some(caller) = waiting.pop() {
            for word in words(caller).into_iter().filter(|word| seen.insert(word.clone())) {
                let meant = self.functions[side].get(&word).into_iter().flatten().copied();
                // The two functions answer for themselves, so a call of one is no edit in its caller.
                let others: Vec<_> = meant.filter(|&other| !std::ptr::eq(other, root)).collect();
                let is_edited = match root.name.is(&word) {
                    true => others.iter().any(|&other| {
                        let own = spelling(program, other);
                        self.spellings[side].contains(&own)
                            && !self.spellings[1 - side].contains(&own)
                    }),
                    false => self.names.contains(&word),
                };
                if is_edited {
                    return true;
                }
                waiting.extend(others);
                let beside =
                    program.find_function(function.class, &word).map(|id| program.function(id));
                waiting.extend(beside.filter(|&other| !std::ptr::eq(other, root)));
            }
        }
        false
    }

    /// The states that have an edited version of a function of that name.
    pub fn states_that_edit(&self, name: &str) -> BTreeSet<&'s str> {
        let edited = [OWN, REFERENCE].into_iter().flat_map(|side| {
            let program: &'s Program<'s> = self.targets[side].program;
            let states = program
                .lineage(self.targets[side].class)
                .flat_map(|class| &program.class(class).ast.states);
            let is_edited = move |function: &Function<'_>| {
                let own = spelling(program, function);
                self.spellings[side].contains(&own) && !self.spellings[1 - side].contains(&own)
            };
            states.filter(move |state| {
                state.functions.iter().any(|own| own.name.is(name) && is_edited(own))
            })
        });
        edited.map(|state| state.name.as_str()).collect()
    }

    /// Whether the other version lacks the statement that one side has there.
    pub fn is_new_statement(&self, side: usize, function: FunctionId, span: Span) -> bool {
        *self.new_statements.borrow_mut().entry((side, span)).or_insert_with(|| {
            let program = self.targets[side].program;
            let statement =
                spelled(program.class(function.class).file.text().get(span).unwrap_or_default())
                    + " ;";
            let has_it =
                |side: usize| self.spellings[side].iter().any(|code| code.contains(&statement));
            has_it(side) && !has_it(1 - side)
        })
    }
}

/// Its class and that one's ancestors, and then what it means by each name that several classes have.
fn classes_in_reach(target: Target<'_>) -> Vec<ClassId> {
    let program = target.program;
    let mut classes: Vec<_> = program.lineage(target.class).collect();
    let meant = program.input_classes().filter(|&class| {
        let name = program.class(class).name;
        program.has_namesake(class)
            && program.class_named(name, target.class) == Some(class)
            && !classes.contains(&class)
    });
    classes.extend(meant.collect::<Vec<_>>());
    classes
}

/// What those classes declare under each name.
fn declarations(target: Target<'_>, classes: &[ClassId]) -> BTreeMap<String, Vec<String>> {
    let program = target.program;
    let mut all = BTreeMap::<_, Vec<_>>::new();
    for &class in classes {
        let (ast, text) = (&program.class(class).ast, program.class(class).file.text());
        let owner =
            if program.inherits(target.class, class) { "" } else { program.class(class).name };
        let mut add = |name: &str, what: String| {
            all.entry(name.to_ascii_lowercase()).or_default().push(format!("{owner} {what}"))
        };
        ast.functions.iter().for_each(|function| add(&function.name, spelling(program, function)));
        for state in &ast.states {
            let place = spelled(&format!(
                "{} {} {}",
                state.is_auto,
                state.name,
                state.parent.as_deref().unwrap_or_default()
            ));
            state.functions.iter().for_each(|function| {
                add(&function.name, format!("{place} {}", spelling(program, function)))
            });
            state.ignored.iter().for_each(|name| add(name, format!("{place} ignores")));
        }
        ast.consts
            .iter()
            .for_each(|own| add(&own.name, spelled(text.get(own.value.span).unwrap_or_default())));
        let fields = ast.structs.iter().flat_map(|declared| &declared.fields);
        ast.variables
            .iter()
            .chain(fields)
            .for_each(|variable| add(&variable.name, type_spelling(program, class, variable)));
        ast.enums
            .iter()
            .flat_map(|own| own.tags.iter().enumerate())
            .for_each(|(at, tag)| add(tag, at.to_string()));
    }
    all
}

fn type_spelling(program: &Program<'_>, class: ClassId, variable: &Variable<'_>) -> String {
    program.describe(&program.type_of(class, variable)).to_ascii_lowercase()
}

/// A package's defaults are spelled in other ways than its sources', so their values decide if they can.
fn edited_defaults(sides: &[Side<'_>; 2], apart: &[Vec<ClassId>; 2]) -> Vec<EditedDefault> {
    let mut written = BTreeMap::<(String, String), [Vec<(ClassId, Property<'_>)>; 2]>::new();
    for (side, classes) in apart.iter().enumerate() {
        let target = sides[side].target;
        for &class in classes {
            let is_own = target.program.inherits(target.class, class);
            let owner = if is_own {
                String::new()
            } else {
                target.program.class(class).name.to_ascii_lowercase()
            };
            for property in
                target.program.class(class).ast.defaults.iter().flat_map(Defaults::own_properties)
            {
                let Some(part) = path_parts(property.path).next() else { continue };
                written.entry((owner.clone(), part.name.to_ascii_lowercase())).or_default()[side]
                    .push((class, property));
            }
        }
    }
    let edited = written.into_iter().filter_map(|((owner, name), [own, other])| {
        let is_same = |((_, a), (_, b)): (&(ClassId, Property<'_>), &(ClassId, Property<'_>))| {
            let [first, second] = [a, b].map(|property| property.value.text().as_str());
            spelled(&a.path) == spelled(&b.path)
                && (first == second || (first.ends_with('\'') && is_same_object(first, second)))
        };
        if own.len() == other.len() && own.iter().zip(&other).all(is_same) {
            return None;
        }
        let values = sides.each_ref().map(|Side { target, evaluator, .. }| {
            let class = if owner.is_empty() {
                target.class
            } else {
                target.program.class_named(&owner, target.class)?
            };
            evaluator.borrow_mut().default_value(class, &name)
        });
        let (side, (_, property)) = own
            .first()
            .map(|first| (OWN, first))
            .or(other.first().map(|first| (REFERENCE, first)))?;
        let name = path_parts(property.path).next()?.name.to_string();
        match values {
            [Some(first), Some(second)] if first.is_same_as(&second) => None,
            _ => Some(EditedDefault {
                name,
                has_values: values.iter().all(Option::is_some),
                place: (side, property.path.span()),
            }),
        }
    });
    edited.collect()
}

/// A function's parameters and code, without what means nothing to the compiler.
fn spelling(program: &Program<'_>, function: &Function<'_>) -> String {
    let parameters = function.parameters.iter().map(|parameter| {
        let Variable { name, type_name, .. } = &parameter.variable;
        let kind = type_name.innermost().or(type_name.class_name());
        format!("{} {} {name}", parameter.is_out, kind.as_deref().unwrap_or_default())
    });
    let returns = function.returns.as_ref().and_then(|ty| ty.innermost());
    let signature = format!(
        "{} {} {} {}",
        function.is_simulated,
        function.is_singular,
        returns.as_deref().unwrap_or_default(),
        parameters.collect::<Vec<_>>().join(" ")
    );
    let defaults = function.parameters.iter().filter_map(|parameter| parameter.default.as_ref());
    let text = |span: Span| program.class(program.class_at(span)?).file.text().get(span);
    let defaults: Vec<_> =
        defaults.filter_map(|default| text(default.value.span)).map(spelled).collect();
    format!(
        "{} {} {}",
        spelled(&signature),
        defaults.join(" "),
        spelled(function.code.as_deref().unwrap_or_default())
    )
}

fn spelled(text: &str) -> String {
    let tokens = tokenize(text).into_iter().filter(|token| token.kind != Kind::End).map(|token| {
        let own = &text[token.range()];
        if token.kind == Kind::String { own.to_owned() } else { own.to_ascii_lowercase() }
    });
    tokens.collect::<Vec<_>>().join(" ")
}

/// The names and the operators in a function's code, in lower case.
pub fn words(function: &Function<'_>) -> Vec<String> {
    let code = function.code.as_deref().unwrap_or_default();
    let tokens =
        tokenize(code).into_iter().filter(|token| matches!(token.kind, Kind::Word | Kind::Symbol));
    let mut words: Vec<_> = tokens.map(|token| code[token.range()].to_ascii_lowercase()).collect();
    if words.iter().any(|word| word == "gotostate") {
        words.extend(STATE_EVENTS.map(str::to_owned));
    }
    words
}
