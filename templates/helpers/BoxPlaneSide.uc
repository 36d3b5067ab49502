// 1 if an axis-aligned box is wholly in front of P, -1 if wholly behind, 0 if
// it touches or crosses. Expects a unit normal. Extent is HALF of each size.
static final function int BoxPlaneSide(vector Center, vector Extent, plane P)
{
	return PlaneSide(P, Center, Abs(Extent.X * P.X) + Abs(Extent.Y * P.Y) + Abs(Extent.Z * P.Z));
}
