// Whether the path from Start to End touches an upright cylinder, ends included,
// first at Start + (End - Start) * T. T is from 0 to 1, and is 0 from inside or on
// the surface. A graze counts, and a path of no length is a point. For an actor,
// pass Location, CollisionRadius and CollisionHeight. False, with T zero, on a
// miss, if a size is negative, or for a NaN. Within 16000 units of the origin on
// each axis, the contact is within 0.05 of the surface.
static final function bool SegmentHitCylinder(vector Start, vector End, vector Center, float Radius, float HalfHeight, out float T)
{
	local vector Offset, Path;
	local float EnterT, LeaveT, BottomT, TopT, Run, Gap, Nearest, HalfChord;
	local bool bWithinHeight, bWithinRadius;

	T = 0.0;
	Offset = Center - Start;
	Path = End - Start;
	// Only a negative height or a NaN fails this test.
	if (!(HalfHeight >= 0.0 && VSize(Offset) + VSize(Path) >= 0.0))
		return false;
	bWithinHeight = Abs(Offset.Z) <= HalfHeight;
	bWithinRadius = Sqrt(Offset.X * Offset.X + Offset.Y * Offset.Y) <= Radius;
	if (bWithinHeight && bWithinRadius)
		return true;

	// Keep the part of the path that is between the bottom and the top.
	LeaveT = 1.0;
	if (Path.Z != 0.0)
	{
		BottomT = (Offset.Z - HalfHeight) / Path.Z;
		TopT = (Offset.Z + HalfHeight) / Path.Z;
		EnterT = FMax(EnterT, FMin(BottomT, TopT));
		LeaveT = FMin(LeaveT, FMax(BottomT, TopT));
	}
	else if (!bWithinHeight)
		return false;

	// Of that, keep the part that is within the circle, as seen from above. The
	// textbook formula subtracts two huge squares, and loses a small, far circle.
	Run = Sqrt(Path.X * Path.X + Path.Y * Path.Y);
	if (Run > 0.0)
	{
		Gap = Abs(Offset.X * Path.Y - Offset.Y * Path.X) / Run;
		if (!(Gap <= Radius))
			return false;
		Nearest = (Offset.X * Path.X + Offset.Y * Path.Y) / Run;
		HalfChord = Sqrt((Radius - Gap) * (Radius + Gap));
		EnterT = FMax(EnterT, (Nearest - HalfChord) / Run);
		LeaveT = FMin(LeaveT, (Nearest + HalfChord) / Run);
	}
	else if (!bWithinRadius)
		return false;

	if (!(EnterT <= LeaveT))
		return false;
	T = EnterT;
	return true;
}
