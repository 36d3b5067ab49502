// The part of Dir that runs along P. Expects a unit normal. The result is
// shorter than Dir, and zero if Dir points straight at the plane.
static final function vector PlaneSlideVector(plane P, vector Dir)
{
	local vector N;

	N.X = P.X;
	N.Y = P.Y;
	N.Z = P.Z;
	return Dir - N * (N dot Dir);
}
