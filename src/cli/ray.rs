//! What `trace` and `plot` share: the flags of a ray and of a spot, and the scene that they are in.

use std::collections::BTreeSet;

use super::reading;
use super::report::error;

use uplane::import::Import;
use uplane::level::{Atlas, Place, Scene, Solid, Spot, WideRay, parse_direction};
use uplane::project::FileKind;
use uplane::wording::listed;
use uplane::{Code, Diagnostic};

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
    /// Use only what is near this spot: X,Y,Z, or an actor's name
    #[arg(long, value_name = "POINT", allow_hyphen_values = true)]
    pub around: Option<Place>,
    /// How far from that spot to go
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
            return error(Code::SeveralLevels, format!("{file}: {cause}; name one of them"));
        }
        let maps: BTreeSet<_> = import.brushes().filter_map(Solid::map).collect();
        let maps = listed(&Vec::from_iter(maps));
        error(Code::SeveralMaps, format!("{file}: its regions are in several maps: {maps}"))
    })?;
    scene.ensure_not_empty(file)?;
    Ok(scene)
}

pub fn hint(diagnostic: &Diagnostic) -> Option<String> {
    let hint = match diagnostic.kind() {
        Code::LeakyBrush => "--owner chooses the brushes that are read",
        Code::UntracedMeshes | Code::UnshownMeshes if diagnostic.cause() == Some("missing") => {
            "name a folder that has those with --packages, or do without static meshes with --ignore-meshes"
        }
        Code::UntracedMeshes | Code::TooManyTriangles => "add --ignore-meshes to do without those",
        Code::SeveralMaps => "choose one with --map",
        Code::UnknownActor => "`uplane locate` finds actors by a part of their name, class or tag",
        Code::BlankSection => "choose another with --section",
        _ => return reading::hint(diagnostic),
    };
    Some(hint.to_owned())
}
