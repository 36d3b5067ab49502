// Stands wherever it is put, and no zone does anything to it.
class Probe extends Info;

event FellOutOfWorld();

defaultproperties
{
	CollisionRadius=17.0
	CollisionHeight=39.0
}
