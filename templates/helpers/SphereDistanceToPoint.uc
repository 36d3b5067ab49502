// How far Point is from the surface of S, not from its centre. Negative inside.
static final function float SphereDistanceToPoint(plane S, vector Point)
{
	return VSize(Point - PlaneNormal(S)) - S.W;
}
