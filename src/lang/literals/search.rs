//! Looks through one property's value for planes.

use super::sighting::{Literal, Overriding, Sighting};
use crate::lang::defaults::Defaults;
use crate::lang::{ClassId, Known, Meaning, Program, Type};
use crate::text::literal::{Action, Group, Property, PropertyValue, path_parts};
use crate::text::plane_literal::{MEMBERS, cut_short, members};
use crate::text::{CaselessStr, Code, Fragment, MAX_NESTING, Problem, abbreviated, split_word};

/// Every literal copies the path above it, so a longer one would multiply.
const MAX_PATH_LENGTH: usize = 256;

/// A quick test that spares most properties the search: a `W`, or a name that may be a plane.
pub fn could_hold_plane(program: &Program<'_>, property: &Property<'_>) -> bool {
    matches!(property.action, Action::Set | Action::Add)
        && (is_telling_path(program, &property.path) || is_telling_value(program, &property.value))
}

fn is_telling_path(program: &Program<'_>, path: &str) -> bool {
    let mut names = path.split(['.', '(', '[', ' ']);
    names.any(|name| name.is("W") || is_plane_like_name(program, name))
}

/// Whether a class declares that name as a plane, or the engines have it as one or as a lookalike.
pub fn is_plane_like_name(program: &Program<'_>, name: &str) -> bool {
    program.may_name_plane(name) || Known::by_name(name).is_some()
}

fn is_telling_value(program: &Program<'_>, value: &PropertyValue<'_>) -> bool {
    match value {
        PropertyValue::Group(group) => group.items().any(|item| {
            item.key.is_some_and(|key| is_telling_path(program, &key))
                || is_telling_value(program, &item.value)
        }),
        PropertyValue::Word(text) => text.contains('='),
        PropertyValue::Quoted(_) => false,
    }
}

/// Gives an error for a line that is no property, if it looks as if it was meant to set a plane.
pub fn garbled_plane(program: &Program<'_>, line: Fragment<'_>) -> Option<Problem> {
    let (name, rest) = split_word(&line);
    let is_of_plane = program.may_name_plane(name)
        || matches!(Known::by_name(name), Some(Known::Plane(_)))
        || ["(W=", ",W="].iter().any(|member| rest.mentions(member));
    let is_setting = rest.trim_start().starts_with(['(', '[']) && rest.contains('=');
    if name.is_empty() || !is_of_plane || !is_setting {
        return None;
    }
    let message = "this line has lost its `=`, or the bracket after its index";
    Some(Problem::error(Code::MalformedLiteral, line, message).with_cause("garbled-line"))
}

/// An error for each line of a class's defaults that was meant to set a plane, and is no property.
pub fn garbled_planes(program: &Program<'_>, class: ClassId) -> Vec<Problem> {
    let lines = program.class(class).ast.defaults.iter().flat_map(Defaults::garbled_lines);
    lines.filter_map(|line| garbled_plane(program, line)).collect()
}

/// Searches a property of an object or a struct of type `holder`.
pub fn search<'a>(
    program: &Program<'_>,
    holder: Type,
    property: &Property<'a>,
    visit: &mut dyn FnMut(Sighting<'a>),
) {
    let root = Cursor { program, path: String::new(), name: "", declared: holder };
    let PropertyValue::Group(group) = property.value else {
        if let Some(problem) = unbracketed(&root, property) {
            visit(Sighting::Problem(problem));
        }
        return;
    };
    let mut cursor = root.member(property.path);
    if property.action == Action::Add {
        cursor.declared = cursor.declared.innermost().clone();
    }
    let mut search = LiteralSearch { visit, last: None, literals: 0, problems: 0 };
    search.look_in(&cursor, group);
    match (search.last, property.stray) {
        (None, _) => {}
        (Some(last), None) => visit(Sighting::Literal(last)),
        // The bracket may have closed too soon, so the last literal cannot be trusted.
        (Some(_), Some(stray)) => {
            let message = format!("`{}` follows the closing bracket", abbreviated(&stray));
            let problem =
                Problem::error(Code::MalformedLiteral, stray, message).with_cause("stray-text");
            visit(Sighting::Problem(problem));
        }
    }
}

/// A plane that has lost its value or its opening bracket, or that is set one member at a time.
fn unbracketed(root: &Cursor<'_, '_>, property: &Property<'_>) -> Option<Problem> {
    let (path, text) = (property.path, property.value.text());
    let is_plane = |path| {
        matches!(root.member(path).known(), Some(Known::Plane(Meaning::Plane | Meaning::Sphere)))
    };
    let target = root.member(path);
    let sets_one_member = path
        .rsplit_once('.')
        .is_some_and(|(plane, member)| member.is_any(&MEMBERS) && is_plane(path.part(plane)));
    let empties_array = text.is("None")
        && !path.ends_with([')', ']'])
        && matches!(target.declared, Type::DynamicArray(_));

    let (cause, place, message) = if sets_one_member {
        ("member-by-member", path, "a plane that is set member by member is not read".to_owned())
    } else if text.is_empty() && target.known() == Some(Known::Plane(Meaning::Plane)) {
        ("missing-value", path, format!("the value of {} is missing", abbreviated(&path)))
    } else if text.contains('=') && !text.starts_with('"') && is_plane(path) {
        ("no-opening-bracket", text, "this literal has no opening `(`".to_owned())
    } else if *target.declared.innermost() == Type::PLANE && !empties_array {
        ("not-a-literal", text, format!("`{}` is not a plane literal", abbreviated(&text)))
    } else {
        return None;
    };
    let problem = Problem::error(Code::MalformedLiteral, place, message).with_cause(cause);
    Some(problem.with_help("write it as one literal, such as `(X=0.0,Y=0.0,Z=1.0,W=2.0)`"))
}

/// Where in a property's value the search has got to.
#[derive(Clone)]
struct Cursor<'p, 'a> {
    program: &'p Program<'p>,
    path: String,
    name: &'a str,
    declared: Type,
}

impl<'a> Cursor<'_, 'a> {
    fn member(&self, path: Fragment<'a>) -> Self {
        let mut member = self.clone();
        if !member.path.is_empty() {
            member.path.push('.');
        }
        member.path.push_str(&path[..path.floor_char_boundary(MAX_PATH_LENGTH)]);
        for part in path_parts(path).take(MAX_NESTING) {
            let declared = self.program.member_type(member.declared.innermost(), &part.name);
            member.declared = declared.unwrap_or(Type::Unknown);
            member.name = part.name.as_str();
        }
        member
    }

    fn element(&self, position: usize) -> Self {
        Self {
            path: format!("{}({position})", self.path),
            declared: self.declared.clone(),
            ..*self
        }
    }

    /// `None` if only its shape can tell.
    fn known(&self) -> Option<Known> {
        match self.declared.innermost() {
            Type::Unknown => Known::by_name(self.name),
            &Type::PLANE => Some(Known::Plane(Meaning::from_name(self.name))),
            _ => Some(Known::OtherType),
        }
    }

    /// Whether the group is one value, and not something to look inside.
    fn is_at_leaf(&self, group: &Group<'_>) -> bool {
        let is_plane = || match self.declared.innermost() {
            Type::Unknown => group.get("X").is_some() && group.get("W").is_some(),
            declared => *declared == Type::PLANE,
        };
        !group.has_groups || (group.has_keys && is_plane())
    }

    fn classify(&self, group: Group<'a>) -> Option<Sighting<'a>> {
        let keys = Keys::in_group(&group);
        let is_declared = *self.declared.innermost() != Type::Unknown;
        // Another game's struct can share a known name. One odd member is more likely a slip.
        let is_another_struct =
            !is_declared && keys.has_others && (keys.has_h || !keys.has_members);
        let meaning = match self.known() {
            Some(Known::Plane(meaning)) if !is_another_struct => meaning,
            None if keys.has_w && !keys.has_others => Meaning::Unknown,
            _ => return keys.has_w.then_some(Sighting::Lookalike),
        };
        let may_be_array = !self.path.ends_with([')', ']'])
            && (self.declared.element().is_some() || self.name.ends_in("s"));
        if may_be_array && group.is_closed && group.items().next().is_none() {
            return None;
        }
        let own = || Some(members(&group, MEMBERS).ok()?.map(Option::unwrap_or_default).into());
        let (path, meaning) = (self.path.clone(), meaning.given_value(self.name, own));
        Some(Sighting::Literal(Literal {
            path,
            meaning,
            group,
            address: None,
            held: [0.0; 4],
            absent_class: None,
            is_class_unknown: false,
            misplacement: None,
            overriding: Overriding::Stands,
        }))
    }
}

/// Which keys a group has.
#[derive(Default)]
struct Keys {
    /// Any of a plane's.
    has_members: bool,
    has_others: bool,
    has_w: bool,
    /// A window region's height.
    has_h: bool,
}

impl Keys {
    fn in_group(group: &Group<'_>) -> Self {
        let mut keys = Self::default();
        for item in group.items() {
            // With its commas missing, `W=` ends up inside another member's value.
            keys.has_w |= matches!(item.value, PropertyValue::Word(text) if text.mentions(" W="));
            if let Some(key) = item.key {
                keys.has_members |= key.is_any(&MEMBERS);
                keys.has_others |= !key.is_any(&MEMBERS);
                keys.has_w |= key.is("W");
                keys.has_h |= key.is("H");
            }
        }
        keys
    }
}

struct LiteralSearch<'v, 'a> {
    visit: &'v mut dyn FnMut(Sighting<'a>),
    /// It is held back until it is known what follows it.
    last: Option<Literal<'a>>,
    literals: usize,
    problems: usize,
}

impl<'a> LiteralSearch<'_, 'a> {
    fn look_in(&mut self, cursor: &Cursor<'_, 'a>, group: Group<'a>) {
        if cursor.is_at_leaf(&group) {
            return cursor.classify(group).into_iter().for_each(|sighting| self.add(sighting));
        }
        let (literals_before, problems_before) = (self.literals, self.problems);
        for (position, item) in group.items().enumerate() {
            if let PropertyValue::Group(inner) = item.value {
                let cursor =
                    item.key.map_or_else(|| cursor.element(position), |key| cursor.member(key));
                self.look_in(&cursor, inner);
            }
        }
        // A cut is reported once, for the innermost bracket that it leaves open.
        let is_reported = self.problems > problems_before
            || self.last.as_ref().is_some_and(|last| !last.group.is_closed);
        if !group.is_closed && self.literals > literals_before && !is_reported {
            self.add(Sighting::Problem(cut_short(&group)));
        }
    }

    fn add(&mut self, sighting: Sighting<'a>) {
        match sighting {
            Sighting::Literal(literal) => {
                self.literals += 1;
                if let Some(earlier) = self.last.replace(literal) {
                    (self.visit)(Sighting::Literal(earlier));
                }
            }
            Sighting::Problem(_) => {
                self.problems += 1;
                (self.visit)(sighting);
            }
            Sighting::Lookalike => (self.visit)(sighting),
        }
    }
}
