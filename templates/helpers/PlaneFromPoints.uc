// The plane through three points, with a unit normal along (B-A) cross (C-A),
// so their order decides which side is the front. False, with P zero, if they
// are in a line or two are the same. A tiny or thin triangle is fine.
static final function bool PlaneFromPoints(vector A, vector B, vector C, out plane P)
{
	local vector AB, AC, N;
	local float Products;

	AB = B - A;
	AC = C - A;
	N = AB cross AC;

	// A normal this much smaller than the products in it is only rounding.
	Products = Abs(AB.Y * AC.Z) + Abs(AB.Z * AC.X) + Abs(AB.X * AC.Y);
	if (Abs(N.X) + Abs(N.Y) + Abs(N.Z) <= Products * 0.000001)
		N = vect(0,0,0);

	if (!PlaneTryNormalize(MakePlane(N.X, N.Y, N.Z, 0.0), P))
		return false;
	P.W = PlaneNormal(P) dot A;
	return true;
}
