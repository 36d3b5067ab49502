// The point of the path from Start to End that is nearest to Point. Past either
// end it is exactly that end. If the path has no length, it is Start.
static final function vector SegmentClosestPoint(vector Start, vector End, vector Point)
{
	local vector Path;
	local float Along, PathSquared;

	Path = End - Start;
	Along = Path dot (Point - Start);
	if (Along <= 0.0)
		return Start;
	PathSquared = Path dot Path;
	if (Along >= PathSquared)
		return End;
	return Start + Path * (Along / PathSquared);
}
