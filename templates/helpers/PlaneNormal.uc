// The normal of a plane, or the centre of a sphere. Use this wherever you need
// a vector: a plane as an operand of dot compiles, and crashes UT2003.
static final function vector PlaneNormal(plane P)
{
	local vector N;

	N.X = P.X;
	N.Y = P.Y;
	N.Z = P.Z;
	return N;
}
