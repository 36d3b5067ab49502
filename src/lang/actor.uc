// Stands in for every class of a game that is not among the inputs. It has the members that maths
// uses, from Actor and from its commonest subclasses. Their types are the same in every engine.
class Actor;

var vector Location, OldLocation, Velocity, Acceleration;
var rotator Rotation, ViewRotation;

var vector PrePivot, DrawScale3D, Gravity, ZoneGravity, ZoneVelocity;
var rotator DesiredRotation, RotationRate;
var float CollisionRadius, CollisionHeight, DrawScale, Mass, LifeSpan;
var float Speed, MaxSpeed, GroundSpeed, JumpZ, EyeHeight, BaseEyeHeight;
var float TimeSeconds, ZoneGroundFriction, ZoneFluidFriction;

var Actor Owner, Base, Instigator, Pawn, Controller, ViewTarget;
var Actor Level, WorldInfo, PhysicsVolume, CylinderComponent, Zone;

// A struct in the games, but one that maths only reads through.
var Actor Region;

// Actor's own, in UT99 and UT2004.
defaultproperties
{
	DrawScale3D=(X=1.0,Y=1.0,Z=1.0)
	CollisionRadius=22.0
	CollisionHeight=22.0
	DrawScale=1.0
	Mass=100.0
}
