// The plane through Point that faces the way an actor with the rotation R does.
// Roll has no effect, and nor do the two low bits of each angle.
static final function plane PlaneFromRotation(rotator R, vector Point)
{
	local vector N;
	local plane P;

	N = vector(R);
	P.X = N.X;
	P.Y = N.Y;
	P.Z = N.Z;
	P.W = N dot Point;
	return P;
}
