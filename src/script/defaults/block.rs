//! `defaultproperties` blocks, which have a line-based syntax of their own.

use std::collections::BTreeMap;

use crate::script::lexer::skip_trivia;
use crate::text::literal::{self, Property, PropertyValue, Syntax};
use crate::text::{CaselessStr, Problem, Span, comment, split_word, unqualified};

#[derive(Debug)]
pub struct Defaults<'a> {
    /// From the keyword to the closing brace.
    pub text: &'a str,
    /// The opening brace, if it shares a line with the keyword.
    pub brace_on_same_line: Option<&'a str>,
    pub entries: Vec<Entry<'a>>,
    /// Whether some text may hold a default that is not among the entries: a line with a `=` that
    /// is no property, or a value that is never closed.
    pub is_garbled: bool,
    pub errors: Vec<Problem>,
}

#[derive(Debug)]
pub struct Entry<'a> {
    /// The `Begin Object` block that the property is in.
    pub subobject: Option<ObjectHeader<'a>>,
    pub property: Property<'a>,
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
    /// Reads a block from its keyword to its closing brace.
    pub fn parse(block: &'a str) -> Self {
        let (_, after_keyword) = split_word(block);
        let opening = skip_trivia(after_keyword);
        let gap = crate::text::consumed(after_keyword, opening);
        let mut defaults = Self {
            text: block,
            brace_on_same_line: opening
                .get(..1)
                .filter(|&first| first == "{" && !gap.contains('\n')),
            entries: Vec::new(),
            is_garbled: false,
            errors: Vec::new(),
        };
        let mut subobjects = Vec::new();
        let mut rest = opening;
        while !rest.is_empty() {
            rest = defaults.read_one(rest, &mut subobjects);
            rest = skip_trivia(rest);
        }
        defaults
    }

    fn read_one(&mut self, input: &'a str, subobjects: &mut Vec<ObjectHeader<'a>>) -> &'a str {
        if let Some(rest) = input.strip_prefix(['{', '}', '(', ')']) {
            return rest;
        }
        if let Some(unbalanced) = comment(input) {
            return unbalanced.rest;
        }
        match literal::property(input, Syntax::Script) {
            Ok(Some((rest, property))) => {
                self.is_garbled |=
                    matches!(&property.value, PropertyValue::Group(group) if !group.is_closed);
                let subobject = subobjects.last().copied();
                self.entries.push(Entry { subobject, property });
                return rest.trim_start_matches([' ', '\t', ';', ',', '|']);
            }
            Ok(None) => {}
            Err(too_deep) => self.errors.push(too_deep.into()),
        }
        // A comment that opens on a skipped line may run on over the next ones.
        let mut stops = memchr::memchr2_iter(b'\n', b'/', input.as_bytes());
        let end = stops
            .find(|&at| matches!(input.as_bytes()[at..], [b'\n', ..] | [b'/', b'/' | b'*', ..]));
        let (line, rest) = input.split_at(end.unwrap_or(input.len()));
        let (first, after) = split_word(line);
        let (second, attributes) = split_word(after.trim_start());
        if second.is("Object") {
            if first.is("Begin") {
                subobjects.push(ObjectHeader::parse(attributes));
            } else if first.is("End") {
                subobjects.pop();
            }
        } else {
            self.is_garbled |= line.contains('=');
        }
        rest
    }

    /// Each subobject, with its properties.
    pub fn subobjects(&self) -> Vec<(ObjectHeader<'a>, Vec<&Property<'a>>)> {
        let mut subobjects = BTreeMap::new();
        for entry in &self.entries {
            let Some(header) = entry.subobject else { continue };
            // Two may have one name, but not one place in the file.
            let place = header.name.or(header.class).map(Span::from);
            let (_, properties) = subobjects.entry(place).or_insert((header, Vec::new()));
            properties.push(&entry.property);
        }
        subobjects.into_values().collect()
    }

    /// The properties of the class or struct itself.
    pub fn own_properties(&self) -> impl Iterator<Item = &Property<'a>> {
        let own = self.entries.iter().filter(|entry| entry.subobject.is_none());
        own.map(|entry| &entry.property)
    }
}
