{% import "plane_list.uc" as list -%}
// Sets Planes to the four sides of the view from Eye: right, left, top and bottom.
// Their unit normals point out of it, and it has no far end. FovDegrees is the
// whole angle from left to right, as in the game, and is clamped to 0 to 180. At
// 0 the view is a line, behind Eye too, and at 180 it is all that is ahead. Aspect
// is width over height, such as 4.0 / 3.0, and counts as at least 0.001.
static final function HullFromView(vector Eye, rotator R, float FovDegrees, float Aspect, {{ list::out_parameters() }})
{
	local vector AxisX, AxisY, AxisZ;
	local float HalfAngle, Back, Outward, Size;

	GetAxes(R, AxisX, AxisY, AxisZ);
	HalfAngle = FClamp(FovDegrees, 0.0, 180.0) * Pi / 360.0;
	Back = -Sin(HalfAngle);
	Outward = Cos(HalfAngle);
	{{ list::length() }} = 4;
	Planes[0] = PlaneFromPointAndNormal(AxisX * Back + AxisY * Outward, Eye);
	Planes[1] = PlaneFromPointAndNormal(AxisX * Back - AxisY * Outward, Eye);

	// Aspect divides the tangent of the angle, and not the angle itself.
	Outward *= FMax(Aspect, 0.001);
	Size = Sqrt(Back * Back + Outward * Outward);
	Back = Back / Size;
	Outward = Outward / Size;
	Planes[2] = PlaneFromPointAndNormal(AxisX * Back + AxisZ * Outward, Eye);
	Planes[3] = PlaneFromPointAndNormal(AxisX * Back - AxisZ * Outward, Eye);
}
