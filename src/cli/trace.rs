use std::io::{self, Write};
use std::path::PathBuf;

use super::arguments::{Format, Selection};
use super::ray::{self, RayOptions};
use super::report::{Reporter, error};
use super::{output, reading};
use uplane::Code;
use uplane::level::{Hit, Trace};
use uplane::wording::{Decimal, counted, printable};

/// Find where a ray first lands in a level, among regions, or among literal planes
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  uplane trace Arena.t3d --from 0,0,200 --dir 0,0,-1",
    mut_arg("from", |arg| arg.required(true)),
    mut_arg("dir", |arg| arg.required(true))
)]
pub struct TraceCommand {
    /// A .t3d file, a built map, a regions file, or anything else that import reads
    path: PathBuf,
    #[command(flatten)]
    ray: RayOptions,
    #[command(flatten)]
    selection: Selection,
    /// How to write the result
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
}

impl TraceCommand {
    pub fn run(&self, reporter: &mut Reporter) -> anyhow::Result<()> {
        reporter.hint = ray::hint;
        let inputs = reading::find_with_packages(
            std::slice::from_ref(&self.path),
            &self.selection,
            reporter,
        )?;
        let Some(import) = reading::geometry(&inputs, &self.selection.options(), reporter) else {
            return Ok(());
        };
        let file = self.path.display().to_string();
        let scene = ray::scene(&import, &file)?;
        let ray = self.ray.ray(import.atlas())?.expect("clap requires --from and --dir");
        let trace = scene.trace(ray);
        trace.ensure_no_leaks(&file)?;
        if trace.hit.as_ref().is_some_and(|hit| !hit.t.is_finite()) {
            let message =
                "--dir is so short that a float cannot hold the T of the hit; lengthen it";
            return Err(error(Code::Usage, message).into());
        }
        if let Some(doubt) = trace.doubt(&file) {
            reporter.show(&doubt);
        }
        reporter.flush();
        match self.format {
            Format::Json => output::print_json(&trace),
            Format::Text => output::print(|out| write_text(out, &trace)),
        }
    }
}

fn write_text(out: &mut dyn Write, trace: &Trace) -> io::Result<()> {
    if !trace.start_regions.is_empty() {
        return writeln!(
            out,
            "the ray starts inside {}",
            printable(&trace.start_regions.join(", "))
        );
    }
    if trace.starts_solid {
        return writeln!(out, "the ray starts inside solid");
    }
    let caveat = match trace.meshes {
        0 => String::new(),
        count => format!(", leaving out {} with a static mesh or terrain", counted(count, "actor")),
    };
    let Some(Hit { t, point, normal, record, .. }) = &trace.hit else {
        return writeln!(out, "miss: the ray hits nothing{caveat}");
    };
    let (title, file) = (printable(&record.title()), printable(record.file()));
    let line = record.line().map(|line| format!(":{line}")).unwrap_or_default();
    writeln!(out, "hit    {title} in {file}{line}{caveat}")?;
    writeln!(out, "T      {}", Decimal(*t))?;
    writeln!(out, "point  {point}")?;
    writeln!(out, "normal {normal}")?;
    writeln!(out, "plane  {}", record.plane())
}
