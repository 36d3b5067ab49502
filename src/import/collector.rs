//! The one way from a reader to the sink. The user's options are applied here and nowhere else.

use std::sync::Arc;

use glam::DVec3;

use super::flaws;
use super::options::Options;
use super::owner::OwnerSearch;
use super::sink::{LeftOut, Part, Summary};
use crate::Plane;
use crate::lang::Meaning;
use crate::lang::literals::{Fate, Literal, Sighting};
use crate::level::atlas::{Actor, Atlas, Volume, Zone, ZoneTree};
use crate::level::ground::{Mesh, Reason, UnreadActor};
use crate::level::shapes::{Backdrop, Brush, Bsp, Level, NamedRegion, Node, Polygon, WidePlane};
use crate::level::{Mover, Region};
use crate::record::{Csg, Name, Origin, Record};
use crate::text::plane_literal::{MEMBERS, members};
use crate::text::{Diagnostic, Problem, Severity, Source, Span, abbreviated, extension, file_stem};

/// How many records, and how many messages, are gathered before they are passed on.
const RECORDS_PER_PART: usize = 1024;
const DIAGNOSTICS_PER_PART: usize = 512;

/// A brush as a reader has it, apart from its faces.
pub struct BrushHeading<'a> {
    pub name: &'a str,
    pub line: Option<usize>,
    pub csg: Option<Csg>,
    pub flags: u32,
    /// Whether the file says where in the level it is.
    pub is_placed: bool,
    pub mover: Option<Mover>,
}

/// A region as a regions file has it.
pub struct RegionEntry<'a> {
    pub span: Span,
    pub name: &'a str,
    pub map: Option<&'a str>,
    pub mover: Option<Mover>,
    pub parts: Vec<Vec<Plane>>,
}

pub struct Face<'a> {
    pub number: usize,
    pub line: Option<usize>,
    /// It is listed, but is no part of the brush's surface.
    pub is_repeat: bool,
    pub is_backdrop: bool,
    /// They wind with the outward normal.
    pub vertices: &'a [DVec3],
}

pub struct Collector<'a> {
    options: &'a Options,
    source: &'a Source,
    sink: &'a mut dyn FnMut(Part),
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
    pub fn new(source: &'a Source, options: &'a Options, sink: &'a mut dyn FnMut(Part)) -> Self {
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
                Part { records: self.records, diagnostics, end: Some(Ok(self.summary)) }
            }
            Err(problem) => Part::refusal(self.source.diagnose(problem)),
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
            (self.sink)(Part { diagnostics, ..Part::default() });
        }
        if self.records.len() >= RECORDS_PER_PART {
            let records =
                std::mem::replace(&mut self.records, Vec::with_capacity(RECORDS_PER_PART));
            (self.sink)(Part { records, ..Part::default() });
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
        (self.sink)(Part { diagnostics, ..Part::default() });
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
        if matches!(literal.fate, Fate::Overridden) {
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
        let plane = match literal.fate {
            Fate::Settled(plane) => plane,
            Fate::Edited(line) => return Err(flaws::edited_array(literal, line)),
            Fate::Stands | Fate::Overridden => literal.completed(own),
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

    pub fn add_brush<'f>(
        &mut self,
        heading: BrushHeading<'_>,
        faces: impl Iterator<Item = Face<'f>>,
    ) {
        let BrushHeading { name, line, csg, flags, is_placed, mover } = heading;
        if !self.admits(name) {
            return;
        }
        if !is_placed && self.options.offset.is_none() {
            let message = format!(
                "{} was exported alone and has lost its place in the level, so its planes are around the origin",
                abbreviated(name)
            );
            self.report_at_line(
                name,
                line,
                Problem::new(Severity::Note, "unplaced-brush", Span::NOWHERE, message),
            );
        }
        let file = Arc::clone(&self.source.name);
        let mut brush = Brush {
            name: name.into(),
            file,
            line,
            csg,
            flags,
            is_named: self.options.names(name),
            polygons: Vec::new(),
            map: self.map.clone().filter(|_| is_placed),
            mover: mover.map(|mover| self.options.moved_mover(mover)),
        };
        let mut moved = Vec::new();
        for face in faces {
            moved.clear();
            moved.extend(face.vertices.iter().map(|&vertex| self.options.moved_point(vertex)));
            self.add_face(&mut brush, &Face { vertices: &moved, ..face });
        }
        self.keep(brush);
    }

    /// It has a record for each plane of each part, in order.
    pub fn add_region(&mut self, entry: RegionEntry<'_>) {
        let RegionEntry { span, name, map, mover, mut parts } = entry;
        let (name, line) = (Arc::from(name), self.line_of(span));
        let first_record = self.summary.record_count;
        for (number, plane) in parts.iter_mut().flatten().enumerate() {
            *plane = self.options.moved_plane((*plane).into()).rounded();
            let record =
                self.record(Origin::Polygon, &name, Name::Numbered("Polygon", number), *plane);
            self.push(Record { line, ..record });
        }
        if !self.options.keeps_shapes {
            return;
        }
        let region = NamedRegion {
            name,
            map: map.map(Arc::from),
            mover: mover.map(|mover| self.options.moved_mover(mover)),
            region: Region::from_parts(parts),
            first_record,
        };
        match &mut self.summary.level {
            Some(Level::Regions(regions)) => regions.push(region),
            level => *level = Some(Level::Regions(vec![region])),
        }
    }

    /// A level that has been moved is no longer where its backdrop is.
    pub fn add_backdrop(&mut self, backdrop: Backdrop) {
        self.summary.backdrop = self.options.offset.is_none().then(|| Box::new(backdrop));
    }

    fn keep(&mut self, brush: Brush) {
        if !self.options.keeps_shapes {
            return;
        }
        match &mut self.summary.level {
            Some(Level::Brushes { brushes, .. }) => brushes.push(brush),
            level => *level = Some(Level::Brushes { brushes: vec![brush], is_from_ue3: false }),
        }
    }

    /// The plane comes from the vertices: a file's own `Normal` has only six decimals, and its
    /// `Origin` is often off the plane.
    fn add_face(
        &mut self,
        brush: &mut Brush,
        &Face { number, line, is_repeat, is_backdrop, vertices }: &Face<'_>,
    ) {
        let plane = WidePlane::through(vertices);
        if let Some(flaw) = flaws::without_plane(plane, line.is_some()) {
            let message =
                format!("{}.Polygon({number}) {}", abbreviated(&brush.name), flaw.message);
            return self.report_at_line(&brush.name, line, Problem { message, ..flaw });
        }
        let Some(plane) = plane else { return };
        let record = self.record(
            Origin::Polygon,
            &brush.name,
            Name::Numbered("Polygon", number),
            plane.rounded(),
        );
        let record = self.push(Record { line, csg: brush.csg, ..record });
        if self.options.keeps_shapes && !is_repeat {
            brush.polygons.push(Polygon {
                vertices: vertices.to_vec(),
                plane,
                record,
                is_backdrop,
            });
        }
    }

    pub fn wants_atlas(&self) -> bool {
        self.options.keeps_shapes
    }

    fn atlas(&mut self) -> &mut Atlas {
        let file = &self.source.name;
        self.summary
            .atlas
            .get_or_insert_with(|| Atlas { file: Arc::clone(file), ..Atlas::default() })
    }

    pub fn add_actor(&mut self, actor: Actor) {
        let pose = actor.pose.map(|pose| self.options.moved_pose(pose));
        self.atlas().actors.push(Actor { pose, ..actor });
    }

    pub fn add_zones(&mut self, zones: Vec<Zone>, mut tree: ZoneTree) {
        tree.nodes.iter_mut().for_each(|node| node.plane = self.options.moved_plane(node.plane));
        let atlas = self.atlas();
        (atlas.zones, atlas.tree) = (zones, tree);
    }

    /// The faces wind with their outward normals.
    pub fn add_volume(&mut self, name: &str, mut faces: Vec<Vec<DVec3>>) {
        faces.iter_mut().flatten().for_each(|corner| *corner = self.options.moved_point(*corner));
        self.atlas().volumes.push(Volume::new(name, faces.into_iter()));
    }

    /// Those of one actor. Their triangles are not listed.
    pub fn add_meshes(&mut self, meshes: Vec<Mesh>) {
        self.leave_out(LeftOut::Mesh);
        for mut mesh in meshes {
            mesh.transform.translation = self.options.moved_point(mesh.transform.translation);
            self.summary.ground.meshes.push(mesh);
        }
    }

    /// For an actor whose terrain or static mesh is not read.
    pub fn leave_unread(&mut self, name: &str, reason: Reason, may_stop_shots: bool) {
        self.leave_out_of(name, LeftOut::Mesh);
        if self.options.keeps_shapes {
            let unread = &mut self.summary.ground.unread;
            unread.actors.push(UnreadActor { name: name.into(), reason, may_stop_shots });
            unread.is_waived = self.options.waives_meshes();
        }
    }

    pub fn add_mesh_faults(&mut self, faults: impl Iterator<Item = Diagnostic>) {
        self.summary.ground.unread.faults.extend(faults);
    }

    /// Says that the brushes so far are those of a UE3 level.
    pub fn mark_as_ue3(&mut self) {
        if let Some(Level::Brushes { is_from_ue3, .. }) = &mut self.summary.level {
            *is_from_ue3 = true;
        }
    }

    pub fn begin_bsp(&mut self, starts_solid: bool) {
        self.summary.is_from_bsp = true;
        if self.options.keeps_shapes {
            self.summary.level = Some(Level::Built(Bsp { starts_solid, ..Bsp::default() }));
        }
    }

    /// Adds the next node of a BSP. The tree keeps it even if its record is not listed.
    pub fn add_node(
        &mut self,
        record: Record,
        node: Node,
        is_backdrop: bool,
        vertices: impl Iterator<Item = DVec3>,
    ) {
        let record = self.add(record, Span::NOWHERE);
        let Some(Level::Built(bsp)) = &mut self.summary.level else { return };
        let plane = self.options.moved_plane(node.plane);
        if node.is_solid
            && let Some(record) = record
        {
            let vertices = vertices.map(|vertex| self.options.moved_point(vertex)).collect();
            bsp.polygons.push(Polygon { vertices, plane, record, is_backdrop });
        }
        bsp.nodes.push(Node { plane, ..node });
    }
}
