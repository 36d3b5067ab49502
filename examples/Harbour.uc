// The harbour: the water, a deck two units above it, and a ramp.
// For UE1, UE2 and UE3.
class Harbour extends Object;

var plane Water, Deck, Ramp;

// Where a crate that a drone lets go of will land: 0 for the water, 1 for the deck, 2 for the
// ramp, -1 for none. RayFirstHit does the same, but UE1 passes it a list in another way.
static function int DropTarget(vector Drone, out vector Landing)
{
	local plane Surfaces[3];
	local int Index, Nearest;
	local float T, Fall;

	Surfaces[0] = default.Water;
	Surfaces[1] = default.Deck;
	Surfaces[2] = default.Ramp;
	Nearest = -1;
	for (Index = 0; Index < ArrayCount(Surfaces); Index++)
	{
		if (class'PlaneMath'.static.RayHitPlane(Drone, vect(0,0,-1), Surfaces[Index], T)
			&& (Nearest < 0 || T < Fall))
		{
			Nearest = Index;
			Fall = T;
		}
	}
	Landing = Drone + vect(0,0,-1) * Fall;
	return Nearest;
}

defaultproperties
{
	Water=(X=0.0,Y=0.0,Z=1.0,W=0.0)
	Deck=(X=0.0,Y=0.0,Z=1.0,W=2.0)
	Ramp=(X=0.6,Y=0.0,Z=0.8,W=6.0)
}
