//! Changes to a TOML document that leave its comments and its layout alone.
//!
//! Like the reader, they take keys in any letter case, and tables in every form that TOML has.

use toml_edit::{Array, DocumentMut, InlineTable, Item, RawString, Table, TableLike, Value};

use crate::text::CaselessStr;

/// Lengths are written to a thousandth of a unit, which hides the noise of a subtraction.
const STEPS_PER_UNIT: f64 = 1000.0;

/// The key as the table spells it.
fn spelling(table: &dyn TableLike, key: &str) -> String {
    table.iter().map(|(typed, _)| typed).find(|typed| typed.is(key)).unwrap_or(key).to_owned()
}

pub fn member<'t>(table: &'t mut dyn TableLike, key: &str) -> Option<&'t mut Item> {
    let key = spelling(table, key);
    table.get_mut(&key)
}

pub fn entry(document: &mut DocumentMut, number: usize) -> Option<&mut dyn TableLike> {
    match member(document.as_table_mut(), "region")? {
        Item::ArrayOfTables(tables) => Some(tables.get_mut(number)?),
        Item::Value(Value::Array(items)) => {
            Some(items.iter_mut().filter_map(Value::as_inline_table_mut).nth(number)?)
        }
        only => only.as_table_like_mut(),
    }
}

/// Always on one line and between double quotes, so that no change of line ends can alter it.
pub fn string(text: &str) -> Value {
    let quoted = serde_json::Value::from(text).to_string();
    quoted.parse().unwrap_or_else(|_| text.into())
}

pub fn rounded(lengths: [f64; 3]) -> [f64; 3] {
    lengths.map(|length| (length * STEPS_PER_UNIT).round() / STEPS_PER_UNIT)
}

pub fn vector(lengths: [f64; 3]) -> Value {
    let number = |length: f64| {
        if length.fract() == 0.0 { Value::from(length as i64) } else { Value::from(length) }
    };
    rounded(lengths).map(number).into_iter().collect()
}

/// A comment after the old value stays.
pub fn set(table: &mut dyn TableLike, key: &str, mut value: Value) {
    if let Some(Item::Value(old)) = member(table, key) {
        *value.decor_mut() = old.decor().clone();
        *old = value;
        return;
    }
    // The space before the closing brace of an inline table belongs to its last value.
    if let Some((_, Item::Value(last))) = table.iter_mut().last()
        && last.decor().suffix().and_then(RawString::as_str) == Some(" ")
    {
        last.decor_mut().set_suffix("");
    }
    let key = spelling(table, key);
    table.insert(&key, Item::Value(value));
}

pub fn unset(table: &mut dyn TableLike, key: &str) {
    let key = spelling(table, key);
    table.remove(&key);
}

/// Adds to a list, on a line of its own if the last item has one. Any other value becomes a list.
pub fn push(list: &mut Value, mut item: Value) {
    let Value::Array(items) = list else {
        let decor = std::mem::take(list.decor_mut());
        *list = Value::from_iter([list.clone(), item]);
        *list.decor_mut() = decor;
        return;
    };
    // What follows the last item goes between it and the new one if it is a comment, or else last.
    let mut after = text(Some(items.trailing())).to_owned();
    let mut before = String::new();
    if let Some(last) = items.iter_mut().last() {
        after.insert_str(0, text(last.decor().suffix()));
        last.decor_mut().set_suffix("");
        let indent = text(last.decor().prefix()).rsplit_once('\n');
        before = indent.map_or(" ".to_owned(), |(_, indent)| format!("\n{indent}"));
    }
    if let Some(end) = after.rfind('\n').filter(|_| before.starts_with('\n')) {
        before.insert_str(0, after.drain(..end).as_str());
    }
    item.decor_mut().set_prefix(before);
    items.push_formatted(item);
    items.set_trailing(after);
}

/// `None` if `region` is there, and is no list.
pub fn append(document: &mut DocumentMut, entry: InlineTable) -> Option<()> {
    let key = spelling(document.as_table(), "region");
    let is_first = document.is_empty();
    let closing = text(Some(document.trailing())).to_owned();
    match document.entry(&key).or_insert_with(toml_edit::array) {
        Item::ArrayOfTables(tables) => {
            // Comments at the end of the file stay above what is added.
            let mut above = closing.trim_end().to_owned();
            above += match (above.is_empty(), is_first) {
                (true, true) => "",
                (true, false) => "\n",
                (false, _) => "\n\n",
            };
            let mut table = entry.into_table();
            table.decor_mut().set_prefix(above);
            table.set_position(Some(isize::MAX));
            tables.push(table);
            document.set_trailing("");
        }
        Item::Value(list @ Value::Array(_)) => push(list, entry.into()),
        _ => return None,
    }
    Some(())
}

/// Comments above the entry stay, since they may be about more than it.
pub fn remove(document: &mut DocumentMut, number: usize) -> Option<()> {
    let key = spelling(document.as_table(), "region");
    let above = match document.get_mut(&key)? {
        Item::ArrayOfTables(tables) => {
            let above = prefix(tables.get(number)?);
            tables.remove(number);
            if let Some(next) = tables.get_mut(number) {
                let above = joined(&above, &prefix(next));
                next.decor_mut().set_prefix(above);
                return Some(());
            }
            above
        }
        Item::Value(Value::Array(items)) => return remove_inline(items, number),
        _ => {
            let (key, only) = document.remove_entry(&key)?;
            only.as_table().map(prefix).unwrap_or_default() + text(key.leaf_decor().prefix())
        }
    };
    if above.contains('#') {
        let closing = joined(&above, text(Some(document.trailing())));
        document.set_trailing(closing);
    }
    Some(())
}

fn remove_inline(items: &mut Array, number: usize) -> Option<()> {
    let (position, _) =
        items.iter().enumerate().filter(|(_, item)| item.is_inline_table()).nth(number)?;
    let removed = items.remove(position);
    let above = text(removed.decor().prefix());
    if let Some(next) = items.get_mut(position) {
        let above = joined(above, text(next.decor().prefix()));
        next.decor_mut().set_prefix(above);
    } else {
        let after = [text(removed.decor().suffix()), text(Some(items.trailing()))].concat();
        let comments = above.rfind('\n').map_or("", |end| &above[..=end]);
        items.set_trailing(if comments.contains('#') { joined(comments, &after) } else { after });
    }
    Some(())
}

/// What was above a removed entry, and what is above the one that takes its place.
fn joined(first: &str, second: &str) -> String {
    match (first.contains('#'), second.contains('#')) {
        (false, true) => [first, second.trim_start()].concat(),
        (true, true) => [first, second].concat(),
        (_, false) => first.to_owned(),
    }
}

fn prefix(table: &Table) -> String {
    text(table.decor().prefix()).to_owned()
}

fn text(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}
