use std::path::{Path, PathBuf};

use anyhow::bail;

use super::arguments::Selection;
use super::output::{self, Staged};
use super::ray::{self, AroundOptions, RayOptions};
use super::reading;
use super::report::Reporter;
use uplane::level::Section;

const DEFAULT_RADIUS: f64 = 1024.0;

/// Draw a level from above, or a section through a level or planes, as SVG
#[derive(clap::Args)]
#[command(
    after_help = "Examples:
  uplane plot CTF-Face.unr --out face.svg
  uplane plot CTF-Face.unr --out flag.svg --around FlagBase0 --brushes
  uplane plot Harbour.uc --out drop.svg --from 4,0,9 --dir 0,0,-1",
    mut_arg("radius", |arg| arg.help(format!("How far from that place to go [default: {DEFAULT_RADIUS}]")))
)]
pub struct PlotCommand {
    /// A .t3d file, a built map, a regions file, or anything else that import reads
    path: PathBuf,
    /// The picture to write, or - for standard output
    #[arg(long, value_name = "FILE.svg")]
    out: PathBuf,
    /// Where to cut [default: along the ray, or through --around; with neither, a level is seen from above]
    #[arg(long, value_name = "x=N|y=N|z=N")]
    section: Option<Section>,
    #[command(flatten)]
    around: AroundOptions,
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
        let inputs = reading::find_with_packages(
            std::slice::from_ref(&self.path),
            &self.selection,
            reporter,
        )?;
        let Some(import) = reading::geometry(&inputs, &self.selection.options(), reporter) else {
            return Ok(());
        };
        let file = self.path.display().to_string();
        let mut scene = ray::scene(&import, &file)?;
        if let Some(spot) = self.around.spot(import.atlas(), DEFAULT_RADIUS)? {
            scene = scene.around(spot);
        }
        output::ensure_not_an_input(&self.out, &inputs)?;

        let title = file.rsplit(['/', '\\']).next().unwrap_or(&file);
        let plot = match self.ray.ray(import.atlas())? {
            Some(ray) => {
                let trace = scene.trace(ray);
                trace.ensure_no_leaks(&file)?;
                scene.plot_trace(title, self.section, &trace)
            }
            None => scene.plot(title, self.section, None),
        };
        for warning in [import.unread().warning(&file), plot.warning(&file)].into_iter().flatten() {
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
        let view = if plot.is_overview {
            "from above".to_owned()
        } else {
            format!("section {}", plot.section)
        };
        reporter.say(format!("Wrote {}, {view}", self.out.display()));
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
