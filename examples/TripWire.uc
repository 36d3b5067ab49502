// A wire across a doorway. A pawn breaks it with any part of its collision cylinder, so it must
// jump high enough to clear the wire with its feet.
// For UE1, UE2 and UE3.
class TripWire extends Object;

var vector Hook, OtherHook;

// Pass the pawn's Location, CollisionRadius and CollisionHeight. Spot is where the wire snaps.
static function bool IsBroken(vector Center, float Radius, float HalfHeight, out vector Spot)
{
	local float T;

	if (!class'PlaneMath'.static.SegmentHitCylinder(default.Hook, default.OtherHook, Center, Radius, HalfHeight, T))
		return false;
	Spot = default.Hook + (default.OtherHook - default.Hook) * T;
	return true;
}

defaultproperties
{
	Hook=(X=500.0,Y=-128.0,Z=16.0)
	OtherHook=(X=500.0,Y=128.0,Z=16.0)
}
