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
use super::reading::{self, Totals};
use super::report::Reporter;
use crate::Game;
use crate::generate::Identifier;
use crate::import::{self, Import, Meaning, Options, Origin, Writer};
use crate::text::{CaselessStr, Severity, counted, file_stem};

const DEFAULT_CLASS: &str = "PlaneData";

/// List the planes in .uc, .ini and .t3d files, maps and compiled packages
#[derive(clap::Args)]
#[command(after_help = "Examples:
  uplane import MyMod
  uplane import Arena.t3d --format uc --engine ut99 --class Arena --out Arena.uc")]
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
        if let Some(warning) = self.out_file().and_then(|path| format.mismatch_with(path)) {
            reporter.message(Severity::Warning, warning);
        }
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
            Format::Uc => self.write_class(&inputs, reporter),
            Format::Obj => self.write_obj(&inputs, reporter),
            Format::Defaults => self.write_defaults(&inputs, reporter),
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
            let has_result = self.comment_on(&totals, reporter);
            // What has been printed already must still be whole.
            if has_result || totals.records > 0 {
                reporter.flush();
                writer.finish()?;
            }
            Ok(has_result.then_some(totals.records))
        })
    }

    fn write_class(&self, inputs: &Inputs, reporter: &mut Reporter) -> anyhow::Result<()> {
        let Some(import) = self.gather_for_script(inputs, reporter) else { return Ok(()) };
        let made = import.data_class(self.class_name(), self.engine.unwrap_or(Game::Ue2))?;
        made.warnings.iter().for_each(|warning| reporter.diagnostic(warning));
        if made.hull_count == 0 && self.selection.names_owners() {
            let has = |origin| import.records().iter().any(|record| record.origin == origin);
            anyhow::ensure!(
                !has(Origin::Bsp),
                "the class would have no hull, since a BSP has no brushes; add --brushes"
            );
            anyhow::ensure!(
                has(Origin::Literal) && !has(Origin::Polygon),
                "the class would have no hull, so nothing was written"
            );
        }
        let class = &made.class.name;
        if self.class_of_out_file().is_some_and(|stem| !stem.is(class)) {
            let message =
                format!("the compiler needs class {class} to be in a file named {class}.uc");
            reporter.message(Severity::Warning, message);
        }
        self.deliver(reporter, |out, _| {
            out.write_all(made.class.text.as_bytes()).map(|()| Some(import.records().len()))
        })
    }

    fn write_defaults(&self, inputs: &Inputs, reporter: &mut Reporter) -> anyhow::Result<()> {
        let Some(import) = self.gather_for_script(inputs, reporter) else { return Ok(()) };
        self.deliver(reporter, |out, _| {
            let mut writer = Writer::new(out, import::Format::Defaults(self.property.clone()));
            writer.write(import.records())?;
            writer.finish().map(|_| Some(import.records().len()))
        })
    }

    fn write_obj(&self, inputs: &Inputs, reporter: &mut Reporter) -> anyhow::Result<()> {
        let (import, totals) = reading::gather(inputs, &self.options_with_shapes(), reporter);
        if !self.comment_on(&totals, reporter) {
            return Ok(());
        }
        let obj = import
            .obj()
            .context("there are no polygons to write; they come from a .t3d file or a built map")?;
        let faces = obj.lines().filter(|line| line.starts_with("f ")).count();
        self.deliver(reporter, |out, _| out.write_all(obj.as_bytes()).map(|()| Some(faces)))
    }

    /// `None` if a record is missing: script finds planes by index, so the rest would be wrong.
    fn gather_for_script(&self, inputs: &Inputs, reporter: &mut Reporter) -> Option<Import> {
        let (import, totals) = reading::gather(inputs, &self.options_with_shapes(), reporter);
        if !self.comment_on(&totals, reporter) {
            return None;
        }
        import.non_finite().for_each(|error| reporter.diagnostic(&error));
        if reporter.status != Status::Done {
            reporter.note("nothing was written, because leaving a record out would shift the indices of the rest");
            return None;
        }
        Some(import)
    }

    /// Returns whether there is any result, which there is not if every file was refused, or if an
    /// owner was not found.
    fn comment_on(&self, totals: &Totals, reporter: &mut Reporter) -> bool {
        totals.say_what_was_left_out(reporter);
        if totals.of_unknown_meaning > 0 && (self.normalize || self.at.is_some()) {
            let unknown = counted(totals.of_unknown_meaning, "record");
            let message = format!(
                "left {unknown} of unknown meaning unchanged; if they are planes, add --unknown plane"
            );
            reporter.message(Severity::Warning, message);
        }
        !totals.lacks_an_owner && (totals.files > 0 || reporter.status != Status::CouldNotRun)
    }

    fn out_file(&self) -> Option<&Path> {
        self.out.as_deref().filter(|path| path.as_os_str() != "-")
    }

    fn out_name(&self) -> String {
        self.out_file().map(|path| path.display().to_string()).unwrap_or_default()
    }

    fn options_with_shapes(&self) -> Options {
        Options { shapes: true, ..self.options() }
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

    fn class_of_out_file(&self) -> Option<String> {
        let name = self.out_name();
        name.ends_in(".uc").then(|| file_stem(&name).to_owned())
    }

    fn class_name(&self) -> Identifier {
        let named = self.class.clone().or_else(|| self.class_of_out_file()?.parse().ok());
        named.unwrap_or_else(|| Identifier::known(DEFAULT_CLASS))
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
        let is_incomplete = reporter.status == Status::CouldNotRun;
        anyhow::ensure!(
            !(is_incomplete && path.is_file()),
            "{} was left as it was, because an input could not be read",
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
