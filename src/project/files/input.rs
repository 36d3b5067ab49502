//! A user's file, wherever it is kept, and what its name says of it.

use std::io;

use crate::text::{CaselessStr, extension};

/// A file that can be read when its turn comes.
pub trait Input: Sync {
    /// What messages and records call it. Its extension helps to tell the format.
    fn name(&self) -> &str;

    /// All of its contents. Each call of this library asks once.
    ///
    /// # Errors
    ///
    /// Use [`io::ErrorKind::FileTooLarge`] for a file over [`MAX_FILE_SIZE`](super::MAX_FILE_SIZE).
    fn bytes(&self) -> io::Result<Vec<u8>>;

    /// Whether the user chose this very file, as opposed to a folder that holds it. A package that
    /// was only found in a folder gives way to the sources of its classes, and it is no fault if
    /// such a file holds nothing of use.
    fn is_named(&self) -> bool {
        true
    }

    /// A number that the files of one folder share, or `None` if it stands alone. Of the groups that
    /// declare a function, an evaluator takes the first.
    fn group(&self) -> Option<usize> {
        None
    }

    /// The contents of a file that this one refers to, as a regions file does to its maps. The path is
    /// relative to this file's folder, and has `/` between its parts.
    ///
    /// # Errors
    ///
    /// As for [`Self::bytes`]. By default there is no such file.
    fn referred_file(&self, _path: &str) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::NotFound.into())
    }

    /// The contents of a package that this map takes meshes from, by a file name such as `Rocks.usx`, in
    /// any letter case. If it is not found here, it is asked for as a [referred file](Self::referred_file),
    /// first where the game would keep it and then beside the map.
    ///
    /// # Errors
    ///
    /// As for [`Self::bytes`]. By default there is no such file.
    fn package(&self, _file_name: &str) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::NotFound.into())
    }
}

impl Input for (&str, &[u8]) {
    fn name(&self) -> &str {
        self.0
    }

    fn bytes(&self) -> io::Result<Vec<u8>> {
        Ok(self.1.to_vec())
    }
}

/// What a file holds, to judge by its extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// A class, in a `.uc` file.
    Script,
    /// UE3's macros, in a `.uci` file.
    Macros,
    /// An `.ini` file.
    Config,
    /// A level or a brush as text.
    T3d,
    /// A regions file, in TOML.
    Regions,
    /// Records as JSON.
    Json,
    /// Records as CSV, or with tabs.
    Csv,
    /// Compiled classes, in a `.u` file.
    ScriptPackage,
    /// UE3's content, in a `.upk` file. The older engines' packages of textures, sounds and meshes
    /// are of no kind, since they are large and hold no planes.
    ContentPackage,
    /// A built map.
    Map,
    /// A built map in some games, but other programs use the extension too. Ask
    /// [`is_package`](super::is_package).
    PerhapsMap,
}

const EXTENSIONS: [(FileKind, &[&str]); 11] = [
    (FileKind::Script, &["uc"]),
    (FileKind::Macros, &["uci"]),
    (FileKind::Config, &["ini"]),
    (FileKind::T3d, &["t3d"]),
    (FileKind::Regions, &["toml"]),
    (FileKind::Json, &["json"]),
    (FileKind::Csv, &["csv", "tsv"]),
    (FileKind::ScriptPackage, &["u"]),
    (FileKind::ContentPackage, &["upk"]),
    (
        FileKind::Map,
        &["unr", "ut2", "ut3", "udk", "dx", "run", "wot", "rom", "fuk", "rsm", "s4m", "un2"],
    ),
    (FileKind::PerhapsMap, &["uxx", "sac", "dsm", "aao", "dz", "xcm", "nrf", "scl", "dvs", "umap"]),
];

impl FileKind {
    /// `None` if the extension is not known. Letter case does not matter.
    pub fn from_name(name: &str) -> Option<Self> {
        let extension = extension(name);
        EXTENSIONS.iter().find(|(_, known)| extension.is_any(known)).map(|&(kind, _)| kind)
    }

    /// Whether it is a compiled package of any kind.
    pub fn is_package(self) -> bool {
        matches!(self, Self::ScriptPackage | Self::ContentPackage | Self::Map | Self::PerhapsMap)
    }
}
