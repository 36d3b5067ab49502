//! A property and its value, as the reader gives them.

use crate::text::{Fragment, Span};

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
    pub(super) context: Context,
}

/// What decides where a value ends.
#[derive(Clone, Copy, Debug)]
pub struct Context {
    pub syntax: Syntax,
    /// A value ends with its line, unless UE3's `{ }` surround it.
    pub in_braces: bool,
    pub depth: u8,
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
