use std::f64::consts::TAU;

use super::Vector;

const FULL_TURN: i32 = 65_536;
const QUARTER_TURN: i32 = FULL_TURN / 4;

/// UnrealScript's `rotator`: three angles, with 65,536 units to a full turn.
///
/// ```
/// use uplane::{Rotator, Vector};
///
/// assert_eq!(Rotator::new(0, 16_384, 0).rotate(Vector::X), Vector::Y);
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

    /// The script's `vector >> rotator`, with exact sines where the engines use a table.
    pub fn rotate(self, vector: Vector) -> Vector {
        let [x, y, z] = <[f32; 3]>::from(vector).map(f64::from);
        self.matrix().map(|row| (row[0] * x + row[1] * y + row[2] * z) as f32).into()
    }

    /// The rows of the rotation matrix. Its columns are the rotated X, Y and Z axes.
    pub(crate) fn matrix(self) -> [[f64; 3]; 3] {
        let (sp, cp) = sin_cos(self.pitch);
        let (sy, cy) = sin_cos(self.yaw);
        let (sr, cr) = sin_cos(self.roll);
        [
            [cp * cy, sr * sp * cy - cr * sy, -(cr * sp * cy + sr * sy)],
            [cp * sy, sr * sp * sy + cr * cy, cy * sr - cr * sp * sy],
            [sp, -sr * cp, cr * cp],
        ]
    }
}

/// Reduces to one quadrant first, so that quarter turns give exactly 0 and 1.
fn sin_cos(units: i32) -> (f64, f64) {
    let angle = f64::from(units.rem_euclid(QUARTER_TURN)) * TAU / f64::from(FULL_TURN);
    let (sin, cos) = angle.sin_cos();
    match units.rem_euclid(FULL_TURN) / QUARTER_TURN {
        0 => (sin, cos),
        1 => (cos, -sin),
        2 => (-sin, -cos),
        _ => (-cos, sin),
    }
}
