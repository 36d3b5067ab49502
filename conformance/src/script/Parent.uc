// The variables that a case's defaults set, and what they hold before.
class Parent extends Harness;

const Height = 5;

enum EKind { K_Water, K_Deck, K_Ramp };

struct Mixed
{
	var plane P;
	var float F;
	var int I, Two[2];
	var byte B;
	var bool T;
	var EKind E;
	var string S;
	var name N;
};

var plane A, L[2];
var array<plane> D;
var Mixed M;
var vector V;
var rotator R;
var float F;
var int I;
var byte B;
var bool T;
var EKind E;
var string S;
var name N;

// Empty past the last.
static function string ShowPart(int Part)
{
	switch (Part)
	{
		case 0: return "A" @ ShowPlane(default.A);
		case 1: return "L0" @ ShowPlane(default.L[0]);
		case 2: return "L1" @ ShowPlane(default.L[1]);
		case 3: return "M.P" @ ShowPlane(default.M.P);
		case 4: return "M.F" @ ShowFloat(default.M.F);
		case 5: return "M.I" @ default.M.I;
		case 6: return "M.Two" @ default.M.Two[0] @ default.M.Two[1];
		case 7: return "M.B" @ default.M.B;
		case 8: return "M.T" @ default.M.T;
		case 9: return "M.E" @ default.M.E;
		case 10: return "M.S" @ ShowString(default.M.S);
		// A name has the letter case that the game first saw it in.
		case 11: return "M.N" @ ShowString(Caps(default.M.N));
		case 12: return "V" @ ShowVector(default.V);
		case 13: return "R" @ ShowRotator(default.R);
		case 14: return "F" @ ShowFloat(default.F);
		case 15: return "I" @ default.I;
		case 16: return "B" @ default.B;
		case 17: return "T" @ default.T;
		case 18: return "E" @ default.E;
		case 19: return "S" @ ShowString(default.S);
		case 20: return "N" @ ShowString(Caps(default.N));
	}
	Part -= 21;
	if (Part < default.D.Length)
		return "D" $ Part @ ShowPlane(default.D[Part]);
	return "";
}

// Each part that is not as it is here.
static function string Run()
{
	local string Changed;
	local int Part;

	for (Part = 0; ShowPart(Part) != ""; Part++)
	{
		if (ShowPart(Part) != class'Parent'.static.ShowPart(Part))
			Changed = Changed $ ShowPart(Part) $ " ; ";
	}
	return Changed $ "end";
}

defaultproperties
{
	A=(X=11,Y=12,Z=13,W=14)
	L(0)=(X=11,Y=12,Z=13,W=14)
	L(1)=(X=11,Y=12,Z=13,W=14)
	M=(P=(X=11,Y=12,Z=13,W=14),F=15,I=16,B=17,E=K_Ramp,S="old",N=Old)
	F=15
	I=16
	B=17
	T=True
	E=K_Ramp
	S="old"
	N=Old
}
