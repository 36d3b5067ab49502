//! The CSV that `uplane import` writes, also as spreadsheets save it again.

use ::csv::{ReaderBuilder, StringRecord};

use super::collector::Collector;
use super::local_number::DecimalMark;
use super::row::{self, Row};
use super::write::needs_apostrophe;
use crate::record::{FIELDS, NUMBER_FIELDS};
use crate::text::{CaselessStr, Fragment, Problem, number, split_line};

/// How many lines of titles may come before the header.
const MAX_TITLE_LINES: usize = 50;

/// What spreadsheets call a row of totals, in several languages.
#[rustfmt::skip]
const TOTALS: [&str; 16] = [
    "total", "grand total", "sum", "summe", "gesamt", "ergebnis", "somme", "suma", "soma", "totale",
    "totaal", "razem", "итого", "всего", "合计", "合計",
];

pub struct Header<'a> {
    /// The text from the header line on.
    table: &'a str,
    delimiter: u8,
    /// The field that each column holds.
    columns: Vec<Option<usize>>,
}

impl<'a> Header<'a> {
    /// The first line that names `x`, `y`, `z` and `w`.
    pub fn find(text: &'a str) -> Option<Self> {
        let starts =
            std::iter::successors(Some(text), |rest| split_line(rest).1.strip_prefix('\n'));
        let candidates = starts
            .take(MAX_TITLE_LINES)
            .flat_map(|table| b",;\t|".map(|delimiter| (table, delimiter)));
        candidates.into_iter().find_map(|(table, delimiter)| {
            let names = cells_of(split_line(table).0, delimiter);
            let field = |name: &str| {
                FIELDS.iter().position(|field| field.is(name.trim().trim_matches('"').trim()))
            };
            let columns: Vec<_> = names.iter().map(field).collect();
            let has_numbers = NUMBER_FIELDS.into_iter().all(|field| columns.contains(&Some(field)));
            has_numbers.then_some(Self { table, delimiter, columns })
        })
    }

    /// Each row that is not blank, with the text from its start on.
    fn rows(&self) -> impl Iterator<Item = (&'a str, StringRecord)> {
        let table = self.table;
        let reader = ReaderBuilder::new()
            .delimiter(self.delimiter)
            .flexible(true)
            .from_reader(table.as_bytes());
        // The text is valid UTF-8 and rows may differ in length, so no row can fail.
        let filled =
            reader.into_records().flatten().filter(|cells| !cells.as_slice().trim().is_empty());
        filled.map(move |cells| {
            let start = cells.position().map_or(0, |position| position.byte() as usize);
            let from_row = table.get(start..).unwrap_or(table).trim_start_matches(['\r', '\n']);
            (from_row, cells)
        })
    }

    fn numbers<'c>(&self, cells: &'c StringRecord) -> impl Iterator<Item = &'c str> {
        let is_number =
            |column: &Option<usize>| column.is_some_and(|field| NUMBER_FIELDS.contains(&field));
        cells
            .iter()
            .zip(&self.columns)
            .filter(move |(_, column)| is_number(column))
            .map(|(cell, _)| cell)
    }

    fn row(&self, cells: &StringRecord, decimal_mark: DecimalMark) -> Result<Row, String> {
        let last_needed = self
            .columns
            .iter()
            .rposition(|column| column.is_some_and(|field| NUMBER_FIELDS.contains(&field)));
        let has_extra = cells.iter().skip(self.columns.len()).any(|cell| !cell.trim().is_empty());
        if has_extra || last_needed >= Some(cells.len()) {
            let (found, expected) = (cells.len(), self.columns.len());
            return Err(format!("this row has {found} cells, and the header has {expected}"));
        }
        let mut row = Row::default();
        for (cell, field) in
            cells.iter().zip(&self.columns).filter_map(|(cell, column)| Some((cell, (*column)?)))
        {
            row[field] = match cell.strip_prefix('\'') {
                _ if NUMBER_FIELDS.contains(&field) => decimal_mark.plain_number(cell)?,
                Some(guarded) if needs_apostrophe(guarded) => guarded.to_owned(),
                _ => cell.trim().to_owned(),
            };
        }
        Ok(row)
    }
}

pub fn read(text: Fragment<'_>, collector: &mut Collector<'_>) -> Result<(), Problem> {
    let header = Header::find(text.as_str()).ok_or_else(|| {
        Problem::error(
            "unnamed",
            text.cut(|text| split_line(text).0),
            "this CSV has no header row with the columns x, y, z and w",
        )
    })?;
    let is_repeated =
        |&field: &usize| header.columns.iter().filter(|&&column| column == Some(field)).count() > 1;
    if let Some(field) = (0..FIELDS.len()).find(is_repeated) {
        return Err(Problem::error(
            "unnamed",
            text.part(split_line(header.table).0),
            format!("two columns are named {}", FIELDS[field]),
        ));
    }
    let evident =
        header.rows().find_map(|(_, cells)| header.numbers(&cells).find_map(DecimalMark::shown_by));
    let decimal_mark = evident.unwrap_or(if header.delimiter == b',' {
        DecimalMark::ProbablyDot
    } else {
        DecimalMark::Unknown
    });
    let mut sums = Sums::default();
    for (from_row, cells) in header.rows() {
        let line = text.part(split_line(from_row).0.trim_end());
        if has_open_quote(from_row, &cells) {
            let problem = Problem::error(
                "unnamed",
                line,
                "a quote in this row is not closed, so it takes in the lines after it",
            );
            collector.report(problem.with_help("end the cell with `\"`"));
            continue;
        }
        match header.row(&cells, decimal_mark) {
            Ok(row) if sums.are_given_by(&cells[0], &row) => {
                let problem =
                    Problem::error("unnamed", line, "this is a row of totals, not a plane");
                collector.report(problem.with_help("delete it, or give it another name"));
            }
            Ok(row) => row::add(&row, line.into(), collector),
            Err(message) => collector.report(Problem::error("unnamed", line, message)),
        }
    }
    Ok(())
}

fn cells_of(line: &str, delimiter: u8) -> StringRecord {
    // A reader is slow to build, and every delimiter is tried on many lines.
    if !line.contains('"') {
        return line.split(char::from(delimiter)).collect();
    }
    let mut reader =
        ReaderBuilder::new().delimiter(delimiter).has_headers(false).from_reader(line.as_bytes());
    reader.records().flatten().next().unwrap_or_default()
}

/// A cell with a line end in it must stand between quotes in the text, just as it was read.
fn has_open_quote(from_row: &str, cells: &StringRecord) -> bool {
    let longest_row = 2 * cells.as_slice().len() + "\"\",".len() * cells.len();
    let row = &from_row[..from_row.floor_char_boundary(longest_row)];
    let mut with_line_ends = cells.iter().filter(|cell| cell.contains('\n'));
    with_line_ends.any(|cell| !row.contains(&format!("\"{}\"", cell.replace('"', "\"\""))))
}

/// The total of each column of numbers, in the rows so far.
#[derive(Default)]
struct Sums([f64; 4]);

impl Sums {
    /// A spreadsheet may show each cell, and the total, with fewer digits than it adds up.
    const ROUNDING: f64 = 0.01;

    /// Whether the row is labelled as the totals and has them. Any other is added to them.
    fn are_given_by(&mut self, label: &str, row: &Row) -> bool {
        let numbers = row[NUMBER_FIELDS].iter().map(|cell| number::parse(cell).unwrap_or(0.0));
        let is_sum =
            |(number, sum): (f64, &f64)| (number - sum).abs() <= Self::ROUNDING * (1.0 + sum.abs());
        let is_labelled = TOTALS.contains(&&*label.trim().trim_end_matches(':').to_lowercase());
        if is_labelled && numbers.clone().zip(&self.0).all(is_sum) {
            return true;
        }
        self.0.iter_mut().zip(numbers).for_each(|(sum, number)| *sum += number);
        false
    }
}
