{% import "data_array.uc" as list -%}

{#- Tests of one convex part. A call costs as much as two planes do, so each array has its own loop. -#}

{%- macro test(shape, normal, offset, tab) %}
{%- if shape == "point" %}
{{ tab }}		if (!((default.{{ normal }}[Index] dot Point) <= default.{{ offset }}[Index]))
{{ tab }}			return false;
{%- else if shape == "box" %}
{{ tab }}		Dist = (default.{{ normal }}[Index] dot Center) - default.{{ offset }}[Index];
{{ tab }}		if (Dist <= 0.0)
{{ tab }}			continue;
{{ tab }}		Span = default.{{ normal }}[Index] * Extent;
{{ tab }}		if (!(Dist <= Abs(Span.X) + Abs(Span.Y) + Abs(Span.Z)))
{{ tab }}			return false;
{%- else %}
{{ tab }}		StartDist = (default.{{ normal }}[Index] dot Start) - default.{{ offset }}[Index];
{{ tab }}		EndDist = (default.{{ normal }}[Index] dot End) - default.{{ offset }}[Index];
{{ tab }}		if (StartDist > 0.0 && EndDist <= 0.0)
{{ tab }}			EnterT = FMax(StartDist / (StartDist - EndDist), EnterT);
{{ tab }}		else if (StartDist <= 0.0 && EndDist > 0.0)
{{ tab }}			LeaveT = FMin(StartDist / (StartDist - EndDist), LeaveT);
{{ tab }}		else if (!(StartDist <= 0.0 && EndDist <= 0.0))
{{ tab }}			return false;
{%- endif %}
{%- endmacro -%}

{#- Tests the planes from First up to Limit. -#}
{%- macro each_plane(shape) %}
{%- for (normals, offsets) in hulls.normals.chunks().zip(hulls.offsets.chunks()) %}
{%- if hulls.normals.is_split() %}
	if (First < {{ normals.end }})
	{
		Count = Min(Limit - {{ normals.start }}, {{ normals.size }});
		for (Index = Max(First - {{ normals.start }}, 0); Index < Count; Index++)
		{
{{- test(shape, normals.name, offsets.name, "\t") }}
		}
{%- if shape != "segment" && !loop.last %}
		if (Limit <= {{ normals.end }})
			return true;
{%- endif %}
	}
{%- else %}
	for (Index = First; Index < Limit; Index++)
	{
{{- test(shape, normals.name, offsets.name, "") }}
	}
{%- endif %}
{%- endfor %}
{%- endmacro -%}

{%- macro counters() -%}
Index{% if hulls.normals.is_split() %}, Count{% endif %}
{%- endmacro -%}

{#- Sets First and Limit to the faces of Part. -#}
{%- macro find_faces() %}
{%- for (firsts, ends) in hulls.first_faces.chunks().zip(hulls.face_ends.chunks()) %}
{%- if hulls.first_faces.is_split() %}
	{% if !loop.first %}else {% endif %}if (Part < {{ firsts.end }})
	{
		First = {{ list::in_chunk(firsts, "Part") }};
		Limit = {{ list::in_chunk(ends, "Part") }};
	}
{%- else %}
	First = default.FirstFaces[Part];
	Limit = default.FaceEnds[Part];
{%- endif %}
{%- endfor %}
{%- endmacro -%}

static final function bool PartContains(int Part, vector Point)
{
	local int First, Limit, {{ counters() }};
{{ find_faces() }}
{{- each_plane("point") }}
	return true;
}

static final function bool SegmentHitsPart(int Part, vector Start, vector End, out float T)
{
	local float StartDist, EndDist, EnterT, LeaveT;
	local int First, Limit, {{ counters() }};

	LeaveT = 1.0;
{{- find_faces() }}
{{- each_plane("segment") }}
	T = EnterT;
	return EnterT <= LeaveT;
}
{%- if has_bevels %}

// Whether some of a box is behind each of the planes from First up to Limit.
static final function bool BoxReachesPlanes(int First, int Limit, vector Center, vector Extent)
{
	local vector Span;
	local float Dist;
	local int {{ counters() }};
{{ each_plane("box") }}
	return true;
}

static final function bool PartTouchesBox(int Part, vector Center, vector Extent)
{
	local int First, Limit;
{{ find_faces() }}
	return BoxReachesPlanes(First, Limit, Center, Extent)
		&& BoxReachesPlanes({{ list::at(hulls.first_bevels, "Part") }}, {{ list::at(hulls.first_bevels, "Part + 1") }}, Center, Extent);
}
{%- endif %}
