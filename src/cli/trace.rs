use std::path::PathBuf;

use super::arguments::{Format, RayOptions, Selection};
use super::report::Reporter;
use super::{output, reading};
use crate::import::Record;
use crate::level::Hit;
use crate::text::wording::Decimal;
use crate::text::{Severity, counted, printable};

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
    /// Be content with the first brush surface, in a level that also has static meshes or terrain
    #[arg(long)]
    ignore_meshes: bool,
    /// How to write the result
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
}

#[derive(serde::Serialize)]
struct JsonTrace<'a> {
    start_solid: bool,
    meshes: usize,
    hit: Option<JsonHit<'a>>,
}

#[derive(serde::Serialize)]
struct JsonHit<'a> {
    t: Decimal,
    point: JsonVector,
    normal: JsonVector,
    plane: &'a Record,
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
        Self { t: Decimal(hit.t), point, normal, plane: &hit.record }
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
        let scene = reading::scene(&import, &self.path)?;
        let trace = reading::trace(&scene, probe)?;
        let is_unsure = scene.meshes() > 0 && !trace.starts_solid;
        if is_unsure && !self.ignore_meshes {
            let message = format!(
                "only brush surfaces were traced, and this level also has {} with a static mesh or terrain, which the ray may hit first; add --ignore-meshes if the first brush surface is what you want",
                counted(scene.meshes(), "actor")
            );
            reporter.message(Severity::Error, message);
        }
        reporter.flush();
        if self.format == Format::Json {
            return output::print_json(&JsonTrace {
                start_solid: trace.starts_solid,
                meshes: scene.meshes(),
                hit: trace.hit.as_ref().map(JsonHit::from),
            });
        }
        output::print(|out| match &trace.hit {
            Some(Hit { t, point, normal, record }) => {
                let line = record.line.map(|line| format!(":{line}")).unwrap_or_default();
                let kind = if is_unsure { ", the first brush surface" } else { "" };
                writeln!(
                    out,
                    "hit    {} in {}{line}{kind}",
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
            None if is_unsure => writeln!(out, "miss: the ray hits no brush surface"),
            None => writeln!(out, "miss: the ray hits nothing"),
        })
    }
}
