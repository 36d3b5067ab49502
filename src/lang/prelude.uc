// The types and constants that every class has from Object.
class Object;

const MaxInt = 0x7fffffff;
const Pi = 3.1415926535897932;

// StructId's constants name the first six by position.
struct Vector { var float X, Y, Z; };
struct Plane extends Vector { var float W; };
struct Rotator { var int Pitch, Yaw, Roll; };
struct Quat { var float X, Y, Z, W; };
struct Matrix { var plane XPlane, YPlane, ZPlane, WPlane; };
struct Vector2D { var float X, Y; };

struct Coords { var vector Origin, XAxis, YAxis, ZAxis; };
struct Color { var byte R, G, B, A; };
struct Range { var float Min, Max; };
struct Box { var vector Min, Max; var byte IsValid; };
struct BoundingBox extends Box {};
struct BoundingVolume extends Box { var plane Sphere; };
struct Vector4 { var float X, Y, Z, W; };

const INDEX_NONE = -1;
const RadToDeg = 57.29577951308232;
const DegToRad = 0.017453292519943296;
const UnrRotToRad = 0.00009587379924285;
const RadToUnrRot = 10430.3783504704527;
const DegToUnrRot = 182.0444;
const UnrRotToDeg = 0.00549316540360483;
