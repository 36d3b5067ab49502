// For UE1, UE2 and UE3: an actor's own maths, as mods write it, for `eval` and `compare`.
class Shell extends Projectile;

var float Bounciness;

simulated function Rebound(vector WallNormal, Actor Wall)
{
	local vector Relative;

	Relative = Velocity - Wall.Velocity;
	Velocity -= WallNormal * (1.0 + Bounciness) * (Relative dot WallNormal);
}

static function bool Crosses(vector From, vector To, vector WallPoint, vector WallNormal, out vector Hit)
{
	local float Approach, Part;

	Approach = (To - From) dot WallNormal;
	if (Abs(Approach) < 0.001)
		return false;
	Part = ((WallPoint - From) dot WallNormal) / Approach;
	Hit = From + (To - From) * Part;
	return Part >= 0.0 && Part <= 1.0;
}

defaultproperties
{
	Bounciness=0.5
}
