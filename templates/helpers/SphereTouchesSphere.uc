// Whether two spheres share any point. Just touching counts, and so does one
// inside the other.
static final function bool SphereTouchesSphere(plane A, plane B)
{
	local vector Offset;

	Offset.X = B.X - A.X;
	Offset.Y = B.Y - A.Y;
	Offset.Z = B.Z - A.Z;
	return VSize(Offset) <= A.W + B.W;
}
