// The rotation whose forward and up axes are the mirror images of R's, each to
// within 0.001. Its right axis is the opposite of the image, since no rotation
// swaps left and right. Expects a unit normal. Straight up or down, yaw and roll
// turn about one axis and may trade places, but the axes are still right. So
// compare axes, and not angles. A NaN gives angles that mean nothing.
static final function rotator PlaneMirrorRotator(plane P, rotator R)
{
	local vector AxisX, AxisY, AxisZ;

	GetAxes(R, AxisX, AxisY, AxisZ);
	AxisX = PlaneReflectVector(P, AxisX);
	AxisZ = PlaneReflectVector(P, AxisZ);
	return OrthoRotation(AxisX, AxisZ cross AxisX, AxisZ);
}
