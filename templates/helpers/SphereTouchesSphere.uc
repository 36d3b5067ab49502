// Whether two spheres share any point. Just touching counts, and so does one
// inside the other.
static final function bool SphereTouchesSphere(plane A, plane B)
{
	return VSize(PlaneNormal(B) - PlaneNormal(A)) <= A.W + B.W;
}
