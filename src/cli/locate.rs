use std::io::{self, Write};
use std::path::PathBuf;

use super::arguments::Format;
use super::progress::Progress;
use super::report::{Reporter, Status, error};
use super::{output, reading};
use uplane::import::{self, Options};
use uplane::level::{Match, Place, Survey};
use uplane::wording::printable;
use uplane::{Code, Diagnostic, Severity, Table, Vector};

/// Find actors in a level, with the place, the zone and the brushes that hold each
#[derive(clap::Args)]
#[command(after_help = "Examples:
  uplane locate CTF-Face.unr
  uplane locate CTF-Face.unr flag
  uplane locate CTF-Face.unr -512,0,64")]
pub struct LocateCommand {
    /// A built map, a .t3d file or a regions file
    file: PathBuf,
    /// X,Y,Z, a pattern such as "Flag*" for an actor's name, class or tag, or words such as "blue flag" [default: list the zones and the places, and count the actors]
    #[arg(allow_hyphen_values = true, value_parser = what)]
    what: Option<Place>,
    /// Of a regions file, use only the regions that are in this map
    #[arg(long, value_name = "NAME")]
    map: Option<String>,
    /// How to write the result
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
}

/// A point may start with a hyphen, so clap hands over any unknown flag too.
fn what(text: &str) -> anyhow::Result<Place> {
    anyhow::ensure!(!text.starts_with("--"), "locate has no such option");
    Ok(text.parse()?)
}

impl LocateCommand {
    pub fn run(&self, reporter: &mut Reporter) -> anyhow::Result<()> {
        reporter.hint = reading::hint;
        let inputs = reading::find(std::slice::from_ref(&self.file), reporter);
        let options = Options::default().brushes();
        let options = self.map.iter().fold(options, |options, name| options.in_map(name));
        let options = if self.what.is_some() { options } else { options.atlas_only() };
        let import = import::gather(&inputs, &options, &Progress::start());
        // What a search could not use, it sums up in a warning of its own.
        let is_shown = |found: &&Diagnostic| {
            found.is_refusal() || (self.what.is_none() && found.severity() == Severity::Error)
        };
        import.diagnostics().iter().filter(is_shown).for_each(|found| reporter.diagnostic(found));
        if reporter.status == Status::CouldNotRun {
            return Ok(());
        }
        let no_level = || {
            let advice = "name a built map, a .t3d file of a level, or a regions file with a point or an actor to look for. Its regions must have one `file`, and --map chooses among several";
            let file = self.file.display();
            error(Code::NoLevel, format!("{file}: it is not one level with actors; {advice}"))
        };
        let Some(what) = &self.what else {
            let atlas = import.atlas().ok_or_else(no_level)?;
            reporter.flush();
            return self.print(&Survey::new(atlas), write_survey);
        };
        let located = import
            .locate(what)
            .map_err(|cause| if cause.kind() == Code::NoLevel { no_level() } else { cause })?;
        located.warnings.iter().for_each(|warning| reporter.show(warning));
        reporter.flush();
        self.print(&located.matches, |out, matches| write_matches(out, matches))
    }

    fn print<T: serde::Serialize>(
        &self,
        answer: &T,
        write_text: impl FnOnce(&mut dyn Write, &T) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        match self.format {
            Format::Json => output::print_json(answer),
            Format::Text => output::print(|out| write_text(out, answer)),
        }
    }
}

fn write_matches(out: &mut dyn Write, matches: &[Match]) -> io::Result<()> {
    let row = |found: &Match| {
        // The editor gives each new actor its class for a tag.
        let tag = found.tag.clone().filter(|tag| {
            !found.class.as_ref().is_some_and(|class| class.eq_ignore_ascii_case(tag))
        });
        [
            found.name.clone(),
            found.class.clone(),
            tag,
            found.label.clone(),
            found.location.map(bracketed),
            found.place.clone(),
            found.zone.clone(),
            Some(found.brushes.join(", ")),
        ]
    };
    write_table(
        out,
        ["name", "class", "tag", "label", "location", "place", "zone", "brushes"],
        matches.iter().map(row),
    )
}

fn write_survey(out: &mut dyn Write, survey: &Survey) -> io::Result<()> {
    if survey.zones.is_empty() {
        writeln!(out, "no zones: only a built map of UE1 or UE2 has those")?;
    }
    let zones = survey.zones.iter().map(|zone| {
        [
            Some(zone.number.to_string()),
            zone.name.clone(),
            zone.actor.clone(),
            Some(zone.actor_count.to_string()),
            zone.center.map(bracketed),
            zone.size.map(bracketed),
            Some(zone.landmarks.join(", ")),
        ]
    });
    write_table(out, ["zone", "name", "actor", "actors", "center", "size", "landmarks"], zones)?;
    writeln!(out)?;
    let places = survey.places.iter().map(|place| {
        let [name, actor] = [&place.name, &place.actor].map(|text| Some(text.clone()));
        [name, actor, place.center.map(bracketed), place.size.map(bracketed)]
    });
    write_table(out, ["place", "actor", "center", "size"], places)?;
    if !survey.places.is_empty() {
        writeln!(out)?;
    }
    let mut classes: Vec<_> = survey.classes.iter().collect();
    classes.sort_by_key(|(class, _)| class.to_lowercase());
    let row = |(class, count): (&String, &usize)| [Some(class.clone()), Some(count.to_string())];
    write_table(out, ["class", "actors"], classes.into_iter().map(row))
}

/// As the regions file has it.
fn bracketed(Vector { x, y, z }: Vector) -> String {
    format!("[{x}, {y}, {z}]")
}

fn write_table<const N: usize>(
    out: &mut dyn Write,
    headings: [&'static str; N],
    rows: impl Iterator<Item = [Option<String>; N]> + Clone,
) -> io::Result<()> {
    let table = Table { headings, numbers: 0..0, blank: "-", max_width: usize::MAX };
    table.write(out, rows.map(|row| row.map(|cell| printable(&cell.unwrap_or_default()))))
}
