//! The shading of floors by their height.

use super::canvas::Canvas;
use super::legend::Symbol;
use crate::level::bounds::Bounds;
use crate::level::floor::{Floor, plan, within};

/// How many shades the template has.
const SHADES: usize = 10;
/// Each shade spans a multiple of this height.
const GRID: f64 = 32.0;
/// Shades change this far below the grid, since many floors are right on it.
const OFF_GRID: f64 = 0.25;

/// Paints those up to the height `top`, from the lowest up and in bands of height, and gives each band's
/// heights in the legend. The bands share out the heights that matter, and the first and the last take
/// in any others.
pub fn shade<'f>(
    floors: impl Iterator<Item = &'f Floor> + Clone,
    [lowest, highest]: [f64; 2],
    top: f64,
    canvas: &mut Canvas,
) {
    let view = canvas.column();
    let parts = |bottom: f64, ceiling: f64| {
        let band = Bounds {
            low: view.low.with_z(bottom),
            high: view.high.with_z(ceiling.min(top + OFF_GRID)),
        };
        let near = floors.clone().filter(move |floor| floor.bounds.touches(band));
        near.filter_map(move |floor| within(&floor.corners, band))
    };
    let Some(all) = Bounds::around(parts(f64::MIN, f64::MAX).flatten()) else { return };
    let bottom = ((lowest.max(all.low.z) + OFF_GRID) / GRID).floor() * GRID - OFF_GRID;
    let span = (highest.min(all.high.z) - bottom).max(0.0);
    let step = ((span / SHADES as f64 / GRID).floor() + 1.0) * GRID;
    let border = |shade: usize| match shade {
        0 => f64::MIN,
        SHADES => f64::MAX,
        _ => bottom + step * shade as f64,
    };
    for shade in 0..SHADES {
        let parts = || parts(border(shade), border(shade + 1));
        let Some(heights) = Bounds::around(parts().flatten()) else { continue };
        let class = format!("floor height-{shade}");
        canvas.merged_area(&class, parts().map(|corners| plan(&corners)));
        canvas.key(&class, Symbol::Swatch, &height_range(heights));
    }
}

/// Such as `Z 0 to 128`.
pub fn height_range(bounds: Bounds) -> String {
    let [low, high] = bounds.corners().map(|corner| corner.z.round() + 0.0);
    if low == high { format!("Z {low}") } else { format!("Z {low} to {high}") }
}
