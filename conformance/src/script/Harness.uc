// What every case extends: ways to make values, and to show them to the bit.
class Harness extends Object;

static function string Run();

static final function float NaN()
{
	return 1.0e40 - 1.0e40;
}

static final function vector Vec(float X, float Y, float Z)
{
	local vector V;

	V.X = X;
	V.Y = Y;
	V.Z = Z;
	return V;
}

static final function plane Pl(float X, float Y, float Z, float W)
{
	local plane P;

	P.X = X;
	P.Y = Y;
	P.Z = Z;
	P.W = W;
	return P;
}

// Halving and doubling are exact, so this gives 24 bits and a power of two, as in 12582912p-23.
static final function string ShowFloat(float F)
{
	local string Sign;
	local int Exponent;

	if (F != F)
		return "NaN";
	// No comparison tells a negative zero.
	if (Left(string(F), 1) == "-")
	{
		Sign = "-";
		F = -F;
	}
	if (F == 0.0)
		return Sign $ "0p0";
	if (F == 1.0e40)
		return Sign $ "inf";
	while (F >= 16777216.0)
	{
		F *= 0.5;
		Exponent++;
	}
	while (F < 8388608.0)
	{
		F *= 2.0;
		Exponent--;
	}
	return Sign $ int(F) $ "p" $ Exponent;
}

static final function string ShowVector(vector V)
{
	return ShowFloat(V.X) @ ShowFloat(V.Y) @ ShowFloat(V.Z);
}

static final function string ShowPlane(plane P)
{
	return ShowFloat(P.X) @ ShowFloat(P.Y) @ ShowFloat(P.Z) @ ShowFloat(P.W);
}

static final function string ShowRotator(rotator R)
{
	return R.Pitch @ R.Yaw @ R.Roll;
}

static final function string ShowInt(int I)
{
	return string(I);
}

static final function string ShowBool(bool B)
{
	return string(B);
}

// A log may not keep other characters, so they are shown by their codes.
static final function string ShowString(string S)
{
	local string Shown;
	local int At, Code;

	for (At = 0; At < Len(S); At++)
	{
		Code = Asc(Mid(S, At, 1));
		if (Code < 32 || Code > 126)
			Shown = Shown $ "<" $ Code $ ">";
		else
			Shown = Shown $ Chr(Code);
	}
	return "[" $ Shown $ "]";
}

defaultproperties
{
}
