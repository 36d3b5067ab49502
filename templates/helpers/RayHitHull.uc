{% import "plane_list.uc" as list -%}
// Whether a ray enters the convex region behind Planes, at Start + Dir * T and
// through Planes[Face]. Touching an edge or sliding along a face counts. From
// inside or on the surface, or with an empty list, T is 0 and Face is -1. False,
// with both zero, on a miss, if Dir is zero and Start is outside, or for a NaN.{{ list::remark() }}
static final function bool RayHitHull(vector Start, vector Dir, {{ list::parameters() }}, out float T, out int Face)
{
	local vector N;
	local float Depth, Approach, HitT, EnterT, LeaveT;
	local int Index, EnterFace{{ list::count_local() }};
	local bool bLeaves;

	T = 0.0;
	Face = 0;
	EnterFace = -1;
	Count = {{ list::count() }};
	for (Index = 0; Index < Count; Index++)
	{
		N.X = Planes[Index].X;
		N.Y = Planes[Index].Y;
		N.Z = Planes[Index].Z;
		Depth = Planes[Index].W - (N dot Start);
		Approach = N dot Dir;
		// Only a NaN fails this test.
		if (!(Abs(Depth) + Abs(Approach) >= 0.0))
			return false;
		if (Depth < 0.0)
		{
			if (Approach >= 0.0)
				return false;
			HitT = Depth / Approach;
			if (EnterFace < 0 || HitT > EnterT)
			{
				EnterT = HitT;
				EnterFace = Index;
			}
		}
		else if (Approach > 0.0)
		{
			HitT = Depth / Approach;
			if (!bLeaves || HitT < LeaveT)
			{
				LeaveT = HitT;
				bLeaves = true;
			}
		}
	}
	if (bLeaves && LeaveT < EnterT)
		return false;
	T = EnterT;
	Face = EnterFace;
	return true;
}
