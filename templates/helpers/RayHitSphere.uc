// Whether a ray meets the sphere S, first at Start + Dir * T. T is 0 from inside
// or on the surface, and a graze counts. False, with T zero, if S is behind or
// to one side, if Dir is zero and Start is outside, or for a NaN.
static final function bool RayHitSphere(vector Start, vector Dir, plane S, out float T)
{
	local vector Offset;
	local float Along, DirSquared, Nearest, Gap;

	T = 0.0;
	Offset.X = S.X - Start.X;
	Offset.Y = S.Y - Start.Y;
	Offset.Z = S.Z - Start.Z;
	DirSquared = Dir dot Dir;
	if (VSize(Offset) <= S.W && DirSquared >= 0.0)
		return true;

	Along = Offset dot Dir;
	if (Along <= 0.0 || DirSquared == 0.0)
		return false;

	// The textbook formula subtracts two huge squares, and loses a small, far sphere.
	Nearest = Along / DirSquared;
	Gap = VSize(Offset - Dir * Nearest);
	if (!(Gap <= S.W))
		return false;
	T = FMax(Nearest - Sqrt((S.W - Gap) * (S.W + Gap)) / Sqrt(DirSquared), 0.0);
	return true;
}
