// The plane moved by Offset. Any normal will do. Not for spheres.
static final function plane PlaneTranslate(plane P, vector Offset)
{
	local vector N;

	N.X = P.X;
	N.Y = P.Y;
	N.Z = P.Z;
	P.W += N dot Offset;
	return P;
}
