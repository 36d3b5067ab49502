// Whether the path from Start to End meets P, ends included, and where. If it
// lies in the plane, Hit is Start. Any normal will do. False, with Hit zero, if
// both ends are on one side, or for a NaN.
static final function bool SegmentHitPlane(vector Start, vector End, plane P, out vector Hit)
{
	local vector N;
	local float StartDist, EndDist;

	N.X = P.X;
	N.Y = P.Y;
	N.Z = P.Z;
	StartDist = (N dot Start) - P.W;
	EndDist = (N dot End) - P.W;
	if ((StartDist <= 0.0 && EndDist >= 0.0) || (StartDist >= 0.0 && EndDist <= 0.0))
	{
		if (StartDist == 0.0)
			Hit = Start;
		else if (EndDist == 0.0)
			Hit = End;
		else
			Hit = Start + (End - Start) * (StartDist / (StartDist - EndDist));
		return true;
	}
	Hit = vect(0,0,0);
	return false;
}
