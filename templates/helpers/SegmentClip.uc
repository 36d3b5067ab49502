// Cuts the path from Start to End down to the part in front of P or on it,
// which may be a single point. Any normal will do. False, with both ends left
// as they were, if all of it is behind, or for a NaN.
static final function bool SegmentClip(out vector Start, out vector End, plane P)
{
	local vector N;
	local float StartDist, EndDist;

	N.X = P.X;
	N.Y = P.Y;
	N.Z = P.Z;
	StartDist = (N dot Start) - P.W;
	EndDist = (N dot End) - P.W;
	if (StartDist < 0.0 && EndDist >= 0.0)
		Start = End + (Start - End) * (EndDist / (EndDist - StartDist));
	else if (StartDist >= 0.0 && EndDist < 0.0)
		End = Start + (End - Start) * (StartDist / (StartDist - EndDist));
	else
		return StartDist >= 0.0 && EndDist >= 0.0;
	return true;
}
