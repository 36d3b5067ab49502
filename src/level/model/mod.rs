//! A level as something to look at.

mod frame;
mod sky;
mod surface;

use rustc_hash::FxHashSet;

use self::sky::SkyBox;
pub use self::surface::{Surface, SurfaceKind};
use super::atlas::Atlas;
use super::bounds::Bounds;
use super::brush::Brush;
use super::csg::SolidFace;
use super::floor::{Floor, FloorKind, MIN_FLOOR_Z};
use super::ground::{Mesh, Unread};
use super::landmark::Landmark;
use super::polygon::{narrowed, widened};
use super::reach::Visited;
use super::solid::Solid;
use super::triangles::convex_faces;
use super::world::{Layout, World};
use crate::Vector;

/// A surface is far from the frame if it is further than this, and than half the frame's length.
const MIN_FAR: f64 = 1024.0;

/// A level as something to look at: its surfaces, its actors and its frame. The pictures of a
/// [`Scene`](super::Scene) are painted from one.
///
/// ```
/// use uplane::level::{ActorKind, SurfaceKind};
///
/// # let map = include_bytes!("../../../examples/CTF-Twins.unr").to_vec();
/// let model = uplane::import::read("CTF-Twins.unr", map)?.model()?;
/// let mut floors = model.surfaces.iter().filter(|surface| surface.kind == SurfaceKind::Floor);
/// assert!(floors.any(|floor| floor.zone.as_deref() == Some("Red Base")));
///
/// let flag = &model.landmarks[0];
/// assert_eq!((flag.name.as_str(), flag.kind, flag.team), ("FlagBase0", ActorKind::Flag, Some(0)));
/// # Ok::<(), uplane::Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Model {
    /// Of brushes, these are what is left once all have been added and subtracted, so a doorway is a
    /// hole. Volumes, and sheets that block nothing, have none.
    pub surfaces: Vec<Surface>,
    /// Its terrain and its static meshes, but for those that are hidden and stop no shot.
    pub ground: Vec<Mesh>,
    /// Those that are in the sky box or far from where players can be, and so not in the `ground`.
    pub sky: Vec<Mesh>,
    /// Every actor that has a place, in the order of their kinds. Brushes are not among them.
    pub landmarks: Vec<Landmark>,
    /// The low and the high corner of a box around where players can be.
    pub frame: [Vector; 2],
    /// The terrain and the static meshes that it lacks.
    pub unread: Unread,
    pub(super) floors: Vec<Floor>,
    pub(super) visited: Visited,
    // These place the movers that are added later.
    atlas: Atlas,
    sky_box: SkyBox,
    /// What does not touch this is far. Only a level with paths all over shows that.
    vicinity: Option<Bounds>,
}

impl Model {
    /// `faces` are the world's solid ones.
    pub(crate) fn new(world: &World<'_>, faces: Vec<SolidFace<'_>>) -> Self {
        let atlas = world.atlas.cloned().unwrap_or_default();
        let landmarks = Landmark::all(&atlas);
        let visited = Visited::new(&atlas, &world.ground.unread);
        let (carved, bystanders): (&[_], &[_]) = match &world.layout {
            Layout::Brushes(carving) => (&carving.operations, &carving.bystanders),
            _ => (&[], &[]),
        };
        let carved = carved.iter().map(|(_, brush)| &**brush);
        let sky_box = SkyBox::new(&atlas, carved, &landmarks, &visited.points);

        let surface = |face: &SolidFace<'_>| Surface::of_face(face, world.records);
        let mut surfaces: Vec<_> = faces.iter().filter_map(surface).collect();
        surfaces.iter_mut().for_each(|surface| sky_box.place(surface, &atlas));
        let shown = world.ground.meshes.iter().filter(|mesh| mesh.is_shown).cloned();
        let (sky, ground) = shown.partition(|mesh| sky_box.holds(mesh));
        let mut model = Self {
            surfaces,
            ground,
            sky,
            landmarks,
            frame: Default::default(),
            unread: world.ground.unread.clone(),
            floors: Vec::new(),
            visited,
            atlas,
            sky_box,
            vicinity: None,
        };
        model.find_floors(matches!(world.layout, Layout::Built(_)));
        model.fit_frame();
        model.add_brushes_that_move(bystanders.iter().copied());
        model
    }

    fn find_floors(&mut self, is_built: bool) {
        let shows_sky = |surface: &Surface| surface.is_backdrop && self.sky_box.exists;
        let level = self.surfaces.iter().filter(|own| own.kind == SurfaceKind::Floor);
        let of_brushes = level.filter(|surface| !shows_sky(surface)).filter_map(|surface| {
            let kind =
                if is_built { FloorKind::Bsp } else { FloorKind::Brush(surface.brush[..].into()) };
            Floor::new(kind, surface.wide_corners())
        });
        let of_ground = self.ground.iter().flat_map(|mesh| {
            let kind = if mesh.is_terrain() { FloorKind::Terrain } else { FloorKind::Mesh };
            let level = mesh.triangles().filter(|own| own.plane.normal.z > MIN_FLOOR_Z);
            level.filter_map(move |triangle| Floor::new(kind.clone(), triangle.corners.into()))
        });
        self.floors = of_brushes.chain(of_ground).collect();
        self.visited.mark_reached(&mut self.floors);
    }

    /// What is far from the frame becomes sky.
    fn fit_frame(&mut self) {
        let frame = frame::frame(self);
        let far = MIN_FAR.max(frame.size().max_element() / 2.0);
        self.frame = frame.corners().map(narrowed);
        self.vicinity = self.visited.has_paths.then(|| frame.grown(far));
        let is_far =
            |mesh: &mut Mesh| self.vicinity.is_some_and(|near| !near.touches(mesh.bounds()));
        self.sky.extend(self.ground.extract_if(.., is_far));
        let surfaces = std::mem::take(&mut self.surfaces);
        self.add(surfaces);
    }

    pub(super) fn bounds(&self) -> Bounds {
        let [low, high] = self.frame.map(widened);
        Bounds { low, high }
    }

    /// The actors whose terrain or static mesh was not read.
    pub fn unread_landmarks(&self) -> impl Iterator<Item = &Landmark> {
        let names: FxHashSet<_> = self.unread.actors.iter().map(|actor| &*actor.name).collect();
        self.landmarks.iter().filter(move |landmark| names.contains(landmark.name.as_str()))
    }

    /// Shows those of the brushes that are movers, unless they are shown already. A built map's are
    /// no part of its BSP, so read it a second time for them.
    ///
    /// ```
    /// use uplane::import::{Options, read_all};
    /// use uplane::level::SurfaceKind;
    ///
    /// # let map = &include_bytes!("../../../examples/CTF-Twins.unr")[..];
    /// let files = [("CTF-Twins.unr", map)];
    /// let mut model = read_all(&files, &Options::default())?.model()?;
    /// model.add_movers(read_all(&files, &Options::default().brushes())?.brushes());
    /// let mover = model.surfaces.iter().find(|surface| surface.kind == SurfaceKind::Mover);
    /// assert_eq!(mover.unwrap().brush, "Lift");
    /// # Ok::<(), uplane::Diagnostic>(())
    /// ```
    pub fn add_movers<'b>(&mut self, brushes: impl Iterator<Item = Solid<'b>>) {
        self.add_brushes_that_move(brushes.filter_map(Solid::brush));
    }

    fn add_brushes_that_move<'b>(&mut self, brushes: impl Iterator<Item = &'b Brush>) {
        let shown: FxHashSet<_> =
            self.surfaces.iter().map(|surface| surface.brush.as_str()).collect();
        let movers = brushes.filter(|brush| brush.mover.is_some() && !shown.contains(brush.name()));
        let mut surfaces: Vec<_> = movers.flat_map(mover_surfaces).collect();
        surfaces.iter_mut().for_each(|surface| self.sky_box.place(surface, &self.atlas));
        self.add(surfaces);
    }

    /// Those that are far become sky, and so do backdrops outside the frame. That goes by whole brushes
    /// and whole planes, so that no cliff or floor gets holes.
    fn add(&mut self, surfaces: Vec<Surface>) {
        let is_near = |surface: &&Surface| self.vicinity.is_none_or(|near| surface.touches(near));
        let near_brushes: FxHashSet<_> =
            surfaces.iter().filter(is_near).map(|surface| surface.brush.clone()).collect();

        let shows_sky = |surface: &Surface| surface.is_backdrop && self.sky_box.exists;
        let plane_bits = |surface: &Surface| <[f32; 4]>::from(surface.plane).map(f32::to_bits);
        let framed = surfaces.iter().filter(|own| shows_sky(own) && own.touches(self.bounds()));
        let framed_backdrops: FxHashSet<_> = framed.map(plane_bits).collect();

        for mut surface in surfaces {
            let is_outer_backdrop =
                shows_sky(&surface) && !framed_backdrops.contains(&plane_bits(&surface));
            if is_outer_backdrop || !near_brushes.contains(&surface.brush) {
                surface.kind = SurfaceKind::Sky;
            }
            self.surfaces.push(surface);
        }
    }
}

fn mover_surfaces(mover: &Brush) -> impl Iterator<Item = Surface> {
    let surfaces = mover.polygons.iter().flat_map(|face| {
        let surface = |corners: Vec<_>| Surface::new(mover.name(), face, &corners, face.plane());
        convex_faces(face).into_iter().filter_map(surface)
    });
    surfaces.map(|surface| Surface { kind: SurfaceKind::Mover, ..surface })
}
