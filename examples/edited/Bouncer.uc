// For UE1 and UE2: the grenade's bounce, rewritten so that it does the same.
class Bouncer extends Projectile;

var float Bounciness;

auto state Flying
{
	simulated function HitWall(vector HitNormal, Actor Wall)
	{
		PlaySound(ImpactSound, SLOT_Misc);
		Velocity -= HitNormal * (Velocity dot HitNormal) * (1.0 + Bounciness);
		if (Velocity dot Velocity < 400.0)
			GotoState('Resting');
		else if (HitNormal.Z < 0.7)
			Velocity.Z += 40.0 * FRand();
	}
}

state Resting
{
	simulated function BeginState()
	{
		SetPhysics(PHYS_None);
	}
}

defaultproperties
{
	Bounciness=0.5
	Physics=PHYS_Falling
}
