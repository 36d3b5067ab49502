{% import "plane_list.uc" as list -%}
// Whether Point is in the convex region behind all of Planes, surface included.
// Normals point OUT of it, and may have any length. An empty list is all of
// space, and holds every point. Any other is false for a NaN.{{ list::remark() }}
static final function bool HullContainsPoint({{ list::parameters() }}, vector Point)
{
	local vector N;
	local int Index{{ list::count_local() }};

	Count = {{ list::count() }};
	for (Index = 0; Index < Count; Index++)
	{
		N.X = Planes[Index].X;
		N.Y = Planes[Index].Y;
		N.Z = Planes[Index].Z;
		if (!((N dot Point) <= Planes[Index].W))
			return false;
	}
	return true;
}
