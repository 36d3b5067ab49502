//! The named functions.

use super::invocation::{Invocation, Run};
use crate::eval::maths::Axes;
use crate::eval::stored::Stored;
use crate::lang::Engine;
use crate::lang::natives::Native;
use crate::lang::natives::NativeType::{Bool, Float, Int, Text};
use crate::text::Code;

impl Invocation {
    /// Computes in `f64`, so that the result does not depend on the platform's `f32` library.
    fn real(&self, function: fn(f64) -> f64) -> Stored {
        (function(self.float(0).into()) as f32).into()
    }

    fn angle(&self) -> Stored {
        (f64::from(self.float(0)).atan2(self.float(1).into()) as f32).into()
    }

    fn flat(&self, position: usize) -> [f32; 3] {
        let [x, y, _] = self.vector(position);
        [x, y, 0.0]
    }

    fn lerp(&self, alpha: f32, from: usize) -> Stored {
        self.model.lerp(alpha, self.float(from), self.float(from + 1)).into()
    }

    fn three_vectors(&self) -> Axes {
        [0, 1, 2].map(|position| self.vector(position))
    }

    /// `Point`, then three points on the plane.
    fn projected_to_plane(&mut self) -> Stored {
        let [point, a, b, c] = [0, 1, 2, 3].map(|position| self.vector(position));
        let normal = self.model.normal(self.model.cross(minus(b, a), minus(c, a)));
        if normal == [0.0; 3] {
            let message =
                "these three points span no plane, and it is not known what UE3 gives then";
            self.failure = Some((Code::UnknownBehaviour, message));
        }
        let height = self.model.dot(minus(point, a), normal);
        minus(point, normal.map(|member| member * height)).into()
    }

    fn clamped_length(&self) -> Stored {
        let (vector, limit) = (self.vector(0), self.float(1));
        if self.model.size(vector) > limit {
            self.model.normal(vector).map(|member| member * limit).into()
        } else {
            vector.into()
        }
    }

    /// Writes the last three arguments.
    fn store_axes(&mut self, axes: Axes) -> Stored {
        let first = self.arguments.len() - axes.len();
        self.arguments.splice(first.., axes.map(Stored::from));
        Stored::NOTHING
    }

    fn characters(&self, start: usize, end: usize) -> Stored {
        self.text(0).chars().take(end).skip(start).collect::<String>().into()
    }

    /// The engine takes both ends for unsigned, so a negative one lies past the string's end.
    fn middle(&self, count: i32) -> Stored {
        let start = self.int(1);
        let [start, end] = [start, start.wrapping_add(count)].map(|at| at.cast_unsigned() as usize);
        self.characters(start, end)
    }

    /// How many characters `Left` and `Right` take.
    fn count(&self) -> usize {
        self.int(1).clamp(0, self.length()) as usize
    }

    fn length(&self) -> i32 {
        self.text(0).chars().count() as i32
    }

    fn log(&mut self) -> Stored {
        self.logged = Some(self.text(0).to_owned());
        Stored::NOTHING
    }
}

fn minus(a: [f32; 3], b: [f32; 3]) -> [f32; 3] {
    std::array::from_fn(|axis| a[axis] - b[axis])
}

fn least<T: PartialOrd>(a: T, b: T) -> T {
    if a <= b { a } else { b }
}

fn greatest<T: PartialOrd>(a: T, b: T) -> T {
    if a >= b { a } else { b }
}

fn clamp<T: PartialOrd>(value: T, low: T, high: T) -> T {
    if value < low {
        low
    } else if value < high {
        value
    } else {
        high
    }
}

/// A negative zero stays one.
fn magnitude(value: f32) -> f32 {
    if value >= 0.0 { value } else { -value }
}

/// A zero ends the string before it starts.
fn character(code: i32) -> String {
    match char::from_u32(code.cast_unsigned()) {
        Some('\0') => String::new(),
        found => found.unwrap_or(char::REPLACEMENT_CHARACTER).into(),
    }
}

fn signed_angle(angle: i32) -> i32 {
    (angle as i16).into()
}

#[rustfmt::skip]
pub fn function(native: &Native) -> Option<Run> {
    Some(match (native.name, native.parameters) {
        ("Min", _) => |c| least(c.int(0), c.int(1)).into(),
        ("Max", _) => |c| greatest(c.int(0), c.int(1)).into(),
        ("Clamp", _) => |c| clamp(c.int(0), c.int(1), c.int(2)).into(),

        ("Abs", _) => |c| magnitude(c.float(0)).into(),
        ("Sqrt", _) => |c| {
            c.warning = (c.float(0) < 0.0).then_some((Code::NegativeRoot, "this is the square root of a negative number; builds differ here"));
            c.float(0).sqrt().into()
        },
        ("Square", _) => |c| (c.float(0) * c.float(0)).into(),
        ("FMin", _) => |c| least(c.float(0), c.float(1)).into(),
        ("FMax", _) => |c| greatest(c.float(0), c.float(1)).into(),
        ("FClamp", _) => |c| clamp(c.float(0), c.float(1), c.float(2)).into(),
        ("Sin", _) => |c| c.real(f64::sin),
        ("Cos", _) => |c| c.real(f64::cos),
        ("Tan", _) => |c| c.real(f64::tan),
        ("Asin", _) => |c| c.real(f64::asin),
        ("Acos", _) => |c| c.real(f64::acos),
        ("Atan", [Float]) => |c| c.real(f64::atan),
        ("Atan", [Float, Float]) => |c| c.angle(),
        ("Atan2", _) => |c| c.angle(),
        ("Exp", _) => |c| c.real(f64::exp),
        ("Loge", _) => |c| c.real(f64::ln),
        ("Ceil", _) => |c| c.real(f64::ceil),
        ("Round", _) if native.returns == Some(Float) => |c| c.real(|x| (x + 0.5).floor()),
        ("Round", _) => |c| c.truncate(c.real(|x| (x + 0.5).floor()).float()).into(),
        ("FCeil", _) => |c| c.truncate(c.float(0).ceil()).into(),
        ("FFloor", _) => |c| c.truncate(c.float(0).floor()).into(),
        ("Lerp", [Float, Float, Float]) if native.engines.contains(&Engine::Ue1) => |c| c.lerp(c.float(0), 1),
        ("Lerp", [Float, Float, Float, Bool]) => |c| {
            c.lerp(if c.bool(3) { clamp(c.float(0), 0.0, 1.0) } else { c.float(0) }, 1)
        },
        ("Lerp", [Float, Float, Float]) => |c| c.lerp(c.float(2), 0),
        ("Smerp", _) => |c| c.model.smerp(c.float(0), c.float(1), c.float(2)).into(),

        ("VSize", _) => |c| c.model.size(c.vector(0)).into(),
        ("VSizeSq", _) => |c| c.model.dot(c.vector(0), c.vector(0)).into(),
        ("VSize2D", _) => |c| c.model.size(c.flat(0)).into(),
        ("VSizeSq2D", _) => |c| c.model.dot(c.flat(0), c.flat(0)).into(),
        ("Normal", _) => |c| c.model.normal(c.vector(0)).into(),
        ("Normal2D", _) => |c| c.model.normal(c.flat(0)).into(),
        ("IsZero", _) => |c| (c.vector(0) == [0.0; 3]).into(),
        ("MirrorVectorByNormal", _) => |c| c.model.mirror(c.vector(0), c.vector(1)).into(),
        ("ProjectOnTo", _) => |c| {
            let onto = c.vector(1);
            let factor = c.divide(c.model.dot(c.vector(0), onto), c.model.dot(onto, onto));
            onto.map(|member| member * factor).into()
        },
        ("VLerp", _) => |c| {
            let (from, to) = (c.vector(0), c.vector(1));
            [0, 1, 2].map(|axis| from[axis] + c.float(2) * (to[axis] - from[axis])).into()
        },
        ("NoZDot", _) => |c| c.model.dot(c.flat(0), c.flat(1)).into(),
        ("ClampLength", _) => |c| c.clamped_length(),
        ("PointProjectToPlane", _) => Invocation::projected_to_plane,

        ("GetAxes", _) => |c| c.store_axes(c.model.axes(c.rotator(0))),
        ("GetUnAxes", _) => |c| c.store_axes(c.model.un_axes(c.rotator(0))),
        ("Invert", _) => |c| c.store_axes(c.model.inverted(c.three_vectors())),
        ("OrthoRotation", _) => |c| c.model.ortho_rotation(c.three_vectors()).into(),
        ("Normalize", _) => |c| c.rotator(0).map(signed_angle).into(),
        ("NormalizeRotAxis", _) => |c| signed_angle(c.int(0)).into(),
        ("MakeRotator", _) => |c| [c.int(0), c.int(1), c.int(2)].into(),

        ("Len", _) => |c| c.length().into(),
        ("InStr", [Text, Text]) => |c| {
            c.text(0).find(c.text(1)).map_or(-1, |at| c.text(0)[..at].chars().count() as i32).into()
        },
        ("Mid", [Text, Int]) => |c| c.middle(u16::MAX.into()),
        ("Mid", [Text, Int, Int]) => |c| c.middle(c.int(2)),
        ("Left", _) => |c| c.characters(0, c.count()),
        ("Right", _) => |c| c.characters(c.length() as usize - c.count(), usize::MAX),
        ("Caps", _) => |c| c.text(0).to_ascii_uppercase().into(),
        ("Locs", _) => |c| c.text(0).to_ascii_lowercase().into(),
        ("Chr", _) => |c| character(c.int(0)).into(),
        ("Asc", _) => |c| c.text(0).chars().next().map_or(0, |first| first as i32).into(),

        ("Log" | "Warn" | "LogInternal" | "WarnInternal", _) => Invocation::log,
        _ => return None,
    })
}
