{% import "plane_list.uc" as list -%}
// Sets Planes to the six faces of a box that is turned by R about its Center:
// front, back, right, left, top and bottom. Their unit normals point out of it.
// Extent is HALF of each size. A size of zero gives a flat box, and a negative one
// a box that holds nothing. The two low bits of each angle have no effect.
static final function HullFromBox(vector Center, vector Extent, rotator R, {{ list::out_parameters() }})
{
	local vector AxisX, AxisY, AxisZ;

	GetAxes(R, AxisX, AxisY, AxisZ);
	{{ list::length() }} = 6;
	Planes[0] = MakePlane(AxisX.X, AxisX.Y, AxisX.Z, Extent.X + (AxisX dot Center));
	Planes[1] = MakePlane(-AxisX.X, -AxisX.Y, -AxisX.Z, Extent.X - (AxisX dot Center));
	Planes[2] = MakePlane(AxisY.X, AxisY.Y, AxisY.Z, Extent.Y + (AxisY dot Center));
	Planes[3] = MakePlane(-AxisY.X, -AxisY.Y, -AxisY.Z, Extent.Y - (AxisY dot Center));
	Planes[4] = MakePlane(AxisZ.X, AxisZ.Y, AxisZ.Z, Extent.Z + (AxisZ dot Center));
	Planes[5] = MakePlane(-AxisZ.X, -AxisZ.Y, -AxisZ.Z, Extent.Z - (AxisZ dot Center));
}
