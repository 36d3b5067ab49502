use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};

use super::arguments::game;
use super::inputs::child;
use super::output::{self, Staged};
use super::report::{Reporter, error, note};
use uplane::generate::{DEFAULT_CLASS, DEFAULT_PACKAGE, Identifier, Package, is_sealed};
use uplane::{Code, Game};

/// Write the plane helpers as UnrealScript
#[derive(clap::Args)]
#[command(after_help = "Examples:
  uplane generate --engine ut2004 --out UT2004 --package MyMod --self-test
  uplane generate --engine ut99 --only RayHitPlane,sphere --inline")]
pub struct GenerateCommand {
    /// The engine or game to write for
    #[arg(long, ignore_case = true, value_parser = game(), required_unless_present = "list")]
    engine: Option<Game>,
    /// Write DIR/<Package>/Classes/<Class>.uc instead of printing it
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The package. For online play, use your mod's own
    #[arg(long, default_value = DEFAULT_PACKAGE)]
    package: Identifier,
    /// The class that holds the helpers
    #[arg(long, default_value = DEFAULT_CLASS)]
    class: Identifier,
    /// Only these helpers or groups, and what they call
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    only: Vec<String>,
    /// Print bare functions to paste into a class
    #[arg(long, conflicts_with_all = ["out", "self_test"])]
    inline: bool,
    /// Add a commandlet, <Class>Test, that checks the helpers inside the game
    #[arg(long)]
    self_test: bool,
    /// Write nothing, and exit 1 if the files under --out are missing or out of date
    #[arg(long, requires = "out")]
    check: bool,
    /// Overwrite a file that was edited, or that uplane did not generate
    #[arg(long)]
    force: bool,
    /// List the helpers with their signatures, Rust names and edge cases
    #[arg(long, conflicts_with_all = ["out", "inline", "self_test"])]
    list: bool,
}

impl GenerateCommand {
    pub fn run(&self, reporter: &mut Reporter) -> anyhow::Result<()> {
        let package = self.package()?;
        if self.list || self.inline {
            let text = if self.list { package.reference() } else { package.functions() };
            return output::print(|out| out.write_all(text.as_bytes()));
        }
        let classes = package.classes()?;
        let Some(root) = &self.out else {
            if self.self_test {
                reporter.show(&note(
                    Code::TwoClasses,
                    "these are two classes, and each needs its own file; --out writes both",
                ));
                reporter.flush();
            }
            return output::print(|out| {
                classes.iter().try_for_each(|class| out.write_all(class.text.as_bytes()))
            });
        };

        ensure_is_above_packages(root)?;
        let files: Vec<_> = classes
            .iter()
            .map(|class| (place(root, package.path_of(class)), &*class.text))
            .collect();
        if self.check {
            return check(&files, reporter);
        }
        self.write(&files)?;
        for (path, _) in &files {
            reporter.say(format!("Wrote {}", path.display()));
        }
        reporter.say(format!("To build it:\n{}", package.build_steps().trim_end()));
        Ok(())
    }

    fn package(&self) -> anyhow::Result<Package> {
        let package = Package::new(self.engine.unwrap_or(Game::Ue2))
            .named(self.package.clone())
            .with_class(self.class.clone())
            .only(&self.only)
            .map_err(|error| anyhow!("{error}; `uplane generate --list` shows them all"))?;
        // A self-test that is there already would not compile if it called a helper that is gone.
        let old_test = self.out.as_ref().map(|root| place(root, package.path_of_self_test()));
        let has_test = old_test
            .and_then(|path| std::fs::read(path).ok())
            .is_some_and(|bytes| is_sealed(&String::from_utf8_lossy(&bytes)));
        Ok(if self.self_test || has_test { package.with_self_test() } else { package })
    }

    /// Every file is ready and cleared before any takes its place.
    fn write(&self, files: &[(PathBuf, &str)]) -> anyhow::Result<()> {
        let staged = files
            .iter()
            .map(|(path, text)| Staged::write(path, |out| out.write_all(text.as_bytes())));
        let staged = staged.collect::<anyhow::Result<Vec<_>>>()?;
        if !self.force {
            staged.iter().try_for_each(Staged::ensure_nothing_is_lost)?;
        }
        staged.into_iter().try_for_each(Staged::commit)
    }
}

/// The compiler would never find a package that lay inside another's classes.
fn ensure_is_above_packages(root: &Path) -> anyhow::Result<()> {
    anyhow::ensure!(
        !root.file_name().is_some_and(|name| name.eq_ignore_ascii_case("Classes")),
        "--out takes the folder that holds your packages, which is two above {}; name your mod's package with --package",
        root.display()
    );
    Ok(())
}

fn place(root: &Path, path: [String; 3]) -> PathBuf {
    path.iter().fold(root.to_owned(), |folder, name| child(&folder, name))
}

fn check(files: &[(PathBuf, &str)], reporter: &mut Reporter) -> anyhow::Result<()> {
    for (path, text) in files {
        let state = match std::fs::read(path) {
            Ok(bytes) if bytes == text.as_bytes() => continue,
            Ok(bytes) if bytes == text.replace('\r', "").as_bytes() => {
                "is stale: it has lost its CRLF line ends"
            }
            Ok(_) => "is stale",
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => "is missing",
            Err(error) => {
                return Err(error).with_context(|| format!("cannot read {}", path.display()));
            }
        };
        reporter.show(&error(
            Code::StaleClass,
            format!("{} {state}; run this again without --check", path.display()),
        ));
    }
    Ok(())
}
