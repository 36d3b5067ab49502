{% import "plane_list.uc" as list -%}
// Whether Sphere is wholly in front of one of Planes, and so surely outside the
// region behind them. Any normals will do. A sphere that touches the region is
// never culled, but one that is just outside an edge or a corner may be kept too.
// False for an empty list, or for a NaN in Sphere. A plane that holds a NaN culls
// nothing.{{ list::remark() }}
static final function bool HullCullsSphere({{ list::parameters() }}, plane Sphere)
{
	local vector N, Center;
	local int Index{{ list::count_local() }};

	Center.X = Sphere.X;
	Center.Y = Sphere.Y;
	Center.Z = Sphere.Z;
	Count = {{ list::count() }};
	for (Index = 0; Index < Count; Index++)
	{
		N.X = Planes[Index].X;
		N.Y = Planes[Index].Y;
		N.Z = Planes[Index].Z;
		if ((N dot Center) - Planes[Index].W > Sphere.W * VSize(N))
			return true;
	}
	return false;
}
