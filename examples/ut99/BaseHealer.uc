// Heals the players who are in their own team's base or on the lift, in any map
// that has those regions.
class BaseHealer extends Mutator;

var int Bases[2], OnLift;
var Mover Lift;

function PostBeginPlay()
{
	local string MapName;
	local Mover M;

	Super.PostBeginPlay();
	// A region that this map lacks gets -1, which holds nothing.
	MapName = string(Level.Outer.Name);
	Bases[0] = class'Places'.static.HullIndex("RedBase", MapName);
	Bases[1] = class'Places'.static.HullIndex("BlueBase", MapName);
	OnLift = class'Places'.static.HullIndex("OnLift", MapName);
	foreach AllActors(class'Mover', M)
	{
		if (M.Name == 'Lift')
			Lift = M;
	}
	SetTimer(1.0, true);
}

function bool IsAtHome(Pawn P)
{
	local vector Extent;

	if (P.PlayerReplicationInfo == None || P.PlayerReplicationInfo.Team > 1)
		return false;
	Extent.X = P.CollisionRadius;
	Extent.Y = P.CollisionRadius;
	Extent.Z = P.CollisionHeight;
	return class'Places'.static.HullTouchesBox(Bases[P.PlayerReplicationInfo.Team], P.Location, Extent);
}

function bool IsOnLift(Pawn P)
{
	local vector AtRest;

	if (Lift == None)
		return false;
	AtRest = class'Places'.static.PointAtRest(OnLift, P.Location, Lift.Location, Lift.Rotation);
	return class'Places'.static.HullContains(OnLift, AtRest);
}

function Timer()
{
	local Pawn P;

	for (P = Level.PawnList; P != None; P = P.NextPawn)
	{
		if (P.bIsPlayer && P.Health > 0 && P.Health < 100 && (IsAtHome(P) || IsOnLift(P)))
			P.Health = Min(P.Health + 5, 100);
	}
}
