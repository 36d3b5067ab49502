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
	Approach = N dot V;
	if (Approach >= 0.0)
		return V;
	Inward = N * Approach;
	return (V - Inward) * (1.0 - Friction) - Inward * Restitution;
}
