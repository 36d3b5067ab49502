// The same plane with a unit normal. A zero normal divides by zero and gives
// NaN. When that can happen, use PlaneTryNormalize.
static final function plane PlaneNormalize(plane P)
{
	local vector N;
	local float Factor;

	N.X = P.X;
	N.Y = P.Y;
	N.Z = P.Z;
	Factor = 1.0 / VSize(N);
	P.X *= Factor;
	P.Y *= Factor;
	P.Z *= Factor;
	P.W *= Factor;
	return P;
}
