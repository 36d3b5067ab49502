// Whether each member of A is within Tolerance of B's. A scaled or flipped copy
// of a plane is not equal to it.
static final function bool PlaneEquals(plane A, plane B, float Tolerance)
{
	return Abs(A.X - B.X) <= Tolerance
		&& Abs(A.Y - B.Y) <= Tolerance
		&& Abs(A.Z - B.Z) <= Tolerance
		&& Abs(A.W - B.W) <= Tolerance;
}
