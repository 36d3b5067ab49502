//! The named functions.

use super::Kind::{self, Bool, Byte, Float, Int, Name, Rotator, Text, Vector};
use super::{Invocation, Native, SINCE_UE2, UE1_AND_UE2, UE2, UE3, native, procedure, signature};
use crate::eval::Stored;
use crate::eval::maths::Axes;
use crate::lang::{Engine, StructId};

const QUAT: Kind = Kind::Struct(StructId::QUAT);
const MATRIX: Kind = Kind::Struct(StructId::MATRIX);
const VECTOR_2D: Kind = Kind::Struct(StructId::VECTOR_2D);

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
            self.failure =
                Some("these three points span no plane, and it is not known what UE3 gives then");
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
pub static FUNCTIONS: &[Native] = &[
    native("Min", &[Int, Int], Int, |c| least(c.int(0), c.int(1)).into()),
    native("Max", &[Int, Int], Int, |c| greatest(c.int(0), c.int(1)).into()),
    native("Clamp", &[Int, Int, Int], Int, |c| clamp(c.int(0), c.int(1), c.int(2)).into()),

    native("Abs", &[Float], Float, |c| magnitude(c.float(0)).into()),
    native("Sqrt", &[Float], Float, |c| {
        c.warning = (c.float(0) < 0.0).then_some("the square root of a negative number; builds differ here");
        c.float(0).sqrt().into()
    }),
    native("Square", &[Float], Float, |c| (c.float(0) * c.float(0)).into()),
    native("FMin", &[Float, Float], Float, |c| least(c.float(0), c.float(1)).into()),
    native("FMax", &[Float, Float], Float, |c| greatest(c.float(0), c.float(1)).into()),
    native("FClamp", &[Float, Float, Float], Float, |c| clamp(c.float(0), c.float(1), c.float(2)).into()),
    native("Sin", &[Float], Float, |c| c.real(f64::sin)),
    native("Cos", &[Float], Float, |c| c.real(f64::cos)),
    native("Tan", &[Float], Float, |c| c.real(f64::tan)),
    native("Asin", &[Float], Float, |c| c.real(f64::asin)).only(SINCE_UE2),
    native("Acos", &[Float], Float, |c| c.real(f64::acos)).only(SINCE_UE2),
    native("Atan", &[Float], Float, |c| c.real(f64::atan)).only(&[Engine::Ue1, Engine::Ue3]),
    native("Atan", &[Float, Float], Float, |c| c.angle()).only(UE2),
    native("Atan2", &[Float, Float], Float, |c| c.angle()).only(UE3),
    native("Exp", &[Float], Float, |c| c.real(f64::exp)),
    native("Loge", &[Float], Float, |c| c.real(f64::ln)),
    native("Ceil", &[Float], Float, |c| c.real(f64::ceil)).only(UE2),
    native("Round", &[Float], Float, |c| c.real(|x| (x + 0.5).floor())).only(UE2),
    native("Round", &[Float], Int, |c| c.truncate(c.real(|x| (x + 0.5).floor()).float()).into()).only(UE3),
    native("FCeil", &[Float], Int, |c| c.truncate(c.float(0).ceil()).into()).only(UE3),
    native("FFloor", &[Float], Int, |c| c.truncate(c.float(0).floor()).into()).only(UE3),
    native("Lerp", &[Float, Float, Float], Float, |c| c.lerp(c.float(0), 1)).only(UE1_AND_UE2),
    native("Lerp", &[Float, Float, Float, Bool], Float, |c| {
        c.lerp(if c.bool(3) { clamp(c.float(0), 0.0, 1.0) } else { c.float(0) }, 1)
    }).only(UE2),
    native("Lerp", &[Float, Float, Float], Float, |c| c.lerp(c.float(2), 0)).only(UE3),
    native("Smerp", &[Float, Float, Float], Float, |c| c.model.smerp(c.float(0), c.float(1), c.float(2)).into()).only(UE1_AND_UE2),

    native("VSize", &[Vector], Float, |c| c.model.size(c.vector(0)).into()),
    native("VSizeSq", &[Vector], Float, |c| c.model.dot(c.vector(0), c.vector(0)).into()).only(UE3),
    native("VSize2D", &[Vector], Float, |c| c.model.size(c.flat(0)).into()).only(UE3),
    native("VSizeSq2D", &[Vector], Float, |c| c.model.dot(c.flat(0), c.flat(0)).into()).only(UE3),
    native("Normal", &[Vector], Vector, |c| c.model.normal(c.vector(0)).into()),
    native("Normal2D", &[Vector], Vector, |c| c.model.normal(c.flat(0)).into()).only(UE3),
    native("IsZero", &[Vector], Bool, |c| (c.vector(0) == [0.0; 3]).into()).only(UE3),
    native("MirrorVectorByNormal", &[Vector, Vector], Vector, |c| c.model.mirror(c.vector(0), c.vector(1)).into()),
    native("ProjectOnTo", &[Vector, Vector], Vector, |c| {
        let onto = c.vector(1);
        let factor = c.divide(c.model.dot(c.vector(0), onto), c.model.dot(onto, onto));
        onto.map(|member| member * factor).into()
    }).only(UE3),
    native("VLerp", &[Vector, Vector, Float], Vector, |c| {
        let (from, to) = (c.vector(0), c.vector(1));
        [0, 1, 2].map(|axis| from[axis] + c.float(2) * (to[axis] - from[axis])).into()
    }).only(UE3),
    native("NoZDot", &[Vector, Vector], Float, |c| c.model.dot(c.flat(0), c.flat(1)).into()).only(UE3),
    native("ClampLength", &[Vector, Float], Vector, |c| c.clamped_length()).only(UE3),
    native("PointProjectToPlane", &[Vector, Vector, Vector, Vector], Vector, Invocation::projected_to_plane).only(UE3),

    procedure("GetAxes", &[Rotator, Vector, Vector, Vector], |c| c.store_axes(c.model.axes(c.rotator(0)))).writing(&[1, 2, 3]),
    procedure("GetUnAxes", &[Rotator, Vector, Vector, Vector], |c| c.store_axes(c.model.un_axes(c.rotator(0)))).writing(&[1, 2, 3]),
    procedure("Invert", &[Vector, Vector, Vector], |c| c.store_axes(c.model.inverted(c.three_vectors()))).writing(&[0, 1, 2]).only(UE1_AND_UE2),
    native("OrthoRotation", &[Vector, Vector, Vector], Rotator, |c| c.model.ortho_rotation(c.three_vectors()).into()),
    native("Normalize", &[Rotator], Rotator, |c| c.rotator(0).map(signed_angle).into()),
    native("NormalizeRotAxis", &[Int], Int, |c| signed_angle(c.int(0)).into()).only(UE3),
    native("MakeRotator", &[Int, Int, Int], Rotator, |c| [c.int(0), c.int(1), c.int(2)].into()).only(UE3),

    native("Len", &[Text], Int, |c| c.length().into()).coercing(),
    native("InStr", &[Text, Text], Int, |c| {
        c.text(0).find(c.text(1)).map_or(-1, |at| c.text(0)[..at].chars().count() as i32).into()
    }).coercing(),
    native("Mid", &[Text, Int], Text, |c| c.middle(u16::MAX.into())).coercing(),
    native("Mid", &[Text, Int, Int], Text, |c| c.middle(c.int(2))).coercing(),
    native("Left", &[Text, Int], Text, |c| c.characters(0, c.count())).coercing(),
    native("Right", &[Text, Int], Text, |c| c.characters(c.length() as usize - c.count(), usize::MAX)).coercing(),
    native("Caps", &[Text], Text, |c| c.text(0).to_ascii_uppercase().into()).coercing(),
    native("Locs", &[Text], Text, |c| c.text(0).to_ascii_lowercase().into()).coercing().only(SINCE_UE2),
    native("Chr", &[Int], Text, |c| character(c.int(0)).into()),
    native("Asc", &[Text], Int, |c| c.text(0).chars().next().map_or(0, |first| first as i32).into()),

    procedure("Log", &[Text], Invocation::log).coercing().only(UE1_AND_UE2),
    procedure("Log", &[Text, Name], Invocation::log).coercing().only(UE1_AND_UE2),
    procedure("Warn", &[Text], Invocation::log).coercing().only(UE1_AND_UE2),
    procedure("LogInternal", &[Text], Invocation::log).coercing().only(UE3),
    procedure("LogInternal", &[Text, Name], Invocation::log).coercing().only(UE3),
    procedure("WarnInternal", &[Text], Invocation::log).coercing().only(UE3),

    // The rest of the maths in the `Object.uc` of UT2004 and of the UDK.
    signature("FCubicInterp", &[Float, Float, Float, Float, Float], Some(Float)).only(UE3),
    signature("FInterpEaseIn", &[Float, Float, Float, Float], Some(Float)).only(UE3),
    signature("FInterpEaseOut", &[Float, Float, Float, Float], Some(Float)).only(UE3),
    signature("FInterpEaseInOut", &[Float, Float, Float, Float], Some(Float)).only(UE3),
    signature("FPctByRange", &[Float, Float, Float], Some(Float)).only(UE3),
    signature("FInterpTo", &[Float, Float, Float, Float], Some(Float)).only(UE3),
    signature("FInterpConstantTo", &[Float, Float, Float, Float], Some(Float)).only(UE3),
    signature("VInterpTo", &[Vector, Vector, Float, Float], Some(Vector)).only(UE3),
    signature("InCylinder", &[Vector, Rotator, Float, Vector], Some(Bool)).only(UE3),
    signature("InCylinder", &[Vector, Rotator, Float, Vector, Bool], Some(Bool)).only(UE3),
    signature("PointDistToLine", &[Vector, Vector, Vector], Some(Float)).only(UE3),
    signature("PointDistToLine", &[Vector, Vector, Vector, Vector], Some(Float)).writing(&[3]).only(UE3),
    signature("PointDistToSegment", &[Vector, Vector, Vector], Some(Float)).only(UE3),
    signature("PointDistToSegment", &[Vector, Vector, Vector, Vector], Some(Float)).writing(&[3]).only(UE3),
    signature("PointDistToPlane", &[Vector, Rotator, Vector], Some(Float)).only(UE3),
    signature("PointDistToPlane", &[Vector, Rotator, Vector, Vector], Some(Float)).writing(&[3]).only(UE3),
    signature("GetDotDistance", &[VECTOR_2D, Vector, Vector, Vector, Vector], Some(Bool)).writing(&[0]).only(UE3),
    signature("GetAngularDistance", &[VECTOR_2D, Vector, Vector, Vector, Vector], Some(Bool)).writing(&[0]).only(UE3),
    signature("GetAngularFromDotDist", &[VECTOR_2D, VECTOR_2D], None).writing(&[0]).only(UE3),
    signature("GetAngularDegreesFromRadians", &[VECTOR_2D], None).writing(&[0]).only(UE3),
    signature("GetHeadingAngle", &[Vector], Some(Float)).only(UE3),
    signature("FindDeltaAngle", &[Float, Float], Some(Float)).only(UE3),
    signature("UnwindHeading", &[Float], Some(Float)).only(UE3),
    signature("FloatToByte", &[Float], Some(Byte)).only(UE3),
    signature("FloatToByte", &[Float, Bool], Some(Byte)).only(UE3),
    signature("ByteToFloat", &[Byte], Some(Float)).only(UE3),
    signature("ByteToFloat", &[Byte, Bool], Some(Float)).only(UE3),
    signature("GetRotatorAxis", &[Rotator, Int], Some(Vector)).only(UE3),
    signature("RLerp", &[Rotator, Rotator, Float], Some(Rotator)).only(UE3),
    signature("RLerp", &[Rotator, Rotator, Float, Bool], Some(Rotator)).only(UE3),
    signature("RTransform", &[Rotator, Rotator], Some(Rotator)).only(UE3),
    signature("RInterpTo", &[Rotator, Rotator, Float, Float], Some(Rotator)).only(UE3),
    signature("RInterpTo", &[Rotator, Rotator, Float, Float, Bool], Some(Rotator)).only(UE3),
    signature("RDiff", &[Rotator, Rotator], Some(Float)).only(UE3),
    signature("RSize", &[Rotator], Some(Float)).only(UE3),
    signature("ClampRotAxis", &[Int, Int, Int, Int], None).writing(&[1]).only(UE3),
    signature("ClampRotAxisFromBase", &[Int, Int, Int], Some(Int)).only(UE3),
    signature("ClampRotAxisFromRange", &[Int, Int, Int], Some(Int)).only(UE3),
    signature("SClampRotAxis", &[Float, Int, Int, Int, Int, Float], Some(Bool)).writing(&[2]).only(UE3),
    signature("TransformVectorByRotation", &[Rotator, Vector], Some(Vector)).only(UE3),
    signature("TransformVectorByRotation", &[Rotator, Vector, Bool], Some(Vector)).only(UE3),
    signature("TransformVector", &[MATRIX, Vector], Some(Vector)).only(UE3),
    signature("InverseTransformVector", &[MATRIX, Vector], Some(Vector)).only(UE3),
    signature("TransformNormal", &[MATRIX, Vector], Some(Vector)).only(UE3),
    signature("InverseTransformNormal", &[MATRIX, Vector], Some(Vector)).only(UE3),
    signature("MakeRotationTranslationMatrix", &[Vector, Rotator], Some(MATRIX)).only(UE3),
    signature("MakeRotationMatrix", &[Rotator], Some(MATRIX)).only(UE3),
    signature("MatrixGetRotator", &[MATRIX], Some(Rotator)).only(UE3),
    signature("MatrixGetOrigin", &[MATRIX], Some(Vector)).only(UE3),
    signature("QuatProduct", &[QUAT, QUAT], Some(QUAT)).only(SINCE_UE2),
    signature("QuatDot", &[QUAT, QUAT], Some(Float)).only(UE3),
    signature("QuatInvert", &[QUAT], Some(QUAT)).only(SINCE_UE2),
    signature("QuatRotateVector", &[QUAT, Vector], Some(Vector)).only(SINCE_UE2),
    signature("QuatFindBetween", &[Vector, Vector], Some(QUAT)).only(SINCE_UE2),
    signature("QuatFromAxisAndAngle", &[Vector, Float], Some(QUAT)).only(SINCE_UE2),
    signature("QuatFromRotator", &[Rotator], Some(QUAT)).only(SINCE_UE2),
    signature("QuatToRotator", &[QUAT], Some(Rotator)).only(SINCE_UE2),
    signature("QuatSlerp", &[QUAT, QUAT, Float], Some(QUAT)).only(SINCE_UE2),
    signature("QuatSlerp", &[QUAT, QUAT, Float, Bool], Some(QUAT)).only(UE3),
    signature("vect2d", &[Float, Float], Some(VECTOR_2D)).only(UE3),
    signature("GetRangeValueByPct", &[VECTOR_2D, Float], Some(Float)).only(UE3),
    signature("GetRangePctByValue", &[VECTOR_2D, Float], Some(Float)).only(UE3),
    signature("GetMappedRangeValue", &[VECTOR_2D, VECTOR_2D, Float], Some(Float)).only(UE3),
    signature("InStr", &[Text, Text, Bool], Some(Int)).coercing().only(UE3),
    signature("InStr", &[Text, Text, Bool, Bool], Some(Int)).coercing().only(UE3),
    signature("InStr", &[Text, Text, Bool, Bool, Int], Some(Int)).coercing().only(UE3),
];

/// Whether a native function of that name takes a vector at that position.
pub fn native_takes_vector(name: &str, position: usize) -> bool {
    let mut named = FUNCTIONS.iter().filter(|native| native.name.eq_ignore_ascii_case(name));
    named.any(|native| native.parameters.get(position) == Some(&Vector))
}

/// Other functions of `Object`: they exist, so a call is no error until it is reached.
#[rustfmt::skip]
pub const NOT_MODELLED: &[&str] = &[
    "NameOf", "Rand", "FRand", "VRand", "RotRand", "RandRange", "VRandCone", "VRandCone2",
    "IsA", "ClassIsChildOf", "GetEnum", "DynamicLoadObject", "FindObject", "Localize",
    "GotoState", "IsInState", "GetStateName", "GetFuncName", "Enable", "Disable",
    "GetPropertyText", "SetPropertyText", "SaveConfig", "StaticSaveConfig", "ResetConfig",
    "ClearConfig", "StaticClearConfig", "PushState", "PopState", "IsChildState", "IsPendingKill",
    "Repl", "Split", "Divide", "StrCmp", "Eval", "ToHex", "GetItemName", "ReplaceText", "GetRightMost",
    "JoinArray", "SplitString", "ParseStringIntoArray", "PathName", "GetPackageName", "ScriptTrace",
    "MatrixGetAxis", "MakeColor", "LerpColor", "MakeLinearColor", "ColorToLinearColor",
    "InterpCurveEval", "InterpCurveGetOutputRange", "InterpCurveGetInputDomain",
    "EvalInterpCurveFloat", "EvalInterpCurveVector", "EvalInterpCurveVector2D",
];

/// The natives, most of them `Actor`'s, that maths is commonly mixed with and that need a world.
#[rustfmt::skip]
pub const NEEDS_GAME: &[&str] = &[
    "Trace", "FastTrace", "Spawn", "Destroy", "Move", "MoveSmooth", "SetLocation", "SetRotation",
    "SetPhysics", "SetBase", "SetCollision", "SetCollisionSize", "SetTimer", "PlaySound", "MakeNoise",
    "Rand", "FRand", "VRand", "RotRand", "RandRange", "VRandCone", "VRandCone2",
];
