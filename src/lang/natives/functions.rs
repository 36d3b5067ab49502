//! The named functions of `Object`.

use super::native::NativeType::{
    Bool, Byte, Float, Int, Matrix, Name, Quat, Rotator, Text, Vector, Vector2D,
};
use super::native::{Native, SINCE_UE2, UE1_AND_UE2, UE2, UE3, function, procedure};
use crate::lang::Engine;

/// A function with optional parameters is listed once for each number of arguments.
#[rustfmt::skip]
pub static FUNCTIONS: &[Native] = &[
    function("Min", &[Int, Int], Int),
    function("Max", &[Int, Int], Int),
    function("Clamp", &[Int, Int, Int], Int),

    function("Abs", &[Float], Float),
    function("Sqrt", &[Float], Float),
    function("Square", &[Float], Float),
    function("FMin", &[Float, Float], Float),
    function("FMax", &[Float, Float], Float),
    function("FClamp", &[Float, Float, Float], Float),
    function("Sin", &[Float], Float),
    function("Cos", &[Float], Float),
    function("Tan", &[Float], Float),
    function("Asin", &[Float], Float).only(SINCE_UE2),
    function("Acos", &[Float], Float).only(SINCE_UE2),
    function("Atan", &[Float], Float).only(&[Engine::Ue1, Engine::Ue3]),
    function("Atan", &[Float, Float], Float).only(UE2),
    function("Atan2", &[Float, Float], Float).only(UE3),
    function("Exp", &[Float], Float),
    function("Loge", &[Float], Float),
    function("Ceil", &[Float], Float).only(UE2),
    function("Round", &[Float], Float).only(UE2),
    function("Round", &[Float], Int).only(UE3),
    function("FCeil", &[Float], Int).only(UE3),
    function("FFloor", &[Float], Int).only(UE3),
    function("Lerp", &[Float, Float, Float], Float).only(UE1_AND_UE2),
    function("Lerp", &[Float, Float, Float, Bool], Float).only(UE2),
    function("Lerp", &[Float, Float, Float], Float).only(UE3),
    function("Smerp", &[Float, Float, Float], Float).only(UE1_AND_UE2),

    function("VSize", &[Vector], Float),
    function("VSizeSq", &[Vector], Float).only(UE3),
    function("VSize2D", &[Vector], Float).only(UE3),
    function("VSizeSq2D", &[Vector], Float).only(UE3),
    function("Normal", &[Vector], Vector),
    function("Normal2D", &[Vector], Vector).only(UE3),
    function("IsZero", &[Vector], Bool).only(UE3),
    function("MirrorVectorByNormal", &[Vector, Vector], Vector),
    function("ProjectOnTo", &[Vector, Vector], Vector).only(UE3),
    function("VLerp", &[Vector, Vector, Float], Vector).only(UE3),
    function("NoZDot", &[Vector, Vector], Float).only(UE3),
    function("ClampLength", &[Vector, Float], Vector).only(UE3),
    function("PointProjectToPlane", &[Vector, Vector, Vector, Vector], Vector).only(UE3),

    procedure("GetAxes", &[Rotator, Vector, Vector, Vector]).writing(&[1, 2, 3]),
    procedure("GetUnAxes", &[Rotator, Vector, Vector, Vector]).writing(&[1, 2, 3]),
    procedure("Invert", &[Vector, Vector, Vector]).writing(&[0, 1, 2]).only(UE1_AND_UE2),
    function("OrthoRotation", &[Vector, Vector, Vector], Rotator),
    function("Normalize", &[Rotator], Rotator),
    function("NormalizeRotAxis", &[Int], Int).only(UE3),
    function("MakeRotator", &[Int, Int, Int], Rotator).only(UE3),

    function("Len", &[Text], Int).coercing(),
    function("InStr", &[Text, Text], Int).coercing(),
    function("Mid", &[Text, Int], Text).coercing(),
    function("Mid", &[Text, Int, Int], Text).coercing(),
    function("Left", &[Text, Int], Text).coercing(),
    function("Right", &[Text, Int], Text).coercing(),
    function("Caps", &[Text], Text).coercing(),
    function("Locs", &[Text], Text).coercing().only(SINCE_UE2),
    function("Chr", &[Int], Text),
    function("Asc", &[Text], Int),

    procedure("Log", &[Text]).coercing().only(UE1_AND_UE2),
    procedure("Log", &[Text, Name]).coercing().only(UE1_AND_UE2),
    procedure("Warn", &[Text]).coercing().only(UE1_AND_UE2),
    procedure("LogInternal", &[Text]).coercing().only(UE3),
    procedure("LogInternal", &[Text, Name]).coercing().only(UE3),
    procedure("WarnInternal", &[Text]).coercing().only(UE3),

    // The rest of the maths in the `Object.uc` of UT2004 and of the UDK.
    function("FCubicInterp", &[Float, Float, Float, Float, Float], Float).only(UE3),
    function("FInterpEaseIn", &[Float, Float, Float, Float], Float).only(UE3),
    function("FInterpEaseOut", &[Float, Float, Float, Float], Float).only(UE3),
    function("FInterpEaseInOut", &[Float, Float, Float, Float], Float).only(UE3),
    function("FPctByRange", &[Float, Float, Float], Float).only(UE3),
    function("FInterpTo", &[Float, Float, Float, Float], Float).only(UE3),
    function("FInterpConstantTo", &[Float, Float, Float, Float], Float).only(UE3),
    function("VInterpTo", &[Vector, Vector, Float, Float], Vector).only(UE3),
    function("InCylinder", &[Vector, Rotator, Float, Vector], Bool).only(UE3),
    function("InCylinder", &[Vector, Rotator, Float, Vector, Bool], Bool).only(UE3),
    function("PointDistToLine", &[Vector, Vector, Vector], Float).only(UE3),
    function("PointDistToLine", &[Vector, Vector, Vector, Vector], Float).writing(&[3]).only(UE3),
    function("PointDistToSegment", &[Vector, Vector, Vector], Float).only(UE3),
    function("PointDistToSegment", &[Vector, Vector, Vector, Vector], Float).writing(&[3]).only(UE3),
    function("PointDistToPlane", &[Vector, Rotator, Vector], Float).only(UE3),
    function("PointDistToPlane", &[Vector, Rotator, Vector, Vector], Float).writing(&[3]).only(UE3),
    function("GetDotDistance", &[Vector2D, Vector, Vector, Vector, Vector], Bool).writing(&[0]).only(UE3),
    function("GetAngularDistance", &[Vector2D, Vector, Vector, Vector, Vector], Bool).writing(&[0]).only(UE3),
    procedure("GetAngularFromDotDist", &[Vector2D, Vector2D]).writing(&[0]).only(UE3),
    procedure("GetAngularDegreesFromRadians", &[Vector2D]).writing(&[0]).only(UE3),
    function("GetHeadingAngle", &[Vector], Float).only(UE3),
    function("FindDeltaAngle", &[Float, Float], Float).only(UE3),
    function("UnwindHeading", &[Float], Float).only(UE3),
    function("FloatToByte", &[Float], Byte).only(UE3),
    function("FloatToByte", &[Float, Bool], Byte).only(UE3),
    function("ByteToFloat", &[Byte], Float).only(UE3),
    function("ByteToFloat", &[Byte, Bool], Float).only(UE3),
    function("GetRotatorAxis", &[Rotator, Int], Vector).only(UE3),
    function("RLerp", &[Rotator, Rotator, Float], Rotator).only(UE3),
    function("RLerp", &[Rotator, Rotator, Float, Bool], Rotator).only(UE3),
    function("RTransform", &[Rotator, Rotator], Rotator).only(UE3),
    function("RInterpTo", &[Rotator, Rotator, Float, Float], Rotator).only(UE3),
    function("RInterpTo", &[Rotator, Rotator, Float, Float, Bool], Rotator).only(UE3),
    function("RDiff", &[Rotator, Rotator], Float).only(UE3),
    function("RSize", &[Rotator], Float).only(UE3),
    procedure("ClampRotAxis", &[Int, Int, Int, Int]).writing(&[1]).only(UE3),
    function("ClampRotAxisFromBase", &[Int, Int, Int], Int).only(UE3),
    function("ClampRotAxisFromRange", &[Int, Int, Int], Int).only(UE3),
    function("SClampRotAxis", &[Float, Int, Int, Int, Int, Float], Bool).writing(&[2]).only(UE3),
    function("TransformVectorByRotation", &[Rotator, Vector], Vector).only(UE3),
    function("TransformVectorByRotation", &[Rotator, Vector, Bool], Vector).only(UE3),
    function("TransformVector", &[Matrix, Vector], Vector).only(UE3),
    function("InverseTransformVector", &[Matrix, Vector], Vector).only(UE3),
    function("TransformNormal", &[Matrix, Vector], Vector).only(UE3),
    function("InverseTransformNormal", &[Matrix, Vector], Vector).only(UE3),
    function("MakeRotationTranslationMatrix", &[Vector, Rotator], Matrix).only(UE3),
    function("MakeRotationMatrix", &[Rotator], Matrix).only(UE3),
    function("MatrixGetRotator", &[Matrix], Rotator).only(UE3),
    function("MatrixGetOrigin", &[Matrix], Vector).only(UE3),
    function("QuatProduct", &[Quat, Quat], Quat).only(SINCE_UE2),
    function("QuatDot", &[Quat, Quat], Float).only(UE3),
    function("QuatInvert", &[Quat], Quat).only(SINCE_UE2),
    function("QuatRotateVector", &[Quat, Vector], Vector).only(SINCE_UE2),
    function("QuatFindBetween", &[Vector, Vector], Quat).only(SINCE_UE2),
    function("QuatFromAxisAndAngle", &[Vector, Float], Quat).only(SINCE_UE2),
    function("QuatFromRotator", &[Rotator], Quat).only(SINCE_UE2),
    function("QuatToRotator", &[Quat], Rotator).only(SINCE_UE2),
    function("QuatSlerp", &[Quat, Quat, Float], Quat).only(SINCE_UE2),
    function("QuatSlerp", &[Quat, Quat, Float, Bool], Quat).only(UE3),
    function("vect2d", &[Float, Float], Vector2D).only(UE3),
    function("GetRangeValueByPct", &[Vector2D, Float], Float).only(UE3),
    function("GetRangePctByValue", &[Vector2D, Float], Float).only(UE3),
    function("GetMappedRangeValue", &[Vector2D, Vector2D, Float], Float).only(UE3),
    function("InStr", &[Text, Text, Bool], Int).coercing().only(UE3),
    function("InStr", &[Text, Text, Bool, Bool], Int).coercing().only(UE3),
    function("InStr", &[Text, Text, Bool, Bool, Int], Int).coercing().only(UE3),
];

/// Every engine's versions of the function with that name.
pub fn functions_named(name: &str) -> impl Iterator<Item = &'static Native> {
    FUNCTIONS.iter().filter(move |native| native.name.eq_ignore_ascii_case(name))
}

/// Whether a native function of that name takes a vector at that position.
pub fn native_takes_vector(name: &str, position: usize) -> bool {
    functions_named(name).any(|native| native.parameters.get(position) == Some(&Vector))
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
