//! `defaultproperties` blocks, which have a line-based syntax of their own. What their values
//! come to is the job of `defaults`.

use super::lexer::skip_trivia;
use crate::text::literal::{self, Property, PropertyValue, Syntax};
use crate::text::{
    CaselessStr, Fragment, MAX_NESTING, Problem, Span, comment, consumed, split_word, unqualified,
};

/// Its entries would take several times the memory of its text, so they are read when asked for.
#[derive(Debug)]
pub struct Defaults<'a> {
    /// From the keyword to the closing brace.
    pub text: Fragment<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    /// The `Begin Object` block that the property is in.
    pub subobject: Option<Subobject<'a>>,
    pub property: Property<'a>,
}

#[derive(Clone, Copy, Debug)]
pub struct Subobject<'a> {
    pub header: ObjectHeader<'a>,
    /// Its `Begin` line. Two may have one name, but not one place.
    pub span: Span,
    /// 1 unless it is inside another.
    pub depth: usize,
}

/// A part of a block that matters.
pub enum Content<'a> {
    Entry(Entry<'a>),
    /// A line with a `=` that is no property.
    Garbled(Fragment<'a>),
    Error(Problem),
}

impl Content<'_> {
    /// Whether its text may hold a default that is not among the entries.
    pub fn may_hide_default(&self) -> bool {
        match self {
            Self::Entry(entry) => {
                matches!(entry.property.value, PropertyValue::Group(group) if !group.is_closed)
            }
            Self::Garbled(_) | Self::Error(_) => true,
        }
    }
}

/// The `Class=` and `Name=` of a `Begin Object` or `Begin Actor` line.
#[derive(Clone, Copy, Debug, Default)]
pub struct ObjectHeader<'a> {
    pub class: Option<&'a str>,
    pub name: Option<&'a str>,
}

impl<'a> ObjectHeader<'a> {
    pub fn parse(line: &'a str) -> Self {
        let mut header = Self::default();
        let mut rest = line;
        while let Some(equals) = rest.bytes().position(|byte| byte == b'=') {
            let (key, after) = (rest[..equals].trim_ascii(), rest[equals + 1..].trim_ascii_start());
            let value;
            (value, rest) = match after.strip_prefix('"') {
                Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
                None => after
                    .split_at(after.bytes().take_while(|byte| !byte.is_ascii_whitespace()).count()),
            };
            if key.is("Class") {
                header.class = Some(unqualified(value));
            } else if key.is("Name") {
                header.name = Some(value);
            }
        }
        header
    }
}

impl<'a> Defaults<'a> {
    /// The opening brace, if it shares a line with the keyword.
    pub fn brace_on_same_line(&self) -> Option<Fragment<'a>> {
        let (_, after_keyword) = split_word(&self.text);
        let opening = skip_trivia(after_keyword);
        let is_there = opening.starts_with('{') && !consumed(after_keyword, opening).contains('\n');
        is_there.then(|| self.text.part(&opening[..1]))
    }

    pub fn contents(&self) -> impl Iterator<Item = Content<'a>> + use<'a> {
        let (_, rest) = split_word(self.text.as_str());
        Contents { block: self.text, rest, subobjects: Vec::new() }
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry<'a>> + use<'a> {
        self.contents().filter_map(|content| match content {
            Content::Entry(entry) => Some(entry),
            _ => None,
        })
    }

    pub fn errors(&self) -> impl Iterator<Item = Problem> + use<'a> {
        // The only error is nesting too deep, and counting brackets is far quicker than reading.
        let brackets = memchr::memchr2_iter(b'(', b'{', self.text.as_bytes());
        let contents = (brackets.count() > MAX_NESTING).then(|| self.contents());
        contents.into_iter().flatten().filter_map(|content| match content {
            Content::Error(problem) => Some(problem),
            _ => None,
        })
    }

    pub fn garbled_lines(&self) -> impl Iterator<Item = Fragment<'a>> + use<'a> {
        self.contents().filter_map(|content| match content {
            Content::Garbled(line) => Some(line),
            _ => None,
        })
    }

    /// The properties of the class or struct itself.
    pub fn own_properties(&self) -> impl Iterator<Item = Property<'a>> + use<'a> {
        self.entries().filter(|entry| entry.subobject.is_none()).map(|entry| entry.property)
    }
}

struct Contents<'a> {
    block: Fragment<'a>,
    rest: &'a str,
    /// The open ones, outermost first.
    subobjects: Vec<Subobject<'a>>,
}

impl<'a> Iterator for Contents<'a> {
    type Item = Content<'a>;

    fn next(&mut self) -> Option<Content<'a>> {
        loop {
            self.rest = skip_trivia(self.rest);
            if self.rest.is_empty() {
                return None;
            } else if let Some(rest) = self.rest.strip_prefix(['{', '}', '(', ')']) {
                self.rest = rest;
            } else if let Some(unbalanced) = comment(self.rest) {
                self.rest = unbalanced.rest;
            } else if let Some(content) = self.read_line() {
                return Some(content);
            }
        }
    }
}

impl<'a> Contents<'a> {
    fn read_line(&mut self) -> Option<Content<'a>> {
        match literal::property(self.block.part(self.rest), Syntax::Script) {
            Ok(Some((rest, property))) => {
                self.rest = rest.trim_start_matches([' ', '\t', ';', ',', '|']);
                Some(Content::Entry(Entry { subobject: self.subobjects.last().copied(), property }))
            }
            Ok(None) => self.read_other_line(),
            Err(too_deep) => {
                self.take_line();
                Some(Content::Error(too_deep.into()))
            }
        }
    }

    fn read_other_line(&mut self) -> Option<Content<'a>> {
        let line = self.take_line();
        let (first, after) = split_word(line);
        let (second, attributes) = split_word(after.trim_start());
        // Some decompilers write `object end`.
        let is_end =
            (first.is("End") && second.is("Object")) || (first.is("Object") && second.is("End"));
        if is_end {
            self.subobjects.pop();
        } else if !second.is("Object") {
            return line.contains('=').then(|| Content::Garbled(self.block.part(line.trim_end())));
        } else if first.is("Begin") {
            self.subobjects.push(Subobject {
                header: ObjectHeader::parse(attributes),
                span: self.block.part(line).span(),
                depth: self.subobjects.len() + 1,
            });
        }
        None
    }

    /// It stops at a comment, which may run on over the next lines.
    fn take_line(&mut self) -> &'a str {
        let bytes = self.rest.as_bytes();
        let mut stops = memchr::memchr2_iter(b'\n', b'/', bytes);
        let end = stops.find(|&at| matches!(bytes[at..], [b'\n', ..] | [b'/', b'/' | b'*', ..]));
        let line;
        (line, self.rest) = self.rest.split_at(end.unwrap_or(bytes.len()));
        line
    }
}
