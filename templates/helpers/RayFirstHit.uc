{% import "plane_list.uc" as list -%}
// The index of the first plane that a ray meets, at Start + Dir * T. The lowest
// index wins a tie. -1, with T zero, if the list is empty or RayHitPlane would
// miss them all. Planes have no edges.{{ list::remark() }}
static final function int RayFirstHit(vector Start, vector Dir, {{ list::parameters() }}, out float T)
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
		Approach = N dot Dir;
		if (Approach != 0.0)
		{
			HitT = (Planes[Index].W - (N dot Start)) / Approach;
			if (HitT >= 0.0 && (Best < 0 || HitT < T))
			{
				Best = Index;
				T = HitT;
			}
		}
	}
	return Best;
}
