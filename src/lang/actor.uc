// Stands in for every class of a game that is not among the inputs. It has the members that maths
// uses, from Actor and from its commonest subclasses. If the game's Actor is given, this extends it,
// and keeps only what that lacks.
class Actor;

enum EPhysics
{
	PHYS_None, PHYS_Walking, PHYS_Falling, PHYS_Swimming, PHYS_Flying, PHYS_Rotating, PHYS_Projectile,
	PHYS_Rolling, PHYS_Interpolating, PHYS_MovingBrush, PHYS_Spider, PHYS_Trailer // Only in UE1
	PHYS_Interpolating, PHYS_MovingBrush, PHYS_Spider, PHYS_Trailer, PHYS_Ladder, // Only in UE2
	PHYS_RootMotion, PHYS_Karma, PHYS_KarmaRagDoll, PHYS_Hovering, PHYS_CinMotion // Only in UE2
	PHYS_Interpolating, PHYS_Spider, PHYS_Ladder, PHYS_RigidBody, PHYS_SoftBody, // Only in UE3
	PHYS_NavMeshWalking, PHYS_Unused, PHYS_Custom // Only in UE3
};
enum ENetRole
{
	ROLE_None,
	ROLE_DumbProxy, // Only in UE1 and UE2
	ROLE_SimulatedProxy, ROLE_AutonomousProxy, ROLE_Authority
};
enum ENetMode { NM_Standalone, NM_DedicatedServer, NM_ListenServer, NM_Client };
enum EDetailMode { DM_Low, DM_High, DM_SuperHigh }; // Only in UE1 and UE2
enum EDetailMode { DM_Low, DM_Medium, DM_High }; // Only in UE3

var vector Location, OldLocation, Velocity, Acceleration;
var rotator Rotation, ViewRotation;

var vector PrePivot, DrawScale3D, Gravity, ZoneGravity, ZoneVelocity;
var rotator DesiredRotation, RotationRate;
var float CollisionRadius, CollisionHeight, DrawScale, Mass, Buoyancy, LifeSpan;
var float Speed, MaxSpeed, Damage, DamageRadius, GroundSpeed, JumpZ, EyeHeight, BaseEyeHeight;
var float TimeSeconds, TimeDilation, ZoneGroundFriction, ZoneFluidFriction;
var int Health;
var bool bBounce, bRotateToDesired, bFixedRotationDir, bDeleteMe, bStatic, bWorldGeometry;
var bool bCollideWorld, bCollideActors, bBlockActors, bProjTarget, bHidden, bUnlit;
var bool bDropDetail, bHighDetailMode, bWaterZone;
var EPhysics Physics;
var ENetRole Role, RemoteRole;
var ENetMode NetMode;
var EDetailMode DetailMode;

var Actor Owner, Base, Instigator, Pawn, Controller, ViewTarget;
var Actor Level, WorldInfo, PhysicsVolume, CylinderComponent, Zone;

// A struct in the games, but one that maths only reads through.
var Actor Region;

// Each of these is what the native of the rest of its name does to an actor, if nothing is in the way.
final function ModelOfDestroy() { bDeleteMe = true; }
final function ModelOfSetLocation(vector To) { Location = To; }
final function ModelOfSetRotation(rotator To) { Rotation = To; }
final function ModelOfSetOwner(Actor To) { Owner = To; }
final function ModelOfSetDrawScale(float To) { DrawScale = To; }
final function ModelOfSetDrawScale3D(vector To) { DrawScale3D = To; }

final function ModelOfSetCollisionSize(float Radius, float Height)
{
	CollisionRadius = Radius;
	CollisionHeight = Height;
}

final function ModelOfSetPhysics(EPhysics To)
{
	if ((To == PHYS_None || To == PHYS_Rotating) && Physics != To)
	{
		Velocity = vect(0,0,0);
		Acceleration = vect(0,0,0);
	}
	Physics = To;
}

// Actor's own.
defaultproperties
{
	DrawScale3D=(X=1.0,Y=1.0,Z=1.0)
	CollisionRadius=22.0
	CollisionHeight=22.0
	DrawScale=1.0
	Mass=100.0
	Role=ROLE_Authority
	RemoteRole=ROLE_DumbProxy // Only in UE1 and UE2
}
