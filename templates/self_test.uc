{%- macro declare(parameter) %}
{%- if let (Some(capacity), Some(element)) = (parameter.capacity, parameter.ty.element()) %}
	local {{ element }} {{ parameter.name }}[{{ capacity }}];
{%- if parameter.is_out %}
	local int Count;
{%- endif %}
{%- else if parameter.needs_variable() %}
	local {{ parameter.ty }} {{ parameter.name }};
{%- endif %}
{%- endmacro %}

{%- macro length(parameter) %}
{%- if parameter.capacity.is_some() %}Count{% else %}{{ parameter.name }}.Length{% endif %}
{%- endmacro %}

{%- macro fill(parameter, items) %}
{%- if parameter.capacity.is_none() || parameter.is_out %}
	{{ length(parameter) }} = {{ items.len() }};
{%- endif %}
{%- for item in items %}
	{{ parameter.name }}[{{ loop.index0 }}] = {{ item }};
{%- endfor %}
{%- endmacro %}

{%- macro set_up(parameter, argument) %}
{%- match argument %}
{%- when Argument::Out { before, .. } %}
	{{ parameter.name }} = {{ before }};
{%- when Argument::List(items) %}{{ fill(parameter, items) }}
{%- when Argument::OutList { before, .. } %}{{ fill(parameter, before) }}
{%- when Argument::Value(_) %}
{%- endmatch %}
{%- endmacro %}

{%- macro pass(parameter, argument) %}
{%- match argument %}
{%- when Argument::Value(value) %}{{ value }}
{%- when Argument::Out { .. } %}{{ parameter.name }}
{%- when Argument::List(items) %}{{ parameter.name }}{% if parameter.capacity.is_some() %}, {{ items.len() }}{% endif %}
{%- when Argument::OutList { .. } %}{{ parameter.name }}{% if parameter.capacity.is_some() %}, Count{% endif %}
{%- endmatch %}
{%- endmacro %}

{%- macro invoke(test, case) -%}
class'{{ class }}'.static.{{ test.helper }}(
{%- for (parameter, argument) in test.parameters.iter().zip(case.arguments) %}
{%- if !loop.first %}, {% endif %}{{ pass(parameter, argument) }}
{%- endfor -%}
)
{%- endmacro %}

{%- macro expect(ty, want, tolerance) %}
{%- match ty %}
{%- when ValueType::Bool %}
	ExpectBool({{ caller() }}, {{ want }});
{%- when ValueType::Int %}
	ExpectInt({{ caller() }}, {{ want }});
{%- else %}
	Expect{{ ty|capitalize }}({{ caller() }}, {{ want }}, {{ tolerance }});
{%- endmatch %}
{%- endmacro -%}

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
	// LogInternal is private in a final-release build. This compiles there, to nothing.
	`log(Message);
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

// Two rotators with other angles may be the same rotation, so this compares axes.
function ExpectRotator(rotator Got, rotator Want, float Tolerance)
{
	if (Got != Want)
		bInexact = true;
	ExpectVector(vect(1,0,0) >> Got, vect(1,0,0) >> Want, Tolerance);
	ExpectVector(vect(0,0,1) >> Got, vect(0,0,1) >> Want, Tolerance);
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
{%- for parameter in test.parameters %}{{ declare(parameter) }}{% endfor %}
{%- for case in test.cases %}
{%- if !loop.first || test.parameters.iter().any(Parameter::needs_variable) %}
{% endif %}
{%- for (parameter, argument) in test.parameters.iter().zip(case.arguments) %}{{ set_up(parameter, argument) }}{% endfor %}
{%- if let Some(returns) = test.returns %}
{%- call expect(returns, case.result, test.tolerance) %}{{ invoke(test, case) }}{% endcall %}
{%- else %}
	{{ invoke(test, case) }};
{%- endif %}
{%- for (parameter, argument) in test.parameters.iter().zip(case.arguments) %}
{%- if let Argument::Out { after, .. } = argument %}
{%- call expect(parameter.ty, after, test.tolerance) %}{{ parameter.name }}{% endcall %}
{%- else if let (Argument::OutList { after, .. }, Some(element)) = (argument, parameter.ty.element()) %}
	ExpectInt({{ length(parameter) }}, {{ after.len() }});
{%- for (index, item) in after.iter().enumerate() %}
{%- call expect(element, item, test.tolerance) %}{{ parameter.name }}[{{ index }}]{% endcall %}
{%- endfor %}
{%- endif %}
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
