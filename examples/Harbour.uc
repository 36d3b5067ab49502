// The harbour: the water, a deck two units above it, and a ramp.
// DropTarget finds where a crate that a drone lets go of will land.
class Harbour extends Object;

var plane Water, Deck, Ramp;

// The surface below the drone: 0 for the water, 1 for the deck, 2 for the ramp, -1 for none.
static function int DropTarget(vector Drone, out vector Landing)
{
	local array<plane> Surfaces;
	local int Index;
	local float T;

	Surfaces[0] = default.Water;
	Surfaces[1] = default.Deck;
	Surfaces[2] = default.Ramp;
	Index = class'PlaneMath'.static.RayFirstHit(Drone, vect(0,0,-1), Surfaces, T);
	Landing = Drone + vect(0,0,-1) * T;
	return Index;
}

defaultproperties
{
	Water=(X=0.0,Y=0.0,Z=1.0,W=0.0)
	Deck=(X=0.0,Y=0.0,Z=1.0,W=2.0)
	Ramp=(X=0.6,Y=0.0,Z=0.8,W=6.0)
}
