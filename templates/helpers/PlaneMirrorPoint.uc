// The mirror image of a position. Expects a unit normal. For a direction or a
// velocity use PlaneReflectVector, which ignores W.
static final function vector PlaneMirrorPoint(plane P, vector Point)
{
	local vector N;

	N.X = P.X;
	N.Y = P.Y;
	N.Z = P.Z;
	return Point - N * (2.0 * ((N dot Point) - P.W));
}
