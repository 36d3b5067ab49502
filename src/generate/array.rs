//! Lists in a generated class.

use super::element::Element;
use crate::lang::dialect::{MAX_ARRAY_SIZE, MIN_ARRAY_SIZE};

/// A list of any length, kept in as many static arrays as it needs.
pub struct Array {
    pub name: &'static str,
    pub type_name: &'static str,
    pub values: Vec<Element>,
    /// How long it can be, if the class reads it from an `.ini` file.
    pub room: Option<usize>,
}

pub struct Chunk<'a> {
    pub name: String,
    pub size: usize,
    pub start: usize,
    pub end: usize,
    pub values: &'a [Element],
}

impl Array {
    pub fn new(
        type_name: &'static str,
        name: &'static str,
        values: impl Iterator<Item = impl Into<Element>>,
    ) -> Self {
        Self { name, type_name, values: values.map(Into::into).collect(), room: None }
    }

    fn capacity(&self) -> usize {
        self.room.unwrap_or(self.values.len())
    }

    pub fn is_declared(&self) -> bool {
        self.capacity() > 0
    }

    pub fn is_split(&self) -> bool {
        self.capacity() > MAX_ARRAY_SIZE
    }

    /// Its length, as an expression of script.
    pub fn length(&self) -> String {
        match self.room {
            Some(_) => format!("default.Num{}", self.name),
            None => self.values.len().to_string(),
        }
    }

    pub fn chunks(&self) -> impl Iterator<Item = Chunk<'_>> {
        (0..self.capacity()).step_by(MAX_ARRAY_SIZE).enumerate().map(|(number, start)| {
            let end = self.capacity().min(start + MAX_ARRAY_SIZE);
            let suffix = if self.is_split() { number.to_string() } else { String::new() };
            Chunk {
                name: format!("{}{suffix}", self.name),
                size: MIN_ARRAY_SIZE.max(end - start),
                start,
                end,
                values: self.values.get(start..end.min(self.values.len())).unwrap_or_default(),
            }
        })
    }
}
