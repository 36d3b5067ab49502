use std::path::PathBuf;

use super::arguments::{Format, RayOptions, Selection};
use super::report::Reporter;
use super::{output, reading};
use crate::import::JsonRecord;
use crate::level::Hit;
use crate::text::number::Decimal;
use crate::text::{Severity, abbreviated, printable};

/// Find where a ray first lands in a level, or among literal planes
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  uplane trace Arena.t3d --from 0,0,200 --dir 0,0,-1",
    mut_arg("from", |arg| arg.required(true)),
    mut_arg("dir", |arg| arg.required(true))
)]
pub struct TraceCommand {
    /// A .t3d file, a built map, or anything else that import reads
    path: PathBuf,
    #[command(flatten)]
    ray: RayOptions,
    #[command(flatten)]
    selection: Selection,
    /// How to write the result
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
}

#[derive(serde::Serialize)]
struct JsonTrace<'a> {
    start_solid: bool,
    hit: Option<JsonHit<'a>>,
}

#[derive(serde::Serialize)]
struct JsonHit<'a> {
    t: Decimal,
    point: JsonVector,
    normal: JsonVector,
    plane: JsonRecord<'a>,
}

#[derive(serde::Serialize)]
struct JsonVector {
    x: Decimal,
    y: Decimal,
    z: Decimal,
}

impl<'a> From<&'a Hit> for JsonHit<'a> {
    fn from(hit: &'a Hit) -> Self {
        let [point, normal] = [hit.point, hit.normal].map(|vector| {
            let [x, y, z] = <[f32; 3]>::from(vector).map(Decimal);
            JsonVector { x, y, z }
        });
        Self { t: Decimal(hit.t), point, normal, plane: (&hit.record).into() }
    }
}

impl TraceCommand {
    pub fn run(&self, reporter: &mut Reporter) -> anyhow::Result<()> {
        let inputs = reading::find(std::slice::from_ref(&self.path), reporter);
        let (Some(import), Some(probe)) =
            (reading::geometry(&inputs, &self.selection, reporter), self.ray.probe())
        else {
            return Ok(());
        };
        let trace = reading::scene(&import, &self.path)?.trace_probe(probe);
        for brush in &trace.leaky {
            let name = abbreviated(brush);
            reporter.message(
                Severity::Warning,
                format!("{name} is open where the ray meets it, so it was ignored"),
            );
        }
        reporter.flush();
        if self.format == Format::Json {
            return output::print_json(&JsonTrace {
                start_solid: trace.starts_solid,
                hit: trace.hit.as_ref().map(JsonHit::from),
            });
        }
        output::print(|out| match &trace.hit {
            Some(Hit { t, point, normal, record }) => {
                let line = record.line.map(|line| format!(":{line}")).unwrap_or_default();
                writeln!(
                    out,
                    "hit    {} in {}{line}",
                    printable(&record.title()),
                    printable(record.file())
                )?;
                writeln!(
                    out,
                    "T      {}\npoint  {point}\nnormal {normal}\nplane  {}",
                    Decimal(*t),
                    record.plane
                )
            }
            None if trace.starts_solid => writeln!(out, "the ray starts inside solid"),
            None => writeln!(out, "miss: the ray hits nothing"),
        })
    }
}
