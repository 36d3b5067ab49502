// 1 if Point is in front of P, -1 if behind, 0 if within Tolerance of it.
// Expects a unit normal, and a Tolerance of zero or more. A NaN is on neither
// side, and gives 0 here and in the other helpers that give a side.
static final function int PlaneSide(plane P, vector Point, float Tolerance)
{
	local vector N;
	local float Dist;

	N.X = P.X;
	N.Y = P.Y;
	N.Z = P.Z;
	Dist = (N dot Point) - P.W;
	if (Dist > Tolerance)
		return 1;
	if (Dist < -Tolerance)
		return -1;
	return 0;
}
