// A gate that a racer must pass through forwards. It tests the path between two ticks, and not
// where the pawn is, so no pawn is fast enough to skip it.
// For UE1, UE2 and UE3.
class FinishLine extends Object;

var vector Middle;
// The way that the race runs.
var rotator Facing;
var float HalfWidth, HalfHeight;

// Pass the pawn's Location at the last tick, and now.
static function bool IsPassed(vector Before, vector Now)
{
	local plane Gate;
	local vector Hit;

	Gate = class'PlaneMath'.static.PlaneFromRotation(default.Facing, default.Middle);
	// A pawn that stops on the line has passed it, and does not pass it again as it goes on.
	if (class'PlaneMath'.static.PlaneDistanceToPoint(Gate, Before) >= 0.0
		|| !class'PlaneMath'.static.SegmentHitPlane(Before, Now, Gate, Hit))
		return false;

	// The gate is upright, so what is left without the height is the way across it.
	Hit -= default.Middle;
	return Abs(Hit.Z) <= default.HalfHeight && Sqrt(Hit.X * Hit.X + Hit.Y * Hit.Y) <= default.HalfWidth;
}

defaultproperties
{
	Middle=(X=1000.0,Y=0.0,Z=128.0)
	Facing=(Pitch=0,Yaw=0,Roll=0)
	HalfWidth=256.0
	HalfHeight=128.0
}
