//! The vector and rotator arithmetic of the natives, under either float model.
//!
//! The order of each sum, and each place where a wide value is rounded, was found by trying the
//! candidates against UT99. The conformance suite notices if one is changed.

use std::f32::consts::PI;
use std::ops::{Add, Div, Mul, Sub};

use super::float_model::FloatModel;

pub type Triple<T = f32> = [T; 3];

/// Pitch, yaw and roll.
pub type Angles = Triple<i32>;

/// Three axes, or the rows of a matrix.
pub type Axes = Triple<Triple>;

/// Below this squared length `Normal()` gives a zero vector.
const SMALLEST_NORMAL_SQUARED: f32 = 1e-8;

const QUARTER_TURN: i32 = 16_384;

/// The entries in the engine's table of sines: one for every fourth unit of a turn.
const SINES: i32 = 16_384;

/// `rotator(V)` takes a full turn for 65,535 units, and `OrthoRotation` for 65,536.
const HALF_TURN_IN_CAST: f64 = 32_767.5;
const HALF_TURN: f64 = 32_768.0;

/// The type of a native's intermediates.
trait Width:
    Copy
    + From<f32>
    + Into<f64>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
{
    /// `dot` has a fourth term where it uses four lanes, so its zero is never a negative one.
    const FOURTH_TERM: Self;

    fn rounded(self) -> f32 {
        self.into() as f32
    }

    /// Even x87 builds round a square root before they use it.
    fn root(self) -> f32 {
        self.into().sqrt() as f32
    }

    fn reciprocal(self) -> Self {
        Self::from(1.0) / self
    }
}

impl Width for f32 {
    const FOURTH_TERM: Self = 0.0;
}

impl Width for f64 {
    /// Adding this changes nothing.
    const FOURTH_TERM: Self = -0.0;
}

fn sum_of_products<W: Width>(a: Triple, b: Triple) -> W {
    let [x, y, z] = std::array::from_fn(|axis| W::from(a[axis]) * W::from(b[axis]));
    (x + y) + z
}

fn scaled<W: Width>(a: Triple, factor: W) -> Triple {
    a.map(|member| (W::from(member) * factor).rounded())
}

fn wide_dot<W: Width>(a: Triple, b: Triple) -> W {
    sum_of_products::<W>(a, b) + W::FOURTH_TERM
}

fn dot<W: Width>(a: Triple, b: Triple) -> f32 {
    wide_dot::<W>(a, b).rounded()
}

fn size<W: Width>(a: Triple) -> f32 {
    sum_of_products::<W>(a, a).root()
}

fn cross<W: Width>(a: Triple, b: Triple) -> Triple {
    let (a, b) = (a.map(W::from), b.map(W::from));
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| (a[i] * b[j] - a[j] * b[i]).rounded())
}

fn divided<W: Width>(a: Triple, divisor: f32) -> Triple {
    scaled(a, W::from(divisor).reciprocal())
}

fn normal<W: Width>(a: Triple) -> Triple {
    if dot::<W>(a, a) < SMALLEST_NORMAL_SQUARED {
        return [0.0; 3];
    }
    divided::<W>(a, size::<W>(a))
}

fn mirror<W: Width>(a: Triple, across: Triple) -> Triple {
    let unit = normal::<W>(across);
    let twice = W::from(2.0) * wide_dot::<W>(unit, a);
    std::array::from_fn(|axis| (W::from(a[axis]) - W::from(unit[axis]) * twice).rounded())
}

fn interpolated<W: Width>(alpha: W, from: f32, to: f32) -> f32 {
    (W::from(from) + alpha * (W::from(to) - W::from(from))).rounded()
}

fn lerp<W: Width>(alpha: f32, from: f32, to: f32) -> f32 {
    interpolated(W::from(alpha), from, to)
}

fn smerp<W: Width>(alpha: f32, from: f32, to: f32) -> f32 {
    let alpha = W::from(alpha);
    let eased = W::from(3.0) * alpha * alpha - W::from(2.0) * alpha * alpha * alpha;
    interpolated(eased, from, to)
}

fn transposed(rows: Axes) -> Axes {
    [0, 1, 2].map(|column| rows.map(|row| row[column]))
}

fn inverted<W: Width>([x, y, z]: Axes) -> Axes {
    let cofactors = [cross::<W>(y, z), cross::<W>(z, x), cross::<W>(x, y)];
    let determinant = dot::<W>(x, cofactors[0]);
    transposed(cofactors.map(|row| divided::<W>(row, determinant)))
}

/// An entry of the table. Its angle is computed from a 32-bit pi, so a half turn's is not zero.
fn sine<W: Width>(angle: i32) -> f32 {
    let entry = (angle >> 2).rem_euclid(SINES);
    let radians = W::from(entry as f32) * W::from(2.0 * PI) / W::from(SINES as f32);
    radians.into().sin() as f32
}

fn sine_and_cosine<W: Width>(angle: i32) -> (f32, f32) {
    (sine::<W>(angle), sine::<W>(angle.wrapping_add(QUARTER_TURN)))
}

/// The matrices of the yaw, the pitch and the roll.
fn turns<W: Width>(angles: Angles) -> Triple<Axes> {
    let [(sp, cp), (sy, cy), (sr, cr)] = angles.map(sine_and_cosine::<W>);
    [
        [[cy, sy, 0.0], [-sy, cy, 0.0], [0.0, 0.0, 1.0]],
        [[cp, 0.0, sp], [0.0, 1.0, 0.0], [-sp, 0.0, cp]],
        [[1.0, 0.0, 0.0], [0.0, cr, -sr], [0.0, sr, cr]],
    ]
}

/// The world's axes after each turn, rounded in between.
fn composed<W: Width>(turns: Triple<Axes>) -> Axes {
    let world = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
    let turned = |axis, turn: Axes| turn.map(|row| sum_of_products::<W>(axis, row).rounded());
    world.map(|axis| turns.into_iter().fold(axis, turned))
}

fn un_axes<W: Width>(angles: Angles) -> Axes {
    composed::<W>(turns::<W>(angles))
}

/// Not quite the transpose of [`un_axes`], since the products come in another order.
fn axes<W: Width>(angles: Angles) -> Axes {
    let [mut yaw, pitch, roll] = turns::<W>(angles).map(transposed);
    // This shows only in the signs of the result's zeros.
    (yaw[0][2], yaw[2][0]) = (-0.0, -0.0);
    composed::<W>([roll, pitch, yaw])
}

/// Unlike `dot`, this adds the Y term last.
fn transformed<W: Width>(a: Triple, rows: Axes) -> Triple {
    let y_last = |[x, y, z]: Triple| [x, z, y];
    rows.map(|row| sum_of_products::<W>(y_last(a), y_last(row)).rounded())
}

fn rotated<W: Width>(a: Triple, angles: Angles) -> Triple {
    transformed::<W>(a, un_axes::<W>(angles))
}

fn unrotated<W: Width>(a: Triple, angles: Angles) -> Triple {
    transformed::<W>(a, axes::<W>(angles))
}

fn angle_of(rise: f32, run: f32, half_turn: f64) -> i32 {
    let units = f64::from(rise).atan2(run.into()) * half_turn / f64::from(PI);
    if units.is_nan() { i32::MIN } else { units as i32 }
}

fn aim<W: Width>([x, y, z]: Triple, half_turn: f64) -> Angles {
    [angle_of(z, size::<W>([x, y, 0.0]), half_turn), angle_of(y, x, half_turn), 0]
}

fn heading<W: Width>(a: Triple) -> Angles {
    aim::<W>(a, HALF_TURN_IN_CAST)
}

fn ortho_rotation<W: Width>([x, y, z]: Axes) -> Angles {
    let unrolled @ [pitch, yaw, _] = aim::<W>(x, HALF_TURN);
    let [_, right, _] = axes::<W>(unrolled);
    [pitch, yaw, angle_of(dot::<W>(z, right), dot::<W>(y, right), HALF_TURN)]
}

macro_rules! under_either_model {
    ($($name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {
        impl FloatModel {$(
            pub(super) fn $name(self, $($argument: $type),*) -> $result {
                match self {
                    Self::Single => $name::<f32>($($argument),*),
                    Self::X87 => $name::<f64>($($argument),*),
                }
            }
        )*}
    };
}

under_either_model! {
    dot(a: Triple, b: Triple) -> f32;
    size(a: Triple) -> f32;
    cross(a: Triple, b: Triple) -> Triple;
    divided(a: Triple, divisor: f32) -> Triple;
    normal(a: Triple) -> Triple;
    mirror(a: Triple, across: Triple) -> Triple;
    lerp(alpha: f32, from: f32, to: f32) -> f32;
    smerp(alpha: f32, from: f32, to: f32) -> f32;
    inverted(rows: Axes) -> Axes;
    axes(angles: Angles) -> Axes;
    un_axes(angles: Angles) -> Axes;
    rotated(a: Triple, angles: Angles) -> Triple;
    unrotated(a: Triple, angles: Angles) -> Triple;
    heading(a: Triple) -> Angles;
    ortho_rotation(rows: Axes) -> Angles;
}
