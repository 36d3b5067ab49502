//! The one way from a reader to the sink. The user's options are applied here and nowhere else.

mod level;

use std::sync::Arc;

pub use self::level::{BrushHeading, Face, RegionEntry};
use super::flaws;
use super::options::Options;
use super::owner::OwnerSearch;
use super::sink::{Batch, LeftOut, Summary};
use crate::Plane;
use crate::lang::Meaning;
use crate::lang::literals::{Literal, Overriding, Sighting};
use crate::record::{Name, Origin, Record};
use crate::text::plane_literal::{MEMBERS, members};
use crate::text::{Diagnostic, Problem, Severity, Source, Span, abbreviated, extension, file_stem};

/// How many records, and how many messages, are gathered before they are passed on.
const RECORDS_PER_PART: usize = 1024;
const DIAGNOSTICS_PER_PART: usize = 512;

pub struct Collector<'a> {
    options: &'a Options,
    source: &'a Source,
    sink: &'a mut dyn FnMut(Batch),
    /// What has not been passed on yet.
    records: Vec<Record>,
    problems: Vec<Problem>,
    diagnostics: Vec<Diagnostic>,
    /// The owner of the last literal, which the next one probably shares.
    owner: Arc<str>,
    /// The last owner that the patterns of owners were tried on.
    last_tried: Option<String>,
    /// The name of the map, if the file is one and has a name of its own.
    map: Option<Arc<str>>,
    summary: Summary,
}

impl<'a> Collector<'a> {
    pub fn new(source: &'a Source, options: &'a Options, sink: &'a mut dyn FnMut(Batch)) -> Self {
        Self {
            options,
            source,
            sink,
            records: Vec::new(),
            problems: Vec::new(),
            diagnostics: Vec::new(),
            owner: Arc::default(),
            last_tried: None,
            map: (!extension(source.name()).is_empty()).then(|| file_stem(source.name()).into()),
            summary: Summary {
                owners: vec![OwnerSearch::default(); options.owners.len()],
                ..Summary::default()
            },
        }
    }

    /// Sends the last part. An error is why the file as a whole cannot be read.
    pub fn finish(mut self, outcome: Result<(), Problem>) {
        let last = match outcome {
            Ok(()) => {
                let diagnostics = self.take_diagnostics();
                Batch { records: self.records, diagnostics, end: Some(Ok(self.summary)) }
            }
            Err(problem) => Batch::refusal(self.source.diagnose(problem)),
        };
        (self.sink)(last);
    }

    fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        let mut diagnostics = std::mem::take(&mut self.diagnostics);
        self.problems.sort_by_key(|problem| problem.span);
        diagnostics.extend(self.problems.drain(..).map(|problem| self.source.diagnose(problem)));
        diagnostics.sort_by_key(Diagnostic::line);
        self.summary.has_errors |=
            diagnostics.iter().any(|found| found.severity == Severity::Error);
        diagnostics
    }

    fn pass_on_if_full(&mut self) {
        if self.problems.len() + self.diagnostics.len() >= DIAGNOSTICS_PER_PART {
            let diagnostics = self.take_diagnostics();
            (self.sink)(Batch { diagnostics, ..Batch::default() });
        }
        if self.records.len() >= RECORDS_PER_PART {
            let records =
                std::mem::replace(&mut self.records, Vec::with_capacity(RECORDS_PER_PART));
            (self.sink)(Batch { records, ..Batch::default() });
        }
    }

    /// Returns the record's index in the file.
    fn push(&mut self, record: Record) -> usize {
        self.records.push(record);
        self.pass_on_if_full();
        self.summary.record_count += 1;
        self.summary.record_count - 1
    }

    pub fn file(&self) -> &'a str {
        &self.source.name
    }

    pub fn options(&self) -> &'a Options {
        self.options
    }

    pub fn lists_builder_brush(&self, name: &str) -> bool {
        self.options.builder_brush || self.options.names(name)
    }

    pub fn chosen_map(&self) -> Option<&'a str> {
        self.options.map.as_deref()
    }

    pub fn wants_brushes(&self) -> bool {
        self.options.brushes
    }

    pub fn line_of(&self, span: Span) -> Option<usize> {
        self.source.line_of(span)
    }

    pub fn report(&mut self, problem: Problem) {
        self.problems.push(problem);
        self.pass_on_if_full();
    }

    /// These are shown even if the file is then refused.
    pub fn report_now(&mut self, problems: Vec<Problem>) {
        self.problems.extend(problems);
        let diagnostics = self.take_diagnostics();
        (self.sink)(Batch { diagnostics, ..Batch::default() });
    }

    pub fn pass_on(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
        self.pass_on_if_full();
    }

    /// For a problem that matters only if its owner is wanted.
    pub fn report_about(&mut self, owner: &str, problem: Problem) {
        if self.options.wants(owner) {
            self.report(problem);
        }
    }

    /// For an owner that has no records because of the problem, and so would seem not to exist.
    pub fn report_lost(&mut self, owner: &str, problem: Problem) {
        if self.admits(owner) {
            self.report(problem);
        }
    }

    /// Like [`Self::report_about`], for one that has only a line because its text would not help.
    pub fn report_at_line(&mut self, owner: &str, line: Option<usize>, problem: Problem) {
        if self.options.wants(owner) {
            let diagnostic = self.source.diagnose(problem).at_line(line);
            self.pass_on(diagnostic);
        }
    }

    fn leave_out(&mut self, what: LeftOut) {
        *self.summary.left_out.entry(what).or_default() += 1;
    }

    /// Counts one thing as left out, if its owner is wanted.
    pub fn leave_out_of(&mut self, owner: &str, what: LeftOut) {
        if self.options.wants(owner) {
            self.leave_out(what);
        }
    }

    /// What to tell the user if the file turns out to have no records.
    pub fn explain_emptiness(&mut self, reason: &'static str) {
        self.summary.emptiness = Some(reason);
    }

    /// Whether the owner is wanted. If not, what it has is counted as left out.
    pub fn admits(&mut self, owner: &str) -> bool {
        if self.options.owners.is_empty() {
            return self.options.wants(owner);
        }
        if self.last_tried.as_deref() != Some(owner) {
            self.last_tried = Some(owner.to_owned());
            for (search, pattern) in self.summary.owners.iter_mut().zip(&self.options.owners) {
                search.see(pattern, owner);
            }
        }
        let is_wanted = self.options.wants(owner);
        if !is_wanted {
            self.leave_out(LeftOut::OtherOwner);
        }
        is_wanted
    }

    /// A plane of this file, with nothing omitted.
    pub fn record(&self, origin: Origin, owner: &Arc<str>, name: Name, plane: Plane) -> Record {
        Record {
            file: Arc::clone(&self.source.name),
            line: None,
            origin,
            owner: Arc::clone(owner),
            name,
            meaning: Meaning::Plane,
            plane,
            omitted: [false; 4],
            csg: None,
        }
    }

    /// Adds a record whose numbers are final but for the options, and gives its index if listed.
    pub fn add(&mut self, mut record: Record, span: Span) -> Option<usize> {
        if record.meaning == Meaning::Unknown {
            record.meaning = self.options.unknown_as;
        }
        if !self.admits(&record.owner) {
            return None;
        }
        if !self.options.lists(record.meaning) {
            self.leave_out(LeftOut::Meaning(record.meaning));
            return None;
        }
        if record.meaning == Meaning::Unknown && self.options.would_change(record.plane) {
            self.report(flaws::not_adjustable(&record, span));
            return None;
        }
        record.plane = self.options.adjusted(record.plane, record.meaning);
        if let Some(warning) = flaws::in_record(&record, span) {
            self.report(warning);
        }
        Some(self.push(record))
    }

    /// `origin_of` maps a span of the text that was searched to the file as saved.
    pub fn add_sighting(
        &mut self,
        owner: &str,
        sighting: Sighting<'_>,
        origin_of: impl Fn(Span) -> Span,
    ) {
        let problem = match sighting {
            Sighting::Problem(problem) => Some(problem),
            Sighting::Literal(literal) => {
                self.add_literal(owner, &literal, origin_of(literal.group.text.span())).err()
            }
            Sighting::Lookalike => return self.leave_out_of(owner, LeftOut::Lookalike),
        };
        if let Some(problem) = problem {
            self.report_about(owner, Problem { span: origin_of(problem.span), ..problem });
        }
    }

    fn add_literal(
        &mut self,
        owner: &str,
        literal: &Literal<'_>,
        span: Span,
    ) -> Result<(), Problem> {
        if !self.admits(owner) {
            return Ok(());
        }
        // What is not listed need not be readable.
        if matches!(literal.overriding, Overriding::Overridden) {
            self.leave_out(LeftOut::Overridden);
            return Ok(());
        }
        if !self.options.lists(literal.meaning) {
            self.leave_out(LeftOut::Meaning(literal.meaning));
            return Ok(());
        }
        let own = members(&literal.group, MEMBERS).map_err(|problem| Problem {
            message: format!("{}: {}", abbreviated(&literal.path), problem.message),
            ..problem
        })?;
        if let Some(problem) = &literal.misplacement {
            return Err(Problem::clone(problem));
        }
        let plane = match literal.overriding {
            Overriding::Settled(plane) => plane,
            Overriding::Edited(line) => return Err(flaws::edited_array(literal, line)),
            Overriding::Stands | Overriding::Overridden => literal.completed(own),
        };
        if let Some(doubt) = flaws::unknown_members(literal, own) {
            return Err(doubt);
        }
        if *self.owner != *owner {
            self.owner = owner.into();
        }
        let name = Name::Path(literal.path.as_str().into());
        let record = Record {
            line: self.line_of(span),
            meaning: literal.meaning,
            omitted: own.map(|member| member.is_none()),
            ..self.record(Origin::Literal, &self.owner, name, plane.into())
        };
        self.add(record, span);
        Ok(())
    }
}
