//! Which format `import` writes.

use std::path::Path;

use crate::cli::output::telling_extension;
use uplane::project::FileKind;

const EXTENSIONS: [(&str, Format); 4] =
    [("json", Format::Json), ("csv", Format::Csv), ("uc", Format::Uc), ("obj", Format::Obj)];

/// Formats that people may hope for. Not even `--format` writes another under such a name.
const FOREIGN_EXTENSIONS: [&str; 14] = [
    "map", "vmf", "t3d", "stl", "ply", "fbx", "dxf", "gltf", "glb", "svg", "png", "xls", "xlsx",
    "ods",
];

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// Aligned columns
    Table,
    /// An array of records, which can be imported again
    Json,
    /// For spreadsheets, and can be imported again
    Csv,
    /// A class that holds the planes, and a region for each closed brush
    Uc,
    /// The same planes and regions, for a class that was made with --config
    Ini,
    /// Lines to paste into defaultproperties
    Defaults,
    /// The polygons, for Blender or Godot
    Obj,
}

impl Format {
    fn named_by(extension: &str) -> Option<Self> {
        EXTENSIONS.iter().find(|(known, _)| extension == *known).map(|&(_, format)| format)
    }

    /// The one that was asked for, or else the one that the name of the output stands for.
    pub fn choose(asked_for: Option<Self>, out: Option<&Path>) -> anyhow::Result<Self> {
        let Some((path, extension)) = out.and_then(|path| Some((path, telling_extension(path)?)))
        else {
            return Ok(asked_for.unwrap_or(Self::Table));
        };
        let is_package =
            FileKind::from_name(&path.to_string_lossy()).is_some_and(FileKind::is_package);
        let is_foreign =
            is_package || FOREIGN_EXTENSIONS.contains(&extension.to_ascii_lowercase().as_str());
        let named = Self::named_by(&extension.to_ascii_lowercase());
        // Lines of defaults may go in such a file too, so it only gives the default.
        let usual = named.or(extension.eq_ignore_ascii_case("ini").then_some(Self::Ini));
        let path = path.display();
        match asked_for.or(usual) {
            Some(format) if named.is_some_and(|named| named != format) => anyhow::bail!(
                "cannot write {path}: --format asks for something that is not a .{extension} file; leave it out, or name a .txt file"
            ),
            Some(format) if !is_foreign => Ok(format),
            _ => anyhow::bail!(
                "cannot write {path}: import has no .{extension} format; name a .json, .csv, .uc, .ini, .obj or .txt file"
            ),
        }
    }
}
