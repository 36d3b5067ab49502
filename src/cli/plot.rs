use std::path::{Path, PathBuf};

use anyhow::bail;

use super::arguments::Selection;
use super::output::{self, Staged};
use super::ray::{self, RayOptions};
use super::reading;
use super::report::Reporter;
use uplane::level::Section;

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
    #[arg(long, value_name = "x=N|y=N|z=N")]
    section: Option<Section>,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    ray: RayOptions,
    /// Overwrite a file that was edited, or that uplane did not draw
    #[arg(long)]
    force: bool,
}

impl PlotCommand {
    pub fn run(&self, reporter: &mut Reporter) -> anyhow::Result<()> {
        reporter.hint = ray::hint;
        ensure_named_as_svg(&self.out)?;
        let inputs = reading::find(std::slice::from_ref(&self.path), reporter);
        let Some(import) = reading::geometry(&inputs, &self.selection, reporter) else {
            return Ok(());
        };
        let file = self.path.display().to_string();
        let scene = ray::scene(&import, &file)?;
        output::ensure_not_an_input(&self.out, &inputs)?;

        let title = file.rsplit(['/', '\\']).next().unwrap_or(&file);
        let plot = match self.ray.ray() {
            Some(ray) => {
                let trace = scene.trace(ray);
                trace.ensure_no_leaks(&file)?;
                scene.plot_trace(title, self.section, &trace)
            }
            None => scene.plot(title, self.section, None),
        };
        if let Some(warning) = plot.warning(&file) {
            reporter.show(&warning);
        }
        reporter.flush();

        if self.out.as_os_str() == "-" {
            return output::print(|out| out.write_all(plot.svg.as_bytes()));
        }
        let staged = Staged::write(&self.out, |out| out.write_all(plot.svg.as_bytes()))?;
        if !self.force {
            staged.ensure_nothing_is_lost()?;
        }
        staged.commit()?;
        reporter.say(format!("Wrote {}, section {}", self.out.display(), plot.section));
        Ok(())
    }
}

fn ensure_named_as_svg(path: &Path) -> anyhow::Result<()> {
    if let Some(extension) = output::telling_extension(path)
        && !matches!(extension.to_ascii_lowercase().as_str(), "svg" | "xml")
    {
        let path = path.display();
        bail!("cannot write {path}: plot has no .{extension} format; name an .svg file");
    }
    Ok(())
}
