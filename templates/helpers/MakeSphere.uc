// A sphere, kept in a plane: the centre in X, Y and Z, and the radius in W.
// Expects a Radius of zero or more. Never normalise, flip or translate it.
static final function plane MakeSphere(vector Center, float Radius)
{
	local plane S;

	S.X = Center.X;
	S.Y = Center.Y;
	S.Z = Center.Z;
	S.W = Radius;
	return S;
}
