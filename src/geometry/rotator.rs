use std::f32::consts::{PI, TAU};

use super::Vector;

const QUARTER_TURN: i32 = 16_384;
const HALF_TURN: f64 = 32_768.0;

/// The entries in the engine's table of sines: one for every fourth unit of a turn.
const SINES: i32 = 16_384;

/// UnrealScript's `rotator`: three angles, with 65,536 units to a full turn.
///
/// ```
/// use uplane::{Rotator, Vector};
///
/// // In the engine's table, a quarter turn's cosine is not quite zero.
/// let right = Rotator::new(0, 16_384, 0).rotate(Vector::X);
/// assert_eq!(right, Vector::new(-8.742278e-8, 1.0, 0.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Rotator {
    /// Turns forward towards up.
    pub pitch: i32,
    /// Turns forward towards right.
    pub yaw: i32,
    /// Turns up towards right.
    pub roll: i32,
}

impl Rotator {
    /// A rotator from its angles.
    #[doc(alias = "rot")]
    pub const fn new(pitch: i32, yaw: i32, roll: i32) -> Self {
        Self { pitch, yaw, roll }
    }

    /// The script's `vector >> rotator`, with the bits that UT99 469d gives. The engine takes its
    /// sines from a table, so the two low bits of each angle have no effect.
    pub fn rotate(self, vector: Vector) -> Vector {
        let [(sp, cp), (sy, cy), (sr, cr)] = [self.pitch, self.yaw, self.roll].map(sin_cos);
        let yaw = [Vector::new(cy, sy, 0.0), Vector::new(-sy, cy, 0.0), Vector::Z];
        let pitch = [Vector::new(cp, 0.0, sp), Vector::Y, Vector::new(-sp, 0.0, cp)];
        let roll = [Vector::X, Vector::new(0.0, cr, -sr), Vector::new(0.0, sr, cr)];
        let rows = [Vector::X, Vector::Y, Vector::Z]
            .map(|axis| [yaw, pitch, roll].into_iter().fold(axis, turned));
        // Unlike `dot`, the engine adds the Y term last here.
        rows.map(|row| (vector.x * row.x + vector.z * row.z) + vector.y * row.y).into()
    }

    /// The script's `GetAxes`: forward, right and up. The first is also `vector(rotator)`.
    ///
    /// ```
    /// use uplane::{Rotator, Vector};
    ///
    /// assert_eq!(Rotator::default().axes(), [Vector::X, Vector::Y, Vector::Z]);
    /// ```
    #[doc(alias = "GetAxes")]
    pub fn axes(self) -> [Vector; 3] {
        let [(sp, cp), (sy, cy), (sr, cr)] = [self.pitch, self.yaw, self.roll].map(sin_cos);
        let roll = [Vector::X, Vector::new(0.0, cr, sr), Vector::new(0.0, -sr, cr)];
        let pitch = [Vector::new(cp, 0.0, -sp), Vector::Y, Vector::new(sp, 0.0, cp)];
        let yaw =
            [Vector::new(cy, -sy, -0.0), Vector::new(sy, cy, 0.0), Vector::new(-0.0, 0.0, 1.0)];
        [Vector::X, Vector::Y, Vector::Z]
            .map(|axis| [roll, pitch, yaw].into_iter().fold(axis, turned))
    }

    /// The script's `OrthoRotation`. Straight up or down, the roll makes up for whatever the yaw is.
    pub(super) fn from_axes([forward, right, up]: [Vector; 3]) -> Self {
        let level = Vector::new(forward.x, forward.y, 0.0).length();
        let unrolled = Self::new(angle(forward.z, level), angle(forward.y, forward.x), 0);
        let [_, level_right, _] = unrolled.axes();
        Self { roll: angle(up.dot(level_right), right.dot(level_right)), ..unrolled }
    }
}

/// As in the engine, pi has 32 bits, the fraction is dropped, and a NaN gives the least int.
fn angle(rise: f32, run: f32) -> i32 {
    let units = f64::from(rise).atan2(run.into()) * HALF_TURN / f64::from(PI);
    if units.is_nan() { i32::MIN } else { units as i32 }
}

fn turned(axis: Vector, turn: [Vector; 3]) -> Vector {
    turn.map(|row| axis.sum_of_products(row)).into()
}

fn sin_cos(angle: i32) -> (f32, f32) {
    (table_sine(angle), table_sine(angle.wrapping_add(QUARTER_TURN)))
}

/// The table's angles are computed in 32 bits, and their sines in 64.
fn table_sine(angle: i32) -> f32 {
    let entry = (angle >> 2).rem_euclid(SINES);
    f64::from(entry as f32 * TAU / SINES as f32).sin() as f32
}
