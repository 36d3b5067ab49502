// A camera that tells what may be in its picture. It knows nothing of walls, so trace to whatever
// passes this test.
// For UE1.
// In later engines, declare Sides as array<plane>, and leave Count out.
class Lookout extends Object;

var vector Eye;
var rotator Facing;
var float FovDegrees, Aspect;

// Pass an actor's Location, and the radius of a sphere around all of it.
static function bool IsInView(vector Center, float Radius)
{
	local plane Sides[15], Bounds;
	local int Count;

	// To test many actors, make the sides once and keep them.
	class'PlaneMath'.static.HullFromView(default.Eye, default.Facing, default.FovDegrees, default.Aspect, Sides, Count);
	Bounds = class'PlaneMath'.static.MakeSphere(Center, Radius);
	return !class'PlaneMath'.static.HullCullsSphere(Sides, Count, Bounds);
}

defaultproperties
{
	Eye=(X=0.0,Y=0.0,Z=64.0)
	Facing=(Pitch=0,Yaw=0,Roll=0)
	FovDegrees=90.0
	Aspect=1.6
}
