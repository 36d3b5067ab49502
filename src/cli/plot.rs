use std::path::PathBuf;

use super::arguments::{RayOptions, Selection};
use super::output::{self, Staged};
use super::reading;
use super::report::Reporter;
use crate::level::Section;
use crate::text::{CaselessStr, Severity, file_name};

/// Draw a section through planes or a level as SVG
#[derive(clap::Args)]
#[command(after_help = "Examples:
  uplane plot Arena.t3d --out plan.svg
  uplane plot Harbour.uc --out drop.svg --from 4,0,9 --dir 0,0,-1")]
pub struct PlotCommand {
    /// A .t3d file, a built map, or anything else that import reads
    path: PathBuf,
    /// The picture to write, or - for standard output
    #[arg(long, value_name = "FILE.svg")]
    out: PathBuf,
    /// Where to cut [default: along the ray, or else where most is shown]
    #[arg(long, value_name = "x=N|y=N|z=N", value_parser = section)]
    section: Option<Section>,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    ray: RayOptions,
    /// Overwrite a file that was edited, or that uplane did not draw
    #[arg(long)]
    force: bool,
}

fn section(text: &str) -> Result<Section, &'static str> {
    Section::parse(text).ok_or("expected x=N, y=N or z=N, such as z=64")
}

impl PlotCommand {
    pub fn run(&self, reporter: &mut Reporter) -> anyhow::Result<()> {
        if let Some(extension) =
            output::telling_extension(&self.out).filter(|own| !own.is_any(&["svg", "xml"]))
        {
            anyhow::bail!(
                "cannot write {}: plot has no .{extension} format; name an .svg file",
                self.out.display()
            );
        }
        let inputs = reading::find(std::slice::from_ref(&self.path), reporter);
        let Some(import) = reading::geometry(&inputs, &self.selection, reporter) else {
            return Ok(());
        };
        let scene = reading::scene(&import, &self.path)?;
        output::ensure_not_an_input(&self.out, &inputs)?;
        let out_name = self.out.display().to_string();
        if let Some(probe) = self.ray.probe() {
            reading::trace(&scene, probe)?;
        }
        let title = self.path.display().to_string();
        let picture = scene.plot_probe(file_name(&title), self.section, self.ray.probe());
        if picture.is_blank {
            reporter.message(
                Severity::Warning,
                format!(
                    "the section {} cuts nothing; choose another with --section",
                    picture.section
                ),
            );
        }
        reporter.flush();
        if out_name == "-" {
            return output::print(|out| out.write_all(picture.svg.as_bytes()));
        }
        let staged = Staged::write(&self.out, |out| out.write_all(picture.svg.as_bytes()))?;
        if !self.force {
            staged.ensure_nothing_is_lost()?;
        }
        staged.commit()?;
        reporter.say(format!("Wrote {out_name}, section {}", picture.section));
        Ok(())
    }
}
