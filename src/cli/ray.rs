//! What `trace` and `plot` share: the flags of a ray, and the scene that it goes through.

use anyhow::anyhow;
use glam::DVec3;

use crate::Diagnostic;
use crate::import::Import;
use crate::level::{ParseError, Scene, WideRay, parse_direction, parse_point};

#[derive(clap::Args)]
pub struct RayOptions {
    /// Where the ray starts
    #[arg(long, value_name = "X,Y,Z", value_parser = parse_point, allow_hyphen_values = true, requires = "dir")]
    from: Option<[f64; 3]>,
    /// Its direction, of any length. T counts lengths of it
    #[arg(long, value_name = "X,Y,Z", value_parser = parse_direction, allow_hyphen_values = true, requires = "from")]
    dir: Option<[f64; 3]>,
}

impl RayOptions {
    pub fn ray(&self) -> Option<WideRay> {
        Some(WideRay::new(self.from?, self.dir?))
    }
}

pub fn coordinates(text: &str) -> Result<DVec3, ParseError> {
    parse_point(text).map(DVec3::from)
}

/// The one scene that `file` holds, which must have something in it.
pub fn scene<'i>(import: &'i Import, file: &str) -> anyhow::Result<Scene<'i>> {
    let scene = import.scene().map_err(|cause| anyhow!("{file}: {cause}; name one of them"))?;
    scene.ensure_not_empty(file)?;
    Ok(scene)
}

pub fn hint(diagnostic: &Diagnostic) -> Option<String> {
    let hint = match diagnostic.code() {
        "leaky-brush" | "unknown-placement" => "--owner chooses the brushes that are read",
        "untraced-meshes" => "add --ignore-meshes if the first brush surface is what you want",
        "blank-section" => "choose another with --section",
        _ => return None,
    };
    Some(hint.to_owned())
}
