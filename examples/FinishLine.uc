// Whether a pawn has crossed a finish line, which faces the way that the race runs.
// For UE1, UE2 and UE3.
class FinishLine extends Object;

var plane Line;

// Pass the pawn's Location, CollisionRadius and CollisionHeight.
static function string Progress(vector Center, float Radius, float HalfHeight)
{
	switch (class'PlaneMath'.static.CylinderPlaneSide(Center, Radius, HalfHeight, default.Line))
	{
		case 1:
			return "across";
		case 0:
			return "on the line";
	}
	return "racing";
}

defaultproperties
{
	Line=(X=1.0,Y=0.0,Z=0.0,W=1000.0)
}
