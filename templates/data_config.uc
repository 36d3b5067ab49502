{%- macro mix(arrays) %}
{%- for array in arrays %}
	Sum = MixInt(Sum, {{ array.length() }});
{%- for chunk in array.chunks() %}
	for (Index = 0; Index < Min({{ array.length() }}{% if chunk.start > 0 %} - {{ chunk.start }}{% endif %}, {{ chunk.size }}); Index++)
		Sum = Mix{{ array.type_name|capitalize }}(Sum, default.{{ chunk.name }}[Index]);
{%- endfor %}
{%- endfor %}
{%- endmacro -%}

{%- macro log() -%}
{% if heading.engine == Engine::Ue3 %}`log{% else %}Log{% endif %}
{%- endmacro -%}

// Whether the .ini file is whole. If it is not, the class has no hulls and no
// planes, and the first call logs why.
static final function bool IsLoaded()
{
	local string Reason;

	if (default.bChecked)
		return default.bLoaded;
	default.bChecked = true;
	if (default.Layout == 0)
		Reason = "is missing, or has no section for this class in this package";
	else if (default.Layout != {{ config.layout }})
		Reason = "is from another version of uplane";
	else if (default.Checksum != MixHulls() || default.MoverChecksum != MixMovers())
		Reason = "is cut short, or has been changed";
	else
		default.bLoaded = true;
	if (!default.bLoaded)
	{
		{{ log() }}("{{ heading.class }} has no regions, because {{ config.file }} " $ Reason $ ".");
	}
	else if (default.NumMoverNames < default.NumRestLocations)
	{
		{{ log() }}("{{ heading.class }} finds no actor in a region that moves, because {{ config.file }} names no movers. Write it again with uplane.");
	}
	return default.bLoaded;
}

static final function int MixInt(int Sum, int Value)
{
	return Sum * 31 + Value;
}

static final function int MixFloat(int Sum, float Value)
{
	Sum = Sum * 31 + int(FClamp(Value, -1000000000.0, 1000000000.0));
	return Sum * 31 + int(FClamp(Value * 65536.0, -1000000000.0, 1000000000.0));
}

static final function int MixVector(int Sum, vector Value)
{
	return MixFloat(MixFloat(MixFloat(Sum, Value.X * 256.0), Value.Y * 256.0), Value.Z * 256.0);
}

static final function int MixRotator(int Sum, rotator Value)
{
	return MixInt(MixInt(MixInt(Sum, Value.Pitch), Value.Yaw), Value.Roll);
}

static final function int MixString(int Sum, string Value)
{
	local int Index;

	for (Index = 0; Index < Len(Value); Index++)
		Sum = MixInt(Sum, Asc(Mid(Value, Index, 1)));
	return Sum;
}

static final function int MixHulls()
{
	local int Sum, Index;

	Sum = default.NumPlanes;
{{- mix(hulls.required()) }}
	return Sum;
}

// It is zero for a file that names no movers.
static final function int MixMovers()
{
	local int Sum, Index;
{{ mix(hulls.mover_arrays()) }}
	return Sum;
}
