//! Where a variable, or a part of one, is stored.

use std::rc::Rc;

use crate::eval::stored::Stored;
use crate::text::Span;

/// A slot in one of the machine's two lists.
#[derive(Clone, Copy, PartialEq)]
pub enum Home {
    Local(usize),
    Variable(usize),
}

pub struct Address {
    pub span: Span,
    pub home: Home,
    pub path: Vec<Part>,
}

/// A field or an element.
#[derive(Clone)]
pub struct Part {
    pub position: usize,
    /// For a dynamic array, what fills it when it grows.
    pub blank: Option<Rc<Stored>>,
}

impl Address {
    pub fn new(home: Home, span: Span) -> Self {
        Self { span, home, path: Vec::new() }
    }

    /// The same storage, as other code names it.
    pub fn named_at(&self, span: Span) -> Self {
        Self { span, home: self.home, path: self.path.clone() }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        let mut shared = self.path.iter().zip(&other.path);
        self.home == other.home && shared.all(|(a, b)| a.position == b.position)
    }
}
