// Whether the sphere S touches P, from either side, after moving by Dir * T. T
// is 0 if it already does. Expects a unit normal. False, with T zero, if S is
// moving away, moving parallel to P or not moving, or for a NaN.
static final function bool SphereSweepPlane(plane S, vector Dir, plane P, out float T)
{
	local vector N, Center;
	local float Dist, Gap, Approach;

	T = 0.0;
	N.X = P.X;
	N.Y = P.Y;
	N.Z = P.Z;
	Center.X = S.X;
	Center.Y = S.Y;
	Center.Z = S.Z;
	Dist = (N dot Center) - P.W;
	Gap = Abs(Dist) - S.W;
	Approach = N dot Dir;
	if (Gap <= 0.0 && Abs(Approach) >= 0.0)
		return true;

	if (Dist > 0.0)
		Approach = -Approach;
	if (Gap > 0.0 && Approach > 0.0)
	{
		T = Gap / Approach;
		return true;
	}
	return false;
}
