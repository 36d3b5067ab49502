// Whether Point is inside S or on its surface. A sphere of radius 0 holds only
// its centre.
static final function bool SphereContainsPoint(plane S, vector Point)
{
	return VSize(Point - PlaneNormal(S)) <= S.W;
}
