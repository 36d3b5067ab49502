// What the cases of `.ini` lines set. Each is a subclass, and so has a section of its own.
class Settings extends Harness
	config(Settings);

var config plane A, L[2];
var config array<plane> D;
var plane Plain;

static final function string Whole(plane P)
{
	return int(P.X) $ "," $ int(P.Y) $ "," $ int(P.Z) $ "," $ int(P.W);
}

static function string Run()
{
	local string Result;
	local int Index;

	Result = Whole(default.A) @ Whole(default.L[0]) @ Whole(default.L[1]) @ Whole(default.Plain);
	for (Index = 0; Index < default.D.Length; Index++)
		Result = Result @ Whole(default.D[Index]);
	return Result;
}

defaultproperties
{
	A=(X=7,Y=7,Z=7,W=7)
	L(0)=(X=7,Y=7,Z=7,W=7)
	L(1)=(X=7,Y=7,Z=7,W=7)
	D=((X=7,Y=7,Z=7,W=7))
	Plain=(X=7,Y=7,Z=7,W=7)
}
