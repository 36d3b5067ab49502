//! The vector and rotator arithmetic of the natives, under either float model.

use std::f64::consts::TAU;
use std::ops::{Add, Mul, Sub};

use super::FloatModel;
use crate::Rotator;

pub type Triple<F = f32> = [F; 3];

/// Below this squared length `Normal()` is assumed to give a zero vector.
const SMALLEST_NORMAL_SQUARED: f32 = 1e-8;

/// The type of a native's intermediates.
trait Width: Copy + From<f32> + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {
    fn round_to_single(self) -> f32;
    fn root(self) -> Self;
    fn reciprocal(self) -> Self;
}

macro_rules! width {
    ($($float:ty),*) => {$(
        impl Width for $float {
            fn round_to_single(self) -> f32 {
                self as f32
            }

            fn root(self) -> Self {
                self.sqrt()
            }

            fn reciprocal(self) -> Self {
                1.0 / self
            }
        }
    )*};
}

width!(f32, f64);

fn sum_of_products<W: Width>(a: Triple, b: Triple) -> W {
    let [x, y, z] = std::array::from_fn(|axis| W::from(a[axis]) * W::from(b[axis]));
    (x + y) + z
}

fn dot<W: Width>(a: Triple, b: Triple) -> f32 {
    sum_of_products::<W>(a, b).round_to_single()
}

fn size<W: Width>(a: Triple) -> f32 {
    sum_of_products::<W>(a, a).root().round_to_single()
}

fn cross<W: Width>(a: Triple, b: Triple) -> Triple {
    let (a, b) = (a.map(W::from), b.map(W::from));
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| (a[i] * b[j] - a[j] * b[i]).round_to_single())
}

fn normal<W: Width>(a: Triple) -> Triple {
    let squared = sum_of_products::<W>(a, a);
    if squared.round_to_single() < SMALLEST_NORMAL_SQUARED {
        return [0.0; 3];
    }
    let factor = squared.root().reciprocal();
    a.map(|member| (W::from(member) * factor).round_to_single())
}

fn mirror<W: Width>(a: Triple, across: Triple) -> Triple {
    let unit = normal::<W>(across);
    let twice = W::from(2.0) * sum_of_products::<W>(unit, a);
    std::array::from_fn(|axis| (W::from(a[axis]) - W::from(unit[axis]) * twice).round_to_single())
}

macro_rules! under_either_model {
    ($($name:ident($($argument:ident),*) -> $result:ty;)*) => {
        impl FloatModel {$(
            pub(super) fn $name(self, $($argument: Triple),*) -> $result {
                match self {
                    Self::Single => $name::<f32>($($argument),*),
                    Self::X87 => $name::<f64>($($argument),*),
                }
            }
        )*}
    };
}

under_either_model! {
    dot(a, b) -> f32;
    size(a) -> f32;
    cross(a, b) -> Triple;
    normal(a) -> Triple;
    mirror(a, across) -> Triple;
}

/// The rows of the rotation's matrix.
pub fn rotation([pitch, yaw, roll]: [i32; 3]) -> Triple<Triple<f64>> {
    Rotator::new(pitch, yaw, roll).matrix()
}

/// The rows of the inverse rotation, which are the rotated axes.
pub fn inverse_rotation(angles: [i32; 3]) -> Triple<Triple<f64>> {
    let rows = rotation(angles);
    [0, 1, 2].map(|column| rows.map(|row| row[column]))
}

pub fn transform(rows: Triple<Triple<f64>>, a: Triple) -> Triple {
    let [x, y, z] = a.map(f64::from);
    rows.map(|row| (row[0] * x + row[1] * y + row[2] * z) as f32)
}

pub fn narrowed(a: Triple<f64>) -> Triple {
    // Adding zero turns the negative zeros of exact quarter turns into plain ones.
    a.map(|member| member as f32 + 0.0)
}

/// The rotator that points along `a`.
pub fn heading(a: Triple) -> [i32; 3] {
    let [x, y, z] = a.map(f64::from);
    [z.atan2(x.hypot(y)), y.atan2(x), 0.0].map(|angle| (angle * 65_536.0 / TAU).round() as i32)
}
