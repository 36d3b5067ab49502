//! What a variable holds before any code has run: zero, then whatever defaults say.

use std::sync::Arc;

use super::context::{Context, MAX_ARRAY_LENGTH};
use super::stored::{Reference, Stored};
use crate::lang::defaults::{
    Change, Defaults, Holder, Interpretation, Key, Leaf, Loss, Node, Tree,
};
use crate::lang::{ClassId, Dialect, Program, StructId, Type, VariableId};
use crate::text::literal::PropertyValue;
use crate::text::{Caseless, CaselessStr, Code, Fragment, MAX_NESTING, Problem, Span, abbreviated};

/// Where a value is being made for.
#[derive(Clone, Copy)]
struct Site {
    /// The class that names of other classes are looked up from.
    class: ClassId,
    /// The code that needs the value.
    span: Span,
    depth: usize,
    /// It is a class's variable, whose objects a game would fill in.
    is_default: bool,
}

impl Site {
    fn for_code(span: Span) -> Self {
        Self { class: ClassId::OBJECT, span, depth: 0, is_default: false }
    }
}

pub fn missing_class(name: &str, span: Span) -> Problem {
    let name = abbreviated(name);
    let message = format!("cannot evaluate class {name}, which is not among the scripts given");
    Problem::error(Code::MissingClass, span, message).with_cause(name.to_string())
}

/// The error for the name of a class, if code in `from` could mean either of two by it.
pub fn ambiguity(program: &Program<'_>, path: Fragment<'_>, from: ClassId) -> Option<Problem> {
    let [first, second] =
        program.rivals_for(&path, from)?.map(|id| program.class(id).file.source.name());
    let message = format!("`{path}` could be {first} or {second}");
    let help = "give the package that is meant before the other";
    Some(Problem::error(Code::AmbiguousClass, path, message).with_help(help))
}

impl<'p> Context<'p> {
    pub(super) fn blank(&mut self, ty: &Type, span: Span) -> Result<Stored, Problem> {
        self.variable(&Tree::default(), "", ty, Site::for_code(span))
    }

    /// A value as `defaultproperties` has it. The members that it leaves out are absent.
    pub(super) fn written(
        &mut self,
        value: &PropertyValue<'_>,
        ty: &Type,
        class: ClassId,
    ) -> Result<Stored, Problem> {
        const NAME: &str = "the value";
        let tree = self.resolver.single_value(class, (NAME, ty), value)?;
        let mut stored =
            self.variable(&tree, NAME, ty, Site { class, ..Site::for_code(value.text().span()) })?;
        self.leave_out_omitted(&mut stored, ty, tree.get(Key::new(NAME, 0)));
        Ok(stored)
    }

    fn leave_out_omitted(&self, stored: &mut Stored, ty: &Type, node: Option<&Node<'_>>) {
        let (&Type::Struct(id), Some(Node::Struct(tree))) = (ty, node) else {
            return;
        };
        for ((class, field), member) in self.program.fields(id).zip(stored.items_mut()) {
            let name = field.name.as_str();
            if tree.length(name) == 0 {
                *member = Stored::Absent;
            } else {
                let ty = self.program.type_of(class, field);
                self.leave_out_omitted(member, &ty, tree.get(Key::new(name, 0)));
            }
        }
    }

    /// The default of a variable in a class. UE1 has what UT99's compiler would store, and the
    /// others what was written.
    pub(super) fn class_default(
        &mut self,
        class: ClassId,
        id: VariableId,
        span: Span,
    ) -> Result<Stored, Problem> {
        if let Some(value) = self.defaults.get(&(class, id)) {
            return Ok(value.clone());
        }
        let value = self.read_default(class, id, span)?;
        self.defaults.insert((class, id), value.clone());
        Ok(value)
    }

    fn read_default(
        &mut self,
        class: ClassId,
        id: VariableId,
        span: Span,
    ) -> Result<Stored, Problem> {
        let program = self.program;
        let (name, ty) = (program.variable(id).name, program.variable_type(id));
        // Below a class that declares the name again, defaults are for that other variable.
        let mut lineage: Vec<_> = program.lineage(class).collect();
        lineage.retain(|&class| program.find_variable(class, &name) == Some(id));
        let class = lineage.first().copied().unwrap_or(id.class);
        let losses: Vec<_> = lineage.iter().map(|&class| self.resolver.losses(class)).collect();
        let is_about_it = |loss: &&Loss<'_>| loss.edit.path[0].name == Caseless::new(name.as_str());
        let losses: Vec<_> =
            losses.iter().rev().flat_map(|all| all.iter()).filter(is_about_it).collect();

        let site = Site { class, span, depth: 0, is_default: true };
        let [written, compiled] =
            [Interpretation::Written, Interpretation::Ue1].map(|interpretation| {
                let tree = self.resolver.class_values(class, interpretation);
                self.variable(&tree, name.as_str(), &ty, site)
            });
        let failure = losses.iter().find_map(|loss| match &loss.edit.change {
            Change::Fail(problem) => Some(Problem::clone(problem)),
            _ => None,
        });
        let written = failure.map_or(written, Err);
        // Of a list of objects only the length is known, and only the written reading keeps that.
        if matches!(&ty, Type::DynamicArray(item) if matches!(**item, Type::Object(_) | Type::Unknown))
        {
            return written;
        }
        if !matches!((&written, &compiled), (Ok(a), Ok(b)) if a.is_same_as(b)) {
            self.warn_of_losses(&name, &losses, written.is_ok(), span);
        }
        if self.dialect.is_ue1() { compiled } else { written }
    }

    fn warn_of_losses(&mut self, name: &str, losses: &[&Loss<'_>], is_readable: bool, span: Span) {
        let is_ue1 = self.dialect.is_ue1();
        if is_ue1 && losses.is_empty() && is_readable {
            let message = format!("UT99's compiler does not store `{name}` as its defaults say");
            self.remarks.warn(Problem::warning(Code::DroppedDefault, span, message));
        }
        let mut previous: Option<Span> = None;
        for loss in losses {
            // A struct and each of its members are losses of their own, but one mistake.
            if previous.is_some_and(|whole| whole.contains(loss.property)) {
                continue;
            }
            previous = Some(loss.property);
            let message = if is_ue1 {
                format!("{}; `{name}` has what the game would hold", loss.describe())
            } else if is_readable && !loss.is_later_syntax && self.dialect != Dialect::Ue3 {
                format!("`{name}` is taken as written, but {}", loss.describe())
            } else {
                continue;
            };
            self.remarks.warn(Problem::warning(Code::DroppedDefault, loss.edit.text, message));
        }
    }

    /// All the elements of one variable, or one member, of `tree`.
    fn variable(
        &mut self,
        tree: &Tree<'_>,
        name: &str,
        ty: &Type,
        site: Site,
    ) -> Result<Stored, Problem> {
        let (element, length) = match ty {
            Type::StaticArray(element, size) => (element, *size),
            Type::DynamicArray(_) if tree.length(name) > MAX_ARRAY_LENGTH => {
                let message = format!("`{name}` has more than {MAX_ARRAY_LENGTH} elements");
                return Err(Problem::error(Code::ArrayLimit, site.span, message));
            }
            Type::DynamicArray(element) => (element, tree.length(name)),
            _ => return self.element(tree.get(Key::new(name, 0)), ty, site),
        };
        let elements =
            (0..length).map(|index| self.element(tree.get(Key::new(name, index)), element, site));
        elements.collect::<Result<_, _>>().map(Stored::List)
    }

    fn element(
        &mut self,
        node: Option<&Node<'_>>,
        ty: &Type,
        site: Site,
    ) -> Result<Stored, Problem> {
        self.spend(1, site.span)?;
        let leaf = match node {
            Some(Node::Leaf(leaf)) => Some(leaf),
            _ => None,
        };
        Ok(match (ty, leaf) {
            (Type::Byte | Type::Int | Type::Enum(_), Some(&Leaf::Int(number))) => number.into(),
            (Type::Byte | Type::Int | Type::Enum(_), _) => Stored::Int(0),
            (Type::Float, Some(&Leaf::Float(number))) => number.into(),
            (Type::Float, _) => Stored::Float(0.0),
            (Type::Bool, _) => Stored::Bool(leaf == Some(&Leaf::Bool(true))),
            (Type::String, Some(Leaf::Text(text))) => text.as_str().into(),
            (Type::String, _) => "".into(),
            (Type::Name, Some(Leaf::Text(text))) => Stored::name(text),
            (Type::Name, _) => Stored::name(""),
            (Type::Class(_), Some(&Leaf::Class(name))) if !name.is("None") => {
                self.class(name, site).unwrap_or_else(|why| Stored::Unknown(Arc::new(why)))
            }
            (Type::Object(_) | Type::Unknown, _) if site.is_default => Stored::Absent,
            (Type::Object(_) | Type::Class(_) | Type::None | Type::Unknown, _) => {
                Stored::Object(None)
            }
            // The language has no arrays of arrays, and no default can reach into one.
            (Type::StaticArray(..) | Type::DynamicArray(_), _) => Stored::List(Vec::new()),
            (&Type::Struct(id), _) => match node {
                Some(Node::Struct(tree)) => self.fields(id, tree, site)?,
                _ => self.fields(id, &self.resolver.struct_values(id), site)?,
            },
        })
    }

    fn class(&self, name: Fragment<'_>, site: Site) -> Result<Stored, Problem> {
        // It may be the default of an ancestor that is in another package.
        let from = self.program.class_at(name.span()).unwrap_or(site.class);
        ambiguity(self.program, name, from).map_or(Ok(()), Err)?;
        let class = self
            .program
            .class_named(&name, from)
            .ok_or_else(|| missing_class(&name, name.span()))?;
        Ok(Reference::from(class).into())
    }

    fn fields(&mut self, id: StructId, tree: &Tree<'_>, site: Site) -> Result<Stored, Problem> {
        if site.depth == MAX_NESTING {
            let message = "this struct contains itself";
            return Err(Problem::error(Code::RecursiveStruct, site.span, message));
        }
        self.check_struct_defaults(id, site.span)?;
        let (program, site) = (self.program, Site { depth: site.depth + 1, ..site });
        let fields = program.fields(id).map(|(class, field)| {
            self.variable(tree, &field.name, &program.type_of(class, field), site)
        });
        fields.collect::<Result<_, _>>().map(Stored::List)
    }

    /// Fails on the first of a struct's own defaults that has no meaning.
    fn check_struct_defaults(&mut self, id: StructId, span: Span) -> Result<(), Problem> {
        for ancestor in self.program.struct_lineage(id) {
            let block = &self.program.structure(ancestor).1.defaults;
            for property in block.iter().flat_map(Defaults::own_properties) {
                let edits =
                    self.resolver.apply(&mut Tree::default(), Holder::Struct(ancestor), &property);
                self.spend(edits.len(), span)?;
                for edit in edits {
                    if let Change::Fail(problem) = edit.change {
                        return Err(*problem);
                    }
                }
            }
        }
        Ok(())
    }
}
