// Puts questions to a running level, and then ends the game.
class Watch extends Mutator;

var int Step;
var Actor Probe;

// The level has begun, and each mover is at its first key.
function Ask();
// By now any mover that Ask started has arrived.
function AskLater();
// By now the other mutators have had their turn.
function Finish();

function PostBeginPlay()
{
	SetTimer(0.5, true);
}

function Timer()
{
	Step++;
	if (Step == 1)
	{
		Probe = Spawn(class'Probe');
		Ask();
	}
	else if (Step == 2)
		AskLater();
	else if (Step == 5)
	{
		Finish();
		ConsoleCommand("exit");
	}
}

function Answer(int Number, string Result)
{
	Log("Result of " $ Number $ ":" $ Result);
}

function Mover MoverNamed(name Wanted)
{
	local Mover M;

	foreach AllActors(class'Mover', M)
	{
		if (M.Name == Wanted)
			return M;
	}
}

function string Shot(vector Start, vector End)
{
	local vector Hit, HitNormal;

	if (Trace(Hit, HitNormal, End, Start, false) == None)
		return "miss";
	return class'Harness'.static.ShowVector(Hit) @ class'Harness'.static.ShowVector(HitNormal);
}

function string ZoneAt(vector Spot)
{
	Probe.SetLocation(Spot);
	return string(Probe.Region.ZoneNumber);
}

function HideMovers()
{
	local Mover M;

	foreach AllActors(class'Mover', M)
		M.SetCollision(false, false, false);
}
