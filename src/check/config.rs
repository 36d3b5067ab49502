//! Finds the planes in an `.ini` file that the game would drop or misread.
//!
//! The game looks a variable up by one exact key, and says nothing of lines that are left over.

use nom::Offset;

use super::code_site::advise;
use super::rule::attributed;
use super::rules::dropped_default::{ID, malformed};
use crate::lang::config::{self, Entry};
use crate::lang::literals::{Finder, Sighting};
use crate::lang::{Engine, Program, Type};
use crate::text::literal::{Group, PathPart, PropertyValue, path_parts};
use crate::text::plane_literal::{MEMBERS, members};
use crate::text::{Diagnostic, Fix, Fragment, Problem, Source, abbreviated, consumed};

pub fn lint_config(
    program: &Program<'_>,
    source: &Source,
    engine: Option<Engine>,
) -> Vec<Diagnostic> {
    let finder = Finder::new(program);
    let entries = || config::entries(source.whole(), &finder);
    let has_operators = || entries().flatten().any(|entry| entry.operator.is_some());
    let engine = engine.or_else(|| has_operators().then_some(Engine::Ue3));
    let findings = entries().filter_map(|entry| match entry {
        Ok(entry) if entry.gives_value() => IniLine { finder: &finder, entry, engine }.finding(),
        Ok(_) => None,
        Err(problem) => Some(malformed(problem)),
    });
    source.diagnose_findings(findings.map(|found| attributed(ID, found)).collect())
}

/// A line that sets a variable, with what is needed to judge it.
struct IniLine<'j, 'a> {
    finder: &'j Finder<'a>,
    entry: Entry<'a>,
    engine: Option<Engine>,
}

impl<'a> IniLine<'_, 'a> {
    fn finding(&self) -> Option<Problem> {
        let (mut has_plane, mut flaw) = (false, None);
        self.finder.in_config(&self.entry.setting, |sighting| match sighting {
            Sighting::Literal(literal) => {
                has_plane = true;
                flaw = flaw.take().or(members::<f32, 4>(&literal.group, MEMBERS).err());
            }
            Sighting::Problem(problem) => flaw = Some(problem),
            Sighting::Lookalike => {}
        });
        if let Some(flaw) = flaw {
            return Some(malformed(flaw));
        }
        if !has_plane {
            return None;
        }
        self.wrong_section().or_else(|| self.wrong_variable()).or_else(|| self.wrong_spelling())
    }

    /// A finding that the game passes over the whole line.
    fn dropped(&self, cause: &'static str, reason: &str) -> Problem {
        let key = self.entry.setting.property.path;
        let message = format!("the game does not read `{}`: {reason}", abbreviated(&key));
        Problem::warning(ID, key, message).with_cause(cause)
    }

    fn wrong_section(&self) -> Option<Problem> {
        let Some(heading) = self.entry.heading else {
            let problem = self.dropped("no-section", "it is in no section");
            return Some(problem.with_help("put `[Package.Class]` on a line above it"));
        };
        let is_exact = *heading == format!("[{}]", self.entry.setting.owner);
        (!is_exact && self.engine != Some(Engine::Ue3)).then(|| {
            let reason = "the heading of its section has spaces or other text around the name";
            let section = abbreviated(self.entry.setting.owner);
            let help = format!("write only `[{section}]` on that line");
            self.dropped("spoiled-heading", reason).with_help(help)
        })
    }

    /// Whether the key names a variable that can be set. Most of this needs the section's class.
    fn wrong_variable(&self) -> Option<Problem> {
        let (program, setting) = (self.finder.program, self.entry.setting);
        let mut parts = path_parts(setting.property.path);
        let PathPart { name, index } = parts.next()?;
        let name = name.as_str();
        if parts.next().is_some() {
            let problem =
                self.dropped("member-key", "a key names a whole variable, and not a member of one");
            return Some(problem.with_help(format!("write `{}=(...)`", abbreviated(name))));
        }
        if self.entry.operator.is_some() && self.engine == Some(Engine::Ue1) {
            let problem =
                self.dropped("operator", "UE1 takes a `+` or a `.` for a part of the key");
            return Some(problem.with_help("take that character out"));
        }
        let Type::Object(class) = self.finder.resolver.type_of(setting.holder) else { return None };
        let Some(variable) = program.find_variable(class, name) else {
            let problem = self.dropped("unknown-variable", "its class has no such variable");
            return program.is_fully_declared(class).then(|| problem.with_help("correct the name"));
        };
        if !program.variable(variable).is_config {
            let problem = self.dropped("not-config", "the variable is not `config`");
            return Some(problem.with_help("declare it with `var config`"));
        }
        self.wrong_index(name, &program.variable_type(variable), index)
    }

    /// Whether the key has the index that a variable of this type needs.
    fn wrong_index(&self, name: &str, ty: &Type, index: Option<&str>) -> Option<Problem> {
        let is_below = |index: &str, size| index.parse().is_ok_and(|number: usize| number < size);
        let (cause, reason, help) = match (ty, index) {
            (&Type::StaticArray(_, size), Some(index)) if is_below(index, size) => return None,
            (Type::StaticArray(..), Some(_)) => (
                "index-out-of-range",
                "the array has no element of that number",
                "give the number of an element that it has".into(),
            ),
            (Type::StaticArray(..), None) => (
                "missing-index",
                "each element of a static array needs its number",
                format!("give each a line, as `{name}[0]=`"),
            ),
            // Whether UE3 reads this is not known.
            (Type::DynamicArray(_), Some(_)) if self.engine == Some(Engine::Ue3) => return None,
            (Type::DynamicArray(_), Some(_)) => (
                "numbered-element",
                "the elements of a dynamic array have no numbers",
                format!("give each a line, as `{name}=`"),
            ),
            (Type::DynamicArray(_), None) if self.entry.setting.property.value.is_list() => (
                "list-on-one-line",
                "a dynamic array is not read from one line",
                format!("give each element a line, as `{name}=`"),
            ),
            (_, Some(_)) => {
                ("not-an-array", "the variable is not an array", "take the index out".into())
            }
            (_, None) => return None,
        };
        Some(self.dropped(cause, reason).with_help(help))
    }

    fn wrong_spelling(&self) -> Option<Problem> {
        let (line, property) = (self.entry.line, self.entry.setting.property);
        let PropertyValue::Group(value) = property.value else { return None };
        let PathPart { name, index } = path_parts(property.path).next()?;
        let key = match index.map(str::parse::<usize>) {
            None => name.as_str().to_owned(),
            Some(Ok(number)) => format!("{}[{number}]", name.as_str()),
            Some(Err(_)) => {
                return Some(self.dropped("index-not-number", "an index must be a number"));
            }
        };
        let before_value = &line[..line.as_str().offset(&value.text).min(line.len())];
        let spelled = before_value.trim_start_matches(['+', '.']).trim_end_matches('"');
        let problem = if *property.path != key {
            let reason = format!("in an .ini file it must be written `{}=`", abbreviated(&key));
            self.dropped("misspelled-key", &reason)
        } else if self.engine == Some(Engine::Ue3) {
            // Its own files have spaces in their structs.
            return None;
        } else if spelled.strip_suffix('=') != Some(&key) {
            self.dropped("space-by-key", "nothing may stand before its name, or beside its `=`")
        } else {
            let message = "the game skips a member that has a space or a line end beside its name";
            Problem::warning(ID, space_by_a_name(value)?, message).with_cause("space-by-member")
        };

        // Text in quotes or braces, or on further lines, is left to a person.
        if before_value.contains(['"', '{']) || value.text.contains(['"', '\n']) {
            let help = format!("write it on one line with no spaces, as `{key}=(...)`");
            return Some(problem.with_help(help));
        }
        let operator = line.trim_start().get(..1).filter(|_| self.entry.operator.is_some());
        let value_text: String = value.text.split_whitespace().collect();
        let mended = format!("{}{key}={value_text}", operator.unwrap_or_default());
        let help = advise(&mended).unwrap_or_else(|| "take the spaces out".to_owned());
        let whole = line.slice(0..0).span().to(value.text);
        Some(problem.with_help(help).with_fix(Fix::safe(vec![(whole, mended)])))
    }
}

/// The first blank that would become a part of a member's name.
fn space_by_a_name(group: Group<'_>) -> Option<Fragment<'_>> {
    let text = group.text;
    group.items().find_map(|item| {
        let beside_name = item.key.and_then(|key| {
            let (before, from_name) = text.as_str().split_at(text.as_str().offset(&key));
            let after = &from_name[key.len()..];
            let blanks = [&before[before.trim_end().len()..], consumed(after, after.trim_start())];
            blanks.into_iter().find(|blank| !blank.is_empty()).map(|blank| text.part(blank))
        });
        beside_name.or_else(|| match item.value {
            PropertyValue::Group(inner) => space_by_a_name(inner),
            _ => None,
        })
    })
}
