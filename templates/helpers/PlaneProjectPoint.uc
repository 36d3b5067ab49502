// The point on P that is nearest to Point. Expects a unit normal. With any
// other, the result is not on the plane.
static final function vector PlaneProjectPoint(plane P, vector Point)
{
	local vector N;

	N.X = P.X;
	N.Y = P.Y;
	N.Z = P.Z;
	return Point - N * ((N dot Point) - P.W);
}
