// The same surface facing the other way. W changes sign too: negating only the
// normal would move the plane.
static final function plane PlaneFlip(plane P)
{
	P.X = -P.X;
	P.Y = -P.Y;
	P.Z = -P.Z;
	P.W = -P.W;
	return P;
}
