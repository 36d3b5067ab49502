//! Finds the packages that a map takes its static meshes from.

use std::io;

use crate::package::tables::Package;
use crate::project::Input;
use crate::project::loader::within_limit;
use crate::text::{CaselessStr, Diagnostic, extension};

/// Each extension, with the folder beside `Maps` that the game keeps such files in.
const FOLDERS: [(&str, &str); 2] = [("usx", "StaticMeshes"), ("u", "System")];

/// The name of the file, and the package in it. `None` if there is no such file.
pub fn open(map: &dyn Input, name: &str) -> Option<Result<(String, Package), Diagnostic>> {
    // The name comes from the map, so it must not lead to any other folder.
    if name.is_empty() || name.contains(['/', '\\', ':', '\0']) {
        return None;
    }
    let files = FOLDERS.into_iter().map(|(extension, _)| format!("{name}.{extension}"));
    let mut reads = files.map(|file| (read(map, "", &file), file));
    let (bytes, file) = reads.find(|(bytes, _)| !is_absent(bytes))?;
    let package = within_limit(&file, bytes)
        .and_then(|bytes| Package::read(bytes).map_err(|cause| cause.refusal(&file)));
    Some(package.map(|package| (file, package)))
}

/// `folder` leads from the input's own folder to that of the map. It is empty, or ends in `/`.
pub fn read(input: &dyn Input, folder: &str, file: &str) -> io::Result<Vec<u8>> {
    let in_game = FOLDERS.into_iter().filter(|(own, _)| own.is(extension(file)));
    let in_game = in_game.map(|(_, own)| format!("{folder}../{own}/{file}"));
    let paths = in_game.chain([format!("{folder}{file}")]);
    paths.fold(input.package(file), |so_far, path| {
        if is_absent(&so_far) { input.referred_file(&path) } else { so_far }
    })
}

fn is_absent(read: &io::Result<Vec<u8>>) -> bool {
    use io::ErrorKind::{InvalidFilename, NotADirectory, NotFound};
    read.as_ref()
        .is_err_and(|error| matches!(error.kind(), NotFound | NotADirectory | InvalidFilename))
}
