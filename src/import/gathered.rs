//! All that some files hold, and what can be made of it.

use rustc_hash::FxHashSet;

use super::for_game::{self, Hulls, ImportedClass, ImportedConfig};
use super::sink::Batch;
use super::totals::Totals;
use crate::generate::Identifier;
use crate::lang::Game;
use crate::level::ground::Ground;
use crate::level::nearby::Nearby;
use crate::level::shapes::{Backdrop, Level};
use crate::level::world::World;
use crate::level::{Atlas, Located, Model, Place, Scene, Solid, Spot, Unread};
use crate::record::Record;
use crate::text::{Caseless, CaselessStr, Code, Diagnostic, Severity, counted};

/// What one or more files hold.
#[derive(Debug, Default)]
pub struct Import {
    records: Vec<Record>,
    diagnostics: Vec<Diagnostic>,
    levels: Vec<Level>,
    /// That of the last level. It is used only if there is one.
    ground: Ground,
    atlases: Vec<Atlas>,
    backdrop: Option<Box<Backdrop>>,
    totals: Totals,
    /// How many of the records are from files that have been read to their end.
    settled: usize,
}

/// The files hold that many levels, and a [`Scene`] has room for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("these files hold {0} levels, and not one")]
pub struct SeveralLevels(pub(crate) usize);

impl Import {
    /// One record for each value of type `Plane`, each polygon and each BSP node.
    pub fn records(&self) -> &[Record] {
        &self.records
    }

    /// An error for each record that could not be read, and warnings about those that could.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Counts of what was read and of what was left out.
    pub fn totals(&self) -> &Totals {
        &self.totals
    }

    /// The actors and the zones of the level, or of the one level that a regions file refers to.
    /// `None` if the files hold no level, or several.
    pub fn atlas(&self) -> Option<&Atlas> {
        match &self.atlases[..] {
            [] => self.backdrop.as_ref().map(|backdrop| &backdrop.atlas),
            [only] => Some(only),
            _ => None,
        }
    }

    /// Only the solid surfaces of the level that come within the spot and have its centre in front of
    /// them. Of terrain and static meshes, that is only the triangle straight below. Each distinct plane
    /// is there once, and the nearest is first. The diagnostics stay, and any about the spot follow them.
    ///
    /// ```
    /// use uplane::Plane;
    /// use uplane::level::Spot;
    ///
    /// # let map = include_bytes!("../../examples/Arena.unr").to_vec();
    /// let arena = uplane::import::read("Arena.unr", map)?;
    /// let near = arena.around(Spot { center: [200.0, 0.0, 10.0], radius: 50.0 })?;
    /// assert_eq!(near.records()[0].plane(), Plane::new(0.0, 0.0, 1.0, 0.0));
    /// # Ok::<(), uplane::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Unless the files hold one level, and that has a solid surface so near. Also if the ground there
    /// could be terrain or a static mesh that was not read.
    pub fn around(&self, spot: Spot) -> Result<Self, Diagnostic> {
        let world = self.only_level("surfaces are sought in")?;
        let file = self.atlas().map_or("", |atlas| &atlas.file);
        let Nearby { records, remarks } = Nearby::new(&world, file, spot)?;
        let diagnostics = self.diagnostics.iter().cloned().chain(remarks).collect();
        Ok(Self { records, diagnostics, ..Self::default() })
    }

    fn world(&self) -> World<'_> {
        World::new(&self.records, self.levels.first(), &self.ground, self.atlas())
    }

    /// An error starts with `purpose`.
    fn only_level(&self, purpose: &str) -> Result<World<'_>, Diagnostic> {
        let (levels, world) = (self.levels.len().max(self.atlases.len()), self.world());
        let held = match levels {
            _ if !world.regions().is_empty() => "regions".to_owned(),
            1 => return Ok(world),
            _ => counted(levels, "level"),
        };
        let message = format!("{purpose} one level, and these files hold {held}");
        Err(Diagnostic::new(Severity::Error, Code::NoLevel, message))
    }

    /// The terrain and the static meshes of the level that were not read. For a regions file, these are
    /// of the one level that it refers to.
    pub fn unread(&self) -> &Unread {
        &self.backdrop.as_ref().map_or(&self.ground, |backdrop| &backdrop.ground).unread
    }

    pub(super) fn into_backdrop(mut self) -> Option<Backdrop> {
        Some(Backdrop {
            level: self.levels.pop(),
            atlas: self.atlases.pop()?,
            ground: self.ground,
            records: self.records,
        })
    }

    /// The brushes of every `.t3d` file, and with [`Options::brushes`](super::Options::brushes) of
    /// every map, and the regions of every regions file.
    ///
    /// ```
    /// use uplane::Vector;
    ///
    /// # let t3d = include_bytes!("../../examples/Arena.t3d").to_vec();
    /// let arena = uplane::import::read("Arena.t3d", t3d)?;
    /// let vault = arena.brushes().find(|brush| brush.name() == "Vault").unwrap();
    /// assert!(vault.region()?.contains(Vector::new(1200.0, 0.0, 40.0)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn brushes(&self) -> impl Iterator<Item = Solid<'_>> {
        self.levels.iter().flat_map(Level::solids)
    }

    /// The level or the regions, or if there are none the planes, to trace and to draw.
    ///
    /// # Errors
    ///
    /// If more than one file holds a level, or a regions file has regions in more than one map.
    /// [`Options::in_map`](super::Options::in_map) chooses one of those.
    pub fn scene(&self) -> Result<Scene<'_>, SeveralLevels> {
        let maps: FxHashSet<_> = self.brushes().filter_map(Solid::map).map(Caseless::new).collect();
        match self.levels.len().max(self.atlases.len()).max(maps.len()) {
            0 | 1 => Ok(Scene::new(self.world(), self.backdrop.as_deref())),
            several => Err(SeveralLevels(several)),
        }
    }

    /// The level as something to look at. See [`Model`] for an example.
    ///
    /// # Errors
    ///
    /// With the code `no-level` unless the files hold one built map or `.t3d` file, and with
    /// `intricate-level` if its brushes cross each other far more often than those of a real level.
    pub fn model(&self) -> Result<Model, Diagnostic> {
        let world = self.only_level("a model is made of")?;
        Ok(Model::new(&world, world.solid_faces(|_, _| true)?))
    }

    /// The zone and the brushes that hold a point, or each actor whose name, class or tag fits a
    /// pattern such as `Flag*`. If none fits it whole, a part will do. Each actor whose label has all the
    /// words is found too. Read a built map with
    /// [`Options::brushes`](super::Options::brushes), or no brush holds anything.
    ///
    /// ```
    /// use uplane::import::{Options, read_all};
    ///
    /// # let map = include_bytes!("../../examples/CTF-Twins.unr");
    /// let twins = read_all(&[("CTF-Twins.unr", map)], &Options::default().brushes())?;
    /// let flags = twins.locate(&"flag".parse()?)?.matches;
    /// assert_eq!(flags[1].name.as_deref(), Some("FlagBase1"));
    /// assert_eq!(flags[1].zone.as_deref(), Some("Blue Base"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// With the code `no-level` if there is no [atlas](Self::atlas), which a point among the regions of one
    /// map can do without. With `unknown-actor` and the
    /// nearest names if nothing fits.
    pub fn locate(&self, what: &Place) -> Result<Located, Diagnostic> {
        let no_actors = Atlas::default();
        let needs_none = matches!(what, Place::Point(_)) && self.has_only_regions_of_one_map();
        let atlas = self.atlas().or(needs_none.then_some(&no_actors)).ok_or_else(|| {
            let message = "these files do not hold one level with actors";
            Diagnostic::new(Severity::Error, Code::NoLevel, message).into_refusal()
        })?;
        Located::new(atlas, self.brushes(), &self.diagnostics, what)
    }

    fn has_only_regions_of_one_map(&self) -> bool {
        let mut maps = self.brushes().filter_map(Solid::map);
        matches!(self.levels[..], [Level::Regions(_)])
            && maps.next().is_none_or(|first| maps.all(|map| map.is(first)))
    }

    /// The brushes, or a BSP's solid polygons, as a Wavefront OBJ file with an object for each brush.
    /// It is right-handed with Y up, so that Blender and Godot show it unmirrored. `None` if there
    /// is no polygon.
    pub fn obj(&self) -> Option<String> {
        crate::level::obj(&self.levels, &self.records)
    }

    /// A class of script with the planes, and a hull for each brush that has a region.
    ///
    /// # Errors
    ///
    /// As for [`Self::defaults`]; or if a brush that was asked for by its exact name has no hull, a
    /// brush is too intricate for one, script could not find each hull by its name, or owners were
    /// chosen and none of them has a hull.
    pub fn data_class(&self, name: Identifier, game: Game) -> Result<ImportedClass, Diagnostic> {
        let records = self.whole_records(&format!("{name}.uc"))?;
        for_game::class(name, game, records, self.hulls()?)
    }

    /// The `.ini` file that gives the same planes and hulls to the
    /// [`config_class`](crate::generate::config_class) of that name in that package.
    ///
    /// ```
    /// use uplane::Game;
    ///
    /// # let t3d = include_bytes!("../../examples/Arena.t3d").to_vec();
    /// let arena = uplane::import::read("Arena.t3d", t3d)?;
    /// let made = arena.config_file(&"MyMod".parse()?, "Zones".parse()?, Game::Ut99)?;
    /// assert_eq!(made.file.name, "Zones.ini");
    /// assert!(made.file.text.contains("[MyMod.Zones]"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Self::data_class`]; or if there is no hull, or more than the class has room for.
    pub fn config_file(
        &self,
        package: &Identifier,
        class: Identifier,
        game: Game,
    ) -> Result<ImportedConfig, Diagnostic> {
        let records = self.whole_records(&format!("{class}.ini"))?;
        for_game::config_file(package, class, game, records, self.hulls()?)
    }

    fn hulls(&self) -> Result<Hulls<'_>, Diagnostic> {
        let hulls = Hulls::new(self.brushes())?;
        if self.totals.chooses_owners() {
            for_game::ensure_owners_have_hulls(&self.records, &hulls)?;
        }
        Ok(hulls)
    }

    /// Lines for `defaultproperties`, as [`Format::Defaults`](super::Format::Defaults) describes them.
    ///
    /// # Errors
    ///
    /// If there is no record, or one could not be read or is not finite. Script finds planes by
    /// index, so a list with a gap in it would be quietly wrong.
    pub fn defaults(&self, array: Identifier) -> Result<String, Diagnostic> {
        let records = self.whole_records(&array.to_string())?;
        for_game::defaults(array, records)
    }

    /// An error for each record that script has no way to write, since a member is infinite or is
    /// not a number.
    pub fn non_finite(&self) -> impl Iterator<Item = Diagnostic> {
        self.records.iter().filter_map(for_game::non_finite)
    }

    /// The records, if they are all that the files hold and script can write each.
    fn whole_records(&self, output: &str) -> Result<&[Record], Diagnostic> {
        let errors = self.diagnostics.iter().filter(|found| found.severity() == Severity::Error);
        if let Some(error) = errors.cloned().chain(self.non_finite()).next() {
            return Err(error);
        }
        if self.records.is_empty() {
            return Err(Diagnostic::refusal(
                Code::NoPlanes,
                output,
                "there are no planes to put in it",
            ));
        }
        Ok(&self.records)
    }

    /// Takes in the next part of a file. If the file is refused, none of its records stays.
    pub(super) fn absorb(&mut self, part: Batch) {
        self.records.extend(part.records);
        self.diagnostics.extend(part.diagnostics);
        match part.end {
            None => {}
            Some(Ok(summary)) => {
                if let Some(mut level) = summary.level {
                    level.shift_records(self.settled);
                    self.levels.push(level);
                }
                if summary.atlas.is_some() || summary.ground.unread.count() > 0 {
                    self.ground = summary.ground;
                }
                self.atlases.extend(summary.atlas);
                self.backdrop = summary.backdrop.or(self.backdrop.take());
                self.settled = self.records.len();
            }
            Some(Err(refusal)) => {
                self.records.truncate(self.settled);
                self.diagnostics.push(refusal);
            }
        }
    }

    pub(super) fn with_totals(self, totals: Totals) -> Self {
        Self { totals, ..self }
    }
}
