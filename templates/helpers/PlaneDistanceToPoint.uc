// How far Point is from P: positive in front, negative behind. Expects a unit
// normal. With any other, only the sign is right.
static final function float PlaneDistanceToPoint(plane P, vector Point)
{
	local vector N;

	N.X = P.X;
	N.Y = P.Y;
	N.Z = P.Z;
	return (N dot Point) - P.W;
}
