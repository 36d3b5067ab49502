//! The static meshes that a map's actors name. Only those are read, and a package at a time.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::search;
use super::static_mesh::{self, StaticMesh};
use crate::level::ground::Reason;
use crate::package::declarations::Declarations;
use crate::package::properties::Decoder;
use crate::package::tables::Package;
use crate::project::Input;
use crate::text::{Code, Diagnostic, Severity, abbreviated};

/// Each package costs a search of some folders. A real map names a few dozen.
const MAX_PACKAGES: usize = 1000;

#[derive(Default)]
pub struct MeshStore {
    /// By the map's reference to each.
    meshes: FxHashMap<i32, Result<StaticMesh, Reason>>,
    pub faults: Vec<Diagnostic>,
}

impl MeshStore {
    pub fn new(map: &Package, input: &dyn Input, references: impl Iterator<Item = i32>) -> Self {
        let (mut own, mut by_package) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        let mut store = Self::default();
        for reference in references {
            if store.meshes.insert(reference, Err(Reason::Fault)).is_some() {
                continue;
            }
            match map.path(reference)[..] {
                [package, _, ..] if reference < 0 => {
                    by_package.entry(package.to_lowercase()).or_default().push(reference);
                }
                _ => own.push((reference, reference)),
            }
        }
        // The rest of a map is of use without them, so its own meshes are no error.
        store.read(input.name(), map, own, Severity::Warning);
        by_package.into_values().take(MAX_PACKAGES).for_each(|all| store.import(map, input, all));
        store
    }

    pub fn get(&self, reference: i32) -> Result<&StaticMesh, Reason> {
        self.meshes.get(&reference).ok_or(Reason::Fault)?.as_ref().map_err(Reason::clone)
    }

    /// The references are all to one package.
    fn import(&mut self, map: &Package, input: &dyn Input, references: Vec<i32>) {
        let name = map.path(references[0])[0];
        let (file, package) = match search::open(input, name) {
            Some(Ok(opened)) => opened,
            Some(Err(refusal)) => return self.faults.push(refusal),
            None => {
                let missing = |reference| (reference, Err(Reason::Missing(name.into())));
                return self.meshes.extend(references.into_iter().map(missing));
            }
        };
        let meshes = package.exports.iter().filter(|own| package.is_instance(own, "StaticMesh"));
        let by_path: FxHashMap<_, _> = meshes
            .map(|mesh| (package.path(mesh.reference).join(".").to_lowercase(), mesh.reference))
            .collect();
        let mut found = Vec::new();
        for reference in references {
            let path = map.path(reference)[1..].join(".");
            match by_path.get(&path.to_lowercase()) {
                Some(&export) => found.push((reference, export)),
                None => {
                    let message = format!("it has no static mesh named {}", abbreviated(&path));
                    let fault = Diagnostic::about_file(
                        Severity::Warning,
                        Code::UnknownMesh,
                        &file,
                        message,
                    );
                    self.faults
                        .push(fault.with_help("the map was made with another version of it"));
                }
            }
        }
        self.read(&file, &package, found, Severity::Error);
    }

    /// Each of the map's references comes with the package's own.
    fn read(&mut self, file: &str, package: &Package, wanted: Vec<(i32, i32)>, severity: Severity) {
        let none = Declarations::default();
        let decoder = Decoder::new(package, [&none, &none]);
        for (reference, own) in wanted {
            let export = package.instance(own, "StaticMesh").ok_or("it is missing".to_owned());
            match export.and_then(|export| static_mesh::read(&decoder, export)) {
                Ok(mesh) => _ = self.meshes.insert(reference, Ok(mesh)),
                Err(cause) => {
                    let (name, version) =
                        (abbreviated(&package.path(own).join(".")), package.version);
                    let message = format!(
                        "the static mesh {name} is damaged, or in a layout that is not known for version {version}: {cause}"
                    );
                    let fault = Diagnostic::about_file(severity, Code::DamagedMesh, file, message);
                    self.faults.push(if severity == Severity::Error {
                        fault.into_refusal()
                    } else {
                        fault
                    });
                }
            }
        }
    }
}
