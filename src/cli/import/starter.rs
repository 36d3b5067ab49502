//! The mutator that `--mutator` puts beside a class.

use std::path::{Path, PathBuf};

use crate::cli::inputs::child;
use crate::cli::output::Staged;
use crate::cli::report::Reporter;
use uplane::Game;
use uplane::generate::{Class, Identifier, Package, starter_mutator};

pub struct Starter {
    class: Class,
    path: PathBuf,
    game: Game,
}

impl Starter {
    pub fn beside(class_file: &Path, regions: &Identifier, game: Game) -> anyhow::Result<Self> {
        let class = starter_mutator(regions, game)?;
        let folder = class_file.parent().unwrap_or(Path::new(""));
        Ok(Self { path: child(folder, &format!("{}.uc", class.name)), class, game })
    }

    /// It is the user's to edit, so not even `--force` replaces one.
    pub fn write(&self, reporter: &mut Reporter) -> anyhow::Result<()> {
        let path = self.path.display();
        if self.path.symlink_metadata().is_ok() {
            reporter.say(format!("Left {path} as it is"));
            return Ok(());
        }
        Staged::write(&self.path, |out| out.write_all(self.class.text.as_bytes()))?.commit()?;
        reporter.say(format!("Wrote a starter mutator to {path}"));
        let package = self.package().map(|name| Package::new(self.game).named(name));
        reporter.say(match package.and_then(|package| package.mutator_steps(&self.class).ok()) {
            Some(steps) => format!("To build it:\n{}", steps.trim_end()),
            None => {
                "To build it, put both classes in the Classes folder of your own package".to_owned()
            }
        });
        Ok(())
    }

    /// The compiler names a package after the folder that holds `Classes`.
    fn package(&self) -> Option<Identifier> {
        let path = self.path.canonicalize().ok()?;
        let mut folders = path.iter().rev().skip(1);
        folders.next().filter(|folder| folder.eq_ignore_ascii_case("Classes"))?;
        folders.next()?.to_str()?.parse().ok()
    }
}
