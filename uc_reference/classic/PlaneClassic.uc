//=============================================================================
// PlaneClassic: the three classic helpers, in the idioms that old mods use.
//
// This is a reference for reading and comparing, not for new code. It passes a
// plane to VSize and assigns a plane to a vector, which is only known to work
// in UE2. The generated PlaneMath gives the same results without doing either.
//=============================================================================
class PlaneClassic extends Object
	abstract;

// The normal comes first, despite the name, and is not normalised.
static final function plane PlaneFromPointAndNormal(vector N, vector Point)
{
	local plane Result;

	Result.X = N.X;
	Result.Y = N.Y;
	Result.Z = N.Z;
	Result.W = N dot Point;
	return Result;
}

// VSize sees only X, Y and Z. A zero normal gives NaN.
static final function plane PlaneNormalize(plane P)
{
	local float Factor;

	Factor = 1.0 / VSize(P); // uplane: allow(plane-as-vector)
	P.X = P.X * Factor;
	P.Y = P.Y * Factor;
	P.Z = P.Z * Factor;
	P.W = P.W * Factor;
	return P;
}

// The copy is the workaround: with P itself as an operand, dot crashes UT2003.
static final function float PlaneDistanceToPoint(plane P, vector Point)
{
	local vector N;

	N = P;
	return (N dot Point) - P.W;
}

defaultproperties
{
}
