{% import "data_array.uc" as list -%}

{%- macro in_map() -%}
{%- if let Some(map) = sole_map %} && (MapName == "" || MapName ~= "{{ map }}"){% endif -%}
{%- endmacro -%}

// {{ heading.class }}: one hull, {{ name }}{% if let Some(map) = sole_map %} in {{ map }}{% endif %}, for {{ heading.engine }}. Its number is 0.
class {{ heading.class }} extends Object
	abstract;

// The hull is all that is behind its faces, which are the first NumPlanes.
{%- if hulls.normals.values.len() > plane_count %}
// The others are bevels, which keep a box from its edges and corners.
{%- endif %}
{%- for array in hulls.plane_arrays() %}{{ list::declare(array) }}{% endfor %}
var int NumPlanes;
{%- if hulls.has_movers() %}
var vector RestLocation;
var rotator RestRotation;
{%- endif %}

static final function int PlaneCount() { return default.NumPlanes; }
static final function int HullCount() { return 1; }

static final function plane GetPlane(int Index)
{
	local plane P;

	if (Index >= 0 && Index < default.NumPlanes)
	{
		P.X = default.Normals[Index].X;
		P.Y = default.Normals[Index].Y;
		P.Z = default.Normals[Index].Z;
		P.W = default.Offsets[Index];
	}
	return P;
}

static final function string HullName(int Hull)
{
	if (Hull == 0)
		return "{{ name }}";
	return "";
}

static final function int HullIndex(string BrushName, optional string MapName)
{
	if (BrushName ~= "{{ name }}"{{ in_map() }})
		return 0;
	return -1;
}

static final function int FindHull(vector Point, optional string MapName)
{
	if (HullContains(0, Point){{ in_map() }})
		return 0;
	return -1;
}

// Whether Point is inside the hull or on its surface.
static final function bool HullContains(int Hull, vector Point)
{
	local int Index;

	for (Index = 0; Index < default.NumPlanes; Index++)
		if (!((default.Normals[Index] dot Point) <= default.Offsets[Index]))
			return false;
	return Hull == 0;
}

// Whether an upright box touches the hull. Extent is half its size.
static final function bool HullTouchesBox(int Hull, vector Center, vector Extent)
{
	local vector Span;
	local float Dist;
	local int Index;

	for (Index = 0; Index < {{ hulls.normals.length() }}; Index++)
	{
		Dist = (default.Normals[Index] dot Center) - default.Offsets[Index];
		Span = default.Normals[Index] * Extent;
		if (!(Dist <= 0.0 || Dist <= Abs(Span.X) + Abs(Span.Y) + Abs(Span.Z)))
			return false;
	}
	return Hull == 0;
}

// Whether a path touches the hull. T is how far along it first does, from 0 to 1.
static final function bool SegmentHitsHull(int Hull, vector Start, vector End, out float T)
{
	local float StartDist, EndDist, EnterT, LeaveT;
	local int Index;

	T = 0.0;
	LeaveT = 1.0;
	for (Index = 0; Index < default.NumPlanes; Index++)
	{
		StartDist = (default.Normals[Index] dot Start) - default.Offsets[Index];
		EndDist = (default.Normals[Index] dot End) - default.Offsets[Index];
		if (StartDist > 0.0 && EndDist <= 0.0)
			EnterT = FMax(StartDist / (StartDist - EndDist), EnterT);
		else if (StartDist <= 0.0 && EndDist > 0.0)
			LeaveT = FMin(StartDist / (StartDist - EndDist), LeaveT);
		else if (!(StartDist <= 0.0 && EndDist <= 0.0))
			return false;
	}
	if (Hull != 0 || EnterT > LeaveT)
		return false;
	T = EnterT;
	return true;
}
{% if hulls.has_movers() %}
// Where Point would be if the hull's mover were back where the map saved it.
{%- else %}
// The hull has no mover, so it is always at rest.
{%- endif %}
static final function vector PointAtRest(int Hull, vector Point, vector Location, rotator Rotation)
{
{%- if hulls.has_movers() %}
	local vector Own;

	if (Hull != 0)
		return Point;
	Own.X = (Point - Location) dot (vect(1,0,0) >> Rotation);
	Own.Y = (Point - Location) dot (vect(0,1,0) >> Rotation);
	Own.Z = (Point - Location) dot (vect(0,0,1) >> Rotation);
	return default.RestLocation + (Own >> default.RestRotation);
{%- else %}
	return Point;
{%- endif %}
}

defaultproperties
{
{%- for array in hulls.plane_arrays() %}{{ list::defaults(array) }}{% endfor %}
	NumPlanes={{ plane_count }}
{%- if hulls.has_movers() %}
	RestLocation={{ hulls.rest_locations.values[0] }}
	RestRotation={{ hulls.rest_rotations.values[0] }}
{%- endif %}
}
