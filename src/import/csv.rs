//! Reads back the CSV that [`Writer`](super::Writer) writes, also as spreadsheets save it again.

use ::csv::{ReaderBuilder, StringRecord};

use super::collector::Collector;
use super::local_number::{DecimalMark, is_numeric};
use super::row::{Row, RowReader, field_named};
use super::write::needs_apostrophe;
use crate::record::{FIELDS, NUMBER_FIELDS};
use crate::text::{Code, Fragment, Problem, Span, number, split_line};

/// What may stand between cells, in the order that they are tried.
const DELIMITERS: &[u8] = b",;\t|";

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
        let next_line = |&rest: &&'a str| split_line(rest).1.strip_prefix('\n');
        let mut tables = std::iter::successors(Some(text), next_line).take(MAX_TITLE_LINES);
        tables.find_map(|table| DELIMITERS.iter().find_map(|&mark| Self::parse(table, mark)))
    }

    /// The first line of `table` as a header, if it is one with that delimiter.
    fn parse(table: &'a str, delimiter: u8) -> Option<Self> {
        let names = split_cells(split_line(table).0, delimiter);
        let field = |name: &str| field_named(name.trim().trim_matches('"').trim());
        let columns: Vec<_> = names.iter().map(field).collect();
        let has_numbers = NUMBER_FIELDS.into_iter().all(|field| columns.contains(&Some(field)));
        has_numbers.then_some(Self { table, delimiter, columns })
    }

    /// A field that two columns are named after.
    fn repeated_field(&self) -> Option<&'static str> {
        let uses = |field| self.columns.iter().filter(|&&column| column == Some(field)).count();
        (0..FIELDS.len()).find(|&field| uses(field) > 1).map(|field| FIELDS[field])
    }

    /// A line above the header that is no title, since it has the numbers of a plane. Sorting a whole
    /// sheet leaves such lines.
    fn plane_above(&self, text: &'a str) -> Option<&'a str> {
        text[..text.len() - self.table.len()].lines().find(|line| {
            let cells = split_cells(line, self.delimiter);
            let numbers = self
                .fields(&cells)
                .filter(|(field, cell)| NUMBER_FIELDS.contains(field) && is_numeric(cell));
            numbers.count() == NUMBER_FIELDS.len()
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

    /// Each cell that holds a field, with the place of that field.
    fn fields<'c>(&self, cells: &'c StringRecord) -> impl Iterator<Item = (usize, &'c str)> {
        self.columns.iter().zip(cells).filter_map(|(&column, cell)| Some((column?, cell)))
    }

    fn decimal_mark(&self) -> DecimalMark {
        let shown = self.rows().find_map(|(_, cells)| {
            let mut numbers =
                self.fields(&cells).filter(|(field, _)| NUMBER_FIELDS.contains(field));
            numbers.find_map(|(_, cell)| DecimalMark::shown_by(cell))
        });
        let fallback =
            if self.delimiter == b',' { DecimalMark::ProbablyDot } else { DecimalMark::Unknown };
        shown.unwrap_or(fallback)
    }

    /// The caller gives a problem its place.
    fn row<'c>(&self, cells: &'c StringRecord, mark: DecimalMark) -> Result<Row<'c>, Problem> {
        let has_extra = cells.iter().skip(self.columns.len()).any(|cell| !cell.trim().is_empty());
        let mut missing_fields = self.columns.iter().skip(cells.len()).flatten();
        if has_extra || missing_fields.any(|field| NUMBER_FIELDS.contains(field)) {
            let (found, expected) = (cells.len(), self.columns.len());
            let message = format!("this row has {found} cells, but the header has {expected}");
            return Err(Problem::error(Code::WrongCellCount, Span::NOWHERE, message));
        }
        let mut row = Row::default();
        for (field, cell) in self.fields(cells) {
            row[field] = if NUMBER_FIELDS.contains(&field) {
                mark.plain_number(cell)?.into()
            } else {
                unguarded(cell).into()
            };
        }
        Ok(row)
    }
}

pub fn read(text: Fragment<'_>, collector: &mut Collector<'_>) -> Result<(), Problem> {
    let Some(header) = Header::find(text.as_str()) else {
        let message = "this CSV has no header row that has all four of the columns x, y, z and w";
        return Err(Problem::error(
            Code::BadCsvHeader,
            text.cut(|text| split_line(text).0),
            message,
        ));
    };
    if let Some(field) = header.repeated_field() {
        let line = text.part(split_line(header.table).0);
        return Err(Problem::error(
            Code::BadCsvHeader,
            line,
            format!("two columns are named {field}"),
        ));
    }
    if let Some(line) = header.plane_above(text.as_str()) {
        let problem =
            Problem::error(Code::BadCsvHeader, text.part(line), "this plane is above the header");
        return Err(problem.with_help("move the header row to the top"));
    }
    let decimal_mark = header.decimal_mark();
    let (mut rows, mut sums) = (RowReader::new(&text), Sums::default());
    for (from_row, cells) in header.rows() {
        let span = text.part(split_line(from_row).0.trim_end()).span();
        if has_open_quote(from_row, &cells) {
            let message = "a quote in this row is not closed, so it takes in the lines after it";
            let problem = Problem::error(Code::UnclosedQuote, span, message);
            collector.report(problem.with_help("end the cell with `\"`"));
            continue;
        }
        match header.row(&cells, decimal_mark) {
            Ok(row) if sums.are_given_by(&cells[0], &row) => {
                let message = "this is a row of totals, not a plane";
                let problem = Problem::error(Code::RowOfTotals, span, message);
                collector.report(problem.with_help("delete it, or give it another name"));
            }
            Ok(row) => {
                sums.add(&row);
                rows.add(&row, span, collector);
            }
            Err(problem) => collector.report(Problem { span, ..problem }),
        }
    }
    Ok(())
}

/// A cell's text, without the apostrophe that the writer may have put before it.
fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| needs_apostrophe(text)).unwrap_or(cell.trim())
}

fn split_cells(line: &str, delimiter: u8) -> StringRecord {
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

    fn numbers(row: &Row<'_>) -> impl Iterator<Item = f64> {
        row[NUMBER_FIELDS].iter().map(|cell| number::parse(cell).unwrap_or(0.0))
    }

    fn add(&mut self, row: &Row<'_>) {
        for (sum, number) in self.0.iter_mut().zip(Self::numbers(row)) {
            *sum += number;
        }
    }

    /// Whether the row is labelled as the totals, and has them.
    fn are_given_by(&self, label: &str, row: &Row<'_>) -> bool {
        let label = label.trim().trim_end_matches(':').to_lowercase();
        let is_sum =
            |(number, sum): (f64, f64)| (number - sum).abs() <= Self::ROUNDING * (1.0 + sum.abs());
        TOTALS.contains(&label.as_str()) && Self::numbers(row).zip(self.0).all(is_sum)
    }
}
