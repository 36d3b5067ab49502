// A direction or velocity after a bounce off P, with its length kept. Expects a
// unit normal. It also turns one that is already leaving the plane.
static final function vector PlaneReflectVector(plane P, vector Dir)
{
	local vector N;

	N.X = P.X;
	N.Y = P.Y;
	N.Z = P.Z;
	return Dir - N * (2.0 * (N dot Dir));
}
