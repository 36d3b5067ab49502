//=============================================================================
// {{ test_class }}: checks {{ class }} inside a real engine.
//
// Build the package, then run:
//   {{ command }}
//
// It logs each failure, then the totals. An exact result has the reference's
// value to the last bit. One that passes but is not exact differs by rounding.
//
// Some cases have a long normal on purpose:
// uplane: allow-file(non-unit-normal)
//=============================================================================
class {{ test_class }} extends Commandlet;

var int Passed, Failed, Exact;

// What the case in progress has found.
var string Wrong;
var bool bInexact;

event int Main(string Parms)
{
{%- for test in tests %}
	Test{{ test.helper }}();
{%- endfor %}

	Say("{{ test_class }}: " $ Passed $ " passed, " $ Failed $ " failed, " $ Exact $ " exact");
	return Min(Failed, 1);
}

function Say(string Message)
{
{%- if engine == Engine::Ue3 %}
	LogInternal(Message);
{%- else %}
	Log(Message);
{%- endif %}
}

function EndCase(string Title)
{
	if (Wrong != "")
	{
		Failed++;
		Say("FAILED " $ Title $ ":" $ Wrong);
	}
	else
	{
		Passed++;
		if (!bInexact)
			Exact++;
	}
	Wrong = "";
	bInexact = false;
}

// Not MakePlane, which is one of the helpers under test.
function plane Members(float X, float Y, float Z, float W)
{
	local plane P;

	P.X = X;
	P.Y = Y;
	P.Z = Z;
	P.W = W;
	return P;
}

function ExpectInt(int Got, int Want)
{
	if (Got != Want)
		Wrong = Wrong $ " got " $ Got $ ", expected " $ Want $ ".";
}

function ExpectBool(bool bGot, bool bWant)
{
	if (bGot != bWant)
		Wrong = Wrong $ " got " $ bGot $ ", expected " $ bWant $ ".";
}

function ExpectFloat(float Got, float Want, float Tolerance)
{
	if (Got != Want)
		bInexact = true;
	if (!(Abs(Got - Want) <= Tolerance + Abs(Want) * 0.000002))
		Wrong = Wrong $ " got " $ Got $ ", expected " $ Want $ ".";
}

function ExpectVector(vector Got, vector Want, float Tolerance)
{
	ExpectFloat(Got.X, Want.X, Tolerance);
	ExpectFloat(Got.Y, Want.Y, Tolerance);
	ExpectFloat(Got.Z, Want.Z, Tolerance);
}

function ExpectPlane(plane Got, plane Want, float Tolerance)
{
	ExpectFloat(Got.X, Want.X, Tolerance);
	ExpectFloat(Got.Y, Want.Y, Tolerance);
	ExpectFloat(Got.Z, Want.Z, Tolerance);
	ExpectFloat(Got.W, Want.W, Tolerance);
}

// Engines print different numbers of decimals, so this reads the numbers back.
function ExpectString(string Got, plane Want, float Tolerance)
{
	ExpectFloat(float(Mid(Got, InStr(Got, "(X=") + 3)), Want.X, Tolerance);
	ExpectFloat(float(Mid(Got, InStr(Got, ",Y=") + 3)), Want.Y, Tolerance);
	ExpectFloat(float(Mid(Got, InStr(Got, ",Z=") + 3)), Want.Z, Tolerance);
	ExpectFloat(float(Mid(Got, InStr(Got, ",W=") + 3)), Want.W, Tolerance);
}
{% for test in tests %}
function Test{{ test.helper }}()
{
{%- for local in test.locals %}
	local {{ local }};
{%- endfor %}
{%- for case in test.cases %}
{%- if !loop.first || !test.locals.is_empty() %}
{% endif %}
{%- for statement in case %}
	{{ statement }};
{%- endfor %}
	EndCase("{{ test.helper }} {{ loop.index }}");
{%- endfor %}
}
{% endfor %}
defaultproperties
{
{%- if engine == Engine::Ue3 %}
	LogToConsole=true
{%- endif %}
}
