// The plane turned about the world's origin, not about a point on it. Engines
// use a table of sines, so allow 0.002 on each member of a unit normal.
static final function plane PlaneRotate(plane P, rotator R)
{
	local vector N;

	N = PlaneNormal(P) >> R;
	P.X = N.X;
	P.Y = N.Y;
	P.Z = N.Z;
	return P;
}
