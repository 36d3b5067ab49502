// The plane turned about the world's origin, not about a point on it. The engine's
// table of sines ignores the two low bits of each angle, so each member of a
// unit normal may be up to 0.001 from the exact turn.
static final function plane PlaneRotate(plane P, rotator R)
{
	local vector N;

	N.X = P.X;
	N.Y = P.Y;
	N.Z = P.Z;
	N = N >> R;
	P.X = N.X;
	P.Y = N.Y;
	P.Z = N.Z;
	return P;
}
