// The plane through three points, with a unit normal along (B-A) cross (C-A),
// so their order decides which side is the front. False, with P zero, if they
// are in a line or two are the same, or for a NaN. Within 16000 units of the
// origin on each axis, all three are within 0.05 of P, however tiny or thin the
// triangle is. The thinner it is, the less they fix its tilt.
static final function bool PlaneFromPoints(vector A, vector B, vector C, out plane P)
{
	local vector AB, AC, N;
	local float Size, Products;

	AB = B - A;
	AC = C - A;
	N = AB cross AC;

	// A normal far smaller than the products in it is only rounding. One that is
	// somewhat smaller is made again, from the part of AC that is square to AB.
	Size = Abs(N.X) + Abs(N.Y) + Abs(N.Z);
	Products = Abs(AB.Y * AC.Z) + Abs(AB.Z * AC.X) + Abs(AB.X * AC.Y);
	if (Size <= Products * 0.000001)
		N = vect(0,0,0);
	else if (Size < Products * 0.25 && (AB dot AB) > 0.0)
		N = AB cross (AC - AB * ((AB dot AC) / (AB dot AB)));

	if (!PlaneTryNormalize(MakePlane(N.X, N.Y, N.Z, 0.0), P))
		return false;
	P.W = PlaneNormal(P) dot A;
	return true;
}
