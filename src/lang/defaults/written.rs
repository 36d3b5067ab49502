//! A property as its author meant it, in the syntax of any engine.

use super::tree::{Change, Edit, Index, Key, Leaf, Path, Tree};
use crate::lang::lexer::unescaped;
use crate::lang::{ClassId, Program, Type};
use crate::text::literal::{self, Action, Group, PathPart, Property, PropertyValue};
use crate::text::plane_literal::{cut_short, read_number};
use crate::text::{
    Caseless, CaselessStr, Code, Fragment, MAX_NESTING, Problem, abbreviated, number,
};

/// What the property does to `tree`, which holds the values of an `owner` so far.
pub fn edits<'a>(
    program: &Program<'_>,
    owner: &Type,
    tree: &Tree<'a>,
    property: &Property<'a>,
) -> Vec<Edit<'a>> {
    let scope = match *owner {
        Type::Object(class) => class,
        Type::Struct(id) => program.structure(id).0,
        _ => ClassId::OBJECT,
    };
    let mut reader = WrittenDefaultsReader { program, scope, must_fit: false, edits: Vec::new() };
    let root = Target { path: Path::new(), ty: owner.clone(), is_listed: false };
    let target = reader.follow(&root, property.path);
    reader.perform(property, target, tree);
    reader.edits
}

/// What a value does to a variable of that type and name. `scope` has the constants and tags.
pub fn edits_of_value<'a>(
    program: &Program<'_>,
    scope: ClassId,
    (name, ty): (&'a str, &Type),
    value: &PropertyValue<'a>,
) -> Vec<Edit<'a>> {
    let mut reader = WrittenDefaultsReader { program, scope, must_fit: true, edits: Vec::new() };
    reader.assign(
        &Target { path: Path::from_iter([Key::new(name, 0)]), ty: ty.clone(), is_listed: false },
        value,
    );
    reader.edits
}

/// What a value is given to. Its type is an array only if the text names no element of it.
#[derive(Clone)]
struct Target<'a> {
    path: Path<'a>,
    ty: Type,
    /// It is an element of a dynamic array, which is that long even if its value is not kept.
    is_listed: bool,
}

impl<'a> Target<'a> {
    fn element(&self, index: Index<'a>) -> Self {
        let mut path = self.path.clone();
        if let Some(last) = path.last_mut() {
            last.index = index;
        }
        let is_listed = matches!(self.ty, Type::DynamicArray(_));
        Self { path, ty: self.ty.element().unwrap_or(&self.ty).clone(), is_listed }
    }
}

struct WrittenDefaultsReader<'r, 'p, 'a> {
    program: &'r Program<'p>,
    /// The class whose constants and tags the text can name.
    scope: ClassId,
    /// A user gave the value, so a number that its variable cannot hold is an error, and is not cut.
    must_fit: bool,
    edits: Vec<Edit<'a>>,
}

impl<'a> WrittenDefaultsReader<'_, '_, 'a> {
    fn push(&mut self, target: &Target<'a>, change: Change<'a>, text: Fragment<'a>) {
        self.edits.push(Edit { path: target.path.clone(), change, text });
    }

    fn fail(&mut self, target: &Target<'a>, text: Fragment<'a>, cause: &str, message: &str) {
        let problem = Problem::error(Code::BadDefault, text, message).with_cause(cause);
        self.push(target, Change::Fail(Box::new(problem)), text);
    }

    fn enter(&mut self, target: &Target<'a>, text: Fragment<'a>) {
        let structure = match *target.ty.innermost() {
            Type::Struct(id) => Some(id),
            _ => None,
        };
        self.push(target, Change::Enter(structure), text);
    }

    /// Follows a path such as `Layers(0).TerrainMatrix`.
    fn follow(&mut self, parent: &Target<'a>, path: Fragment<'a>) -> Target<'a> {
        let mut target = parent.clone();
        for (depth, part) in literal::path_parts(path).take(MAX_NESTING).enumerate() {
            if depth > 0 {
                self.enter(&target, part.name);
            }
            target = self.member(&target, part);
        }
        target
    }

    fn member(&mut self, parent: &Target<'a>, part: PathPart<'a>) -> Target<'a> {
        let owner = parent.ty.innermost();
        let declared = self.program.member_type(owner, &part.name);
        let mut member = Target {
            path: parent.path.clone(),
            ty: declared.clone().unwrap_or(Type::Unknown),
            is_listed: false,
        };
        member.path.push(Key::new(part.name.as_str(), 0));
        if declared.is_none() && !matches!(owner, Type::Unknown | Type::Object(_)) {
            let (owner, name) = (self.program.describe(owner), abbreviated(&part.name));
            let message = format!("{owner} has no member `{name}`");
            self.fail(&member, part.name, "unknown-member", &message);
        }
        let Some(index) = part.index else { return member };
        let number = self.program.size(self.scope, index);
        let element =
            member.element(number.map_or(Index::Named(Caseless::new(index)), Index::Number));
        self.check_index(&member.ty, number, &element, part.name);
        element
    }

    fn check_index(
        &mut self,
        ty: &Type,
        index: Option<usize>,
        element: &Target<'a>,
        text: Fragment<'a>,
    ) {
        let is_inside = match (ty, index) {
            (Type::Unknown, _) | (Type::DynamicArray(_), Some(_)) => true,
            (&Type::StaticArray(_, size), Some(index)) => index < size,
            _ => index == Some(0),
        };
        if !is_inside {
            self.fail(element, text, "index-out-of-range", "this index is not in the array");
        }
    }

    fn perform(&mut self, property: &Property<'a>, target: Target<'a>, tree: &Tree<'a>) {
        if let Some(stray) = property.stray {
            self.fail(&target, stray, "stray-text", "this follows the closing bracket");
        }
        let can_grow = matches!(target.ty, Type::DynamicArray(_) | Type::Unknown);
        match (property.action, target.path.split_last()) {
            (Action::Set, _) => self.assign(&target, &property.value),
            (Action::Add, Some((array, parents))) if can_grow => {
                let end = tree.at(parents).map_or(0, |tree| tree.length(array.name.into_inner()));
                self.assign(&target.element(Index::Number(end)), &property.value);
            }
            (Action::Empty, _) if can_grow => self.push(&target, Change::Clear, property.path),
            _ => {
                let message = "cannot evaluate this change to a default";
                self.fail(&target, property.path, "unknown-change", message);
            }
        }
    }

    fn assign(&mut self, target: &Target<'a>, value: &PropertyValue<'a>) {
        if matches!(target.ty, Type::DynamicArray(_)) && value.text().is("None") {
            return self.push(target, Change::Clear, value.text());
        }
        let PropertyValue::Group(group) = value else {
            match self.leaf(target.ty.innermost(), value) {
                Ok(Some(leaf)) => self.push(target, Change::Set(leaf), value.text()),
                Ok(None) if target.is_listed => {
                    self.push(target, Change::Enter(None), value.text())
                }
                Ok(None) => {}
                Err(problem) => self.push(target, Change::Fail(Box::new(problem)), value.text()),
            }
            return;
        };
        if !group.is_closed {
            self.push(target, Change::Fail(Box::new(cut_short(group))), group.text);
        }
        let is_list = match (&target.ty, group.items().next()) {
            (Type::DynamicArray(_), None) => true,
            (Type::DynamicArray(_) | Type::StaticArray(..) | Type::Unknown, Some(first)) => {
                first.key.is_none()
            }
            _ => false,
        };
        if is_list {
            self.assign_elements(target, group)
        } else {
            self.assign_members(target, group)
        }
    }

    /// A whole array replaces the parent's elements.
    fn assign_elements(&mut self, array: &Target<'a>, group: &Group<'a>) {
        self.push(array, Change::Clear, group.text);
        for (position, item) in group.items().enumerate() {
            let element = array.element(Index::Number(position));
            self.check_index(&array.ty, Some(position), &element, item.value.text());
            self.assign(&element, &item.value);
        }
    }

    fn assign_members(&mut self, target: &Target<'a>, group: &Group<'a>) {
        self.enter(target, group.text);
        for item in group.items() {
            match item.key {
                Some(key) => {
                    let member = self.follow(target, key);
                    self.assign(&member, &item.value);
                }
                None => {
                    let text = item.value.text();
                    self.fail(target, text, "unnamed-member", "this member has no name");
                }
            }
        }
    }

    /// `None` for a value that says nothing, or that nothing here could use.
    fn leaf(&self, ty: &Type, value: &PropertyValue<'a>) -> Result<Option<Leaf<'a>>, Problem> {
        let text = value.unquoted();
        if let Some((limits, number)) = ty.whole_numbers().zip(number::parse(&text))
            && self.must_fit
        {
            return limits.check(number, text).map(|()| Some(Leaf::Int(number as i32)));
        }
        let leaf = match ty {
            Type::Object(_) => return Ok(None),
            Type::Unknown => return Ok(number::parse(&text).map(Leaf::Float)),
            // Exporters write nothing for a number that is none of the enum's tags.
            Type::Enum(_) if text.is_empty() => return Ok(None),
            Type::Float => Some(Leaf::Float(read_number(text)?)),
            Type::Int => Some(Leaf::Int(match self.tag(ty, &text) {
                Some(tag) => tag,
                None => read_number::<f64>(text)? as i32,
            })),
            Type::Byte | Type::Enum(_) => self
                .tag(ty, &text)
                .or_else(|| text.parse::<u8>().ok().map(i32::from))
                .map(Leaf::Int),
            Type::Bool if text.is_any(&["true", "1"]) => Some(Leaf::Bool(true)),
            Type::Bool if text.is_any(&["false", "0"]) => Some(Leaf::Bool(false)),
            Type::String => Some(Leaf::Text(unescaped(&self.program.as_compiled(text)))),
            Type::Name => Some(Leaf::Text(text.trim_matches('\'').to_owned())),
            Type::Class(_) => {
                Some(Leaf::Class(text.cut(|text| text.split('\'').nth(1).unwrap_or(text))))
            }
            _ => None,
        };
        leaf.map(Some).ok_or_else(|| {
            let (shown, wanted) = (abbreviated(&text), self.program.describe(ty));
            let message = format!("cannot read `{shown}` as a default of type {wanted}");
            Problem::error(Code::BadDefault, text, message).with_cause("wrong-type")
        })
    }

    fn tag(&self, ty: &Type, name: &str) -> Option<i32> {
        let own = match *ty {
            Type::Enum(id) => self.program.enumeration(id).position_of(name),
            _ => None,
        };
        let value = own.or_else(|| Some(self.program.find_tag(self.scope, name)?.1))?;
        Some(value as i32)
    }
}
