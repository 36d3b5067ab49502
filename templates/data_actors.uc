{% import "data_array.uc" as list -%}

{%- macro unless_here(result) %}
	if (A == None
{%- if let Some(map) = sole_map %}{% if map_use != MapUse::Incidental %} || !(MapNameOf(A) ~= "{{ map }}"){% endif %}{% endif %})
		return {{ result }};
{%- endmacro -%}

{%- macro mover_class() -%}
{% if heading.engine == Engine::Ue3 %}InterpActor{% else %}Mover{% endif %}
{%- endmacro -%}

// The name of the map that A is in, as HullIndex and FindHull take it.
static final function string MapNameOf(Actor A)
{
	if (A == None)
		return "";
{%- match heading.engine %}
{%- when Engine::Ue1 %}
	return string(A.Level.Outer.Name);
{%- when Engine::Ue2 %}
	return Left(string(A.Level), InStr(string(A.Level), "."));
{%- when Engine::Ue3 %}
	return A.WorldInfo.GetMapName(true);
{%- endmatch %}
}

// Whether the box around A's collision cylinder touches a hull of A's map, where
// the hull's mover is now. False for None.
static final function bool HullTouchesActor(int Hull, Actor A)
{
{%- if hulls.has_maps() %}
	local int Own;
{% endif %}
{{- unless_a_hull("false") }}
{{- unless_here("false") }}
{%- if hulls.has_maps() %}
	Own = {{ list::at(hulls.hull_maps, "Hull") }};
	if (Own < {{ hulls.map_names.length() }} && !({{ list::at(hulls.map_names, "Own") }} ~= MapNameOf(A)))
		return false;
{%- endif %}
{%- if hulls.has_movers() %}
	if (RestOf(Hull) >= 0)
		return MovingHullTouches(Hull, A);
{%- endif %}
	return HullTouchesBox(Hull, A.Location, ExtentOf(A));
}

// The first hull that A touches in that way, or -1.
static final function int FindHullOfActor(Actor A)
{
{%- if hulls.has_search() %}
	local int Found{% if hulls.has_maps() %}, Wanted{% endif %}
{%- if hulls.has_movers() %}, Rest, Hull{% if hulls.has_maps() %}, Own{% endif %}{% endif %};
{{ unless_loaded("-1") }}
{{- unless_here("-1") }}
{%- if hulls.has_maps() %}
	Wanted = MapNumber(MapNameOf(A));
{%- endif %}
	Found = FindHullOfBox({% if hulls.has_maps() %}{{ list::at(hulls.roots, "Wanted") }}{% else %}0{% endif -%}
, A.Location, ExtentOf(A), 0, {{ hulls.part_hulls.length() }}{% if hulls.has_movers() %}, true{% endif %});
{%- if hulls.has_movers() %}
	for (Rest = 0; Rest < {{ hulls.mover_hulls.length() }}; Rest++)
	{
		Hull = {{ list::at(hulls.mover_hulls, "Rest") }};
		if (Found >= 0 && Found < Hull)
			break;
{%- if hulls.has_maps() %}
		Own = {{ list::at(hulls.hull_maps, "Hull") }};
		if (Own != Wanted && Own != {{ hulls.map_names.length() }})
			continue;
{%- endif %}
		if (MovingHullTouches(Hull, A))
			return Hull;
	}
{%- endif %}
	return Found;
{%- else %}
	local int Hull;

	for (Hull = 0; Hull < {{ hulls.names.length() }}; Hull++)
	{
		if (HullTouchesActor(Hull, A))
			return Hull;
	}
	return -1;
{%- endif %}
}

static final function vector ExtentOf(Actor A)
{
	local vector Extent;
{%- if heading.engine == Engine::Ue3 %}
	local float Radius, Height;

	A.GetBoundingCylinder(Radius, Height);
	Extent.X = Radius;
	Extent.Z = Height;
{%- else %}

	Extent.X = A.CollisionRadius;
	Extent.Z = A.CollisionHeight;
{%- endif %}
	Extent.Y = Extent.X;
	return Extent;
}
{%- if hulls.has_movers() %}

static final function bool MovingHullTouches(int Hull, Actor A)
{
	local Actor Carrier;
{% if config.is_some() %}
	if (default.NumMoverNames == 0)
		return false;
{%- endif %}
	Carrier = FindMover({{ list::at(hulls.mover_names, "RestOf(Hull)") }}, A);
	return Carrier != None
		&& HullTouchesBox(Hull, PointAtRest(Hull, A.Location, Carrier.Location, Carrier.Rotation), ExtentOf(A));
}

// It is sought anew each time, because a class outlives its level.
static final function Actor FindMover(string MoverName, Actor A)
{
	local {{ mover_class() }} M;
	local Actor Other;

	foreach A.AllActors(class'{{ mover_class() }}', M)
	{
		if (string(M.Name) ~= MoverName)
			return M;
	}
	// A region can also move with any other actor that has physics.
	foreach A.AllActors(class'Actor', Other)
	{
		if (string(Other.Name) ~= MoverName)
			return Other;
	}
	return None;
}
{%- endif %}
