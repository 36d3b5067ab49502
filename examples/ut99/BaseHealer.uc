// Heals the players who are in their own team's base or on the lift.
class BaseHealer extends Mutator;

function PostBeginPlay()
{
	Super.PostBeginPlay();
	SetTimer(1.0, true);
}

// A region that this map lacks has the number -1, which holds nothing.
function bool IsIn(Pawn P, string Place)
{
	local int Hull;

	Hull = class'Places'.static.HullIndex(Place, class'Places'.static.MapNameOf(P));
	return class'Places'.static.HullTouchesActor(Hull, P);
}

function Timer()
{
	local Pawn P;
	local byte Team;

	for (P = Level.PawnList; P != None; P = P.NextPawn)
	{
		if (P.PlayerReplicationInfo == None || P.Health <= 0 || P.Health >= 100)
			continue;
		Team = P.PlayerReplicationInfo.Team;
		if ((Team == 0 && IsIn(P, "RedBase")) || (Team == 1 && IsIn(P, "BlueBase")) || IsIn(P, "OnLift"))
			P.Health = Min(P.Health + 5, 100);
	}
}
