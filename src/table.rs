//! An aligned table, for people.

use std::io::{self, Write};
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

/// How a table is laid out. A column with nothing in it is left out, and so is such a table.
pub struct Table<const N: usize> {
    /// One for each column.
    pub headings: [&'static str; N],
    /// The columns that are aligned on the right.
    pub numbers: Range<usize>,
    /// What an empty cell shows.
    pub blank: &'static str,
    /// A longer cell does not push every other row apart.
    pub max_width: usize,
}

impl<const N: usize> Table<N> {
    /// The rows are gone through twice, so that they need not all be in memory.
    pub fn write(
        &self,
        out: &mut (impl Write + ?Sized),
        rows: impl Iterator<Item = [String; N]> + Clone,
    ) -> io::Result<()> {
        let widths = rows.clone().fold([0; N], |widths, row| {
            std::array::from_fn(|column| widths[column].max(row[column].width()))
        });
        if widths == [0; N] {
            return Ok(());
        }
        for row in std::iter::once(self.headings.map(str::to_owned)).chain(rows) {
            let mut line = String::new();
            for (column, cell) in row.iter().enumerate().filter(|&(column, _)| widths[column] > 0) {
                let cell = if cell.is_empty() { self.blank } else { cell };
                let width = widths[column].clamp(self.headings[column].len(), self.max_width);
                let padding = " ".repeat(width.saturating_sub(cell.width()));
                let is_number = self.numbers.contains(&column);
                line.extend(if is_number {
                    [&padding, cell, "  "]
                } else {
                    [cell, &padding, "  "]
                });
            }
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    }
}
