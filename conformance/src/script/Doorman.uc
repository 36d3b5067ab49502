// Puts a mover somewhere for the length of one question.
class Doorman extends Object;

static function string Swing(Watch Host, name Door, vector Place, rotator Turn, vector Start, vector End)
{
	local Mover M;
	local string Result;

	M = Host.MoverNamed(Door);
	M.SetLocation(Place);
	M.SetRotation(Turn);
	Host.Probe.SetLocation(End);
	Result = Host.Shot(Start, End);
	Result = Result @ "[" $ class'Baked'.static.HullName(class'Baked'.static.FindHullOfActor(Host.Probe)) $ "]";
	Result = Result @ "[" $ class'Configured'.static.HullName(class'Configured'.static.FindHullOfActor(Host.Probe)) $ "]";
	M.SetLocation(M.BasePos);
	return Result;
}
