//! A regions file and its maps, all in memory.

use std::io;

use super::draft::RegionsDraft;
use super::maps::is_same_map;
use crate::project::Input;
use crate::text::{CaselessStr, Source};

/// A regions file as an [`Input`], for a program that holds the maps in memory.
///
/// ```
/// use uplane::Vector;
/// use uplane::import::{Options, RegionsFile, gather};
/// use uplane::project::Alone;
///
/// # let twins = &include_bytes!("../../../examples/CTF-Twins.unr")[..];
/// let text = b"[[region]]\nname = 'Home'\nfile = 'Maps/CTF-Twins.unr'\nzone = 'Red Base'";
/// let file = RegionsFile { name: "Bases.toml", bytes: text, maps: &[("CTF-Twins.unr", twins)] };
/// let import = gather(&[file], &Options::default(), &Alone);
/// let home = import.brushes().next().unwrap();
/// assert_eq!((home.name(), home.map()), ("Home", Some("CTF-Twins")));
/// assert!(home.region()?.contains(Vector::new(-1200.0, 0.0, 64.0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct RegionsFile<'a> {
    /// It should end in `.toml`.
    pub name: &'a str,
    /// Its contents.
    pub bytes: &'a [u8],
    /// The name and the contents of each map. They are found by their file names alone, in any letter
    /// case. So it is an error if the file has one such name in two folders.
    pub maps: &'a [(&'a str, &'a [u8])],
}

impl RegionsFile<'_> {
    /// Another path in the file that ends as this one does.
    fn rival_of(&self, path: &str) -> Option<String> {
        let source = Source::new(self.name, self.bytes).ok()?;
        let entries = RegionsDraft::parse(source.text()).ok()?.entries();
        let plain = |path: &str| path.replace('\\', "/").trim_start_matches("./").to_owned();
        let mut paths = entries.into_iter().filter_map(|entry| entry.file);
        paths.find(|other| is_same_map(other, path) && !plain(other).is(&plain(path)))
    }
}

impl Input for RegionsFile<'_> {
    fn name(&self) -> &str {
        self.name
    }

    fn bytes(&self) -> io::Result<Vec<u8>> {
        Ok(self.bytes.to_vec())
    }

    fn referred_file(&self, path: &str) -> io::Result<Vec<u8>> {
        if let Some(rival) = self.rival_of(path) {
            let cause = format!("without its folder, this map cannot be told from {rival}");
            return Err(io::Error::other(cause));
        }
        let map = self.maps.iter().find(|(name, _)| is_same_map(name, path));
        map.ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "this map has not been given"))?
            .bytes()
    }
}
