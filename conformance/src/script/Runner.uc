// Logs the result of each case from the first number given up to the second.
class Runner extends Commandlet;

event int Main(string Parms)
{
	local class<Harness> Next;
	local int Number, End;

	while (Left(Parms, 1) == " ")
		Parms = Mid(Parms, 1);
	End = int(Mid(Parms, InStr(Parms, " ")));
	for (Number = int(Parms); Number < End; Number++)
	{
		// A case that was rejected has no class.
		Next = class<Harness>(DynamicLoadObject("Suite.Case" $ Number, class'Class', true));
		if (Next != None)
			Log("Result of " $ Number $ ":" $ Next.static.Run());
	}
	return 0;
}

defaultproperties
{
}
