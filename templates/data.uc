{% import "data_array.uc" as list -%}
{% include "data_heading.uc" %}
{%- if holds_other_meanings %}
//
// Not all of these are planes, so not all have normals:
// uplane: allow-file(non-unit-normal)
{%- endif %}
//=============================================================================
class {{ heading.class }} extends Object
	abstract;
{{ list::declare(planes) }}
{%- if planes.is_declared() %}
{% endif %}
static final function int PlaneCount()
{
	return {{ planes.length() }};
}

// All four members are zero for an Index that is out of range.
static final function plane GetPlane(int Index)
{
	local plane P;
{% for chunk in planes.chunks() %}
	if (Index >= {{ chunk.start }} && Index < {{ chunk.end }})
		return {{ list::in_chunk(chunk, "Index") }};
{%- endfor %}
	P.W = 0.0;
	return P;
}

defaultproperties
{
{{- list::defaults(planes) }}
}
