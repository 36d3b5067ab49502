// 1 if the sphere S is wholly in front of P, -1 if wholly behind, 0 if it
// touches or crosses. Expects a unit normal. The sphere comes first.
static final function int SpherePlaneSide(plane S, plane P)
{
	return PlaneSide(P, PlaneNormal(S), S.W);
}
