// Repeats one piece of work. It takes the number of that, of the rounds in a run
// and of the runs.
class Timer extends Commandlet;
{% for probes in probe_sets %}
var vector Points{{ loop.index0 }}[{{ probes.len() }}];
var int Hulls{{ loop.index0 }}[{{ probes.len() }}];
var string Maps{{ loop.index0 }}[{{ probes.len() }}];
{%- endfor %}

event int Main(string Parms)
{
	local int Number, Rounds, Runs, Turn;

	Number = TakeNumber(Parms);
	Rounds = TakeNumber(Parms);
	Runs = TakeNumber(Parms);
	// Whatever happens only once happens here.
	Perform(Number, 0);
	Signal();
	for (Turn = 0; Turn < Runs; Turn++)
	{
		Perform(0, Rounds);
		Signal();
		Perform(Number, Rounds);
		Signal();
	}
	return 0;
}

function int TakeNumber(out string Words)
{
	local int Number;

	while (Left(Words, 1) == " ")
		Words = Mid(Words, 1);
	Number = int(Words);
	Words = Mid(Words, InStr(Words, " "));
	return Number;
}

// The dots push the word out of the game's buffer.
function Signal()
{
	local int Line;

	Log("Mark");
	for (Line = 0; Line < 50; Line++)
		Log("{{ ".".repeat(200) }}");
}

function Perform(int Number, int Rounds)
{
{%- for work in works %}
	if (Number == {{ loop.index0 }})
		Work{{ loop.index0 }}(Rounds);
{%- endfor %}
}
{% for work in works %}
function Work{{ loop.index0 }}(int Rounds)
{
	local int Lap, Step;
{%- for local in work.locals %}
	local {{ local }};
{%- endfor %}
{% for statement in work.set_up %}
	{{ statement }};
{%- endfor %}
	for (Lap = 0; Lap < Rounds; Lap++)
	{
		for (Step = 0; Step < {{ self::POINTS }}; Step++)
		{
{%- if !work.statement.is_empty() %}
			{{ work.statement }};
{%- endif %}
		}
	}
}
{% endfor %}
defaultproperties
{
{%- for (set, probes) in probe_sets.iter().enumerate() %}
{%- for probe in probes %}
	Points{{ set }}({{ loop.index0 }})={{ probe.point }}
	Hulls{{ set }}({{ loop.index0 }})={{ probe.hull }}
	Maps{{ set }}({{ loop.index0 }})="{{ probe.map }}"
{%- endfor %}
{%- endfor %}
}
