{% import "plane_list.uc" as list -%}
// The index of the plane through which a ray leaves the convex region behind
// Planes, at Start + Dir * T. It sees only planes that the ray moves towards, and
// T is never negative, so a shot that has just bounced off a face goes on. The
// lowest index wins a tie. -1, with T zero, if the ray never leaves.{{ list::remark() }}
static final function int RayLeaveHull(vector Start, vector Dir, {{ list::parameters() }}, out float T)
{
	local vector N;
	local float Approach, HitT;
	local int Index, Best{{ list::count_local() }};

	Best = -1;
	T = 0.0;
	Count = {{ list::count() }};
	for (Index = 0; Index < Count; Index++)
	{
		N.X = Planes[Index].X;
		N.Y = Planes[Index].Y;
		N.Z = Planes[Index].Z;
		// What PlaneBounceVector takes to run along a face does not leave through it.
		Approach = N dot Dir;
		if (Approach > (Abs(N.X * Dir.X) + Abs(N.Y * Dir.Y) + Abs(N.Z * Dir.Z)) * 0.000001)
		{
			HitT = (Planes[Index].W - (N dot Start)) / Approach;
			if (HitT <= 0.0)
				HitT = 0.0;
			if (HitT >= 0.0 && (Best < 0 || HitT < T))
			{
				Best = Index;
				T = HitT;
			}
		}
	}
	return Best;
}
