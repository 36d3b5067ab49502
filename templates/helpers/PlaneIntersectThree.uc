// The corner where three planes meet. Any normals will do. False, with Point
// zero, if there is no single one: two planes are parallel, or all three run
// along one direction.
static final function bool PlaneIntersectThree(plane A, plane B, plane C, out vector Point)
{
	local vector NA, NB, NC, Across, Sum;
	local float Divisor, Products;

	NA = PlaneNormal(A);
	NB = PlaneNormal(B);
	NC = PlaneNormal(C);
	Across = NB cross NC;
	Divisor = NA dot Across;

	// A divisor this much smaller than the products in it is only rounding.
	Products = Abs(A.X) * (Abs(B.Y * C.Z) + Abs(B.Z * C.Y))
		+ Abs(A.Y) * (Abs(B.Z * C.X) + Abs(B.X * C.Z))
		+ Abs(A.Z) * (Abs(B.X * C.Y) + Abs(B.Y * C.X));
	if (Abs(Divisor) <= Products * 0.0000005)
	{
		Point = vect(0,0,0);
		return false;
	}

	Sum = Across * A.W + (NC cross NA) * B.W + (NA cross NB) * C.W;
	Point.X = Sum.X / Divisor;
	Point.Y = Sum.Y / Divisor;
	Point.Z = Sum.Z / Divisor;
	return true;
}
