//! Property values, and the changes that defaults make to them.

use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use crate::lang::StructId;
use crate::text::plane_literal::MEMBERS;
use crate::text::{Caseless, CaselessStr, Fragment, Problem, abbreviated};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Index<'a> {
    Number(usize),
    /// A `const` or a tag that no given class declares.
    Named(Caseless<'a>),
}

/// One element of a variable or a member. What is not an array has only element 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key<'a> {
    pub name: Caseless<'a>,
    pub index: Index<'a>,
}

impl<'a> Key<'a> {
    pub fn new(name: &'a str, index: usize) -> Self {
        Self { name: Caseless::new(name), index: Index::Number(index) }
    }
}

impl fmt::Display for Key<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = abbreviated(&self.name);
        match self.index {
            Index::Number(0) => f.write_str(&name),
            Index::Number(index) => write!(f, "{name}({index})"),
            Index::Named(index) => write!(f, "{name}({})", abbreviated(&index)),
        }
    }
}

/// A variable, and then a member of each struct on the way down.
pub type Path<'a> = Vec<Key<'a>>;

#[derive(Clone, Debug)]
pub enum Leaf<'a> {
    /// Also a byte or an enum.
    Int(i32),
    Float(f32),
    Bool(bool),
    /// A string or a name.
    Text(String),
    /// The name of a class, perhaps with its package, or `None`.
    Class(Fragment<'a>),
}

impl Leaf<'_> {
    fn is_zero(&self) -> bool {
        match self {
            Self::Int(number) => *number == 0,
            Self::Float(number) => *number == 0.0,
            Self::Bool(truth) => !truth,
            Self::Text(text) => text.is_empty(),
            Self::Class(name) => name.is("None"),
        }
    }
}

impl PartialEq for Leaf<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Int(a), Self::Int(b)) => a == b,
            (Self::Float(a), Self::Float(b)) => a == b || (a.is_nan() && b.is_nan()),
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::Class(a), Self::Class(b)) => a == b,
            _ => false,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Node<'a> {
    Leaf(Leaf<'a>),
    Struct(Tree<'a>),
}

/// The engine's test of whether a value is worth saving, where a missing one is zero. It is blind
/// to letter case, and to the sign of a zero.
fn are_alike(a: Option<&Node<'_>>, b: Option<&Node<'_>>) -> bool {
    use Node::{Leaf as One, Struct};
    match (a, b) {
        (None, None) => true,
        (Some(One(Leaf::Text(a))), Some(One(Leaf::Text(b)))) => a.is(b),
        (Some(One(a)), Some(One(b))) => a == b,
        (Some(Struct(a)), Some(Struct(b))) => {
            a.0.keys().chain(b.0.keys()).all(|&key| are_alike(a.get(key), b.get(key)))
        }
        (Some(One(leaf)), None) | (None, Some(One(leaf))) => leaf.is_zero(),
        (Some(Struct(tree)), None) | (None, Some(Struct(tree))) => {
            tree.0.values().all(|node| are_alike(Some(node), None))
        }
        (Some(_), Some(_)) => false,
    }
}

/// One thing that a line of defaults does.
#[derive(Clone, Debug)]
pub struct Edit<'a> {
    pub path: Path<'a>,
    pub change: Change<'a>,
    /// The value, as it stands in the file.
    pub text: Fragment<'a>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Change<'a> {
    Set(Leaf<'a>),
    /// Adds the element if it is not there, as a struct with that type's own defaults.
    Enter(Option<StructId>),
    /// Removes every element of the array.
    Clear,
    /// Changes nothing, since the text has no meaning.
    Fail(Box<Problem>),
}

/// The variables of an object, or the members of a struct, that some default has set. Copies share
/// their storage until one is changed.
#[derive(Clone, Debug, Default)]
pub struct Tree<'a>(Rc<BTreeMap<Key<'a>, Node<'a>>>);

impl<'a> Tree<'a> {
    pub fn get(&self, key: Key<'a>) -> Option<&Node<'a>> {
        self.0.get(&key)
    }

    /// The struct at the end of a path.
    pub fn at(&self, path: &[Key<'a>]) -> Option<&Self> {
        path.iter().try_fold(self, |tree, &key| match tree.get(key)? {
            Node::Struct(inner) => Some(inner),
            Node::Leaf(_) => None,
        })
    }

    /// The length of a dynamic array.
    pub fn length(&self, name: &'a str) -> usize {
        match self.0.range(Key::new(name, 0)..=Key::new(name, usize::MAX)).next_back() {
            Some((&Key { index: Index::Number(last), .. }, _)) => last.saturating_add(1),
            _ => 0,
        }
    }

    /// X, Y, Z and W of the struct at the end of a path. What no default has set is zero.
    pub fn plane_at(&self, path: &[Key<'a>]) -> [f32; 4] {
        let plane = self.at(path);
        MEMBERS.map(|member| match plane.and_then(|plane| plane.get(Key::new(member, 0))) {
            Some(&Node::Leaf(Leaf::Float(number))) => number,
            _ => 0.0,
        })
    }

    /// Removes every element of a variable or a member.
    pub(super) fn clear(&mut self, name: &'a str) {
        let first = Key::new(name, 0);
        let elements = self.0.range(first..).take_while(|(key, _)| key.name == first.name);
        for key in elements.map(|(&key, _)| key).collect::<Vec<_>>() {
            Rc::make_mut(&mut self.0).remove(&key);
        }
    }

    /// Takes the parent's own value in place of one that the engine cannot tell from it.
    pub(super) fn revert_if_alike(&mut self, key: Key<'a>, parent: &Self) {
        if are_alike(self.get(key), parent.get(key)) {
            self.revert(key, parent);
        }
    }

    /// Makes one element what it is in `earlier`.
    pub fn revert(&mut self, key: Key<'a>, earlier: &Self) {
        let values = Rc::make_mut(&mut self.0);
        match earlier.get(key) {
            Some(node) => values.insert(key, node.clone()),
            None => values.remove(&key),
        };
    }

    /// `defaults_of` gives what a new struct starts as.
    pub(super) fn apply(&mut self, edit: &Edit<'a>, defaults_of: impl FnOnce(StructId) -> Self) {
        let Some((&key, parents)) = edit.path.split_last() else { return };
        let Some(parent) = self.at_mut(parents) else { return };
        match &edit.change {
            Change::Set(leaf) => {
                _ = Rc::make_mut(&mut parent.0).insert(key, Node::Leaf(leaf.clone()))
            }
            Change::Enter(_) if matches!(parent.get(key), Some(Node::Struct(_))) => {}
            Change::Enter(structure) => {
                let fresh = structure.map(defaults_of).unwrap_or_default();
                Rc::make_mut(&mut parent.0).insert(key, Node::Struct(fresh));
            }
            Change::Clear => parent.clear(key.name.into_inner()),
            Change::Fail(_) => {}
        }
    }

    fn at_mut(&mut self, path: &[Key<'a>]) -> Option<&mut Self> {
        path.iter().try_fold(self, |tree, key| match Rc::make_mut(&mut tree.0).get_mut(key)? {
            Node::Struct(inner) => Some(inner),
            Node::Leaf(_) => None,
        })
    }
}
