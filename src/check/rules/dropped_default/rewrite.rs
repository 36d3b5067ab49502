//! Writes a default again, in the one way that every compiler reads.

use std::cell::OnceCell;

use crate::check::layout::Layout;
use crate::lang::{ClassId, Program, Type};
use crate::text::literal::{self, Action, Property, PropertyValue, path_parts};
use crate::text::number;
use crate::text::wording::Decimal;
use crate::text::{Fix, Fragment, Span};

/// How far the rest of a value is looked for.
const MAX_BROKEN_LENGTH: usize = 1024;

pub struct Rewriter<'a> {
    program: &'a Program<'a>,
    class: ClassId,
    layout: Layout<'a>,
    /// A line end and then one level of indentation. Finding those may take a whole file.
    break_before_default: OnceCell<String>,
}

impl<'a> Rewriter<'a> {
    pub fn new(program: &'a Program<'a>, class: ClassId) -> Self {
        let layout = Layout::new(program.class(class).file.text());
        Self { program, class, layout, break_before_default: OnceCell::new() }
    }

    fn break_before_default(&self) -> &str {
        self.break_before_default
            .get_or_init(|| [self.layout.newline(), self.layout.indent()].concat())
    }

    /// Gives a block's opening brace a line of its own.
    pub fn brace(&self, brace: Fragment<'_>) -> Fix {
        let before = self.layout.blanks_before(brace.span()).span();
        let mut edits = vec![(before, self.layout.newline().to_owned())];
        let after = self.layout.blanks_after(brace.span()).span();
        if self.layout.after(after).starts_with(char::is_alphabetic) {
            edits.push((after, self.break_before_default().to_owned()));
        }
        Fix::safe(edits)
    }

    /// The default as it should be, and the fix. `None` if that would change nothing, lose a
    /// comment, or need a guess. `owner` is the type that has the variable.
    pub fn property(&self, property: &Property<'_>, owner: &Type) -> Option<(String, Fix)> {
        let property = &self.with_later_lines(property)?;
        let span = self.with_braces(property);
        let written = self.program.class(self.class).file.text().get(span)?;
        let mut unquoted = written.split('"').step_by(2);
        if property.action != Action::Set
            || property.stray.is_some()
            || unquoted.any(|part| part.contains('/'))
        {
            return None;
        }
        let (name, ty) = self.name(property.path, owner, ['(', ')'])?;
        let line = format!("{name}={}", self.value(&property.value, &ty)?);

        let mut edits = Vec::new();
        if self.layout.indentation_before(span).is_none() {
            let before = self.layout.blanks_before(span).span();
            edits.push((before, self.break_before_default().to_owned()));
        }
        if line != written {
            edits.push((span, line.clone()));
        }
        if edits.is_empty() {
            return None;
        }
        let after = self.layout.blanks_after(span).span();
        if self.layout.after(after).starts_with('}') {
            edits.push((after, self.layout.newline().to_owned()));
        }
        Some((line, Fix::safe(edits)))
    }

    /// The property with all of a value that was broken over lines, if that ends soon.
    fn with_later_lines<'p>(&self, property: &Property<'p>) -> Option<Property<'p>>
    where
        'a: 'p,
    {
        let start = match property.value {
            PropertyValue::Group(group) if !group.is_closed => group.text.span().range().start,
            _ => return Some(*property),
        };
        let text = self.program.class(self.class).file.text();
        let ahead = text.slice(start..text.floor_char_boundary(start + MAX_BROKEN_LENGTH));
        let (_, value) = literal::group(ahead).ok()?;
        Some(Property { value, ..*property })
    }

    /// The span of a property, with the closing one of any braces around its value.
    fn with_braces(&self, property: &Property<'_>) -> Span {
        let (span, text) = (property.span(), self.program.class(self.class).file.text());
        let heading = text.get(span.start().to(property.value.text().span().start()));
        match self.layout.after(span).trim_start() {
            rest if rest.starts_with('}')
                && heading.is_some_and(|heading| heading.contains('{')) =>
            {
                span.to(text.part(&rest[..1]))
            }
            _ => span,
        }
    }

    /// A variable's or a member's name with its index as a number, and the type of one element.
    fn name(
        &self,
        path: Fragment<'_>,
        owner: &Type,
        [open, close]: [char; 2],
    ) -> Option<(String, Type)> {
        let mut parts = path_parts(path);
        let (Some(part), None) = (parts.next(), parts.next()) else {
            return None;
        };
        let knows_all_members = || match *owner {
            Type::Struct(_) => true,
            Type::Object(class) => self.program.is_fully_declared(class),
            _ => false,
        };
        let ty = match self.program.member_type(owner, &part.name) {
            Some(declared) => declared,
            None if knows_all_members() => return None,
            None => Type::Unknown,
        };
        let name = match part.index {
            None => part.name.to_string(),
            Some(index) => {
                let number = self.program.size(self.class, index)?;
                let is_inside = match ty {
                    Type::StaticArray(_, size) => number < size,
                    Type::DynamicArray(_) | Type::Unknown => true,
                    _ => number == 0,
                };
                is_inside.then(|| format!("{}{open}{number}{close}", part.name))?
            }
        };
        Some((name, ty.innermost().clone()))
    }

    fn value(&self, value: &PropertyValue<'_>, ty: &Type) -> Option<String> {
        let group = match value {
            PropertyValue::Group(group) if group.is_closed => group,
            PropertyValue::Group(_) => return None,
            PropertyValue::Word(word) if word.is_empty() => return None,
            PropertyValue::Word(word) if matches!(ty, Type::Float | Type::Unknown) => {
                return self.float(word);
            }
            PropertyValue::Word(text) | PropertyValue::Quoted(text) => {
                return Some(text.to_string());
            }
        };
        let items = group.items().map(|item| {
            let Some(key) = item.key else {
                return self.value(&item.value, ty).filter(|_| !group.has_keys);
            };
            // Compilers differ on the brackets of a member's index, so they stay.
            let brackets = if key.contains('(') { ['(', ')'] } else { ['[', ']'] };
            let (name, ty) = self.name(key, ty, brackets)?;
            Some(format!("{name}={}", self.value(&item.value, &ty)?))
        });
        Some(format!("({})", items.collect::<Option<Vec<_>>>()?.join(",")))
    }

    /// A number as it is written, or the one that a `const` stands for.
    fn float(&self, word: &str) -> Option<String> {
        if number::parse::<f32>(word).is_some() {
            return Some(word.to_owned());
        }
        let (sign, name) = word.strip_prefix('-').map_or((1.0, word), |name| (-1.0, name));
        let number = self.program.find_const(self.class, name)?.1.literal_number()?;
        number.is_finite().then(|| Decimal(sign * number).to_string())
    }
}
