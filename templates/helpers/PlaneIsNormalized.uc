// Whether the normal has unit length: its square is within 0.0002 of 1. One
// written with four or more decimals passes. (0.707, 0, 0.707) does not.
static final function bool PlaneIsNormalized(plane P)
{
	local vector N;

	N.X = P.X;
	N.Y = P.Y;
	N.Z = P.Z;
	return Abs((N dot N) - 1.0) <= 0.0002;
}
