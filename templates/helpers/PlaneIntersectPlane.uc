// The line where two planes meet: its Point nearest the origin, and a unit Dir
// along A's normal cross B's. Any normals will do. False, with both zero, if
// the planes are parallel or the same, if a normal is zero, or for a NaN. Within
// 16000 units of the origin on each axis, the line is within 0.05 of both planes,
// however nearly parallel they are.
static final function bool PlaneIntersectPlane(plane A, plane B, out vector Point, out vector Dir)
{
	local plane Across;

	// Across passes through the origin, square to the line.
	if (PlaneFromPoints(vect(0,0,0), PlaneNormal(A), PlaneNormal(B), Across)
		&& PlaneIntersectThree(A, B, Across, Point))
	{
		Dir = PlaneNormal(Across);
		return true;
	}
	Point = vect(0,0,0);
	Dir = vect(0,0,0);
	return false;
}
