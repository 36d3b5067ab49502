//! The classes of a package: where each has its text, its defaults and its subobjects.

use nom::Parser;
use nom::combinator::{all_consuming, cond};
use nom::sequence::preceded;
use rustc_hash::{FxHashMap, FxHashSet};

use super::binary::{Parsed, compact, damaged, list, skip};
use super::declarations::{class_name, is_field};
use super::kind::TypeName;
use super::properties::{Decoder, Property};
use super::tables::{Export, Package};
use crate::lang::lexer::skip_trivia;
use crate::text::{CaselessStr, split_word};

/// UE3 keeps a class's defaults in an object with this before the class's name.
const DEFAULTS_PREFIX: &str = "Default__";

/// The cursor's place in a text buffer.
const POSITION_AND_TOP: usize = 8;

/// What follows the class in a dependency: whether it is deep, and the checksum of its text.
const DEPENDENCY_TAIL: usize = 8;

/// Bytecode can look like a first dependency by chance, but not often.
const MAX_ATTEMPTS: usize = 64;

/// The header of a class, with no bytecode, dependencies or defaults after it.
const MAX_BLANK_SIZE: usize = 80;

pub struct Class<'p> {
    pub export: &'p Export,
    text: Option<&'p Export>,
    /// Only in UE3.
    defaults: Option<&'p Export>,
    pub subobjects: Vec<&'p Export>,
}

/// Every class, in the order of its name, which is that of a folder of sources.
pub fn classes(package: &Package) -> Vec<Class<'_>> {
    let new = |export| Class { export, text: None, defaults: None, subobjects: Vec::new() };
    let mut classes: FxHashMap<_, _> =
        package.classes().map(|export| (export.reference, new(export))).collect();
    for export in &package.exports {
        let Some(class) =
            owning_class(package, export).and_then(|class| classes.get_mut(&class.reference))
        else {
            continue;
        };
        if package.is_instance(export, "TextBuffer") {
            if export.id.name.is("ScriptText") {
                class.text = Some(export);
            }
        } else if is_defaults(package, export) {
            class.defaults = Some(export);
        } else if export.class != 0 && !is_field(package, export) {
            class.subobjects.push(export);
        }
    }
    let mut classes: Vec<_> = classes.into_values().collect();
    classes.sort_by_key(|class| (&class.export.id.name, class.export.reference));
    classes
}

fn is_defaults(package: &Package, export: &Export) -> bool {
    package.version.is_ue3() && export.id.name.starts_with(DEFAULTS_PREFIX)
}

/// The class that the export is a part of, if any.
pub fn owning_class<'p>(package: &'p Package, export: &'p Export) -> Option<&'p Export> {
    let holder =
        if is_defaults(package, export) { export } else { package.export(export.id.outer)? };
    let class = if is_defaults(package, holder) { package.export(holder.class)? } else { holder };
    class.is_class().then_some(class)
}

/// Whether the bytes start with a reference to the class, and then the four-byte flag that says if
/// the dependency is deep. It is in most packages, but not in those that UT99 469 ships.
fn is_dependency_on(class: i32, bytes: &[u8]) -> bool {
    let Ok((rest, reference)) = compact(bytes) else { return false };
    let is_followed_by_flag = matches!(rest, [0 | 1, 0, 0, 0, ..]);
    reference == class && is_followed_by_flag
}

impl Class<'_> {
    pub fn name(&self) -> &str {
        &self.export.id.name
    }

    /// Its name in the letter case of its own text, which the package may not have kept.
    pub fn name_in<'t>(&'t self, text: &'t str) -> &'t str {
        let (_keyword, rest) = split_word(skip_trivia(text));
        let (name, _) = split_word(skip_trivia(rest));
        if name.is(self.name()) { name } else { self.name() }
    }

    /// What comes before `defaultproperties` in its source. `None` if that was stripped, which leaves
    /// a space or a comment, or was overwritten by an obfuscator.
    pub fn text(&self, decoder: &Decoder<'_>) -> Option<String> {
        let body = decoder.object("the text", self.text?).ok()?.body;
        let (_, text) =
            preceded(skip(POSITION_AND_TOP), decoder.package.version.string()).parse(body).ok()?;
        let code = skip_trivia(&text);
        let is_declared =
            code.mentions(self.name()) && (code.mentions("class") || code.mentions("interface"));
        (is_declared && !text.contains('\0')).then_some(text)
    }

    /// The values that differ from its parent's. `None` if they cannot be read.
    pub fn defaults(&self, decoder: &Decoder<'_>) -> Option<Vec<Property>> {
        if self.was_never_compiled(decoder.package) {
            return Some(Vec::new());
        }
        if !decoder.package.version.is_ue3() {
            return Some(self.without_unset(decoder, self.defaults_at_end(decoder)?));
        }
        match self.defaults {
            Some(export) => Some(decoder.object("the defaults", export).ok()?.properties),
            None => Some(Vec::new()),
        }
    }

    /// The editor saves such a class as zeros, between a few references at each end.
    fn was_never_compiled(&self, package: &Package) -> bool {
        const REFERENCES: usize = 8;
        let data = package.data(self.export);
        let middle = data.get(REFERENCES..data.len().saturating_sub(REFERENCES)).unwrap_or(&[1]);
        let names_its_parent = compact(data).is_ok_and(|(_, parent)| parent == self.export.parent);
        !package.version.is_ue3()
            && names_its_parent
            && self.export.parent != 0
            && data.len() <= MAX_BLANK_SIZE
            && middle.iter().all(|&byte| byte == 0)
    }

    /// The variables that a class declares have nothing to differ from, so all may be stored.
    fn without_unset(&self, decoder: &Decoder<'_>, mut defaults: Vec<Property>) -> Vec<Property> {
        let declared = decoder.declaration(&TypeName::bare(self.name()));
        let own: FxHashSet<_> =
            declared.iter().flat_map(|class| &class.fields).map(|field| &field.name).collect();
        defaults.retain(|property| !(property.value.is_blank() && own.contains(&property.name)));
        defaults
    }

    /// A class's header varies by game, and its bytecode has no usable length. But its list of
    /// dependencies starts with the class itself, and from there it can be read to the end.
    fn defaults_at_end(&self, decoder: &Decoder<'_>) -> Option<Vec<Property>> {
        let (data, own) = (decoder.package.data(self.export), self.export.reference);
        let candidates = (0..data.len()).filter(|&at| is_dependency_on(own, &data[at..]));
        for first_dependency in candidates.take(MAX_ATTEMPTS) {
            // The count of dependencies comes before the first, and takes one byte or two.
            for start in [1, 2].into_iter().filter_map(|size| first_dependency.checked_sub(size)) {
                let mut to_the_end = all_consuming(|input| self.tail(decoder, input));
                if let Ok((_, defaults)) = to_the_end.parse(&data[start..]) {
                    return Some(defaults);
                }
            }
        }
        None
    }

    fn tail<'a>(&self, decoder: &Decoder<'_>, input: &'a [u8]) -> Parsed<'a, Vec<Property>> {
        let (package, version) = (decoder.package, decoder.package.version);
        let names = || list(version.count(), package.name().map(drop));
        let dependencies = list(version.count(), (compact, skip(DEPENDENCY_TAIL)));
        let within_and_config = cond(version.number >= 62, (compact, package.name()));
        let hidden_categories = cond(version.number >= 99, names());
        let (rest, (dependencies, ..)) =
            (dependencies, names(), within_and_config, hidden_categories).parse(input)?;
        if dependencies.first() != Some(&(self.export.reference, ())) {
            return damaged("does not depend on itself");
        }
        decoder.list(class_name(package, self.export.reference).as_ref(), rest)
    }
}
