//! What a collector takes of a level: its brushes or regions, its BSP, its actors and its ground.

use std::sync::Arc;

use glam::DVec3;

use super::Collector;
use crate::Plane;
use crate::import::flaws;
use crate::import::sink::LeftOut;
use crate::level::atlas::{Actor, Atlas, Volume, Zone, ZoneTree};
use crate::level::ground::{Mesh, Reason, UnreadActor};
use crate::level::shapes::{Backdrop, Brush, Bsp, Level, NamedRegion, Node, Polygon, WidePlane};
use crate::level::{Mover, Region};
use crate::record::{Csg, Name, Origin, Record};
use crate::text::{Code, Diagnostic, Problem, Severity, Span, abbreviated};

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

impl Collector<'_> {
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
                Problem::new(Severity::Note, Code::UnplacedBrush, Span::NOWHERE, message),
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
