//! The lines of an `.ini` file, as their author meant them.

use super::defaults::Holder;
use super::literals::{Finder, Setting, garbled_plane, is_plane_like_name};
use crate::text::literal::{self, Property, PropertyValue, Syntax, path_parts};
use crate::text::{Fragment, Problem, split_line};

/// What UE3 may have before a key, to say how the line goes together with others.
#[derive(Clone, Copy, PartialEq)]
pub enum Operator {
    /// `+` adds a line unless it is there already.
    AddOnce,
    /// `.` adds one even so.
    Add,
    /// `-` takes out the lines with that key and value.
    Remove,
    /// `!` takes out every line with that key.
    Clear,
}

#[derive(Clone, Copy)]
pub struct Entry<'a> {
    /// Its owner is its section.
    pub setting: Setting<'a>,
    pub operator: Option<Operator>,
    /// From its indentation to the end of its first line.
    pub line: Fragment<'a>,
    /// The same of the line that starts its section.
    pub heading: Option<Fragment<'a>>,
}

impl Entry<'_> {
    pub fn gives_value(&self) -> bool {
        !matches!(self.operator, Some(Operator::Remove | Operator::Clear))
    }
}

/// Comments and other lines that set nothing are passed over.
pub fn entries<'a>(
    text: Fragment<'a>,
    finder: &Finder<'_>,
) -> impl Iterator<Item = Result<Entry<'a>, Problem>> {
    let (mut section, mut holder, mut heading) = ("", Holder::Instance(None), None);
    let mut unread = text.as_str();
    std::iter::from_fn(move || {
        while !unread.is_empty() {
            let (whole_line, _) = split_line(unread);
            let line = text.part(whole_line.trim_end_matches('\r'));
            let content = &unread[whole_line.len() - whole_line.trim_start().len()..];
            let (operator, rest) = operator(content);
            let found = property(text.part(rest), operator);
            let end = if let Ok(Some((after, _))) = found { after } else { content };
            unread = split_line(end).1.get(1..).unwrap_or_default();
            if let Some(name) = section_name(line.as_str().trim_start()) {
                // A section is `[Package.Class]`, or `[Object Class]`.
                holder = finder.instance_of(name.split_whitespace().next_back());
                (section, heading) = (name, Some(line));
            } else if let Some(found) = found.transpose() {
                return Some(found.map(|(_, property)| {
                    let setting =
                        Setting { holder, owner: section, property: unquoted(finder, property) };
                    Entry { setting, operator, line, heading }
                }));
            } else if let Some(problem) =
                garbled_plane(finder.program, text.part(split_line(rest).0.trim_end()))
            {
                return Some(Err(problem));
            }
        }
        None
    })
}

fn operator(content: &str) -> (Option<Operator>, &str) {
    let operator = match content.as_bytes().first() {
        Some(b'+') => Operator::AddOnce,
        Some(b'.') => Operator::Add,
        Some(b'-') => Operator::Remove,
        Some(b'!') => Operator::Clear,
        _ => return (None, content),
    };
    (Some(operator), content[1..].trim_start_matches([' ', '\t']))
}

/// The property that `input` starts with, and what follows it. After `!`, a key alone will do.
fn property(
    input: Fragment<'_>,
    operator: Option<Operator>,
) -> Result<Option<(&str, Property<'_>)>, Problem> {
    let found = literal::property(input, Syntax::Plain)?;
    if found.is_some() || operator != Some(Operator::Clear) {
        return Ok(found);
    }
    let (key, rest) = split_line(input.as_str());
    let (path, value) = (input.part(key.trim_end()), PropertyValue::Word(input.part(&rest[..0])));
    Ok(Some((rest, Property { path, action: literal::Action::Set, value, stray: None })))
}

/// A name may have brackets of its own, as that of a map such as `DM-Deck16][` does.
fn section_name(line: &str) -> Option<&str> {
    let line = line.strip_prefix('[')?;
    let before_comment = line.split(';').next().filter(|part| part.contains(']')).unwrap_or(line);
    Some(before_comment.rsplit_once(']').map_or(before_comment, |(name, _)| name).trim())
}

/// The engine takes the quotes off a value before it reads it. Only the name of the property can
/// tell such a plane from a string.
fn unquoted<'a>(finder: &Finder<'_>, property: Property<'a>) -> Property<'a> {
    if matches!(property.value, PropertyValue::Quoted(_))
        && path_parts(property.path).any(|part| is_plane_like_name(finder.program, &part.name))
        && let Ok(("", value @ PropertyValue::Group(_))) = literal::group(property.value.unquoted())
    {
        return Property { value, ..property };
    }
    property
}
