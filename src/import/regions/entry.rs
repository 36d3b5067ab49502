//! One `[[region]]` of the file.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::maps::{Maps, quoted, required};
use super::shapes::{BOX_KEYS, BoxShape, listed_planes};
use super::value::{Keys, Table, Value};
use crate::Plane;
use crate::import::options::Options;
use crate::import::owner::NO_OWNER;
use crate::level::{Atlas, Mover, NotARegion, Region, Solid};
use crate::project::FileKind;
use crate::text::{
    Caseless, CaselessStr, Code, Problem, Severity, Span, abbreviated, file_name, file_stem, listed,
};

const SHAPES: [&str; 4] = ["box", "brushes", "zone", "planes"];
const KEYS: Keys = Keys {
    names: &["name", "file", "map", "moves_with", "box", "brushes", "zone", "planes"],
    help: "a region has a `name`, and one of `box`, `brushes`, `zone` and `planes`; a box's own keys go between its braces",
};

#[derive(Clone)]
pub struct Entry<'a> {
    pub span: Span,
    pub name: &'a str,
    /// As it was typed.
    pub file: Option<&'a str>,
    pub map: Option<&'a str>,
    pub parts: Vec<Vec<Plane>>,
    /// With what tied the region to it.
    pub mover: Option<(Mover, Span)>,
}

impl<'a> Entry<'a> {
    /// Gives one entry for each of its maps.
    pub fn read(
        value: Value<'a>,
        maps: &mut Maps<'_>,
        warnings: &mut Vec<Problem>,
    ) -> Result<impl Iterator<Item = Self> + use<'a>, Problem> {
        let table = value.table(&KEYS)?;
        let file = table.get("file").map(Value::text).transpose()?;
        let names = match table.get("map") {
            Some(list) => map_names(list)?.into_iter().map(Some).collect(),
            None => vec![file.map(file_stem)],
        };
        let name = table.require("name")?.text()?;
        let entry =
            Self { span: table.span, name, file, map: None, parts: Vec::new(), mover: None };
        // A file that is named must be there, or a slip would give a region of a map that nobody plays.
        let atlas = table.get("file").map(|file| maps.atlas(file)).transpose()?;
        let entry = EntryReader { entry, atlas, maps, warnings }.read(&table)?;
        Ok(names.into_iter().map(move |map| Self { map, ..entry.clone() }))
    }

    /// Takes in another entry of the same name and map.
    pub fn unite(&mut self, other: Self) -> Result<(), Problem> {
        self.parts.extend(other.parts);
        self.file = self.file.or(other.file);
        other.mover.map_or(Ok(()), |(mover, span)| self.tie_to(mover, span))
    }

    fn tie_to(&mut self, mover: Mover, span: Span) -> Result<(), Problem> {
        if let Some((first, _)) = &self.mover
            && !first.name.is(&mover.name)
        {
            let (region, movers) = (abbreviated(self.name), listed(&[&first.name, &mover.name]));
            let message = format!("the region {region} would move with two movers: {movers}");
            return Err(
                Problem::error(Code::TwoMovers, span, message).with_help("make a region for each")
            );
        }
        self.mover = Some((mover, span));
        Ok(())
    }

    fn add(&mut self, region: &Region) {
        self.parts.extend(region.hulls().map(|hull| hull.planes.to_vec()));
    }
}

/// Each once. Script finds a map only by its whole name, so a pattern would never match.
fn map_names(list: Value<'_>) -> Result<Vec<&str>, Problem> {
    let (mut names, mut seen) = (Vec::new(), FxHashSet::default());
    for item in list.names()? {
        let name = map_name(item.text()?);
        if name.contains(['*', '?']) {
            let help = r#"list the maps, as in map = ["CTF-Face", "CTF-Face]["]"#;
            return Err(item.must_be("the whole name of a map, and not a pattern").with_help(help));
        }
        names.extend(seen.insert(Caseless::new(name)).then_some(name));
    }
    Ok(names)
}

/// People also write a map's name with its folder or its extension.
pub fn map_name(typed: &str) -> &str {
    let is_file =
        FileKind::from_name(typed).is_some_and(|kind| kind.is_package() || kind == FileKind::T3d);
    if is_file { file_stem(typed) } else { file_name(typed) }
}

struct EntryReader<'r, 'a, 'o> {
    entry: Entry<'a>,
    atlas: Option<Rc<Atlas>>,
    maps: &'r Maps<'o>,
    warnings: &'r mut Vec<Problem>,
}

impl<'a> EntryReader<'_, 'a, '_> {
    fn read(mut self, table: &Table<'a>) -> Result<Entry<'a>, Problem> {
        let shapes: Vec<_> =
            SHAPES.into_iter().filter_map(|key| Some((key, table.get(key)?))).collect();
        match shapes[..] {
            [("box", value)] => self.add_box(value)?,
            [("brushes", value)] => self.add_brushes(value)?,
            [("zone", value)] => self.add_zones(value)?,
            [(_, planes)] => self.entry.parts.push(listed_planes(planes)?),
            [] => {
                let message =
                    "this region is empty: it needs one of `box`, `brushes`, `zone` and `planes`";
                return Err(Problem::error(Code::EmptyRegion, table.span, message));
            }
            [(first, _), (second, value), ..] => {
                let message = format!("one entry cannot have both `{first}` and `{second}`");
                let help = "to unite them, give each a [[region]] of its own with the same name";
                return Err(Problem::error(Code::TwoShapes, value.span(), message).with_help(help));
            }
        }
        if let Some(value) = table.get("moves_with") {
            let mover = self.atlas(value)?.mover_named(value.text()?);
            self.entry
                .tie_to(mover.map_err(|error| quoted(&error, value.span()))?, value.span())?;
        }
        Ok(self.entry)
    }

    /// For a value that names something in the level.
    fn atlas(&self, user: Value<'_>) -> Result<&Atlas, Problem> {
        required(self.atlas.as_deref(), user)
    }

    fn add_box(&mut self, value: Value<'_>) -> Result<(), Problem> {
        let shape = BoxShape::read(&value.table(&BOX_KEYS)?, self.atlas.as_deref(), self.warnings)?;
        self.entry.parts.push(shape.planes());
        Ok(())
    }

    fn add_zones(&mut self, list: Value<'_>) -> Result<(), Problem> {
        let (items, atlas, mut zones) = (list.names()?, self.atlas(list)?, Vec::new());
        for item in items {
            let name = match item.as_number() {
                Some(number) => number.to_string(),
                None => item.text()?.to_owned(),
            };
            zones.extend(atlas.zones_named(&name).map_err(|error| quoted(&error, item.span()))?);
        }
        let region =
            atlas.region_of(&zones).map_err(|cause| no_region("this zone", cause, list))?;
        self.entry.add(&region);
        Ok(())
    }

    fn add_brushes(&mut self, list: Value<'_>) -> Result<(), Problem> {
        let atlas = self.atlas(list)?;
        let patterns = list.names()?.into_iter().map(Value::text).collect::<Result<Vec<_>, _>>()?;
        let owners = patterns.into_iter().flat_map(|pattern| owners_meant(pattern, atlas));
        let options = owners.fold(Options::default().brushes(), Options::owner);
        let file = self.entry.file.unwrap_or_default();
        let level = self.maps.read(file, &options, list.span()).map_err(|problem| {
            let message = problem.message.replacen(NO_OWNER, &format!("no brush of {file}"), 1);
            Problem { message, ..problem }
        })?;
        let mut hollow = Vec::new();
        for brush in level.brushes().filter_map(Solid::brush) {
            match brush.region() {
                Ok(region) => self.entry.add(&region),
                Err(cause) if brush.is_named || cause == NotARegion::TooManyFaces => {
                    return Err(no_region(brush.name(), cause, list));
                }
                Err(_) => {
                    hollow.push(brush.name());
                    continue;
                }
            }
            if let Some(mover) = &brush.mover {
                self.entry.tie_to(mover.clone(), list.span())?;
            }
        }
        if self.entry.parts.is_empty() {
            let message = "none of these is a brush that has an inside, so the region is empty";
            return Err(Problem::error(Code::EmptyRegion, list.span(), message));
        }
        if !hollow.is_empty() {
            let message =
                format!("left out the brushes that are flat or open: {}", listed(&hollow));
            self.warnings.push(Problem::new(
                Severity::Note,
                Code::LeftOutHulls,
                list.span(),
                message,
            ));
        }
        Ok(())
    }
}

/// The volumes whose `LocationName` was typed, unless an actor has that name itself.
fn owners_meant<'a>(typed: &'a str, atlas: &'a Atlas) -> Vec<&'a str> {
    let volumes: Vec<_> = atlas.volumes_named(typed).map(|volume| volume.name.as_str()).collect();
    let is_actor = || atlas.actors().iter().any(|actor| actor.name.is(typed));
    if volumes.is_empty() || is_actor() { vec![typed] } else { volumes }
}

fn no_region(what: &str, cause: NotARegion, blamed: Value<'_>) -> Problem {
    let message = format!("{} can be no region: {cause}", abbreviated(what));
    Problem::error(Code::EmptyRegion, blamed.span(), message)
}
