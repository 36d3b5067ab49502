//! The `Name=(Key=Value,...)` syntax of `defaultproperties`, `.ini` and `.t3d` files.
//!
//! Most values are of no interest and some are broken, so this parser accepts nearly anything and
//! records what was wrong. Whoever wants a value decides whether that matters.

mod path;
mod reader;

pub use self::path::{PathPart, path_parts};
use self::reader::Context;
pub use self::reader::{group, property};
use super::{CaselessStr, Fragment, MAX_NESTING, Problem, Span};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Syntax {
    /// `defaultproperties`, which has `//` and `/* */` comments.
    Script,
    /// `.ini` and `.t3d` lines, where those characters are ordinary.
    Plain,
}

#[derive(Clone, Copy, Debug)]
pub struct Property<'a> {
    /// As written, such as `CollisionPlanes(0)`.
    pub path: Fragment<'a>,
    pub action: Action,
    pub value: PropertyValue<'a>,
    /// What follows a bracketed value where nothing should.
    pub stray: Option<Fragment<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Set,
    /// `Name.Add(..)`
    Add,
    /// `Name.Empty`
    Empty,
    /// `Name.Remove(..)` and the other methods, whose arguments are not data.
    Edit,
}

#[derive(Clone, Copy, Debug)]
pub enum PropertyValue<'a> {
    /// Anything bare: a number, a name, `Texture'A.B'`.
    Word(Fragment<'a>),
    /// A string, with its quotes.
    Quoted(Fragment<'a>),
    Group(Group<'a>),
}

/// A bracketed struct or array. It can hold millions of items, so they are not kept, but read
/// again when they are asked for.
#[derive(Clone, Copy, Debug)]
pub struct Group<'a> {
    pub text: Fragment<'a>,
    pub is_closed: bool,
    /// Whether any item has a key.
    pub has_keys: bool,
    /// Whether any item is a group.
    pub has_groups: bool,
    context: Context,
}

#[derive(Clone, Copy, Debug)]
pub struct Item<'a> {
    /// `None` for an array element.
    pub key: Option<Fragment<'a>>,
    pub value: PropertyValue<'a>,
}

impl Property<'_> {
    /// From its name to the end of its value.
    pub fn span(&self) -> Span {
        self.path.span().to(self.stray.unwrap_or(self.value.text()))
    }
}

impl<'a> PropertyValue<'a> {
    pub fn text(&self) -> Fragment<'a> {
        match *self {
            Self::Word(text) | Self::Quoted(text) | Self::Group(Group { text, .. }) => text,
        }
    }

    /// Whether it is an array of structs, such as `((X=1),(X=2))`.
    pub fn is_list(&self) -> bool {
        matches!(self, Self::Group(group) if group.has_groups && !group.has_keys)
    }

    /// The text without its quotes.
    pub fn unquoted(&self) -> Fragment<'a> {
        self.text().cut(|text| match text.strip_prefix('"') {
            Some(rest) => rest.strip_suffix('"').unwrap_or(rest),
            None => text,
        })
    }
}

impl<'a> Group<'a> {
    /// The first blank outside a string.
    pub fn first_space(&self) -> Option<Fragment<'a>> {
        let mut unquoted = self.text.split('"').step_by(2);
        let space = unquoted.find_map(|part| part.matches(char::is_whitespace).next())?;
        Some(self.text.part(space))
    }

    pub fn get(&self, key: &str) -> Option<PropertyValue<'a>> {
        self.items().find(|item| item.key.is_some_and(|own| own.is(key))).map(|item| item.value)
    }

    /// The one argument of a call such as `Name.Add(..)`.
    fn only_element(&self) -> Option<PropertyValue<'a>> {
        let mut items = self.items();
        match (items.next(), items.next()) {
            (Some(Item { key: None, value }), None) if self.is_closed => Some(value),
            _ => None,
        }
    }
}

/// The only input that this parser refuses. It holds the bracket that went too deep.
#[derive(Debug)]
pub struct TooDeep(Span);

impl From<TooDeep> for Problem {
    fn from(TooDeep(bracket): TooDeep) -> Self {
        Self::error(
            "too-deep",
            bracket,
            format!("brackets nest more than {MAX_NESTING} levels deep"),
        )
    }
}
