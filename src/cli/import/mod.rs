mod class_name;
mod format;
mod starter;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;

use self::class_name::{class_of_ini, class_of_script};
use self::format::Format;
use self::starter::Starter;
use super::arguments::{Selection, game};
use super::inputs::InputFile;
use super::output::{self, Staged};
use super::progress::Progress;
use super::ray::{self, AroundOptions};
use super::reading;
use super::report::{Reporter, Status, error, note};
use uplane::generate::{Identifier, config_class};
use uplane::import::{self, Event, Import, Meaning, Options, Writer};
use uplane::level::parse_point;
use uplane::wording::counted;
use uplane::{Code, Diagnostic, Game};

/// How far `--around` reaches unless `--radius` is given.
const DEFAULT_RADIUS: f64 = 512.0;

/// List the planes in .uc, .ini and .t3d files, maps and compiled packages
#[derive(clap::Args)]
#[command(after_help = "Examples:
  uplane import MyMod
  uplane import Places.toml --engine ut99 --out MyMod/Classes/Places.uc --mutator
  uplane import Arena.t3d --engine ut99 --out ArenaZones.uc
  uplane import --config --engine ut99 --out Zones.uc
  uplane import Zones.toml --engine ut99 --package MyMod --out Zones.ini
  uplane import DM-Gael.ut2 --around xWeaponBase1 --radius 300 --ignore-meshes --format defaults --engine ut2004",
    mut_arg("around", |arg| arg.help("Keep the solid surfaces that are near this place and face it: X,Y,Z, or an actor's name")),
    mut_arg("radius", |arg| arg.help(format!("How far from that place to go [default: {DEFAULT_RADIUS}]")))
)]
pub struct ImportCommand {
    /// Files, folders to search, or - for standard input
    #[arg(required_unless_present = "config", value_name = "PATH")]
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
    #[command(flatten)]
    around: AroundOptions,
    /// Move planes and spheres by this offset
    #[arg(long, value_name = "X,Y,Z", value_parser = parse_point, allow_hyphen_values = true)]
    at: Option<[f64; 3]>,
    /// The engine that uc, ini and defaults output is for
    #[arg(long, ignore_case = true, value_parser = game())]
    engine: Option<Game>,
    /// The name of the uc class [default: the name of a .uc or .ini --out file, or else PlaneData]
    #[arg(long)]
    class: Option<Identifier>,
    /// Make a uc class that holds no data, and reads it from the file that --format ini writes
    #[arg(long)]
    config: bool,
    /// Beside a uc class, also write a starter mutator that tells players which region they enter
    #[arg(long, requires = "out")]
    mutator: bool,
    /// The package of the class that ini output is for
    #[arg(long)]
    package: Option<Identifier>,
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
        reporter.hint = ray::hint;
        let format = self.format()?;
        let game = self.engine.unwrap_or(Game::Ue2);
        let inputs = reading::find_with_packages(&self.paths, &self.selection, reporter)?;
        if let Some(path) = self.out_file() {
            output::ensure_not_an_input(path, &inputs)?;
        }
        match format {
            Format::Table => self.stream(&inputs, import::Format::Table, reporter),
            Format::Json => self.stream(&inputs, import::Format::Json, reporter),
            Format::Csv => self.stream(&inputs, import::Format::Csv, reporter),
            Format::Uc => self.write_class(&inputs, game, reporter),
            Format::Ini => {
                let package = self.package.as_ref().context(
                    "an .ini file needs --package, with the package that its class is compiled into",
                )?;
                let name = class_of_ini(self.class.as_ref(), self.out_file(), game)?;
                self.write_whole(&inputs, reporter, |import, reporter| {
                    let made = import.config_file(package, name, game)?;
                    made.warnings.iter().for_each(|note| reporter.diagnostic(note));
                    Ok((made.file.text, regions_and_planes(made.hull_count, import)))
                })
            }
            Format::Defaults => self.write_whole(&inputs, reporter, |import, _| {
                Ok((import.defaults(self.property.clone())?, records(import)))
            }),
            Format::Obj => self.write_whole(&inputs, reporter, |import, _| {
                let cause =
                    "there are no polygons to write; they come from a .t3d file or a built map";
                Ok((import.obj().context(cause)?, records(import)))
            }),
        }
    }

    fn format(&self) -> anyhow::Result<Format> {
        let format = match Format::choose(self.format, self.out_file())? {
            Format::Table if self.config && self.format.is_none() => Format::Uc,
            format => format,
        };
        anyhow::ensure!(
            !self.config || matches!(format, Format::Uc | Format::Ini),
            "--config makes a class; name a .uc file, or leave out --format"
        );
        anyhow::ensure!(
            !self.mutator || (format == Format::Uc && self.out_file().is_some()),
            "--mutator goes beside a class; name a .uc file with --out"
        );
        anyhow::ensure!(
            self.engine.is_some() || !matches!(format, Format::Uc | Format::Defaults),
            "output in UnrealScript needs --engine, such as --engine ut2004"
        );
        anyhow::ensure!(
            self.engine.is_some() || format != Format::Ini,
            "an .ini file needs --engine, such as --engine ut2004"
        );
        Ok(format)
    }

    fn write_class(
        &self,
        inputs: &[InputFile],
        game: Game,
        reporter: &mut Reporter,
    ) -> anyhow::Result<()> {
        let name = class_of_script(self.class.as_ref(), self.out_file())?;
        let beside = self.out_file().filter(|_| self.mutator);
        let starter = beside.map(|path| Starter::beside(path, &name, game)).transpose()?;
        if self.config {
            self.write_config_class(inputs, &name, game, reporter)?;
        } else {
            self.write_whole(inputs, reporter, |import, reporter| {
                let made = import.data_class(name, game)?;
                anyhow::ensure!(
                    made.hull_count > 0 || !self.mutator,
                    "--mutator needs regions to show; they come from a regions file or from brushes"
                );
                made.warnings.iter().for_each(|note| reporter.diagnostic(note));
                Ok((made.class.text, regions_and_planes(made.hull_count, import)))
            })?;
        }
        match starter {
            Some(starter) if reporter.status == Status::Done => starter.write(reporter),
            _ => Ok(()),
        }
    }

    /// The class is the same for any input, which is only tried for size.
    fn write_config_class(
        &self,
        inputs: &[InputFile],
        name: &Identifier,
        game: Game,
        reporter: &mut Reporter,
    ) -> anyhow::Result<()> {
        if !self.paths.is_empty() {
            let import = reading::gather(inputs, &self.options(), reporter);
            if reporter.status != Status::Done {
                return Ok(());
            }
            import.config_file(name, name.clone(), game)?;
        }
        let text = config_class(name, game)?.text;
        let what = "a class that reads its regions from an .ini file".to_owned();
        self.deliver(inputs, reporter, |out, _| out.write_all(text.as_bytes()).map(|()| Some(what)))
    }

    /// Writes the records while the files are still being read.
    fn stream(
        &self,
        inputs: &[InputFile],
        format: import::Format,
        reporter: &mut Reporter,
    ) -> anyhow::Result<()> {
        // The nearest surface is known only once the whole level has been read.
        if self.around.around.is_some() {
            return self.write_whole(inputs, reporter, |import, _| {
                let mut writer = Writer::new(Vec::new(), format);
                writer.write(import.records())?;
                Ok((String::from_utf8(writer.finish()?)?, records(import)))
            });
        }
        // A table is printed only at the end. Any other format would run through the bar.
        let is_printed_as_it_comes = self.out_file().is_none() && format != import::Format::Table;
        let hides_progress = is_printed_as_it_comes && io::stdout().is_terminal();
        self.deliver(inputs, reporter, |out, reporter| {
            let progress = if hides_progress { Progress::hidden() } else { Progress::start() };
            let (mut writer, mut written) = (Writer::new(out, format), Ok(()));
            let totals = import::stream(inputs, &self.options(), &progress, |event| match event {
                Event::Diagnostic(diagnostic) => reporter.diagnostic(&diagnostic),
                Event::Records(records) if written.is_ok() => written = writer.write(&records),
                Event::Records(_) => {}
            });
            drop(progress);
            written?;
            reading::report_totals(&totals, reporter);
            let was_every_file_refused =
                totals.file_count() == 0 && reporter.status == Status::CouldNotRun;
            let has_result = !was_every_file_refused && !totals.lacks_an_owner();
            // An array of JSON that has been started must be closed, even after an error.
            let has_started = totals.record_count() > 0;
            if has_result || has_started {
                reporter.flush();
                writer.finish()?;
            }
            Ok(has_result.then(|| counted(totals.record_count(), "record")))
        })
    }

    /// For what goes into a game. Nothing is written unless all of every input was read, and `render`
    /// accepts it. That gives the text, and a few words for what it holds.
    fn write_whole(
        &self,
        inputs: &[InputFile],
        reporter: &mut Reporter,
        render: impl FnOnce(&Import, &mut Reporter) -> anyhow::Result<(String, String)>,
    ) -> anyhow::Result<()> {
        let import = reading::gather(inputs, &self.options(), reporter);
        // Of meshes, the search around a place has its own to say.
        let is_said =
            |note: &Diagnostic| self.around.around.is_none() || note.kind() != Code::LeftOutMeshes;
        reading::report_totals_where(import.totals(), is_said, reporter);
        import.non_finite().for_each(|error| reporter.diagnostic(&error));
        if reporter.status == Status::Done {
            match self.narrowed(import, reporter).and_then(|import| render(&import, reporter)) {
                Ok((text, what)) => {
                    return self.deliver(inputs, reporter, |out, _| {
                        out.write_all(text.as_bytes()).map(|()| Some(what))
                    });
                }
                Err(failure) => reporter.failure(&failure),
            }
        }
        reporter.flush();
        reporter.show(&note(
            Code::NotWritten,
            "nothing was written, because the result would be incomplete or wrong",
        ));
        Ok(())
    }

    fn narrowed(&self, import: Import, reporter: &mut Reporter) -> anyhow::Result<Import> {
        let Some(spot) = self.around.spot(import.atlas(), DEFAULT_RADIUS)? else {
            return Ok(import);
        };
        let near = import.around(spot)?;
        let remarks = &near.diagnostics()[import.diagnostics().len()..];
        remarks.iter().for_each(|remark| reporter.diagnostic(remark));
        Ok(near)
    }

    fn out_file(&self) -> Option<&Path> {
        self.out.as_deref().filter(|path| path.as_os_str() != "-")
    }

    fn options(&self) -> Options {
        let mut options = self.selection.options();
        // Only the search around a place has a use for triangles.
        if self.around.around.is_none() {
            options = options.ignore_meshes();
        }
        if self.all {
            options = options.all();
        }
        if self.normalize {
            options = options.normalized();
        }
        if let Some(offset) = self.at {
            options = options.moved_by_wide(offset);
        }
        match self.unknown {
            Some(Geometry::Plane) => options.unknown_as(Meaning::Plane),
            Some(Geometry::Sphere) => options.unknown_as(Meaning::Sphere),
            None => options,
        }
    }

    /// `write` says what it wrote, or gives `None` to leave `--out` as it is.
    fn deliver(
        &self,
        inputs: &[InputFile],
        reporter: &mut Reporter,
        write: impl FnOnce(&mut dyn Write, &mut Reporter) -> io::Result<Option<String>>,
    ) -> anyhow::Result<()> {
        reporter.flush();
        let mut what = None;
        let write = |out: &mut dyn Write| write(out, reporter).map(|written| what = written);
        let Some(path) = self.out_file() else {
            return output::print(write);
        };
        let staged = Staged::write(path, write)?;
        let Some(what) = what else { return Ok(()) };
        output::ensure_not_an_input(path, inputs)?;
        anyhow::ensure!(
            reporter.status == Status::Done || !path.is_file(),
            error(
                Code::NotWritten,
                format!(
                    "{} was left as it was, because not all of the input could be read",
                    path.display()
                )
            )
        );
        if !self.force {
            staged.ensure_nothing_is_lost()?;
        }
        staged.commit()?;
        reporter.say(format!("Wrote {what} to {}", path.display()));
        Ok(())
    }
}

fn records(import: &Import) -> String {
    counted(import.records().len(), "record")
}

fn regions_and_planes(region_count: usize, import: &Import) -> String {
    let planes = counted(import.records().len(), "plane");
    match region_count {
        0 => planes,
        _ => format!("{} ({planes})", counted(region_count, "region")),
    }
}
