// 1 if an upright cylinder is wholly in front of P, -1 if wholly behind, 0 if
// it touches or crosses. Expects a unit normal. An actor's CollisionHeight is
// already a half height, so pass it as it is.
static final function int CylinderPlaneSide(vector Center, float Radius, float HalfHeight, plane P)
{
	return PlaneSide(P, Center, Radius * Sqrt(P.X * P.X + P.Y * P.Y) + HalfHeight * Abs(P.Z));
}
