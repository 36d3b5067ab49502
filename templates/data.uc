{%- macro declare(array, type_name) %}
{%- for chunk in array.chunks() %}
var {{ type_name }} {{ chunk.name }}[{{ chunk.size }}];
{%- endfor %}
{%- endmacro %}

{%- macro lookup(array) %}
{%- for chunk in array.chunks() %}
	if (Index >= {{ chunk.start }} && Index < {{ chunk.end }})
		return default.{{ chunk.name }}[Index{% if chunk.start > 0 %} - {{ chunk.start }}{% endif %}];
{%- endfor %}
{%- endmacro %}

{%- macro getter(array) %}
{%- if array.is_split() %}

// One array holds at most 2048 elements.
static final function int {{ array.getter }}(int Index)
{
{%- call lookup(array) %}{% endcall %}
	return 0;
}
{%- endif %}
{%- endmacro -%}

{#- One element, without a call if it can be. -#}
{%- macro element(array) -%}
{%- if array.is_split() -%}
{{ array.getter }}({{ caller() }})
{%- else -%}
default.{{ array.name }}[{{ caller() }}]
{%- endif -%}
{%- endmacro %}

{%- macro defaults(array, quote = "") %}
{%- for chunk in array.chunks() %}
{%- for value in chunk.values %}
	{{ chunk.name }}({{ loop.index0 }})={{ quote }}{{ value }}{{ quote }}
{%- endfor %}
{%- endfor %}
{%- endmacro -%}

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
{% call declare(planes, "plane") %}{% endcall %}
{%- if !hull_names.is_empty() %}

// Hull N has the planes whose indices are in HullFaces, from FirstFaces[N] up
// to FirstFaces[N + 1].
{%- call declare(hull_faces, "int") %}{% endcall %}
{%- call declare(first_faces, "int") %}{% endcall %}
{%- call declare(hull_names, "string") %}{% endcall %}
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
{% call lookup(planes) %}{% endcall %}
	P.W = 0.0;
	return P;
}
{%- if !hull_names.is_empty() %}

static final function int HullCount()
{
	return {{ hull_names.len() }};
}

// The name of the brush that a hull came from. Empty if Index is out of range.
static final function string HullName(int Index)
{
{%- call lookup(hull_names) %}{% endcall %}
	return "";
}
{%- call getter(hull_faces) %}{% endcall %}
{%- call getter(first_faces) %}{% endcall %}

// Whether Point is inside a hull or on its surface. False if there is no such
// hull, or Point holds a NaN.
static final function bool HullContains(int Hull, vector Point)
{
	local plane P;
	local vector N;
	local int Index, Count;

	if (Hull < 0 || Hull >= {{ hull_names.len() }})
		return false;
	Count = {% call element(first_faces) %}Hull + 1{% endcall %};
	for (Index = {% call element(first_faces) %}Hull{% endcall %}; Index < Count; Index++)
	{
{%- let face %}{% call element(hull_faces) %}Index{% endcall %}{% endlet %}
		P = {% call element(planes) %}{{ face }}{% endcall %};
		N.X = P.X;
		N.Y = P.Y;
		N.Z = P.Z;
		if (!((N dot Point) <= P.W))
			return false;
	}
	return true;
}

// The first hull that holds Point, or -1 if none does.
static final function int FindHull(vector Point)
{
	local int Hull;

	for (Hull = 0; Hull < {{ hull_names.len() }}; Hull++)
	{
		if (HullContains(Hull, Point))
			return Hull;
	}
	return -1;
}
{%- endif %}

defaultproperties
{
{%- call defaults(planes) %}{% endcall %}
{%- call defaults(hull_faces) %}{% endcall %}
{%- call defaults(first_faces) %}{% endcall %}
{%- call defaults(hull_names, "\"") %}{% endcall %}
}
