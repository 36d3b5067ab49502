//! The values of a TOML file, each of which can say where it is and why it will not do.

use std::ops::Range;

use glam::DVec3;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::level::parse_point;
use crate::level::shapes::WORLD_REACH;
use crate::text::near_names::near_names;
use crate::text::{CaselessStr, Code, Fragment, Problem, Span, abbreviated, number};

const TWO_BRACKETS: &str =
    "start every region with [[region]], in two pairs of brackets and small letters";

#[derive(Clone, Copy)]
pub struct Value<'a> {
    file: Fragment<'a>,
    key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

/// The keys that one kind of table may have.
pub struct Keys {
    pub names: &'static [&'static str],
    /// For someone who wrote another.
    pub help: &'static str,
}

/// A table whose keys are all known, in any letter case.
pub struct Table<'a> {
    pub span: Span,
    values: Vec<Value<'a>>,
}

pub fn parse(file: Fragment<'_>) -> Result<DeTable<'_>, Problem> {
    DeTable::parse(file.as_str()).map(Spanned::into_inner).map_err(|error| {
        let place = error.span().filter(|range| file.as_str().get(range.clone()).is_some());
        let place = place.map_or(Span::NOWHERE, |range| file.slice(range).span());
        let problem = Problem::error(Code::TomlSyntax, place, error.message());
        let line = error.span().and_then(|range| {
            let start = file.as_str().get(..range.start)?.rfind('\n').map_or(0, |end| end + 1);
            file.as_str()[start..].lines().next()
        });
        match advice(error.message(), line.unwrap_or_default()) {
            Some(advice) => problem.with_help(advice),
            None => problem,
        }
    })
}

/// For the habits that people bring from Windows, `.ini` files, script and word processors.
fn advice(message: &str, line: &str) -> Option<&'static str> {
    if message.contains("escape") || message.contains("unicode") {
        Some("write a path with `/`, or put it in single quotes")
    } else if line.contains(['“', '”', '‘', '’', '\u{A0}']) {
        Some("this line has a curly quote or a non-breaking space; type a plain one instead")
    } else if line.trim().is("[region]") {
        Some(TWO_BRACKETS)
    } else if message.contains("leading zero") {
        Some("leave out the zeros in front: write -1536.0 for -01536.000000")
    } else if line.contains(';') || line.contains("//") {
        Some("a comment starts with `#`")
    } else {
        None
    }
}

impl<'a> Table<'a> {
    pub fn new(
        file: Fragment<'a>,
        span: Span,
        table: &'a DeTable<'a>,
        keys: &Keys,
    ) -> Result<Self, Problem> {
        let mut values = Vec::<Value<'_>>::new();
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(typed, _)| typed.span().start);
        for (typed, value) in entries {
            let (place, typed) = (file.slice(typed.span()), typed.get_ref());
            let Some(&key) = keys.names.iter().find(|key| key.is(typed)) else {
                let near = near_names(typed, keys.names.iter().copied());
                let message = format!("there is no key `{}` here{near}", abbreviated(typed));
                let problem = Problem::error(Code::UnknownKey, place, message);
                return Err(problem.with_cause(abbreviated(typed)).with_help(keys.help));
            };
            if values.iter().any(|other| other.key == key) {
                let message = format!("`{key}` is given twice, in different letter cases");
                let help = if key == "region" { TWO_BRACKETS } else { "delete one of them" };
                return Err(Problem::error(Code::TomlSyntax, place, message).with_help(help));
            }
            values.push(Value { file, key, value });
        }
        Ok(Self { span, values })
    }

    pub fn get(&self, key: &str) -> Option<Value<'a>> {
        self.values.iter().copied().find(|value| value.key == key)
    }

    pub fn require(&self, key: &'static str) -> Result<Value<'a>, Problem> {
        let missing = || Problem::error(Code::MissingKey, self.span, format!("this needs `{key}`"));
        self.get(key).ok_or_else(|| missing().with_cause(key))
    }
}

impl<'a> Value<'a> {
    pub fn span(self) -> Span {
        self.file.slice(self.value.span()).span()
    }

    /// An error that says what it should have been.
    pub fn must_be(self, expected: &str) -> Problem {
        let message = format!("`{}` must be {expected}", self.key);
        Problem::error(Code::BadValue, self.span(), message).with_cause(self.key)
    }

    pub fn as_text(self) -> Option<&'a str> {
        self.value.get_ref().as_str().map(str::trim)
    }

    pub fn text(self) -> Result<&'a str, Problem> {
        self.as_text()
            .filter(|text| !text.is_empty())
            .ok_or_else(|| self.must_be("text in quotes, and not empty"))
    }

    pub fn as_number(self) -> Option<f64> {
        let number = match self.value.get_ref() {
            DeValue::Integer(whole) => {
                i64::from_str_radix(whole.as_str(), whole.radix()).ok()? as f64
            }
            DeValue::Float(float) => number::parse(float.as_str())?,
            _ => return None,
        };
        (number.abs() <= 2.0 * WORLD_REACH).then_some(number)
    }

    /// A list of three numbers, or a point in quotes as the editor shows one.
    pub fn vector(self) -> Result<DVec3, Problem> {
        let listed = || {
            let numbers: Option<Vec<_>> = self.items().into_iter().map(Self::as_number).collect();
            <[f64; 3]>::try_from(numbers?).ok()
        };
        self.as_text()
            .map_or_else(listed, |text| parse_point(text).ok())
            .filter(|point| point.iter().all(|member| member.abs() <= 2.0 * WORLD_REACH))
            .map(DVec3::from)
            .ok_or_else(|| self.must_be("three numbers that fit in a level, such as [0, 0, 64]"))
    }

    /// The items of a list. Any other value stands for a list of just itself.
    pub fn items(self) -> Vec<Self> {
        match self.value.get_ref() {
            DeValue::Array(items) => items.iter().map(|value| Self { value, ..self }).collect(),
            _ => vec![self],
        }
    }

    /// One value of a table, whatever else that holds.
    pub fn member(self, key: &'static str) -> Option<Self> {
        Self::find(self.file, self.value.get_ref().as_table()?, key)
    }

    pub fn find(file: Fragment<'a>, table: &'a DeTable<'a>, key: &'static str) -> Option<Self> {
        let (_, value) = table.iter().find(|(typed, _)| key.is(typed.get_ref()))?;
        Some(Self { file, key, value })
    }

    pub fn is_table(self) -> bool {
        self.value.get_ref().is_table()
    }

    /// Its bytes in the file. Those of a table run from its header to its last value.
    pub fn extent(self) -> Range<usize> {
        let inner: Vec<_> = match self.value.get_ref() {
            DeValue::Table(table) => table.values().collect(),
            DeValue::Array(items) => items.iter().collect(),
            _ => Vec::new(),
        };
        let ends = inner.into_iter().map(|value| Self { value, ..self }.extent().end);
        self.value.span().start..ends.fold(self.value.span().end, usize::max)
    }

    pub fn table(self, keys: &Keys) -> Result<Table<'a>, Problem> {
        match self.value.get_ref() {
            DeValue::Table(table) => Table::new(self.file, self.span(), table, keys),
            _ => Err(self.must_be(&format!("a table with the keys {}", keys.names.join(", ")))),
        }
    }
}
