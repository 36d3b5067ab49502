// The pixel at which Point is seen from Eye, counted from the top left of a screen
// of that Width and Height. It may be off the screen. FovDegrees is the whole angle
// from left to right, as in the game. False, with X and Y zero, if Point is not in
// front of Eye, the angle is not between 0 and 180, or the screen has no size.
static final function bool PointToScreen(vector Eye, rotator R, float FovDegrees, float Width, float Height, vector Point, out float X, out float Y)
{
	local vector AxisX, AxisY, AxisZ, Offset;
	local float Depth, Reach, HalfWidth;

	X = 0.0;
	Y = 0.0;
	GetAxes(R, AxisX, AxisY, AxisZ);
	Offset = Point - Eye;
	Depth = Offset dot AxisX;
	HalfWidth = Width * 0.5;
	// This is how far the view reaches to each side, at that depth. Pi is rounded up,
	// so it is negative at 180 degrees.
	Reach = Tan(FClamp(FovDegrees, 0.0, 180.0) * Pi / 360.0) * Depth;
	if (!(Depth > 0.0 && Reach > 0.0 && HalfWidth > 0.0 && Height > 0.0))
		return false;
	X = HalfWidth + (Offset dot AxisY) / Reach * HalfWidth;
	Y = Height * 0.5 - (Offset dot AxisZ) / Reach * HalfWidth;
	return true;
}
