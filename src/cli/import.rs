use std::io::{self, Write};
use std::path::PathBuf;

use glam::DVec3;

use super::Status;
use super::arguments::{OwnerOption, coordinates, game};
use super::output::{self, Staged};
use super::reading;
use super::report::Reporter;
use crate::generate::{DataClass, DataPlane, Identifier};
use crate::import::{self, Meaning, Options, Record, write};
use crate::level::faces_of_region;
use crate::level::shapes::Shapes;
use crate::script::Game;
use crate::text::{CaselessStr, Diagnostic, Severity, abbreviated, counted, file_stem};

/// List the planes in .uc, .ini and .t3d files and in built maps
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
    owner: OwnerOption,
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

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// Aligned columns
    Table,
    /// An array of records, which can be imported again
    Json,
    /// For spreadsheets, and can be imported again
    Csv,
    /// A class that holds the planes, and a region for each convex brush
    Uc,
    /// Lines to paste into defaultproperties
    Defaults,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Geometry {
    Plane,
    Sphere,
}

/// A brush's name, and the records that bound it.
type BrushRegion = (String, Vec<usize>);

impl ImportCommand {
    pub fn run(&self, reporter: &mut Reporter) -> anyhow::Result<()> {
        let format = self.format();
        let is_script = matches!(format, Format::Uc | Format::Defaults);
        anyhow::ensure!(
            !is_script || self.engine.is_some(),
            "output in UnrealScript needs --engine, such as --engine ut2004"
        );
        let inputs = reading::find(&self.paths, reporter);
        if let Some(path) = self.out_file() {
            output::ensure_not_an_input(path, &inputs.files)?;
        }
        let imports = reading::read(&inputs, &self.options(format), reporter);
        reading::say_what_was_left_out(&imports, reporter);
        if imports.is_empty() && reporter.status == Status::CouldNotRun {
            return Ok(());
        }
        let regions = regions(&imports, reporter);
        let records = concatenated(imports);
        self.remark_on_unknown(&records, reporter);
        if is_script && !is_fit_for_script(&records, reporter) {
            return Ok(());
        }
        let class = if format == Format::Uc {
            self.data_class(&records, &regions, reporter)
        } else {
            String::new()
        };
        self.deliver(reporter, records.len(), |out| match format {
            Format::Table => write::table(out, &records),
            Format::Json => write::json(out, &records),
            Format::Csv => write::csv(out, &records),
            Format::Uc => out.write_all(class.as_bytes()),
            Format::Defaults => write::defaults(out, &self.property.to_string(), &records),
        })
    }

    fn out_file(&self) -> Option<&PathBuf> {
        self.out.as_ref().filter(|path| path.as_os_str() != "-")
    }

    fn out_name(&self) -> String {
        self.out_file().map(|path| path.display().to_string()).unwrap_or_default()
    }

    fn format(&self) -> Format {
        let by_extension = [(".json", Format::Json), (".csv", Format::Csv), (".uc", Format::Uc)];
        let implied =
            by_extension.into_iter().find(|(extension, _)| self.out_name().ends_in(extension));
        self.format.or(implied.map(|(_, format)| format)).unwrap_or(Format::Table)
    }

    fn options(&self, format: Format) -> Options {
        Options {
            all_meanings: self.all,
            builder_brush: self.all,
            unknown_as: self.unknown.map(|geometry| match geometry {
                Geometry::Plane => Meaning::Plane,
                Geometry::Sphere => Meaning::Sphere,
            }),
            normalize: self.normalize,
            offset: self.at,
            owner: self.owner.owner.clone(),
            shapes: format == Format::Uc,
        }
    }

    fn remark_on_unknown(&self, records: &[Record], reporter: &mut Reporter) {
        let unknown = records.iter().filter(|record| record.meaning == Meaning::Unknown).count();
        if unknown > 0 && (self.normalize || self.at.is_some()) {
            let unknown = counted(unknown, "record");
            reporter.message(Severity::Warning, format!("left {unknown} of unknown meaning unchanged; if they are planes, add --unknown plane"));
        }
    }

    fn data_class(
        &self,
        records: &[Record],
        regions: &[BrushRegion],
        reporter: &mut Reporter,
    ) -> String {
        let out_name = self.out_name();
        let file_class = Some(file_stem(&out_name)).filter(|_| out_name.ends_in(".uc"));
        let named = self.class.clone().or_else(|| file_class?.parse().ok());
        let class = named.map_or_else(|| "PlaneData".to_owned(), |class| class.to_string());
        if file_class.is_some_and(|stem| !stem.is(&class)) {
            reporter.message(
                Severity::Warning,
                format!("the compiler needs class {class} to be in a file named {class}.uc"),
            );
        }
        let mut data = DataClass::new(class.parse().unwrap(), self.engine.unwrap_or(Game::Ue2));
        for record in records {
            data.add(DataPlane {
                plane: record.plane,
                meaning: record.meaning,
                file: record.file.clone(),
                owner: record.owner.clone(),
            });
        }
        for (name, faces) in regions {
            data.add_hull_of(name, faces.clone());
        }
        data.class().map(|class| class.text).unwrap_or_default()
    }

    fn deliver(
        &self,
        reporter: &mut Reporter,
        count: usize,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        let Some(path) = self.out_file() else {
            return output::print(write);
        };
        let is_incomplete = reporter.status == Status::CouldNotRun;
        anyhow::ensure!(
            !(is_incomplete && path.is_file()),
            "{} was left as it was, because an input could not be read",
            path.display()
        );
        let staged = Staged::write(path, write)?;
        if !self.force {
            staged.ensure_nothing_is_lost()?;
        }
        staged.commit()?;
        reporter.say(format!("Wrote {} to {}", counted(count, "record"), path.display()));
        Ok(())
    }
}

/// Reuses the first file's list, which is usually the only one and can be large.
fn concatenated(imports: Vec<import::Import>) -> Vec<Record> {
    let lists = imports.into_iter().map(|import| import.records);
    let joined = lists.reduce(|mut all, more| {
        all.extend(more);
        all
    });
    joined.unwrap_or_default()
}

fn regions(imports: &[import::Import], reporter: &mut Reporter) -> Vec<BrushRegion> {
    let mut regions = Vec::new();
    let mut first_record = 0;
    for import in imports {
        if let (Shapes::Brushes(brushes), Some(record)) = (&import.shapes, import.records.first()) {
            for brush in brushes {
                match faces_of_region(brush) {
                    Ok(faces) => regions.push((
                        brush.name.to_string(),
                        faces.iter().map(|face| first_record + face).collect(),
                    )),
                    Err(reason) => {
                        let message =
                            format!("{} gets no hull: {reason}", abbreviated(&brush.name));
                        reporter.diagnostic(
                            &Diagnostic::about_file(Severity::Warning, record.file(), message)
                                .at_line(Some(brush.line)),
                        );
                    }
                }
            }
        }
        first_record += import.records.len();
    }
    regions
}

/// Script finds planes by index, so a list with a gap in it would be quietly wrong.
fn is_fit_for_script(records: &[Record], reporter: &mut Reporter) -> bool {
    for record in records.iter().filter(|record| !record.plane.is_finite()) {
        let message = format!(
            "{} is not finite, and UnrealScript cannot write such a number",
            record.title()
        );
        reporter.diagnostic(
            &Diagnostic::about_file(Severity::Error, record.file(), message).at_line(record.line),
        );
    }
    if reporter.status != Status::Done {
        reporter.note(
            "nothing was written, because leaving a record out would shift the indices of the rest",
        );
    }
    reporter.status == Status::Done
}
