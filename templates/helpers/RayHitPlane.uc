// Whether a ray meets either face of P, at Start + Dir * T. T counts lengths of
// Dir, and is 0 from a Start on the plane. Any normal will do. False, with T
// zero, if P is behind, Dir is zero, or the ray is parallel to P or lies in it.
static final function bool RayHitPlane(vector Start, vector Dir, plane P, out float T)
{
	local vector N;
	local float Approach;

	N.X = P.X;
	N.Y = P.Y;
	N.Z = P.Z;
	Approach = N dot Dir;
	if (Approach != 0.0)
	{
		T = (P.W - (N dot Start)) / Approach;
		if (T >= 0.0)
			return true;
	}
	T = 0.0;
	return false;
}
