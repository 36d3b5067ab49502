// A plane from its normal (X, Y, Z) and its offset W along that normal. It
// does not normalise, and W is not negated as the D of Ax+By+Cz+D=0 is.
static final function plane MakePlane(float X, float Y, float Z, float W)
{
	local plane P;

	P.X = X;
	P.Y = Y;
	P.Z = Z;
	P.W = W;
	return P;
}
