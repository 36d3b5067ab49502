// The same plane with a unit normal, however short or long P's is. False, with
// Result zero, if it is zero or P holds a NaN. The last digit can differ from
// PlaneNormalize's.
static final function bool PlaneTryNormalize(plane P, out plane Result)
{
	local vector N;
	local float Largest, Size;

	// Scaling first keeps the squares inside VSize within a float's range.
	Largest = FMax(Abs(P.X), FMax(Abs(P.Y), Abs(P.Z)));
	if (Largest > 0.0)
	{
		N.X = P.X / Largest;
		N.Y = P.Y / Largest;
		N.Z = P.Z / Largest;
		Size = VSize(N);
	}

	// A NaN fails these tests.
	if (Size > 0.0 && Abs(P.W) >= 0.0)
	{
		Result.X = N.X / Size;
		Result.Y = N.Y / Size;
		Result.Z = N.Z / Size;
		Result.W = P.W / Size / Largest;
		return true;
	}
	Result.X = 0.0;
	Result.Y = 0.0;
	Result.Z = 0.0;
	Result.W = 0.0;
	return false;
}
