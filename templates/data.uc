{% import "data_array.uc" as list -%}
//=============================================================================
// {{ class }}: imported planes for {{ engine }}.
//
// Read them with class'{{ class }}'.static.GetPlane(Index). Old compilers
// cannot reach into a large array from another class.
//
{%- for origin in origins %}
// {% if origin.first == origin.last %}Plane {{ origin.first }}{% else %}Planes {{ origin.first }} to {{ origin.last }}{% endif -%}
: {% if !origin.owner.is_empty() %}{{ origin.owner }} in {% endif %}{{ origin.file }}
{%- endfor %}
{%- if holds_other_meanings %}
//
// Not all of these are planes, so not all have normals:
// uplane: allow-file(non-unit-normal)
{%- endif %}
//=============================================================================
class {{ class }} extends Object
	abstract;
{{ list::declare(planes) }}
{%- if !hulls.names.is_empty() %}
{{- list::declare(hulls.names) }}

// {% if hulls.has_parts() %}Part{% else %}Hull{% endif %} N is behind the faces from FirstFaces[N] up to FirstFaces[N + 1].
{%- for array in hulls.face_arrays() %}{{ list::declare(array) }}{% endfor %}
{%- endif %}
{%- if hulls.has_parts() %}

// Hull N has the convex parts from FirstParts[N] up to FirstParts[N + 1].
{%- for array in hulls.part_arrays() %}{{ list::declare(array) }}{% endfor %}
{%- endif %}
{%- if hulls.has_search() %}

// A tree of cuts through space. Behind and InFront hold the next cut, or else
// -1 minus where a list starts in Candidates. It names all that is near, in
// order, and ends with -1.
{%- for array in hulls.search_arrays() %}{{ list::declare(array) }}{% endfor %}
{%- endif %}
{%- if !planes.is_empty() %}
{% endif %}
static final function int PlaneCount()
{
	return {{ planes.len() }};
}

// All four members are zero for an Index that is out of range.
static final function plane GetPlane(int Index)
{
	local plane P;
{{ list::lookup(planes) }}
	P.W = 0.0;
	return P;
}
{%- if !hulls.names.is_empty() %}

{% include "data_hulls.uc" %}
{%- endif %}

defaultproperties
{
{{- list::defaults(planes) }}
{{- list::defaults(hulls.names) }}
{%- for array in hulls.geometry_arrays() %}{{ list::defaults(array) }}{% endfor %}
}
