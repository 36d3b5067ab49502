use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};

use super::game::Game;
use super::output::{self, Staged};
use super::report::Reporter;
use crate::generate::{DEFAULT_CLASS, Identifier, Library, reference_page};
use crate::text::{CaselessStr, Severity};

/// Write the plane helpers as UnrealScript
#[derive(clap::Args)]
#[command(after_help = "Examples:
  uplane generate --engine ut2004 --out UT2004 --package MyMod --self-test
  uplane generate --engine ut99 --only RayHitPlane,sphere --inline")]
pub struct GenerateCommand {
    /// The engine or game to write for
    #[arg(long, ignore_case = true, required_unless_present = "list")]
    engine: Option<Game>,
    /// Write DIR/<Package>/Classes/<Class>.uc instead of printing it
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The package. For online play, use your mod's own
    #[arg(long, default_value = "PlaneLib")]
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

/// A class's name and text.
type ClassFile = (String, String);

impl GenerateCommand {
    pub fn run(&self, reporter: &mut Reporter) -> anyhow::Result<()> {
        let game = self.engine.unwrap_or(Game::Ue2);
        let library = Library::only(game.engine(), &self.only)?;
        if self.list || self.inline {
            let text = if self.list { reference_page(&library) } else { library.inline() };
            return output::print(|out| out.write_all(text.as_bytes()));
        }
        let classes = self.classes(game, &library)?;
        let Some(root) = &self.out else {
            if self.self_test {
                reporter
                    .note("these are two classes, and each needs its own file; --out writes both");
            }
            return output::print(|out| {
                classes.iter().try_for_each(|(_, text)| out.write_all(text.as_bytes()))
            });
        };
        let folder = child(&child(root, &self.package.to_string()), "Classes");
        let files: Vec<_> = classes
            .iter()
            .map(|(class, text)| (child(&folder, &format!("{class}.uc")), text.as_str()))
            .collect();
        if self.check {
            return check(&files, reporter);
        }
        self.write(&files)?;
        for (path, _) in &files {
            reporter.say(format!("Wrote {}", path.display()));
        }
        self.instruct(game, &folder, reporter);
        Ok(())
    }

    fn test_class(&self) -> String {
        format!("{}Test", self.class)
    }

    fn test_command(&self, game: Game) -> String {
        game.commandlet_command(&self.package.to_string(), &self.test_class())
    }

    fn classes(&self, game: Game, library: &Library) -> anyhow::Result<Vec<ClassFile>> {
        let (class, test_class) = (self.class.to_string(), self.test_class());
        let mut classes = vec![(class.clone(), library.class(&class))];
        if self.self_test {
            test_class
                .parse::<Identifier>()
                .map_err(|cause| anyhow!("the self-test cannot be named {test_class}: {cause}"))?;
            let text = library.self_test(&class, &test_class, &self.test_command(game));
            classes.push((test_class, text));
        }
        Ok(classes)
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

    fn instruct(&self, game: Game, folder: &Path, reporter: &mut Reporter) {
        reporter.say(format!("To build it:\n{}", game.build_steps(&self.package.to_string())));
        let old_test = child(folder, &format!("{}.uc", self.test_class()));
        if self.self_test {
            reporter.say(format!("  4. Run the self-test: {}", self.test_command(game)));
        } else if old_test.exists() {
            let message = format!(
                "{} may call helpers that are gone; delete it, or add --self-test",
                old_test.display()
            );
            reporter.message(Severity::Warning, message);
        }
    }
}

/// Reuses an entry that differs only in letter case, as in a mod that was made on Windows.
fn child(folder: &Path, name: &str) -> PathBuf {
    let exact = folder.join(name);
    let mut entries = folder.read_dir().into_iter().flatten().flatten().filter(|_| !exact.exists());
    let similar = entries.find(|entry| entry.file_name().to_str().is_some_and(|own| own.is(name)));
    similar.map_or(exact, |entry| entry.path())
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
        reporter.message(
            Severity::Error,
            format!("{} {state}; run this again without --check", path.display()),
        );
    }
    Ok(())
}
