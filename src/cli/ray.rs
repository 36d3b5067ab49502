//! What `trace` and `plot` share: the flags of a ray, and the scene that it goes through.

use super::reading;
use super::report::error;

use uplane::Diagnostic;
use uplane::import::Import;
use uplane::level::{Scene, WideRay, parse_direction, parse_point};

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

/// The one scene that `file` holds, which must have something in it.
pub fn scene<'i>(import: &'i Import, file: &str) -> anyhow::Result<Scene<'i>> {
    let scene = import
        .scene()
        .map_err(|cause| error("several-levels", format!("{file}: {cause}; name one of them")))?;
    scene.ensure_not_empty(file)?;
    Ok(scene)
}

pub fn hint(diagnostic: &Diagnostic) -> Option<String> {
    let hint = match diagnostic.code() {
        "leaky-brush" => "--owner chooses the brushes that are read",
        "untraced-meshes" => "add --ignore-meshes if the first brush surface is what you want",
        "blank-section" => "choose another with --section",
        _ => return reading::hint(diagnostic),
    };
    Some(hint.to_owned())
}
