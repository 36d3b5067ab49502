use std::f32::consts::PI;

use super::{Rotator, Vector, fmax, fmin};

/// A camera, and the screen that it fills.
///
/// ```
/// use uplane::{Rotator, Vector, View};
///
/// let (eye, rotation) = (Vector::ZERO, Rotator::default());
/// let view = View { eye, rotation, fov_degrees: 90.0, width: 800.0, height: 600.0 };
/// assert_eq!(view.to_screen(Vector::new(100.0, 50.0, 25.0)), Some([600.0, 200.0]));
/// assert_eq!(view.to_screen(-Vector::X), None);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct View {
    /// Where it looks from.
    pub eye: Vector,
    /// Which way it looks.
    pub rotation: Rotator,
    /// The whole angle from left to right.
    pub fov_degrees: f32,
    /// The screen's width in pixels.
    pub width: f32,
    /// The screen's height in pixels.
    pub height: f32,
}

impl View {
    /// The pixel at which the point is seen, from the top left. It may be off the screen. `None` if
    /// the point is not in front of the eye, the angle is not between 0 and 180, or the screen has no size.
    #[doc(alias = "PointToScreen")]
    pub fn to_screen(self, point: Vector) -> Option<[f32; 2]> {
        let Self { eye, rotation, fov_degrees, width, height } = self;
        let [depth, right, up] = rotation.axes().map(|axis| (point - eye).dot(axis));
        let half_width = width * 0.5;
        // `PI` is rounded up, so this is negative at 180 degrees.
        let reach = half_angle(fov_degrees).tan() as f32 * depth;
        (depth > 0.0 && reach > 0.0 && half_width > 0.0 && height > 0.0).then(|| {
            [half_width + right / reach * half_width, height * 0.5 - up / reach * half_width]
        })
    }
}

/// From the middle of a view to its side, in radians. In 64 bits, its sine and the like do not depend on
/// the platform's `f32` library.
pub(super) fn half_angle(fov_degrees: f32) -> f64 {
    f64::from(fmax(fmin(fov_degrees, 180.0), 0.0) * PI / 360.0)
}
