// For UE1, UE2 and UE3: plane code with the usual mistakes of old mods, for `check` and `compare`.
class OldMod extends Object;

static function bool IsAbove(plane Ground, vector Spot)
{
	return (Ground dot Spot) > Ground.W;
}

static function float DistToPlane(plane P, vector Spot)
{
	return P.X * Spot.X + P.Y * Spot.Y + P.Z * Spot.Z + P.W;
}

static function plane PlaneNormalize(plane P)
{
	local float Size;

	Size = Sqrt(P.X * P.X + P.Y * P.Y + P.Z * P.Z);
	P.X /= Size;
	P.Y /= Size;
	P.Z /= Size;
	P.W /= Size;
	return P;
}

defaultproperties
{
}
