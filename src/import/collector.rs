//! Where every reader puts what it finds, and where the user's options are applied to it.

use std::sync::Arc;

use super::{Diagnostic, Import, LeftOut, Meaning, Options, Origin, Record, Severity};
use crate::Plane;
use crate::level::shapes::WidePlane;
use crate::record::Name;
use crate::script::literals::{Literal, Sighting};
use crate::text::plane_literal::{MEMBERS, NormalFlaw, members};
use crate::text::{Locator, Problem, Source, Span, abbreviated};

const ANY_CASE: glob::MatchOptions = glob::MatchOptions {
    case_sensitive: false,
    require_literal_separator: false,
    require_literal_leading_dot: false,
};

pub struct Collector<'a> {
    pub import: Import,
    pub options: &'a Options,
    pub source: &'a Source,
    /// Maps a span of the text that was parsed to the file as saved.
    pub origin_of: Box<dyn Fn(Span) -> Span + 'a>,
    locator: Locator<'a>,
    problems: Vec<Problem>,
}

impl<'a> Collector<'a> {
    pub fn new(source: &'a Source, options: &'a Options) -> Self {
        Self {
            import: Import::default(),
            options,
            source,

            origin_of: Box::new(|span| span),
            locator: source.locator(),
            problems: Vec::new(),
        }
    }

    pub fn finish(mut self) -> Import {
        let diagnostics = &mut self.import.diagnostics;
        diagnostics.extend(self.source.diagnose(self.problems));
        diagnostics.sort_by_key(Diagnostic::line);
        self.import
    }

    pub fn report(&mut self, problem: Problem) {
        let span = (self.origin_of)(problem.span);
        self.problems.push(Problem { span, ..problem });
    }

    /// For a message that a source line would not help.
    pub fn report_at_line(&mut self, severity: Severity, line: usize, message: String) {
        let diagnostic = Diagnostic::about_file(severity, &self.source.name, message);
        self.import.diagnostics.push(diagnostic.at_line(Some(line)));
    }

    pub fn leave_out(&mut self, what: LeftOut, count: usize) {
        if count > 0 {
            *self.import.left_out.entry(what).or_default() += count;
        }
    }

    pub fn wants(&self, owner: &str) -> bool {
        self.options.owner.as_ref().is_none_or(|pattern| pattern.matches_with(owner, ANY_CASE))
    }

    pub fn line_of(&mut self, span: impl Into<Span>) -> Option<usize> {
        self.locator.line((self.origin_of)(span.into()))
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

    pub fn add_sighting(&mut self, owner: &str, sighting: Sighting<'_>) {
        match sighting {
            Sighting::Literal(_) if !self.wants(owner) => self.leave_out(LeftOut::OtherOwner, 1),
            _ if !self.wants(owner) => {}
            Sighting::Literal(literal) => self.add_literal(owner, &literal),
            Sighting::Lookalike => self.leave_out(LeftOut::Lookalike, 1),
            Sighting::Problem(problem) => self.report(problem),
        }
    }

    fn add_literal(&mut self, owner: &str, literal: &Literal<'_>) {
        let own = match members(&literal.group, MEMBERS) {
            Ok(own) => own,
            Err(_) if !self.lists(literal.meaning) => {
                return self.leave_out(LeftOut::Meaning(literal.meaning), 1);
            }
            Err(problem) => {
                let message = format!("{}: {}", abbreviated(&literal.path), problem.message);
                return self.report(Problem { message, ..problem });
            }
        };
        let (name, plane) =
            (Name::Path(literal.path.as_str().into()), literal.completed(own).into());
        let record = Record {
            line: self.line_of(literal.group.text),
            meaning: literal.meaning,
            omitted: own.map(|member| member.is_none()),
            ..self.record(Origin::Literal, &owner.into(), name, plane)
        };
        self.add(record, literal.group.text.into());
    }

    fn lists(&self, meaning: Meaning) -> bool {
        self.options.all_meanings
            || matches!(meaning, Meaning::Plane | Meaning::Sphere | Meaning::Unknown)
    }

    /// Adds a record whose numbers are final but for the options, and returns whether it is listed.
    pub fn add(&mut self, mut record: Record, span: Span) -> bool {
        if record.meaning == Meaning::Unknown {
            record.meaning = self.options.unknown_as.unwrap_or(Meaning::Unknown);
        }
        let reason = match self.wants(&record.owner) {
            true => (!self.lists(record.meaning)).then_some(LeftOut::Meaning(record.meaning)),
            false => Some(LeftOut::OtherOwner),
        };
        if let Some(reason) = reason {
            self.leave_out(reason, 1);
            return false;
        }
        self.adjust(&mut record);
        if let Some(warning) = warning(&record, span) {
            self.report(warning);
        }
        self.import.records.push(record);
        true
    }

    fn adjust(&self, record: &mut Record) {
        let plane = &mut record.plane;
        let wide = WidePlane::from(*plane);
        let offset = self.options.offset;
        match record.meaning {
            Meaning::Plane => {
                let w = offset.map_or(wide.w, |offset| wide.w + wide.normal.dot(offset));
                let length = wide.normal.length();
                // A normal that is already as near to unit length as a float gets is left alone.
                let is_scalable = length.is_normal() && (length - 1.0).abs() > f32::EPSILON.into();
                let divisor = if self.options.normalize && is_scalable { length } else { 1.0 };
                *plane =
                    wide.normal.extend(w).to_array().map(|member| (member / divisor) as f32).into();
            }
            Meaning::Sphere if let Some(offset) = offset => {
                *plane = (wide.normal + offset).extend(wide.w).as_vec4().to_array().into();
            }
            _ => {}
        }
    }
}

fn warning(record: &Record, span: Span) -> Option<Problem> {
    let name = || match record.name() {
        name if name.is_empty() => "this record".to_owned(),
        name => abbreviated(&name),
    };
    if !record.plane.is_finite() {
        let problem =
            Problem::warning(span, format!("{} has a member that is not a finite number", name()));
        return Some(
            problem
                .with_help("script has no way to write one, so correct it before making a class"),
        );
    }
    if record.meaning != Meaning::Plane {
        return None;
    }
    let flaw = NormalFlaw::of(record.plane)?;
    let help = match flaw.normalized {
        Some(unit) => format!("import with --normalize, or write `{unit}`"),
        None => "give it a normal, such as `Z=1.0`".to_owned(),
    };
    Some(Problem::warning(span, format!("{} {}", name(), flaw.consequence)).with_help(help))
}
