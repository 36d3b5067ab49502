//! The surfaces that a player can stand on, and their shading by height.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::canvas::Canvas;
use super::legend::Symbol;
use crate::level::bounds::Bounds;
use crate::level::carving::Carving;
use crate::level::polygon::{Polygon, clipped, vector_area};
use crate::level::shapes::Bsp;
use crate::record::Csg;

/// The Z of the steepest normal that the games let a player stand on.
pub const MIN_FLOOR_Z: f64 = 0.7;
/// How many shades the template has.
const SHADES: usize = 10;
/// Each shade spans a multiple of this height.
const GRID: f64 = 32.0;
/// Shades change this far below the grid, since many floors are right on it.
const OFF_GRID: f64 = 0.25;

pub struct Floor<'l> {
    /// Only the floors of brushes have one.
    pub brush: Option<&'l str>,
    /// All floors wind the same way, so that those which overlap fill one outline.
    pub corners: Vec<DVec3>,
    pub bounds: Bounds,
}

impl<'l> Floor<'l> {
    pub fn new(brush: Option<&'l str>, mut corners: Vec<DVec3>) -> Option<Self> {
        let bounds = Bounds::around(corners.iter().copied()).filter(|_| corners.len() > 2)?;
        if vector_area(&corners).z < 0.0 {
            corners.reverse();
        }
        Some(Self { brush, corners, bounds })
    }

    /// `up` is -1 for a polygon whose normal points into solid.
    fn on(polygon: &Polygon, up: f64, brush: Option<&'l str>) -> Option<Self> {
        let is_level = polygon.plane.normal.z * up > MIN_FLOOR_Z;
        is_level.then(|| Self::new(brush, polygon.vertices.clone()))?
    }

    pub fn middle(&self) -> DVec3 {
        self.corners.iter().sum::<DVec3>() / self.corners.len() as f64
    }

    pub fn plan(&self) -> Vec<DVec2> {
        self.corners.iter().map(|corner| corner.xy()).collect()
    }

    /// The part of it that is in a box.
    fn within(&self, Bounds { low, high }: Bounds) -> Option<Self> {
        let corners = (0..3).fold(self.corners.clone(), |corners, axis| {
            let corners = clipped(&corners, |corner| low[axis] - corner[axis], 0.0);
            clipped(&corners, |corner| corner[axis] - high[axis], 0.0)
        });
        Self::new(self.brush, corners)
    }
}

pub fn built(bsp: &Bsp) -> Vec<Floor<'static>> {
    bsp.polygons.iter().filter_map(|polygon| Floor::on(polygon, 1.0, None)).collect()
}

/// Each face is taken whole, even where another brush cuts it away.
pub fn carved<'l>(carving: &'l Carving<'_>) -> Vec<Floor<'l>> {
    let floors = carving.operations.iter().flat_map(|(csg, brush)| {
        let up = if *csg == Csg::Subtract { -1.0 } else { 1.0 };
        brush.polygons.iter().filter_map(move |polygon| Floor::on(polygon, up, Some(brush.name())))
    });
    floors.collect()
}

/// What a plan shows of them, from the height `top` down.
pub fn in_view<'l>(floors: Vec<Floor<'l>>, canvas: &Canvas, top: f64) -> Vec<Floor<'l>> {
    let window = canvas.window();
    let view = Bounds { low: window[0].extend(f64::MIN), high: window[2].extend(top + OFF_GRID) };
    floors.iter().filter_map(|floor| floor.within(view)).collect()
}

fn bounds(floors: &[Floor<'_>]) -> Option<Bounds> {
    Bounds::around(floors.iter().flat_map(|floor| floor.bounds.corners()))
}

/// Paints them from the lowest up, in bands of height, and gives each band's heights in the legend.
/// The bands share out the heights that matter, and the first and the last take in any others.
pub fn shade(floors: &[Floor<'_>], [lowest, highest]: [f64; 2], canvas: &mut Canvas) {
    let Some(all) = bounds(floors) else { return };
    let bottom = ((lowest.max(all.low.z) + OFF_GRID) / GRID).floor() * GRID - OFF_GRID;
    let span = (highest.min(all.high.z) - bottom).max(0.0);
    let step = ((span / SHADES as f64 / GRID).floor() + 1.0) * GRID;
    let border = |shade: usize| match shade {
        0 => f64::MIN,
        SHADES => f64::MAX,
        _ => bottom + step * shade as f64,
    };
    for shade in 0..SHADES {
        let band =
            Bounds { low: all.low.with_z(border(shade)), high: all.high.with_z(border(shade + 1)) };
        let parts = floors.iter().filter(|floor| floor.bounds.touches(band));
        let parts: Vec<_> = parts.filter_map(|floor| floor.within(band)).collect();
        let Some(heights) = bounds(&parts) else { continue };
        let class = format!("floor height-{shade}");
        canvas.area(&class, &parts.iter().map(Floor::plan).collect::<Vec<_>>());
        canvas.key(&class, Symbol::Swatch, &height_range(heights));
    }
}

/// Such as `Z 0 to 128`.
pub fn height_range(bounds: Bounds) -> String {
    let [low, high] = bounds.corners().map(|corner| corner.z.round() + 0.0);
    if low == high { format!("Z {low}") } else { format!("Z {low} to {high}") }
}
