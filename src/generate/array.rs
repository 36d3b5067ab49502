//! Lists in a generated class.

const MAX_ARRAY_SIZE: usize = 2048;
const MIN_ARRAY_SIZE: usize = 2;

/// A list of any length, kept in as many static arrays as it needs.
pub struct Array {
    pub name: &'static str,
    pub type_name: &'static str,
    /// The function that reads across the parts.
    pub getter: &'static str,
    values: Vec<String>,
}

pub struct Chunk<'a> {
    pub name: String,
    pub size: usize,
    pub start: usize,
    pub end: usize,
    pub values: &'a [String],
}

impl Array {
    pub fn new(
        type_name: &'static str,
        name: &'static str,
        getter: &'static str,
        values: impl Iterator<Item = impl ToString>,
    ) -> Self {
        let values = values.map(|value| value.to_string()).collect();
        Self { name, type_name, getter, values }
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    pub fn is_split(&self) -> bool {
        self.len() > MAX_ARRAY_SIZE
    }

    pub fn chunks(&self) -> impl Iterator<Item = Chunk<'_>> {
        self.values.chunks(MAX_ARRAY_SIZE).enumerate().map(|(number, values)| Chunk {
            name: if self.is_split() {
                format!("{}{number}", self.name)
            } else {
                self.name.to_owned()
            },
            size: values.len().max(MIN_ARRAY_SIZE),
            start: number * MAX_ARRAY_SIZE,
            end: number * MAX_ARRAY_SIZE + values.len(),
            values,
        })
    }
}
