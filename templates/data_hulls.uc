{% import "data_array.uc" as list -%}

{%- macro unless_loaded(result) %}
{%- if config.is_some() %}
	if (!default.bLoaded && !IsLoaded())
		return {{ result }};
{%- endif %}
{%- endmacro -%}

{%- macro unless_a_hull(result) %}
{{- unless_loaded(result) }}
	if (Hull < 0 || Hull >= {{ hulls.names.length() }})
		return {{ result }};
{%- endmacro -%}

{%- macro unless_in_map() %}
{{- unless_loaded("-1") }}
{%- if let Some(map) = sole_map %}
	if (MapName != "" && !(MapName ~= "{{ map }}"))
		return -1;
{%- endif %}
{%- endmacro -%}

{%- macro find_parts() %}
	Part = {{ list::at(hulls.first_parts, "Hull") }};
	Limit = {{ list::at(hulls.first_parts, "Hull + 1") }};
{%- endmacro -%}

{%- macro root_of_hull() -%}
{%- if hulls.has_maps() -%}
{%- let map %}{{ list::at(hulls.hull_maps, "Hull") }}{% endlet -%}
{{ list::at(hulls.roots, map) }}
{%- else -%}
0
{%- endif -%}
{%- endmacro -%}

{%- macro map_parameter() -%}
{% if map_use != MapUse::Required %}optional {% endif %}string MapName
{%- endmacro -%}

{%- if let Some(config) = config -%}
//=============================================================================
// {{ heading.class }}: regions for {{ heading.engine }}, which it reads from {{ config.file }}.
//
// Write that file with uplane import --format ini. There is room for:
{%- for (count, things) in config.room %}
//   {{ count }} {{ things }}
{%- endfor %}
//=============================================================================
class {{ heading.class }} extends Object
	abstract
	config({{ heading.class }});

var config int Layout, Checksum, MoverChecksum;
{%- if heading.engine == Engine::Ue3 %}
// Script may set the default of a variable only if that is config. No file has these.
{%- endif %}
var {% if heading.engine == Engine::Ue3 %}config {% endif %}bool bChecked, bLoaded;
{%- else -%}
{% include "data_heading.uc" %}
//=============================================================================
class {{ heading.class }} extends Object
	abstract;
{%- endif %}

// The first NumPlanes of these are the imported planes.
var {% if config.is_some() %}config {% endif %}int NumPlanes;
{%- for array in hulls.plane_arrays() %}{{ list::declare(array) }}{% endfor %}

// Hull N has the convex parts from FirstParts[N] up to FirstParts[N + 1].
{%- for array in hulls.hull_arrays() %}{{ list::declare(array) }}{% endfor %}

// Part N is behind the planes from FirstFaces[N] up to FaceEnds[N]. Those from
// FirstBevels[N] up to FirstBevels[N + 1] keep a box from its edges and corners.
{%- for array in hulls.part_arrays() %}{{ list::declare(array) }}{% endfor %}
{%- if hulls.has_movers() %}

// The mover of hull N, as the map saved it, is at HullRests[N], unless that is -1.
{%- for array in hulls.rest_arrays() %}{{ list::declare(array) }}{% endfor %}
{%- for array in hulls.mover_arrays() %}{{ list::declare(array) }}{% endfor %}
{%- endif %}
{%- if hulls.has_maps() %}

// The number after the last map's stands for every map in HullMaps, and for any
// other map in Roots, which links to each map's tree.
{%- for array in hulls.map_arrays() %}{{ list::declare(array) }}{% endfor %}
{%- endif %}
{%- if hulls.has_cuts() %}

// A tree of cuts through space. Behind and InFront link to the next cut, or to
// leaf N as -1 - N. Between CutBacks and CutFronts, a point goes down both.
{%- for array in hulls.cut_arrays() %}{{ list::declare(array) }}{% endfor %}
{%- endif %}
{%- if hulls.has_search() %}

// The parts near leaf N are in Candidates, from FirstCandidates[N] up to the next.
// LeafHulls has FindHull's answer for all of the leaf, or -2 if there is no one answer.
{%- for array in hulls.leaf_arrays() %}{{ list::declare(array) }}{% endfor %}
{%- endif %}

static final function int PlaneCount()
{
{{- unless_loaded("0") }}
	return default.NumPlanes;
}

// All four members are zero for an Index that is out of range.
static final function plane GetPlane(int Index)
{
	local vector N;
	local plane P;

	if (Index >= 0 && Index < PlaneCount())
	{
		N = {{ list::at(hulls.normals, "Index") }};
		P.X = N.X;
		P.Y = N.Y;
		P.Z = N.Z;
		P.W = {{ list::at(hulls.offsets, "Index") }};
	}
	return P;
}

static final function int HullCount()
{
{{- unless_loaded("0") }}
	return {{ hulls.names.length() }};
}

// The name of a hull's brush or region. Empty if there is no such hull.
static final function string HullName(int Hull)
{
{{- unless_a_hull("\"\"") }}
	return {{ list::at(hulls.names, "Hull") }};
}

// The hull of that name in that map, both in any letter case, or -1.
static final function int HullIndex(string BrushName, {{ map_parameter() }})
{
	local int Hull{% if hulls.has_maps() %}, Own, Wanted{% endif %};
{{ unless_in_map() }}
{%- if hulls.has_maps() %}
	Wanted = MapNumber(MapName);
{%- endif %}
	for (Hull = 0; Hull < {{ hulls.names.length() }}; Hull++)
	{
{%- if hulls.has_maps() %}
		Own = {{ list::at(hulls.hull_maps, "Hull") }};
		if (Own != Wanted && Own != {{ hulls.map_names.length() }}{% if map_use != MapUse::Required %} && MapName != ""{% endif %})
			continue;
{%- endif %}
		if ({{ list::at(hulls.names, "Hull") }} ~= BrushName)
			return Hull;
	}
	return -1;
}

// The first hull in that map that holds Point, or -1 if none does.
static final function int FindHull(vector Point, {{ map_parameter() }})
{
{%- if hulls.has_search() %}
	local int Link, Part, Count;
{{ unless_in_map() }}
{%- if hulls.has_maps() %}
	Link = {{ list::at(hulls.roots, "MapNumber(MapName)") }};
{%- endif %}
{%- if hulls.has_cuts() %}
	while (Link >= 0)
	{
		if ((default.CutNormals[Link] dot Point) > default.CutFronts[Link])
			Link = default.InFront[Link];
		else if ((default.CutNormals[Link] dot Point) < default.CutBacks[Link])
			Link = default.Behind[Link];
		else
		{
			Part = FindPart(Link, Point, 0, {{ hulls.part_hulls.length() }});
			if (Part == {{ hulls.part_hulls.length() }})
				return -1;
			return {{ list::at(hulls.part_hulls, "Part") }};
		}
	}
{%- endif %}
	if ({{ list::at(hulls.leaf_hulls, "-1 - Link") }} != -2)
		return {{ list::at(hulls.leaf_hulls, "-1 - Link") }};
	Count = {{ list::at(hulls.first_candidates, "-Link") }};
	for (Link = {{ list::at(hulls.first_candidates, "-1 - Link") }}; Link < Count; Link++)
	{
{%- for chunk in hulls.candidates.chunks() %}
{%- if hulls.candidates.is_split() %}
		{% if !loop.first %}else {% endif %}if (Link < {{ chunk.end }})
			Part = {{ list::in_chunk(chunk, "Link") }};
{%- else %}
		Part = default.Candidates[Link];
{%- endif %}
{%- endfor %}
{%- else %}
	local int Part;
{{ unless_in_map() }}
	for (Part = 0; Part < {{ hulls.part_hulls.length() }}; Part++)
	{
{%- endif %}
		if (PartContains(Part, Point))
			return {{ list::at(hulls.part_hulls, "Part") }};
	}
	return -1;
}

// Whether Point is inside a hull or on its surface, where rounding decides.
// False if there is no such hull, or Point holds a NaN.
static final function bool HullContains(int Hull, vector Point)
{
	local int Part, Limit;
{{ unless_a_hull("false") }}
{{- find_parts() }}
{%- if hulls.has_search() %}
	if (Limit - Part > 4)
		return FindPart({{ root_of_hull() }}, Point, Part, Limit) < Limit;
{%- endif %}
	while (Part < Limit && !PartContains(Part, Point))
		Part++;
	return Part < Limit;
}
{%- if has_bevels %}

// Whether an upright box touches a hull, to within 0.1 units. Extent is half its size.
static final function bool HullTouchesBox(int Hull, vector Center, vector Extent)
{
	local int Part, Limit;
{{ unless_a_hull("false") }}
{{- find_parts() }}
{%- if hulls.has_search() %}
	if (Limit - Part > 4)
		return FindHullOfBox({{ root_of_hull() }}, Center, Extent, Part, Limit) >= 0;
{%- endif %}
	while (Part < Limit && !PartTouchesBox(Part, Center, Extent))
		Part++;
	return Part < Limit;
}
{%- endif %}

// Whether the path from Start to End touches a hull. T is how far along it first
// does, from 0 to 1. It is 0 from inside, and also on a miss or for a NaN.
static final function bool SegmentHitsHull(int Hull, vector Start, vector End, out float T)
{
	local float PartT;
	local int Part, Limit;
	local bool bHit;

	T = 0.0;
{{- unless_a_hull("false") }}
{{- find_parts() }}
	while (Part < Limit)
	{
		if (SegmentHitsPart(Part, Start, End, PartT) && (!bHit || PartT < T))
		{
			T = PartT;
			bHit = true;
		}
		Part++;
	}
	return bHit;
}

// Where Point would be if a hull's mover, now at Location and Rotation, were back
// where the map saved it. That is Point itself for a hull with no mover.
static final function vector PointAtRest(int Hull, vector Point, vector Location, rotator Rotation)
{
{%- if hulls.has_movers() %}
	local vector Offset, Own{% if hulls.rest_mirrors.is_declared() %}, Mirror{% endif %};
	local int Rest;
{{ unless_a_hull("Point") }}
	Rest = RestOf(Hull);
	if (Rest < 0)
		return Point;
	Offset = Point - Location;
{%- if hulls.rest_mirrors.is_declared() %}
	// The engine mirrors a mover after turning it, so such a door swings the other way.
{%- if config.is_some() %}
	Mirror = vect(1,1,1);
	if (Rest < default.NumRestMirrors)
		Mirror = default.RestMirrors[Rest];
{%- else %}
	Mirror = {{ list::at(hulls.rest_mirrors, "Rest") }};
{%- endif %}
	Offset = Offset * Mirror;
{%- endif %}
	Own.X = Offset dot (vect(1,0,0) >> Rotation);
	Own.Y = Offset dot (vect(0,1,0) >> Rotation);
	Own.Z = Offset dot (vect(0,0,1) >> Rotation);
	return {{ list::at(hulls.rest_locations, "Rest") }} + (Own >> {{ list::at(hulls.rest_rotations, "Rest") }}){% if hulls.rest_mirrors.is_declared() %} * Mirror{% endif %};
{%- else %}
	return Point;
{%- endif %}
}
{%- if has_bevels %}

{% include "data_actors.uc" %}
{%- endif %}
{%- if hulls.has_movers() %}

static final function int RestOf(int Hull)
{
{%- if config.is_some() %}
	// A file with no movers leaves the list empty.
	if (Hull >= default.NumHullRests)
		return -1;
{%- endif %}
	return {{ list::at(hulls.hull_rests, "Hull") }};
}
{%- endif %}
{%- if let Some(config) = config %}

{% include "data_config.uc" %}
{%- endif %}
{%- if hulls.has_maps() %}

static final function int MapNumber(string MapName)
{
	local int Index;
{% if map_use != MapUse::Required %}
	// The last tree has every hull.
	if (MapName == "")
		return {{ hulls.map_names.length() }} + 1;
{%- endif %}
	while (Index < {{ hulls.map_names.length() }} && !({{ list::at(hulls.map_names, "Index") }} ~= MapName))
		Index++;
	return Index;
}
{%- endif %}
{%- if hulls.has_search() %}

{% include "data_search.uc" %}
{%- endif %}

{% include "data_parts.uc" %}
{%- for array in hulls.read_by_call() %}{{ list::getter(array) }}{% endfor %}

defaultproperties
{
{%- if config.is_none() %}
	NumPlanes={{ plane_count }}
{%- endif %}
{%- for array in hulls.all() %}{{ list::defaults(array) }}{% endfor %}
}
