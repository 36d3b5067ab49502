// The velocity V after a bounce off the front of P. The part along the normal is
// turned round and keeps Restitution of its speed. The rest loses Friction of
// its speed. Expects both from 0 to 1, and a unit normal. A V that already leaves
// the front, or runs along it, is returned as it is, so nothing bounces twice.
static final function vector PlaneBounceVector(plane P, vector V, float Restitution, float Friction)
{
	local vector N, Inward;
	local float Approach;

	N.X = P.X;
	N.Y = P.Y;
	N.Z = P.Z;
	// On a slope, rounding tips what runs along it by up to a millionth.
	Approach = N dot V;
	if (Approach >= (Abs(N.X * V.X) + Abs(N.Y * V.Y) + Abs(N.Z * V.Z)) * -0.000001)
		return V;
	Inward = N * Approach;
	V = (V - Inward) * (1.0 - Friction) - Inward * Restitution;

	// A steep hit with no rebound can leave more rounding than that.
	Approach = N dot V;
	if (Approach < (Abs(N.X * V.X) + Abs(N.Y * V.Y) + Abs(N.Z * V.Z)) * -0.000001)
		V -= N * (2.0 * Approach);
	return V;
}
