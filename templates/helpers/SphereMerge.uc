// The smallest sphere around both. If one holds the other, it is that one. A
// zeroed sphere is a point at the origin, so do not start a loop with one.
static final function plane SphereMerge(plane A, plane B)
{
	local vector CenterA, CenterB, Center;
	local float Dist;

	CenterA.X = A.X;
	CenterA.Y = A.Y;
	CenterA.Z = A.Z;
	CenterB.X = B.X;
	CenterB.Y = B.Y;
	CenterB.Z = B.Z;
	Dist = VSize(CenterB - CenterA);
	if (Dist + B.W <= A.W)
		return A;
	if (Dist + A.W <= B.W)
		return B;

	// Measuring from the rounded centre keeps both inside, even far out in a map.
	Center = CenterA + (CenterB - CenterA) * ((B.W - A.W + Dist) * 0.5 / Dist);
	return MakeSphere(Center, FMax(VSize(CenterA - Center) + A.W, VSize(CenterB - Center) + B.W));
}
