use std::fmt;
use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

/// Below this squared length, the script's `Normal()` gives a zero vector.
const SMALLEST_NORMAL_SQUARED: f32 = 1e-8;

/// UnrealScript's `vector`: a point or a direction. Z is up.
///
/// ```
/// use uplane::Vector;
///
/// assert_eq!(Vector::new(3.0, 0.0, 4.0).length(), 5.0);
/// assert_eq!(Vector::X.cross(Vector::Y), Vector::Z);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Vector {
    /// Forward.
    pub x: f32,
    /// Right.
    pub y: f32,
    /// Up.
    pub z: f32,
}

impl Vector {
    /// The origin.
    pub const ZERO: Self = Self::new(0.0, 0.0, 0.0);
    /// One unit forward.
    pub const X: Self = Self::new(1.0, 0.0, 0.0);
    /// One unit to the right.
    pub const Y: Self = Self::new(0.0, 1.0, 0.0);
    /// One unit up.
    pub const Z: Self = Self::new(0.0, 0.0, 1.0);

    /// A vector from its members.
    #[doc(alias = "vect")]
    #[inline]
    pub const fn new(x: f32, y: f32, z: f32) -> Self {
        Self { x, y, z }
    }

    /// `(x·x' + y·y') + z·z'`, rounded after each step and never fused. As in the engine, a zero
    /// is always a positive one.
    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.sum_of_products(other) + 0.0
    }

    #[inline]
    pub(super) fn sum_of_products(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// The cross product.
    #[inline]
    #[must_use]
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    /// The square root of the vector's dot product with itself.
    #[doc(alias = "VSize")]
    #[inline]
    pub fn length(self) -> f32 {
        self.sum_of_products(self).sqrt()
    }

    /// The same direction with a length of 1, or zero for a vector shorter than 0.0001.
    ///
    /// ```
    /// use uplane::Vector;
    ///
    /// assert_eq!(Vector::new(0.0, 0.0, -8.0).normalize_or_zero(), -Vector::Z);
    /// assert_eq!(Vector::new(0.00009, 0.0, 0.0).normalize_or_zero(), Vector::ZERO);
    /// ```
    #[doc(alias("Normal", "normalize"))]
    #[inline]
    #[must_use]
    pub fn normalize_or_zero(self) -> Self {
        if self.dot(self) < SMALLEST_NORMAL_SQUARED { Self::ZERO } else { self / self.length() }
    }

    /// Divides each member. The reciprocal that `/` takes would overflow for the smallest divisors.
    #[inline]
    pub(super) fn divided_by(self, divisor: f32) -> Self {
        Self::new(self.x / divisor, self.y / divisor, self.z / divisor)
    }

    /// How far from zero rounding may put the dot product of two vectors that are square to each other.
    pub(super) fn slack_of_dot(self, other: Self) -> f32 {
        self.abs_dot(other) * super::SLACK
    }

    /// The dot product with each term made positive. For a normal and half the size of an upright box,
    /// that is how far the box reaches along the normal.
    #[inline]
    pub(crate) fn abs_dot(self, other: Self) -> f32 {
        (self.x * other.x).abs() + (self.y * other.y).abs() + (self.z * other.z).abs()
    }
}

impl Add for Vector {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for Vector {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl Mul<f32> for Vector {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor, self.z * factor)
    }
}

impl Mul<Vector> for f32 {
    type Output = Vector;

    #[inline]
    fn mul(self, vector: Vector) -> Vector {
        vector * self
    }
}

/// As in the engine, this multiplies by the reciprocal, so a member may differ in its last bit
/// from its own quotient.
impl Div<f32> for Vector {
    type Output = Self;

    #[inline]
    fn div(self, divisor: f32) -> Self {
        self * (1.0 / divisor)
    }
}

impl AddAssign for Vector {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vector {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl MulAssign<f32> for Vector {
    #[inline]
    fn mul_assign(&mut self, factor: f32) {
        *self = *self * factor;
    }
}

impl DivAssign<f32> for Vector {
    #[inline]
    fn div_assign(&mut self, divisor: f32) {
        *self = *self / divisor;
    }
}

impl Neg for Vector {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y, -self.z)
    }
}

impl From<[f32; 3]> for Vector {
    fn from([x, y, z]: [f32; 3]) -> Self {
        Self::new(x, y, z)
    }
}

impl From<Vector> for [f32; 3] {
    fn from(Vector { x, y, z }: Vector) -> Self {
        [x, y, z]
    }
}

/// A literal for `defaultproperties`, such as `(X=4.0,Y=0.0,Z=9.0)`.
impl fmt::Display for Vector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::write_literal(f, &[self.x, self.y, self.z])
    }
}
