mod format;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use glam::DVec3;

use self::format::Format;
use super::Status;
use super::arguments::{Selection, coordinates, game};
use super::inputs::Inputs;
use super::output::{self, Staged};
use super::progress::Progress;
use super::reading::{self};
use super::report::Reporter;
use crate::Game;
use crate::generate::Identifier;
use crate::import::{self, Import, Meaning, Options, Origin, Writer};
use crate::text::{CaselessStr, counted, file_stem};

const DEFAULT_CLASS: &str = "PlaneData";

/// List the planes in .uc, .ini and .t3d files, maps and compiled packages
#[derive(clap::Args)]
#[command(after_help = "Examples:
  uplane import MyMod
  uplane import Arena.t3d --engine ut99 --out ArenaZones.uc")]
pub struct ImportCommand {
    /// Files, folders to search, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How to write the records [default: from the extension of --out, or else table]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Write to a file instead of printing
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Also list colours, matrix rows, packed values and the builder brush
    #[arg(long)]
    all: bool,
    /// Give each plane a unit normal
    #[arg(long)]
    normalize: bool,
    /// Take records of unknown meaning for this
    #[arg(long, value_name = "MEANING", ignore_case = true)]
    unknown: Option<Geometry>,
    #[command(flatten)]
    selection: Selection,
    /// Move planes and spheres by this offset
    #[arg(long, value_name = "X,Y,Z", value_parser = coordinates, allow_hyphen_values = true)]
    at: Option<DVec3>,
    /// The engine that uc and defaults output is for
    #[arg(long, ignore_case = true, value_parser = game())]
    engine: Option<Game>,
    /// The name of the uc class [default: the name of a .uc --out file, or else PlaneData]
    #[arg(long)]
    class: Option<Identifier>,
    /// The array that defaults lines fill
    #[arg(long, value_name = "NAME", default_value = "CollisionPlanes")]
    property: Identifier,
    /// Overwrite an --out file that may hold someone's edits
    #[arg(long)]
    force: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Geometry {
    Plane,
    Sphere,
}

impl ImportCommand {
    pub fn run(&self, reporter: &mut Reporter) -> anyhow::Result<()> {
        let format = Format::choose(self.format, self.out_file())?;
        anyhow::ensure!(
            self.engine.is_some() || !matches!(format, Format::Uc | Format::Defaults),
            "output in UnrealScript needs --engine, such as --engine ut2004"
        );
        let inputs = reading::find(&self.paths, reporter);
        if let Some(path) = self.out_file() {
            output::ensure_not_an_input(path, &inputs.files)?;
        }
        match format {
            Format::Table => self.stream(&inputs, import::Format::Table, reporter),
            Format::Json => self.stream(&inputs, import::Format::Json, reporter),
            Format::Csv => self.stream(&inputs, import::Format::Csv, reporter),
            Format::Uc => {
                let name = self.class_name()?;
                self.write_whole(&inputs, reporter, |import, reporter| {
                    self.class(import, name, reporter)
                })
            }
            Format::Defaults => self.write_whole(&inputs, reporter, |import, _| {
                Ok(import.defaults(self.property.clone())?)
            }),
            Format::Obj => self.write_whole(&inputs, reporter, |import, _| {
                let cause =
                    "there are no polygons to write; they come from a .t3d file or a built map";
                import.obj().context(cause)
            }),
        }
    }

    /// Writes the records while the files are still being read.
    fn stream(
        &self,
        inputs: &Inputs,
        format: import::Format,
        reporter: &mut Reporter,
    ) -> anyhow::Result<()> {
        let would_cross_the_bar = self.out_file().is_none()
            && io::stdout().is_terminal()
            && format != import::Format::Table;
        self.deliver(reporter, |out, reporter| {
            let progress = if would_cross_the_bar { Progress::hidden() } else { Progress::start() };
            let (mut writer, mut written) = (Writer::new(out, format), Ok(()));
            let totals = reading::read(inputs, &self.options(), progress, reporter, |part| {
                if written.is_ok() {
                    written = writer.write(&part.records);
                }
            });
            written?;
            totals.say_what_was_left_out(reporter);
            // There is none if every file was refused, or an owner was not found.
            let has_result = !totals.lacks_an_owner
                && (totals.files > 0 || reporter.status != Status::CouldNotRun);
            // What has been printed already must still be whole.
            if has_result || totals.records > 0 {
                reporter.flush();
                writer.finish()?;
            }
            Ok(has_result.then_some(totals.records))
        })
    }

    /// For what goes into a game. Nothing is written unless all of every input was read, and `render`
    /// accepts it.
    fn write_whole(
        &self,
        inputs: &Inputs,
        reporter: &mut Reporter,
        render: impl FnOnce(&Import, &mut Reporter) -> anyhow::Result<String>,
    ) -> anyhow::Result<()> {
        let options = Options { shapes: true, ..self.options() };
        let (import, totals) = reading::gather(inputs, &options, reporter);
        totals.say_what_was_left_out(reporter);
        import.non_finite().for_each(|error| reporter.diagnostic(&error));
        if reporter.status == Status::Done {
            match render(&import, reporter) {
                Ok(text) => {
                    let count = Some(import.records().len());
                    return self.deliver(reporter, |out, _| {
                        out.write_all(text.as_bytes()).map(|()| count)
                    });
                }
                Err(failure) => reporter.failure(&failure),
            }
        }
        reporter.flush();
        reporter.note("nothing was written, because it would not be whole and right");
        Ok(())
    }

    fn class(
        &self,
        import: &Import,
        name: Identifier,
        reporter: &mut Reporter,
    ) -> anyhow::Result<String> {
        let made = import.data_class(name, self.engine.unwrap_or(Game::Ue2))?;
        made.warnings.iter().for_each(|note| reporter.diagnostic(note));
        if self.selection.names_owners() {
            let has = |origin| import.records().iter().any(|record| record.origin == origin);
            anyhow::ensure!(
                !has(Origin::Bsp),
                "a BSP has no brushes, so these owners would have no hull; add --brushes"
            );
            anyhow::ensure!(
                made.hull_count > 0 || !has(Origin::Polygon),
                "the class would have no hull; choose a brush that has an inside"
            );
        }
        Ok(made.class.text)
    }

    fn out_file(&self) -> Option<&Path> {
        self.out.as_deref().filter(|path| path.as_os_str() != "-")
    }

    fn options(&self) -> Options {
        Options {
            all_meanings: self.all,
            builder_brush: self.all,
            unknown_as: match self.unknown {
                Some(Geometry::Plane) => Meaning::Plane,
                Some(Geometry::Sphere) => Meaning::Sphere,
                None => Meaning::Unknown,
            },
            normalize: self.normalize,
            offset: self.at,
            shapes: false,
            ..self.selection.options()
        }
    }

    /// The compiler needs a class to be in a file of its own name.
    fn class_name(&self) -> anyhow::Result<Identifier> {
        let path = self.out_file().map(|path| path.display().to_string()).unwrap_or_default();
        let stem = path.ends_in(".uc").then(|| file_stem(&path));
        match (&self.class, stem) {
            (None, None) => Ok(Identifier::known(DEFAULT_CLASS)),
            (None, Some(stem)) => stem.parse().with_context(|| {
                format!("cannot write {path}: a class must have the name of its file, and `{stem}` cannot be one")
            }),
            (Some(class), Some(stem)) if !stem.is(&class.to_string()) => anyhow::bail!(
                "cannot write {path}: the compiler needs class {class} to be in a file named {class}.uc"
            ),
            (Some(class), _) => Ok(class.clone()),
        }
    }

    /// `write` returns how many records it wrote, or `None` to leave `--out` as it is.
    fn deliver(
        &self,
        reporter: &mut Reporter,
        write: impl FnOnce(&mut dyn Write, &mut Reporter) -> io::Result<Option<usize>>,
    ) -> anyhow::Result<()> {
        reporter.flush();
        let mut count = None;
        let write = |out: &mut dyn Write| write(out, reporter).map(|written| count = written);
        let Some(path) = self.out_file() else {
            return output::print(write);
        };
        let staged = Staged::write(path, write)?;
        let Some(count) = count else { return Ok(()) };
        anyhow::ensure!(
            reporter.status == Status::Done || !path.is_file(),
            "{} was left as it was, because not all of the input could be read",
            path.display()
        );
        if !self.force {
            staged.ensure_nothing_is_lost()?;
        }
        staged.commit()?;
        reporter.say(format!("Wrote {} to {}", counted(count, "record"), path.display()));
        Ok(())
    }
}
