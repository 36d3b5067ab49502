// Tells each player the name of the region of {{ regions }} that they enter.
// This file is yours to edit: uplane never writes over it.
class {{ name }} extends Mutator;

// For each PlayerID, one more than the hull that the player was last seen in.
var int LastSeen[1024];

function PostBeginPlay()
{
	Super.PostBeginPlay();
	SetTimer(0.25, true);
}

function Timer()
{
{%- match game.engine() %}
{%- when Engine::Ue1 %}
	local Pawn P;

	for (P = Level.PawnList; P != None; P = P.NextPawn)
		TellWhere(P);
{%- when Engine::Ue2 %}
	local Controller C;

	for (C = Level.ControllerList; C != None; C = C.NextController)
	{
		if (PlayerController(C) != None)
			TellWhere(PlayerController(C));
	}
{%- when Engine::Ue3 %}
	local PlayerController C;

	foreach WorldInfo.AllControllers(class'PlayerController', C)
		TellWhere(C);
{%- endmatch %}
}

function TellWhere({% if game.engine() == Engine::Ue1 %}Pawn{% else %}PlayerController{% endif %} Who)
{
	local int Id, Hull;

	if (Who.PlayerReplicationInfo == None)
		return;
	Id = Who.PlayerReplicationInfo.PlayerID & 1023;
	Hull = class'{{ regions }}'.static.FindHullOfActor(Who{% if game.engine() != Engine::Ue1 %}.Pawn{% endif %});
	if (Hull >= 0 && Hull + 1 != LastSeen[Id])
		Who.ClientMessage("You are in " $ class'{{ regions }}'.static.HullName(Hull) $ ".");
	LastSeen[Id] = Hull + 1;
}

defaultproperties
{
{%- if game == Game::Ut2004 %}
	FriendlyName="{{ regions }}"
	Description="Tells each player the name of the region that they enter."
{%- endif %}
}
