{% import "data_array.uc" as list -%}

// The first part from First up to Limit that holds Point, or else Limit. It looks
// only below Link.
static final function int FindPart(int Link, vector Point, int First, int Limit)
{
	local int Index, Count, Part;
{%- if hulls.has_cuts() %}

	while (Link >= 0)
	{
		if ((default.CutNormals[Link] dot Point) > default.CutFronts[Link])
			Link = default.InFront[Link];
		else
		{
			if (!((default.CutNormals[Link] dot Point) < default.CutBacks[Link]))
				Limit = FindPart(default.InFront[Link], Point, First, Limit);
			Link = default.Behind[Link];
		}
	}
{%- endif %}
	Count = {{ list::at(hulls.first_candidates, "-Link") }};
	for (Index = {{ list::at(hulls.first_candidates, "-1 - Link") }}; Index < Count; Index++)
	{
		Part = {{ list::at(hulls.candidates, "Index") }};
		if (Part >= First && Part < Limit && PartContains(Part, Point))
			return Part;
	}
	return Limit;
}

// The first hull with a part from First up to Limit that a box touches, or -1. It
// looks only below Link.
static final function int FindHullOfBox(int Link, vector Center, vector Extent, int First, int Limit
{%- if hulls.has_movers() %}, optional bool bSkipMovers{% endif %})
{
{%- if hulls.has_cuts() %}
	local vector Span;
	local float Dist, Radius, Reach;
{%- endif %}
	local int Index, Count, Part, Hull, Depth, Waiting[50];
{% if hulls.has_cuts() %}
	Radius = VSize(Extent) + 0.1;
{%- endif %}
	Hull = -1;
	Waiting[0] = Link;
	while (Depth >= 0)
	{
		Link = Waiting[Depth];
{%- if hulls.has_cuts() %}
		while (Link >= 0)
		{
			Dist = default.CutNormals[Link] dot Center;
			if (Dist - Radius > default.CutFronts[Link])
				Link = default.InFront[Link];
			else if (Dist + Radius < default.CutBacks[Link])
				Link = default.Behind[Link];
			else
			{
				// The side that Center is on goes first. The other waits, if the box reaches it.
				Span = default.CutNormals[Link] * Extent;
				Reach = Abs(Span.X) + Abs(Span.Y) + Abs(Span.Z) + 0.1;
				if (Dist > default.CutBacks[Link])
				{
					if (Dist - Reach <= default.CutFronts[Link])
						Waiting[Depth++] = default.Behind[Link];
					Link = default.InFront[Link];
				}
				else
				{
					if (Dist + Reach >= default.CutBacks[Link])
						Waiting[Depth++] = default.InFront[Link];
					Link = default.Behind[Link];
				}
			}
		}
{%- endif %}
		Count = {{ list::at(hulls.first_candidates, "-Link") }};
		for (Index = {{ list::at(hulls.first_candidates, "-1 - Link") }}; Index < Count; Index++)
		{
			Part = {{ list::at(hulls.candidates, "Index") }};
			if (Part >= First && Part < Limit && PartTouchesBox(Part, Center, Extent))
			{
{%- if hulls.has_movers() %}
				if (bSkipMovers && RestOf({{ list::at(hulls.part_hulls, "Part") }}) >= 0)
					continue;
{%- endif %}
				Hull = {{ list::at(hulls.part_hulls, "Part") }};
				Limit = {{ list::at(hulls.first_parts, "Hull") }};
				if (Limit <= First)
					return Hull;
			}
		}
		Depth--;
	}
	return Hull;
}
