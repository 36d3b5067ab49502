{% import "data_array.uc" as list -%}

{#- A hull that is one part needs no functions for parts, so these bodies serve either. -#}
{%- macro contains(number, next) %}
	Count = {{ list::at(hulls.first_faces, next) }};
{%- for (normals, offsets) in hulls.normals.chunks().zip(hulls.offsets.chunks()) %}
{%- let condition %}Index < Count{% if !loop.last %} && Index < {{ normals.end }}{% endif %}{% endlet %}
{%- if loop.first %}
	for (Index = {{ list::at(hulls.first_faces, number) }}; {{ condition }}; Index++)
{%- else %}
	while ({{ condition }})
{%- endif %}
	{
		if (!(({{ list::in_chunk(normals) }} dot Point) <= {{ list::in_chunk(offsets) }}))
			return false;
{%- if !loop.first %}
		Index++;
{%- endif %}
	}
{%- endfor %}
	return true;
{%- endmacro -%}

{%- macro segment_locals() %}
	local float StartDist, EndDist, EnterT, LeaveT;
	local int Index, Count;
{%- endmacro -%}

{%- macro segment_hits(number, next) %}
	LeaveT = 1.0;
	Count = {{ list::at(hulls.first_faces, next) }};
	for (Index = {{ list::at(hulls.first_faces, number) }}; Index < Count; Index++)
	{
		StartDist = ({{ list::at(hulls.normals, "Index") }} dot Start) - {{ list::at(hulls.offsets, "Index") }};
		EndDist = ({{ list::at(hulls.normals, "Index") }} dot End) - {{ list::at(hulls.offsets, "Index") }};
		if (StartDist > 0.0 && EndDist <= 0.0)
			EnterT = FMax(StartDist / (StartDist - EndDist), EnterT);
		else if (StartDist <= 0.0 && EndDist > 0.0)
			LeaveT = FMin(StartDist / (StartDist - EndDist), LeaveT);
		else if (!(StartDist <= 0.0 && EndDist <= 0.0))
			return false;
	}
	if (EnterT > LeaveT)
		return false;
	T = EnterT;
	return true;
{%- endmacro -%}

{%- macro refuse_other_hulls() %}
	if (Hull < 0 || Hull >= {{ hulls.names.len() }})
		return false;
{%- endmacro -%}

{%- macro each_part() %}
	for (Part = {{ list::at(hulls.first_parts, "Hull") }}; Part < {{ list::at(hulls.first_parts, "Hull + 1") }}; Part++)
{%- endmacro -%}

static final function int HullCount()
{
	return {{ hulls.names.len() }};
}

// The name of the brush that a hull came from. Empty if Index is out of range.
static final function string HullName(int Index)
{
{{- list::lookup(hulls.names) }}
	return "";
}

// The first hull of a brush of that name, in any letter case, or -1.
static final function int HullIndex(string BrushName)
{
	local int Hull;

	for (Hull = 0; Hull < {{ hulls.names.len() }}; Hull++)
	{
		if ({{ list::at(hulls.names, "Hull") }} ~= BrushName)
			return Hull;
	}
	return -1;
}
{%- for array in hulls.geometry_arrays() %}{{ list::getter(array) }}{% endfor %}
{%- if hulls.has_parts() %}

static final function bool PartContains(int Part, vector Point)
{
	local int Index, Count;
{{ contains("Part", "Part + 1") }}
}

static final function bool SegmentHitsPart(int Part, vector Start, vector End, out float T)
{
{{- segment_locals() }}
{{ segment_hits("Part", "Part + 1") }}
}
{%- endif %}

// Whether Point is inside a hull or on its surface, where rounding decides.
// False if there is no such hull, or Point holds a NaN.
static final function bool HullContains(int Hull, vector Point)
{
{%- if hulls.has_parts() %}
	local int Part;
{{ refuse_other_hulls() }}
{{- each_part() }}
	{
		if (PartContains(Part, Point))
			return true;
	}
	return false;
{%- else %}
	local int Index, Count;
{{ refuse_other_hulls() }}
{{- contains("Hull", "Hull + 1") }}
{%- endif %}
}

// Whether the path from Start to End touches a hull. T is how far along it first
// does, from 0 to 1. It is 0 from inside, and also on a miss or for a NaN.
static final function bool SegmentHitsHull(int Hull, vector Start, vector End, out float T)
{
{%- if hulls.has_parts() %}
	local float PartT;
	local int Part;
	local bool bHit;

	T = 0.0;
{{- refuse_other_hulls() }}
{{- each_part() }}
	{
		if (SegmentHitsPart(Part, Start, End, PartT) && (!bHit || PartT < T))
		{
			T = PartT;
			bHit = true;
		}
	}
	return bHit;
{%- else %}
{{- segment_locals() }}

	T = 0.0;
{{- refuse_other_hulls() }}
{{- segment_hits("Hull", "Hull + 1") }}
{%- endif %}
}

// The first hull that holds Point, or -1 if none does.
static final function int FindHull(vector Point)
{
{%- if hulls.has_search() %}
	local int Index, Candidate;

	while (Index >= 0)
	{
		if ((default.CutNormals[Index] dot Point) <= default.CutOffsets[Index])
			Index = default.Behind[Index];
		else
			Index = default.InFront[Index];
	}
	Index = -1 - Index;
	Candidate = {{ list::at(hulls.candidates, "Index") }};
	while (Candidate >= 0)
	{
{%- if hulls.has_parts() %}
		if (PartContains(Candidate, Point))
			return {{ list::at(hulls.part_hulls, "Candidate") }};
{%- else %}
		if (HullContains(Candidate, Point))
			return Candidate;
{%- endif %}
		Index++;
		Candidate = {{ list::at(hulls.candidates, "Index") }};
	}
{%- else %}
	local int Hull;

	for (Hull = 0; Hull < {{ hulls.names.len() }}; Hull++)
	{
		if (HullContains(Hull, Point))
			return Hull;
	}
{%- endif %}
	return -1;
}
