// The plane moved by Offset. Any normal will do. Not for spheres.
static final function plane PlaneTranslate(plane P, vector Offset)
{
	P.W += PlaneNormal(P) dot Offset;
	return P;
}
