// A player who needs no content, and keeps what the game tells them.
class StandIn extends Pawn;

var int Number;
var string Told;

static function Place(Actor Host, int Number, byte Team, vector Spot)
{
	local StandIn P;

	P = Host.Spawn(class'StandIn',,, Spot);
	P.Number = Number;
	P.Health = 50;
	P.PlayerReplicationInfo = Host.Spawn(class'PlayerReplicationInfo', P);
	P.PlayerReplicationInfo.PlayerID = Number;
	P.PlayerReplicationInfo.Team = Team;
}

static function Report(Watch Host)
{
	local StandIn P;

	foreach Host.AllActors(class'StandIn', P)
		Host.Answer(P.Number, string(P.Health > 50) @ "[" $ P.Told $ "]");
}

event ClientMessage(coerce string Text, optional name Type, optional bool bBeep)
{
	Told = Told $ Text;
}

event FellOutOfWorld();

defaultproperties
{
	bCollideActors=False
	bCollideWorld=False
	bBlockActors=False
	bBlockPlayers=False
	CollisionRadius=17.0
	CollisionHeight=39.0
}
