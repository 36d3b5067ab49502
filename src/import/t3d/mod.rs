//! `.t3d` exports: the literals of their actors and the polygons of their brushes.

mod actor;
mod evidence;
mod line;
mod pending;

use std::convert::identity;

use self::actor::Actor;
use self::line::{Keyword, keyword, trimmed_lines};
use self::pending::PendingBrush;
use super::brush::{Faces, Role};
use super::collector::Collector;
use super::mesh::is_mesh_class;
use super::sink::LeftOut;
use crate::lang::Engine;
use crate::lang::defaults::{Holder, ObjectHeader};
use crate::lang::literals::{Finder, garbled_plane};
use crate::level::ground::Reason;
use crate::text::literal::{self, Property, Syntax};
use crate::text::{
    CaselessStr, Code, Fragment, MAX_NESTING, Problem, abbreviated, file_stem, split_line,
    split_word,
};

/// Lines that only the 1997 editor put in a brush.
const PRE_RELEASE_LINES: [&str; 7] =
    ["Settings", "Location", "PrePivot", "PostPivot", "Scale", "PostScale", "Rotation"];

/// An open `Begin` block.
struct Block<'a> {
    kind: &'a str,
    /// Its whole `Begin` line.
    opening: Fragment<'a>,
    /// Whose properties its lines are.
    owner: &'a str,
    holder: Holder<'static>,
    /// Its properties, from the first one that may hold a plane. They wait for the end of the
    /// block, since a later line may change an earlier one.
    properties: Vec<Property<'a>>,
}

impl Block<'_> {
    fn missing_end(&self) -> Problem {
        let kind = abbreviated(self.kind);
        let message = format!("`Begin {kind}` has no `End {kind}`; the file may be cut short");
        Problem::error(Code::MissingEnd, self.opening, message)
    }
}

struct T3dReader<'r, 'a> {
    finder: &'r Finder<'a>,
    collector: &'r mut Collector<'a>,
    blocks: Vec<Block<'a>>,
    line: usize,
    actor: Option<Actor<'a>>,
    faces: Faces,
    is_in_polygon: bool,
    /// The builder brush waits until it is known whether there are others.
    builder: Option<PendingBrush<'a>>,
    engine: Engine,
    has_blocks: bool,
    brush_count: usize,
}

pub fn read<'a>(
    text: Fragment<'a>,
    finder: &Finder<'a>,
    collector: &mut Collector<'a>,
) -> Result<(), Problem> {
    collector.explain_emptiness("it has no brush with polygons");
    let mut reader = T3dReader {
        finder,
        collector,
        blocks: Vec::new(),
        line: 0,
        actor: None,
        faces: Faces::default(),
        is_in_polygon: false,
        builder: None,
        engine: evidence::engine(&text),
        has_blocks: false,
        brush_count: 0,
    };
    for line in trimmed_lines(text.as_str()) {
        reader.line += 1;
        reader.read_line(text.part(line))?;
    }
    reader.finish(text)
}

impl<'a> T3dReader<'_, 'a> {
    fn read_line(&mut self, line: Fragment<'a>) -> Result<(), Problem> {
        match keyword(line.as_str()) {
            Keyword::Vertex(coordinates) if self.is_in_polygon => {
                match line::vertex(line.part(coordinates)) {
                    Ok(vertex) => self.faces.add_vertex(vertex),
                    Err(problem) => {
                        self.report(problem);
                        self.faces.spoil_polygon();
                    }
                }
            }
            Keyword::Begin(header) => self.begin(line, header)?,
            Keyword::End(kind) => self.end(line, split_word(kind).0),
            Keyword::Vertex(_) | Keyword::Other => {
                if !self.is_in_polygon {
                    self.property(line)?;
                }
            }
        }
        Ok(())
    }

    fn report(&mut self, problem: Problem) {
        match self.blocks.last() {
            Some(block) => self.collector.report_about(block.owner, problem),
            None => self.collector.report(problem),
        }
    }

    fn begin(&mut self, line: Fragment<'a>, header: &'a str) -> Result<(), Problem> {
        let (kind, attributes) = split_word(header);
        let is_polygon = kind.is("Polygon");
        // Polygons and actors do not nest, so the one before this must have lost its `End`.
        let interrupts_another =
            (is_polygon && self.is_in_polygon) || (kind.is("Actor") && self.actor.is_some());
        let is_part_of_brush = kind.is("PolyList") || (kind.is("Brush") && self.actor.is_some());
        if interrupts_another {
            self.close_through(kind, false);
        }
        if self.blocks.len() == MAX_NESTING {
            let message = format!("blocks nest more than {MAX_NESTING} levels deep");
            return Err(Problem::error(Code::TooDeep, line, message));
        }
        let outer = self.blocks.last().map(|block| (block.owner, block.holder));
        let (mut owner, mut holder) = outer.unwrap_or(("", Holder::Instance(None)));
        self.has_blocks = true;
        if is_polygon {
            self.is_in_polygon = true;
            self.faces.begin_polygon(Some(self.line), line::flags(attributes));
        } else if !is_part_of_brush {
            if attributes.contains("/Script/") {
                let message = "this is an export of Unreal Engine 4 or later, whose brushes are placed by other rules";
                return Err(
                    Problem::error(Code::UnsupportedEditor, line, message).with_cause("ue4")
                );
            }
            let header = ObjectHeader::parse(attributes);
            self.explain_lack_of_brushes(kind, header.class);
            if !kind.is_any(&["Map", "Level"]) {
                owner = header.name.or(header.class).unwrap_or(owner);
                holder = self.finder.instance_of(header.class);
            }
            if kind.is("Actor") {
                self.actor = Some(Actor::new(header.class, line, self.line));
            }
        }
        self.blocks.push(Block { kind, opening: line, owner, holder, properties: Vec::new() });
        Ok(())
    }

    /// Only matters if the file turns out to have no planes.
    fn explain_lack_of_brushes(&mut self, kind: &str, class: Option<&str>) {
        if kind.is("StaticMesh") {
            self.collector.explain_emptiness("it is a static mesh, which has no brush polygons");
        } else if kind.is("Terrain") || class.is_some_and(|class| class.is("TerrainInfo")) {
            self.collector.explain_emptiness("it holds terrain, which has no brush polygons");
        }
    }

    fn end(&mut self, line: Fragment<'a>, kind: &str) {
        if self.blocks.iter().rev().any(|block| block.kind.is(kind)) {
            self.close_through(kind, true);
        } else if kind.is_any(&["Polygon", "Actor"]) {
            let message = format!("this `End {kind}` has no `Begin {kind}`");
            self.report(Problem::error(Code::MissingBegin, line, message));
        }
    }

    /// Closes the innermost block of that kind, and any inside it, which lack their `End`.
    fn close_through(&mut self, kind: &str, has_end: bool) {
        while let Some(block) = self.blocks.pop() {
            let is_last = block.kind.is(kind);
            self.close(&block, is_last && has_end);
            if is_last {
                break;
            }
        }
    }

    fn close(&mut self, block: &Block<'a>, has_end: bool) {
        self.finder.in_actor(block.holder, block.owner, &block.properties, |sighting| {
            self.collector.add_sighting(block.owner, sighting, identity)
        });
        let kind = block.kind;
        let is_lone_list = self.actor.is_none() && kind.is("PolyList");
        if !has_end && (is_lone_list || kind.is_any(&["Polygon", "Actor"])) {
            self.collector.report_about(block.owner, block.missing_end());
        }
        if kind.is("Polygon") {
            self.is_in_polygon = false;
            if !has_end {
                self.faces.spoil_polygon();
            }
        } else if is_lone_list {
            self.end_brush(block.owner, None);
        } else if kind.is("Actor") {
            if self.actor.as_ref().is_some_and(|actor| is_mesh_class(actor.class())) {
                self.collector.leave_unread(block.owner, Reason::Format, true);
            }
            // An actor's place can follow its polygons, so those of a cut one cannot be trusted.
            match self.actor.take() {
                Some(actor) if has_end => {
                    if self.collector.wants_atlas() {
                        self.collector.add_actor(actor.for_atlas(block.owner, self.engine));
                    }
                    self.end_brush(block.owner, Some(actor));
                }
                _ => self.faces.clear(),
            }
        }
    }

    fn end_brush(&mut self, owner: &'a str, actor: Option<Actor<'a>>) {
        if self.faces.is_empty() {
            return;
        }
        let name = if owner.is_empty() { file_stem(self.collector.file()) } else { owner };
        if let Some(problem) = actor.as_ref().and_then(Actor::misspelt_operation) {
            self.faces.clear();
            return self.collector.report_lost(name, problem);
        }
        let is_builder = actor.as_ref().is_some_and(|actor| actor.role() == Role::Builder);
        let brush = PendingBrush { name, actor, faces: std::mem::take(&mut self.faces) };
        self.brush_count += 1;
        // A level has one builder brush. Any other brush with no operation is one of its own.
        if is_builder && self.builder.is_none() && !self.collector.lists_builder_brush(name) {
            self.builder = Some(brush);
        } else {
            self.faces = brush.build(self.collector, self.engine);
        }
    }

    fn property(&mut self, line: Fragment<'a>) -> Result<(), Problem> {
        let (key, _) = split_word(line.as_str());
        let Some(block) = self.blocks.last_mut() else {
            return Ok(());
        };
        if block.kind.is("Brush") && key.is_any(&PRE_RELEASE_LINES) {
            let message = "this file is from the 1997 pre-release editor, and how that placed brushes is not known";
            return Err(Problem::error(Code::UnsupportedEditor, line, message)
                .with_cause("pre-release")
                .with_help("export each brush alone, and move it to its place as you import it"));
        }
        if block.kind.is("Actor")
            && let Some(actor) = &mut self.actor
        {
            actor.see(key, line);
        }
        let is_declared = matches!(block.holder, Holder::Instance(Some(_)));
        if is_declared || !block.properties.is_empty() || line::may_hold_plane(key, &line) {
            match literal::property(line, Syntax::Plain) {
                Ok(Some((_, property))) => block.properties.push(property),
                Ok(None) => {
                    if let Some(problem) = garbled_plane(self.finder.program, line) {
                        self.report(problem);
                    }
                }
                Err(too_deep) => self.report(too_deep.into()),
            }
        }
        Ok(())
    }

    fn finish(mut self, text: Fragment<'a>) -> Result<(), Problem> {
        if !self.has_blocks {
            let first_line = text.cut(|text| split_line(text.trim_start()).0);
            let message = "this is not a .t3d export: it has no `Begin` line";
            return Err(Problem::error(Code::NotT3d, first_line, message));
        }
        if let Some(outermost) = self.blocks.first() {
            // What was cut off may have been any owner's, and a brush's place can follow its polygons.
            self.collector.report(outermost.missing_end());
            self.faces.clear();
        }
        self.end_brush("", None);
        match self.builder.take() {
            Some(only) if self.brush_count == 1 => _ = only.build(self.collector, self.engine),
            Some(builder) => self.collector.leave_out_of(builder.name, LeftOut::BuilderBrush),
            None => {}
        }
        if self.engine == Engine::Ue3 {
            self.collector.mark_as_ue3();
        }
        Ok(())
    }
}
