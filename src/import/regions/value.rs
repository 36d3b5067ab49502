//! The values of a TOML file, each of which can say where it is and why it will not do.

use std::ops::Range;

use glam::DVec3;
use toml_edit::{Document, Item, TableLike};

use crate::level::parse_point;
use crate::level::shapes::WORLD_REACH;
use crate::text::near_names::near_names;
use crate::text::{CaselessStr, Code, Fragment, Problem, Span, abbreviated};

const TWO_BRACKETS: &str =
    "start every region with [[region]], in two pairs of brackets and small letters";

#[derive(Clone, Copy)]
pub struct Value<'a> {
    file: Fragment<'a>,
    key: &'a str,
    node: Node<'a>,
}

/// TOML has two ways to write a table, and two to write a list.
#[derive(Clone, Copy)]
enum Node<'a> {
    Inline(&'a toml_edit::Value),
    Headed(&'a toml_edit::Table),
    HeadedList(&'a toml_edit::ArrayOfTables),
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

pub fn parse(file: Fragment<'_>) -> Result<Document<&str>, Problem> {
    Document::parse(file.as_str()).map_err(|error| {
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

/// In the order of the text, each with its key and where that is.
fn members(table: &dyn TableLike) -> Vec<(&str, Range<usize>, Node<'_>)> {
    let member = |(name, item)| {
        let node = match item {
            &Item::None => return None,
            Item::Value(value) => Node::Inline(value),
            Item::Table(table) => Node::Headed(table),
            Item::ArrayOfTables(tables) => Node::HeadedList(tables),
        };
        Some((name, table.key(name)?.span()?, node))
    };
    let mut members: Vec<_> = table.iter().filter_map(member).collect();
    members.sort_by_key(|(_, at, _)| at.start);
    members
}

impl<'a> Table<'a> {
    pub fn new(
        file: Fragment<'a>,
        span: Span,
        table: &'a dyn TableLike,
        keys: &Keys,
    ) -> Result<Self, Problem> {
        let mut values = Vec::<Value<'_>>::new();
        for (typed, typed_at, node) in members(table) {
            let place = file.slice(typed_at);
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
            values.push(Value { file, key, node });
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
        self.file.slice(self.range()).span()
    }

    /// Of a table with a header, this is only that.
    fn range(self) -> Range<usize> {
        let range = match self.node {
            Node::Inline(value) => value.span(),
            Node::Headed(table) => table.span(),
            Node::HeadedList(tables) => tables.get(0).and_then(toml_edit::Table::span),
        };
        range.unwrap_or_default()
    }

    fn inline(self) -> Option<&'a toml_edit::Value> {
        if let Node::Inline(value) = self.node { Some(value) } else { None }
    }

    fn as_table(self) -> Option<&'a dyn TableLike> {
        match self.node {
            Node::Inline(value) => Some(value.as_inline_table()?),
            Node::Headed(table) => Some(table),
            Node::HeadedList(_) => None,
        }
    }

    /// An error that says what it should have been.
    pub fn must_be(self, expected: &str) -> Problem {
        let message = format!("`{}` must be {expected}", self.key);
        Problem::error(Code::BadValue, self.span(), message).with_cause(self.key)
    }

    pub fn as_text(self) -> Option<&'a str> {
        self.inline()?.as_str().map(str::trim)
    }

    pub fn text(self) -> Result<&'a str, Problem> {
        self.as_text()
            .filter(|text| !text.is_empty())
            .ok_or_else(|| self.must_be("text in quotes, and not empty"))
    }

    pub fn as_number(self) -> Option<f64> {
        let value = self.inline()?;
        let number = value.as_float().or_else(|| Some(value.as_integer()? as f64))?;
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
        let item = |node| Self { node, ..self };
        match self.node {
            Node::Inline(toml_edit::Value::Array(items)) => {
                items.iter().map(Node::Inline).map(item).collect()
            }
            Node::HeadedList(tables) => tables.iter().map(Node::Headed).map(item).collect(),
            _ => vec![self],
        }
    }

    /// The items of a list of names, which must not be empty.
    pub fn names(self) -> Result<Vec<Self>, Problem> {
        let items = self.items();
        if items.is_empty() { Err(self.must_be("a list of one name or more")) } else { Ok(items) }
    }

    /// One value of a table, whatever else that holds.
    pub fn member(self, key: &'static str) -> Option<Self> {
        Self::find(self.file, self.as_table()?, key)
    }

    pub fn find(file: Fragment<'a>, table: &'a dyn TableLike, key: &'static str) -> Option<Self> {
        let (.., node) = members(table).into_iter().find(|(typed, ..)| key.is(typed))?;
        Some(Self { file, key, node })
    }

    pub fn is_table(self) -> bool {
        self.as_table().is_some()
    }

    /// Its bytes in the file. Those of a table run from its header to its last value.
    pub fn extent(self) -> Range<usize> {
        let inner = match self.node {
            Node::HeadedList(_) => self.items(),
            _ => {
                let members = self.as_table().map(members).unwrap_or_default();
                members.into_iter().map(|(.., node)| Self { node, ..self }).collect()
            }
        };
        let ends = inner.into_iter().map(|value| value.extent().end);
        self.range().start..ends.fold(self.range().end, usize::max)
    }

    pub fn table(self, keys: &Keys) -> Result<Table<'a>, Problem> {
        match self.as_table() {
            Some(table) => Table::new(self.file, self.span(), table, keys),
            None => Err(self.must_be(&format!("a table with the keys {}", keys.names.join(", ")))),
        }
    }
}
