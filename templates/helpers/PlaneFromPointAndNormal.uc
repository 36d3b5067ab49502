// The plane through Point that faces along N. The normal comes FIRST, despite
// the name. N is kept as it is, so pass a unit vector if you need distances.
static final function plane PlaneFromPointAndNormal(vector N, vector Point)
{
	local plane P;

	P.X = N.X;
	P.Y = N.Y;
	P.Z = N.Z;
	P.W = N dot Point;
	return P;
}
