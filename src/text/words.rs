//! Names, words and lines, as Unreal's files have them.

/// How deep brackets and blocks may nest in any input.
pub const MAX_NESTING: usize = 64;

/// A name that compares and hashes without regard to letter case, as all Unreal names do.
pub type Caseless<'a> = unicase::Ascii<&'a str>;

/// Comparisons without regard to letter case.
pub trait CaselessStr {
    fn is(&self, other: &str) -> bool;
    fn is_any(&self, others: &[&str]) -> bool;
    fn strip_start(&self, prefix: &str) -> Option<&str>;
    fn ends_in(&self, suffix: &str) -> bool;
    fn mentions(&self, part: &str) -> bool;
}

impl CaselessStr for str {
    #[inline]
    fn is(&self, other: &str) -> bool {
        self.eq_ignore_ascii_case(other)
    }

    #[inline]
    fn is_any(&self, others: &[&str]) -> bool {
        others.iter().any(|other| self.is(other))
    }

    #[inline]
    fn strip_start(&self, prefix: &str) -> Option<&str> {
        let (start, rest) = self.split_at_checked(prefix.len())?;
        start.is(prefix).then_some(rest)
    }

    fn ends_in(&self, suffix: &str) -> bool {
        let start = self.len().checked_sub(suffix.len());
        start.is_some_and(|start| self.as_bytes()[start..].eq_ignore_ascii_case(suffix.as_bytes()))
    }

    fn mentions(&self, part: &str) -> bool {
        let is_part = |window: &[u8]| window.eq_ignore_ascii_case(part.as_bytes());
        part.is_empty() || self.as_bytes().windows(part.len()).any(is_part)
    }
}

#[inline]
pub fn is_word_byte(byte: u8) -> bool {
    const TABLE: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0_u8);
        while byte < 128 {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

/// Splits off the leading letters, digits and underscores.
#[inline]
pub fn split_word(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(|&byte| is_word_byte(byte)).count())
}

/// Splits before the next line feed.
#[inline]
pub fn split_line(text: &str) -> (&str, &str) {
    text.split_at(memchr::memchr(b'\n', text.as_bytes()).unwrap_or(text.len()))
}

/// The part of `text` that a parser consumed to leave `rest`.
#[inline]
pub fn consumed<'a>(text: &'a str, rest: &str) -> &'a str {
    &text[..text.len() - rest.len()]
}

/// Adds a name to a list, unless that has it in any letter case.
pub fn add_name(names: &mut Vec<String>, name: &str) {
    if !names.iter().any(|known| known.is(name)) {
        names.push(name.to_owned());
    }
}

/// `Engine.Brush` without its package.
pub fn unqualified(name: &str) -> &str {
    &name[name.bytes().rposition(|byte| byte == b'.').map_or(0, |dot| dot + 1)..]
}

/// `Sound'Botpack.General.Hit'` may also be written with less of its path.
pub fn is_same_object(a: &str, b: &str) -> bool {
    let parts = |text: &'_ str| -> Option<Vec<String>> {
        let path = text.split('\'').nth(1)?;
        Some(path.split('.').map(str::to_ascii_lowercase).collect())
    };
    let is_within = |short: &[String], long: &[String]| {
        let mut rest = long.iter();
        short.last() == long.last() && short.iter().all(|part| rest.any(|other| other == part))
    };
    a.is(b) || parts(a).zip(parts(b)).is_some_and(|(a, b)| is_within(&a, &b) || is_within(&b, &a))
}

/// The file name in a path written with either separator.
pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// The file name without its extension.
pub fn file_stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// How many leading bytes two paths share. Of several files with one name, the one that shares most
/// with its user is meant.
pub fn shared_prefix(a: &str, b: &str) -> usize {
    a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count()
}

/// What follows the last dot of the file name, if anything does.
pub fn extension(path: &str) -> &str {
    file_name(path).rsplit_once('.').map_or("", |(_, extension)| extension)
}

/// The name that `typed` is a slip of the keys away from, if any is.
pub fn nearest<'n>(typed: &str, names: impl IntoIterator<Item = &'n str>) -> Option<&'n str> {
    const MAX_SLIPS: usize = 2;
    let typed = typed.to_ascii_lowercase();
    let alike = names.into_iter().filter(|name| name.len().abs_diff(typed.len()) <= MAX_SLIPS);
    let slips = alike.map(|name| (strsim::osa_distance(&typed, &name.to_ascii_lowercase()), name));
    slips.min().filter(|&(slips, _)| slips <= MAX_SLIPS).map(|(_, name)| name)
}
