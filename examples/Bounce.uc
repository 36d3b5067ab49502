// One tick of a projectile that bounces off a plane.
// For UE1, UE2 and UE3.
class Bounce extends Object;

// Moves the projectile for DeltaTime seconds, and returns whether it bounced.
static function bool Fly(out vector Position, out vector Motion, float DeltaTime, plane Wall)
{
	local float T;

	// With a velocity as the direction, T is the time until it hits.
	if (!class'PlaneMath'.static.RayHitPlane(Position, Motion, Wall, T)
		|| T > DeltaTime
		|| (class'PlaneMath'.static.PlaneNormal(Wall) dot Motion) > 0.0)
	{
		Position += Motion * DeltaTime;
		return false;
	}
	Position += Motion * T;
	Motion = class'PlaneMath'.static.PlaneReflectVector(Wall, Motion);
	Position += Motion * (DeltaTime - T);
	return true;
}

defaultproperties
{
}
