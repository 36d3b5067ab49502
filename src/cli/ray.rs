//! What `trace` and `plot` share: the flags of a ray and of a spot, and the scene that they are in.

use std::collections::BTreeSet;

use super::reading;
use super::report::error;

use uplane::Diagnostic;
use uplane::import::Import;
use uplane::level::{Atlas, Place, Scene, Solid, Spot, WideRay, parse_direction};
use uplane::project::FileKind;
use uplane::wording::listed;

#[derive(clap::Args)]
pub struct RayOptions {
    /// Where the ray starts: X,Y,Z, or an actor's name
    #[arg(long, value_name = "POINT", allow_hyphen_values = true, requires = "dir")]
    from: Option<Place>,
    /// Its direction, of any length. T counts lengths of it
    #[arg(long, value_name = "X,Y,Z", value_parser = parse_direction, allow_hyphen_values = true, requires = "from")]
    dir: Option<[f64; 3]>,
}

impl RayOptions {
    pub fn ray(&self, atlas: Option<&Atlas>) -> Result<Option<WideRay>, Diagnostic> {
        let (Some(from), Some(dir)) = (&self.from, self.dir) else { return Ok(None) };
        Ok(Some(WideRay::new(from.resolve(atlas)?, dir)))
    }
}

/// Each command says in the help of `radius` what its default is.
#[derive(clap::Args)]
pub struct AroundOptions {
    /// Use only what is near this place: X,Y,Z, or an actor's name
    #[arg(long, value_name = "POINT", allow_hyphen_values = true)]
    pub around: Option<Place>,
    /// How far from that place to go
    #[arg(long, value_name = "N", value_parser = radius, allow_negative_numbers = true, requires = "around")]
    radius: Option<f64>,
}

impl AroundOptions {
    pub fn spot(
        &self,
        atlas: Option<&Atlas>,
        default_radius: f64,
    ) -> Result<Option<Spot>, Diagnostic> {
        let Some(place) = &self.around else { return Ok(None) };
        Ok(Some(Spot {
            center: place.resolve(atlas)?,
            radius: self.radius.unwrap_or(default_radius),
        }))
    }
}

fn radius(text: &str) -> Result<f64, &'static str> {
    let radius = text
        .trim()
        .parse()
        .ok()
        .filter(|&radius: &f64| radius > 0.0 && (radius as f32).is_finite());
    radius.ok_or("expected a distance above zero, such as 512")
}

/// The one scene that `file` holds, which must have something in it.
pub fn scene<'i>(import: &'i Import, file: &str) -> anyhow::Result<Scene<'i>> {
    let scene = import.scene().map_err(|cause| {
        if FileKind::from_name(file) != Some(FileKind::Regions) {
            return error("several-levels", format!("{file}: {cause}; name one of them"));
        }
        let maps: BTreeSet<_> = import.brushes().filter_map(Solid::map).collect();
        let maps = listed(&Vec::from_iter(maps));
        error("several-maps", format!("{file}: its regions are in several maps: {maps}"))
    })?;
    scene.ensure_not_empty(file)?;
    Ok(scene)
}

pub fn hint(diagnostic: &Diagnostic) -> Option<String> {
    let hint = match diagnostic.code() {
        "leaky-brush" => "--owner chooses the brushes that are read",
        "untraced-meshes" | "unshown-meshes" if diagnostic.cause() == Some("missing") => {
            "name a folder that has those with --packages, or do without static meshes with --ignore-meshes"
        }
        "untraced-meshes" | "too-many-triangles" => "add --ignore-meshes to do without those",
        "several-maps" => "choose one with --map",
        "unknown-actor" => "`uplane locate` finds actors by a part of their name, class or tag",
        "blank-section" => "choose another with --section",
        _ => return reading::hint(diagnostic),
    };
    Some(hint.to_owned())
}
