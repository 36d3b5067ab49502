// The corner where three planes meet. Any normals will do. False, with Point
// zero, if there is no single one: two planes are parallel, or all three run
// along one direction. False for a NaN too. A corner within 16000 units of the
// origin on each axis is within 0.05 of each plane, however nearly parallel they
// are. The more nearly, the further it may have slid along them.
static final function bool PlaneIntersectThree(plane A, plane B, plane C, out vector Point)
{
	local vector NA, NB, NC, Across, Sum, Edge;
	local float Divisor, Products, Rounding;
	local plane UnitA;

	NA.X = A.X;
	NA.Y = A.Y;
	NA.Z = A.Z;
	NB.X = B.X;
	NB.Y = B.Y;
	NB.Z = B.Z;
	NC.X = C.X;
	NC.Y = C.Y;
	NC.Z = C.Z;
	Across = NB cross NC;
	Divisor = NA dot Across;

	// A divisor this much smaller than the products in it is only rounding.
	Products = Abs(A.X) * (Abs(B.Y * C.Z) + Abs(B.Z * C.Y))
		+ Abs(A.Y) * (Abs(B.Z * C.X) + Abs(B.X * C.Z))
		+ Abs(A.Z) * (Abs(B.X * C.Y) + Abs(B.Y * C.X));
	if (Abs(Divisor) > Products * 0.0000005)
	{
		Sum = Across * A.W + (NC cross NA) * B.W + (NA cross NB) * C.W;
		Point.X = Sum.X / Divisor;
		Point.Y = Sum.Y / Divisor;
		Point.Z = Sum.Z / Divisor;
		Rounding = VSize(Point) * 0.0000005;
		if (Abs((NA dot Point) - A.W) <= Rounding * VSize(NA)
			&& Abs((NB dot Point) - B.W) <= Rounding * VSize(NB)
			&& Abs((NC dot Point) - C.W) <= Rounding * VSize(NC))
			return true;

		// That formula can miss nearly parallel planes by many units. So go to A,
		// then across A to B, and then along the edge of those two to C.
		PlaneTryNormalize(A, UnitA);
		NA = PlaneNormal(UnitA);
		Edge = NA cross (NB - NA * (NA dot NB));
		Across = Edge cross NA;
		if ((NB dot Across) != 0.0 && (NC dot Edge) != 0.0)
		{
			Point = NA * UnitA.W;
			Point += Across * ((B.W - (NB dot Point)) / (NB dot Across));
			Point += Edge * ((C.W - (NC dot Point)) / (NC dot Edge));

			// Only a NaN fails this test.
			if (VSize(Point) >= 0.0)
				return true;
		}
	}
	Point = vect(0,0,0);
	return false;
}
