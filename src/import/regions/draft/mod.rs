//! A regions file that is being edited. The reader's own code reads it, and `toml_edit` changes it.

mod boxes;
mod edits;
mod listing;
mod new_shape;

use std::collections::BTreeSet;
use std::fmt;

use rustc_hash::FxHashSet;
use toml_edit::{DocumentMut, InlineTable};

use self::boxes::{box_table, changes, check_box};
pub use self::listing::DraftEntry;
use self::listing::nth;
pub use self::new_shape::NewShape;
use self::new_shape::filled;
use super::maps::is_same_map;
use super::shapes::BoxShape;
use super::value::{self, Value};
use crate::level::Atlas;
use crate::text::{Caseless, CaselessStr, Code, Diagnostic, Problem, Severity, Source, file_name};

/// Messages need a name for the file.
const FILE_NAME: &str = "Regions.toml";
const BYTE_ORDER_MARK: char = '\u{FEFF}';
/// This leaves room for a number in the name that a generated class keeps.
const MAX_NAME_LENGTH: usize = 48;

/// The text of a regions file, with edits that keep its comments and its layout.
///
/// An entry is known by its position among the [`entries`](Self::entries). An edit that fails leaves
/// the text as it was. Messages call the file `Regions.toml`.
///
/// ```
/// use uplane::import::{NewShape, RegionsDraft};
///
/// let mut draft = RegionsDraft::parse("# Where the flags are.\n")?;
/// let name = draft.unused_name("Red Base");
/// draft.add(&name, "CTF-Twins.unr", NewShape::Zone("Red Base".into()))?;
/// assert_eq!(draft.entries()[0].shape, "zone Red Base");
/// assert_eq!(
///     draft.to_string(),
///     r#"# Where the flags are.
///
/// [[region]]
/// name = "RedBase"
/// file = "CTF-Twins.unr"
/// zone = "Red Base"
/// "#
/// );
/// # Ok::<(), uplane::Diagnostic>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RegionsDraft {
    /// It is always valid TOML.
    text: String,
}

impl RegionsDraft {
    /// Takes any TOML, whether or not it is a sound regions file yet. `to_string` gives it back.
    ///
    /// # Errors
    ///
    /// With the code `toml-syntax` and the line, if it is not TOML.
    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        let draft = Self { text: text.to_owned() };
        draft.read(|_| Ok(()))?;
        Ok(draft)
    }

    /// In the order of the text.
    pub fn entries(&self) -> Vec<DraftEntry> {
        self.read(|entries| Ok(entries.iter().copied().map(DraftEntry::new).collect()))
            .unwrap_or_default()
    }

    /// A name like the wish that no entry has, made of ASCII letters, digits and underscores.
    ///
    /// ```
    /// let draft = uplane::import::RegionsDraft::parse("[[region]]\nname = 'RedBase'")?;
    /// assert_eq!(draft.unused_name("red base"), "RedBase2");
    /// # Ok::<(), uplane::Diagnostic>(())
    /// ```
    pub fn unused_name(&self, wish: &str) -> String {
        self.name_unused_by(wish, |_| true)
    }

    /// The same, but a name that only other maps have is free, so that script can ask for one name in
    /// every map.
    pub fn unused_name_in(&self, wish: &str, file: &str) -> String {
        self.name_unused_by(wish, |entry| entry.is_in(file))
    }

    fn name_unused_by(&self, wish: &str, counts: impl Fn(&DraftEntry) -> bool) -> String {
        let wish = wish.replace('\'', "");
        let words = wish.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
        let words = words.filter_map(|word| word.split_at_checked(1));
        let mut stem: String =
            words.map(|(first, rest)| first.to_ascii_uppercase() + rest).collect();
        if !stem.starts_with(|first: char| first.is_ascii_alphabetic()) {
            stem.insert_str(0, "Region");
        }
        stem.truncate(MAX_NAME_LENGTH);

        let mut entries = self.entries();
        entries.retain(counts);
        let taken: FxHashSet<_> =
            entries.iter().map(|entry| Caseless::new(entry.name.as_str())).collect();
        // `Brush12` would be taken for another brush than `Brush1`.
        let gap = if stem.ends_with(|last: char| last.is_ascii_digit()) { "_" } else { "" };
        let (mut name, mut number) = (stem.clone(), 1);
        while taken.contains(&Caseless::new(name.as_str())) {
            number += 1;
            name = format!("{stem}{gap}{number}");
        }
        name
    }

    /// What to write as the `file` of a map. That is the path which an entry has for it already. A map
    /// that is given with no folder is taken to lie beside the others, if those are all in one.
    ///
    /// ```
    /// let draft = uplane::import::RegionsDraft::parse("[[region]]\nfile = 'Maps/DM-Deck.unr'")?;
    /// assert_eq!(draft.path_of("dm-deck.unr"), "Maps/DM-Deck.unr");
    /// assert_eq!(draft.path_of("DM-Codex.unr"), "Maps/DM-Codex.unr");
    /// # Ok::<(), uplane::Diagnostic>(())
    /// ```
    pub fn path_of(&self, map: &str) -> String {
        let paths: Vec<_> = self.entries().into_iter().filter_map(|entry| entry.file).collect();
        if let Some(path) = paths.iter().find(|path| is_same_map(path, map)) {
            return path.clone();
        }
        let mut folders = paths.iter().map(|path| &path[..path.len() - file_name(path).len()]);
        match folders.next() {
            Some(first) if file_name(map) == map && folders.all(|folder| folder.is(first)) => {
                format!("{first}{map}")
            }
            _ => map.to_owned(),
        }
    }

    /// Adds an entry for a shape in the map `file`. A brush joins any entry of that name and file
    /// which has `brushes`. If such an entry has the shape already, nothing changes.
    ///
    /// # Errors
    ///
    /// If a name is empty, a box has no size or does not fit in a level, or the text has a `region`
    /// that is no list.
    pub fn add(&mut self, name: &str, file: &str, shape: NewShape) -> Result<(), Diagnostic> {
        let (name, file) = (filled("name", name)?, filled("file", file)?);
        let (key, value) = shape.written()?;
        let (is_there, list) = self.read(|entries| {
            let has = |entry: Value<'_>, key, text: &str| {
                entry.member(key).and_then(Value::as_text).is_some_and(|own| own.is(text))
            };
            let mut alike = entries.iter().enumerate().filter_map(|(number, &entry)| {
                let is_alike = has(entry, "name", name) && has(entry, "file", file);
                Some((number, entry.member(key).filter(|_| is_alike)?))
            });
            let is_there = alike.clone().any(|(_, own)| shape.is_in(own));
            Ok((is_there, alike.next().filter(|_| key == "brushes").map(|(number, _)| number)))
        })?;
        if is_there {
            return Ok(());
        }
        let edited = self.edited(|document| {
            let Some(list) = list else {
                let value = if key == "brushes" { [value].into_iter().collect() } else { value };
                let members =
                    [("name", edits::string(name)), ("file", edits::string(file)), (key, value)];
                return edits::append(document, InlineTable::from_iter(members));
            };
            edits::push(edits::member(edits::entry(document, list)?, key)?.as_value_mut()?, value);
            Some(())
        })?;
        if key == "box" {
            edited.read(|entries| check_box(entries, entries.len().saturating_sub(1)))?;
        }
        *self = edited;
        Ok(())
    }

    /// Gives those entries the name. Entries of one name and map are one region, so this also unites.
    ///
    /// ```
    /// let text = "[[region]]\nname = 'A' # The lift.\n";
    /// let mut draft = uplane::import::RegionsDraft::parse(text)?;
    /// draft.rename(&[0], "Lift")?;
    /// assert_eq!(draft.to_string(), "[[region]]\nname = \"Lift\" # The lift.\n");
    /// draft.remove(&[0])?;
    /// assert_eq!(draft.to_string(), "");
    /// # Ok::<(), uplane::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the name is empty, or there is no such entry.
    pub fn rename(&mut self, entries: &[usize], name: &str) -> Result<(), Diagnostic> {
        let name = filled("name", name)?;
        self.edit_each(entries, |document, number| {
            edits::set(edits::entry(document, number)?, "name", edits::string(name));
            Some(())
        })
    }

    /// Says which maps an entry is in. With none, it is in the map of its `file`, or else in every map.
    ///
    /// # Errors
    ///
    /// If there is no such entry.
    pub fn set_maps(&mut self, entry: usize, maps: &[impl AsRef<str>]) -> Result<(), Diagnostic> {
        self.edit_each(&[entry], |document, number| {
            let table = edits::entry(document, number)?;
            if maps.is_empty() {
                edits::unset(table, "map");
            } else {
                let names = maps.iter().map(|map| edits::string(map.as_ref()));
                edits::set(table, "map", names.collect());
            }
            Some(())
        })
    }

    /// Removes those entries, with the comments inside them. Comments above them stay.
    ///
    /// # Errors
    ///
    /// If there is no such entry.
    pub fn remove(&mut self, entries: &[usize]) -> Result<(), Diagnostic> {
        self.edit_each(entries, edits::remove)
    }

    /// The box of an entry. `None` if it has no sound one, or that is at an actor which the atlas lacks.
    pub fn box_of(&self, entry: usize, atlas: Option<&Atlas>) -> Option<BoxShape> {
        let read = |entries: &[Value<'_>]| {
            BoxShape::read(&box_table(entries, entry)?, atlas, &mut Vec::new())
        };
        self.read(read).ok()
    }

    /// Moves, sizes and turns the box of an entry, to a thousandth of a unit. One that is at an actor
    /// stays so, and its `offset` changes. Only the values that differ are written.
    ///
    /// ```
    /// use uplane::import::{BoxShape, RegionsDraft};
    ///
    /// # let map = include_bytes!("../../../../examples/CTF-Twins.unr").to_vec();
    /// let twins = uplane::import::read("CTF-Twins.unr", map)?;
    /// let mut draft = RegionsDraft::parse("[[region]]\nbox = { at = 'FlagBase1', size = [8, 8, 8] }")?;
    /// let old = draft.box_of(0, twins.atlas()).unwrap();
    /// assert_eq!(old.center, [1536.0, 0.0, 48.0]);
    /// draft.set_box(0, BoxShape { center: [1536.0, 0.0, 64.0], ..old }, twins.atlas())?;
    /// assert!(draft.to_string().contains("{ at = 'FlagBase1', size = [8, 8, 8], offset = [0, 0, 16] }"));
    /// # Ok::<(), uplane::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the entry has no box, that is at an actor which the atlas lacks, or the new one has no size or
    /// does not fit in a level.
    pub fn set_box(
        &mut self,
        entry: usize,
        shape: BoxShape,
        atlas: Option<&Atlas>,
    ) -> Result<(), Diagnostic> {
        let changes = self.read(|entries| changes(&box_table(entries, entry)?, shape, atlas))?;
        if changes.is_empty() {
            return Ok(());
        }
        let edited = self.edited(|document| {
            let table =
                edits::member(edits::entry(document, entry)?, "box")?.as_table_like_mut()?;
            changes.into_iter().for_each(|(key, value)| edits::set(table, key, value));
            Some(())
        })?;
        edited.read(|entries| check_box(entries, entry))?;
        *self = edited;
        Ok(())
    }

    /// Shows the entries to `look`, as the reader sees them.
    fn read<T>(
        &self,
        look: impl FnOnce(&[Value<'_>]) -> Result<T, Problem>,
    ) -> Result<T, Diagnostic> {
        let source = Source::from_text(FILE_NAME, self.text.as_str());
        let outcome = value::parse(source.whole()).and_then(|document| {
            let mut entries = Value::find(source.whole(), document.as_table(), "region")
                .map(Value::items)
                .unwrap_or_default();
            entries.retain(|entry| entry.is_table());
            look(&entries)
        });
        outcome.map_err(|problem| source.diagnose(problem))
    }

    /// The last comes first, so that a removal renumbers none that is still to come.
    fn edit_each(
        &mut self,
        numbers: &[usize],
        edit: impl Fn(&mut DocumentMut, usize) -> Option<()>,
    ) -> Result<(), Diagnostic> {
        let numbers = BTreeSet::from_iter(numbers.iter().copied());
        let Some(&last) = numbers.last() else { return Ok(()) };
        self.read(|entries| nth(entries, last).map(drop))?;
        *self = self.edited(|document| {
            numbers.iter().rev().try_for_each(|&number| edit(document, number))
        })?;
        Ok(())
    }

    /// `edit` gives `None` if the document is in a form that it cannot change.
    fn edited(
        &self,
        edit: impl FnOnce(&mut DocumentMut) -> Option<()>,
    ) -> Result<Self, Diagnostic> {
        let odd = || {
            let message = "the regions are written in a form that cannot be edited";
            Diagnostic::about_file(Severity::Error, Code::UneditableRegions, FILE_NAME, message)
                .with_help(super::KEYS.help)
        };
        let mut document = self.text.replace("\r\n", "\n").parse().map_err(|_| odd())?;
        edit(&mut document).ok_or_else(odd)?;
        // `toml_edit` drops both of these, and Notepad writes both.
        let mut text = document.to_string();
        if self.text.contains("\r\n") {
            text = text.replace('\n', "\r\n");
        }
        if self.text.starts_with(BYTE_ORDER_MARK) {
            text.insert(0, BYTE_ORDER_MARK);
        }
        Self::parse(&text).map_err(|_| odd())
    }
}

impl fmt::Display for RegionsDraft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
