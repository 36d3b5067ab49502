// Heals the players who stand in one brush of one map.
class VaultMutator extends Mutator;

var int Vault;

function PostBeginPlay()
{
	Super.PostBeginPlay();
	// The hulls are places in this map only.
	if (string(Level.Outer.Name) ~= "DM-Arena")
	{
		Vault = class'ArenaZones'.static.HullIndex("Vault");
		SetTimer(1.0, true);
	}
}

function Timer()
{
	local Pawn P;

	for (P = Level.PawnList; P != None; P = P.NextPawn)
	{
		if (P.bIsPlayer && P.Health > 0 && P.Health < 100
			&& class'ArenaZones'.static.HullContains(Vault, P.Location))
			P.Health = Min(P.Health + 5, 100);
	}
}
