//! A scratch copy of a game, and its compiler, runtime and editor.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use tempfile::TempDir;
use walkdir::WalkDir;

use super::recording::Build;
use uplane::eval::FloatModel;
use uplane::{Game, Source};

/// The package that every class is compiled into.
pub const PACKAGE: &str = "Suite";

/// A crashed game does not always exit, so one that prints nothing for this long is ended.
const PATIENCE: Duration = Duration::from_secs(15);

/// What differs from one game to another. To add a game, add one of these to [`PROFILES`].
struct Profile {
    title: &'static str,
    platform: &'static str,
    engine: Game,
    model: FloatModel,
    /// The folder of the program and the `.ini` files.
    system: &'static str,
    program: &'static str,
    /// Given after any other arguments.
    arguments: &'static [&'static str],
    /// What the program needs of the game's folder.
    folders: &'static [&'static str],
    ini: &'static str,
    /// Lines of `Default.ini`, by their key, that must be changed for it to run with no window.
    settings: &'static [(&'static str, &'static str)],
}

/// It needs none of the game's content.
const PLAIN_GAME: &str = "Engine.GameInfo";

const PROFILES: [Profile; 1] = [Profile {
    title: "UT99",
    platform: "Linux x86-64",
    engine: Game::Ut99,
    model: FloatModel::Single,
    system: "System64",
    program: "ucc-bin-amd64",
    arguments: &["-nohomedir"],
    folders: &["System", "System64", "SystemLocalized"],
    ini: "UnrealTournament.ini",
    settings: &[
        ("ViewportManager", "SDLDrv.SDLClient"),
        ("UseSound", "False"),
        ("DefaultGame", PLAIN_GAME),
        ("DefaultServerGame", PLAIN_GAME),
    ],
}];

pub struct Installation {
    pub build: Build,
    profile: &'static Profile,
    root: TempDir,
}

pub struct Class {
    pub name: String,
    pub text: String,
}

/// What a run printed, and when.
pub struct Transcript {
    pub output: Vec<u8>,
    /// How long the output was seen to be at each time.
    growth: Vec<(Instant, u64)>,
}

impl Transcript {
    pub fn times_of(&self, word: &str) -> Vec<Instant> {
        let seen_at =
            |offset: usize| self.growth.iter().find(|&&(_, length)| length > offset as u64);
        memchr::memmem::find_iter(&self.output, word)
            .filter_map(seen_at)
            .map(|&(time, _)| time)
            .collect()
    }
}

pub enum Compilation {
    Accepted {
        warnings: usize,
    },
    /// The compiler stops at its first error.
    Rejected {
        class: String,
        message: String,
    },
}

impl Installation {
    pub fn copy_of(folder: &Path) -> anyhow::Result<Self> {
        let program_of = |profile: &Profile| Path::new(profile.system).join(profile.program);
        let Some(profile) =
            PROFILES.iter().find(|profile| folder.join(program_of(profile)).is_file())
        else {
            let programs =
                PROFILES.each_ref().map(|profile| program_of(profile).display().to_string());
            bail!("{} does not hold {}", folder.display(), programs.join(" or "));
        };
        let root = tempfile::tempdir()?;
        for name in profile.folders {
            copy_folder(&folder.join(name), &root.path().join(name))?;
        }
        let build = Build { name: String::new(), engine: profile.engine, model: profile.model };
        let mut game = Self { build, profile, root };
        game.configure()?;
        game.build.name = format!("{} {}, {}", profile.title, game.version()?, profile.platform);
        Ok(game)
    }

    fn system(&self) -> PathBuf {
        self.root.path().join(self.profile.system)
    }

    /// Starts from the game's own defaults, so that no mod or setting of the user's has a say.
    fn configure(&self) -> anyhow::Result<()> {
        let mut ini = String::new();
        for line in read_text(&self.system().join("Default.ini"))?.lines() {
            let (key, value) = line.split_once('=').unwrap_or_default();
            let setting = self.profile.settings.iter().find(|(name, _)| *name == key);
            ini += &match (key, value, setting) {
                ("EditPackages", "Editor", _) => format!("{line}\n{key}={PACKAGE}\n"),
                ("EditPackages", other, _) if !["Core", "Engine"].contains(&other) => continue,
                // With none of these, a server announces itself to nobody.
                ("ServerActors" | "ServerPackages", ..) => continue,
                (_, _, Some((_, value))) => format!("{key}={value}\n"),
                _ => format!("{line}\n"),
            };
        }
        fs::write(self.system().join(self.profile.ini), with_crlf(&ini))?;
        fs::copy(self.system().join("DefUser.ini"), self.system().join("User.ini"))?;
        Ok(())
    }

    /// Such as `469d`, from the game's own log.
    fn version(&self) -> anyhow::Result<String> {
        let output = self.ucc(&["help"])?;
        let log = read_text(&self.system().join("ucc.log")).context(output)?;
        let word_after = |label| log.split_once(label)?.1.split_whitespace().next();
        let version = word_after("Init: Version:").context("the game's log names no version")?;
        Ok(format!("{version}{}", word_after("Init: Revision:").unwrap_or_default()))
    }

    /// Runs the game's command-line program, and returns what it printed.
    pub fn ucc(&self, arguments: &[&str]) -> anyhow::Result<String> {
        Ok(String::from_utf8_lossy(&self.watch(arguments)?.output).into_owned())
    }

    pub fn watch(&self, arguments: &[&str]) -> anyhow::Result<Transcript> {
        let (program, path) =
            (self.system().join(self.profile.program), self.root.path().join("output"));
        let output = File::create(&path)?;
        let mut child = Command::new(&program)
            .args(arguments)
            .args(self.profile.arguments)
            .current_dir(self.system())
            .env("HOME", self.root.path())
            .env("SDL_VIDEODRIVER", "dummy")
            .stdin(Stdio::null())
            .stdout(output.try_clone()?)
            .stderr(output.try_clone()?)
            .spawn()
            .with_context(|| format!("cannot run {}", self.profile.program))?;
        let (mut printed, mut quiet_since, mut growth) = (0, Instant::now(), Vec::new());
        while child.try_wait()?.is_none() {
            std::thread::sleep(Duration::from_millis(1));
            let length = output.metadata()?.len();
            if length > printed {
                (printed, quiet_since) = (length, Instant::now());
                growth.push((quiet_since, length));
            } else if quiet_since.elapsed() > PATIENCE {
                child.kill()?;
            }
        }
        growth.push((Instant::now(), u64::MAX));
        Ok(Transcript { output: fs::read(path)?, growth })
    }

    /// Builds [`PACKAGE`] afresh from these classes.
    pub fn compile<'c>(
        &self,
        classes: impl IntoIterator<Item = &'c Class>,
    ) -> anyhow::Result<Compilation> {
        let sources = self.root.path().join(PACKAGE).join("Classes");
        if sources.exists() {
            fs::remove_dir_all(&sources)?;
        }
        fs::create_dir_all(&sources)?;
        for Class { name, text } in classes {
            fs::write(sources.join(name).with_extension("uc"), with_crlf(text))?;
        }
        for folder in self.profile.folders {
            let built = self.root.path().join(folder).join(PACKAGE).with_extension("u");
            if built.exists() {
                fs::remove_file(built)?;
            }
        }
        let output = self.ucc(&["make"])?;
        Compilation::read(&output)
            .with_context(|| format!("the compiler did not finish:\n{output}"))
    }

    pub fn write_config(&self, name: &str, text: &str) -> std::io::Result<()> {
        fs::write(self.system().join(name), with_crlf(text))
    }

    pub fn write_map(&self, name: &str, map: &[u8]) -> std::io::Result<()> {
        let folder = self.root.path().join("Maps");
        fs::create_dir_all(&folder)?;
        fs::write(folder.join(name), map)
    }

    /// Runs a map on a server until one of these mutators of [`PACKAGE`] ends it, and returns what it printed.
    pub fn play(&self, map: &str, mutators: &[&str]) -> anyhow::Result<String> {
        let mutators: Vec<_> = mutators.iter().map(|class| format!("{PACKAGE}.{class}")).collect();
        let address = format!("{map}?game={PLAIN_GAME}?mutator={}", mutators.join(","));
        // An earlier run may have put the master servers back into the settings.
        self.configure()?;
        self.ucc(&["server", &address, "multihome=127.0.0.1"])
    }

    /// Has the editor build a level, and returns the map.
    pub fn build_map(&self, t3d: &str) -> anyhow::Result<Vec<u8>> {
        // The editor loads every package in `EditPackages`, so ours must exist.
        self.compile(&[Class {
            name: "Empty".into(),
            text: "class Empty extends Object;\n".into(),
        }])?;
        let commands =
            "MAP NEW\nMAP IMPORT FILE=\"Level.t3d\"\nMAP REBUILD\nMAP SAVE FILE=\"Level.unr\"\n";
        fs::write(self.system().join("Level.t3d"), with_crlf(t3d))?;
        fs::write(self.system().join("Build.txt"), with_crlf(commands))?;
        let output = self.ucc(&["exec", "Build.txt"])?;
        let path = self.system().join("Level.unr");
        ensure!(path.exists(), "the editor saved no map:\n{output}");
        let map = fs::read(&path)?;
        fs::remove_file(path)?;
        Ok(map)
    }
}

impl Compilation {
    /// From `Suite\Classes\A.uc(3) : Error, Why`, or `Success - 0 error(s), 2 warnings`.
    fn read(output: &str) -> Option<Self> {
        if let Some((place, message)) =
            output.lines().find_map(|line| line.split_once(" : Error, "))
        {
            let class = place.rsplit(['/', '\\']).next()?.split('.').next()?.to_owned();
            return Some(Self::Rejected { class, message: message.trim().to_owned() });
        }
        let (_, totals) = output.split_once("Success - 0 error(s), ")?;
        Some(Self::Accepted { warnings: totals.split_whitespace().next()?.parse().ok()? })
    }
}

fn with_crlf(text: &str) -> String {
    text.replace('\r', "").replace('\n', "\r\n")
}

fn read_text(path: &Path) -> anyhow::Result<String> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(Source::new(&path.to_string_lossy(), bytes)?.text().to_owned())
}

/// Links are followed, so that nothing can be written through one into the original.
fn copy_folder(from: &Path, to: &Path) -> anyhow::Result<()> {
    for entry in WalkDir::new(from).follow_links(true) {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(from)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy)?;
        } else {
            fs::copy(entry.path(), &copy)?;
            make_writable(&copy)?;
        }
    }
    Ok(())
}

/// A copy from a read-only installation would refuse its own `.ini` files.
fn make_writable(path: &Path) -> std::io::Result<()> {
    let mut permissions = fs::metadata(path)?.permissions();
    #[allow(clippy::permissions_set_readonly_false, reason = "the scratch folder is private")]
    permissions.set_readonly(false);
    fs::set_permissions(path, permissions)
}
