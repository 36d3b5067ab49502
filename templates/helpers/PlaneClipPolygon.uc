{#- In UE1, 21 vectors are the most that fit in the 255 bytes that it can read through another
    object. Points that zigzag across the plane can become half as many again, which is 31. -#}
// Cuts a convex polygon down to the part BEHIND P or on it, which is the side that
// a hull is on. Points are its corners in order, and keep their direction. Any
// normal will do. A cut adds at most one corner. None is left if all are in front,
// and only one or two if the polygon just touches P. A corner that holds a NaN is
// dropped, and a NaN in P drops them all. A polygon that lies in P stays whole,
// though rounding puts its corners on both sides.
{%- if engine.has_dynamic_arrays() %}
static final function PlaneClipPolygon(plane P, out array<vector> Points)
{
	local array<vector> Kept;
	local vector N, Corner, Last;
	local float Dist, LastDist, Depth, Slack;
	local int Index, Found, Count;

	Count = Points.Length;
{%- else %}
// Only the first Count points are used, and at most 21. If a 22nd corner results,
// the last is left out, so the polygon is still convex and behind P, but smaller.
static final function PlaneClipPolygon(plane P, out vector Points[21], out int Count)
{
	local vector Kept[31];
	local vector N, Corner, Last;
	local float Dist, LastDist, Depth, Slack;
	local int Index, Found;

	Count = Clamp(Count, 0, 21);
{%- endif %}
	if (Count < 1)
		return;
	N.X = P.X;
	N.Y = P.Y;
	N.Z = P.Z;
	for (Index = 0; Index < Count; Index++)
	{
		Dist = Abs((N dot Points[Index]) - P.W);
		if (Dist > Depth)
			Depth = Dist;
		if (VSize(Points[Index]) > Slack)
			Slack = VSize(Points[Index]);
	}
	// Rounding is under a millionth of the polygon's reach. Only a cut that is
	// nearly flat has to allow for it.
	Slack *= VSize(N) * 0.000001;
	if (Depth > Slack * 100.0)
		Slack = 0.0;
	Last = Points[Count - 1];
	LastDist = (N dot Last) - P.W;
	for (Index = 0; Index < Count; Index++)
	{
		Corner = Points[Index];
		Dist = (N dot Corner) - P.W;
		// Measuring from the end that is kept cuts a shared edge at the very same point.
		if (LastDist < -Slack && Dist > Slack)
			Kept[Found++] = Last + (Corner - Last) * (LastDist / (LastDist - Dist));
		else if (LastDist > Slack && Dist < -Slack)
			Kept[Found++] = Corner + (Last - Corner) * (Dist / (Dist - LastDist));
		if (Dist <= Slack)
			Kept[Found++] = Corner;
		Last = Corner;
		LastDist = Dist;
	}
{%- if engine.has_dynamic_arrays() %}
	Points = Kept;
{%- else %}
	Count = Min(Found, 21);
	for (Index = 0; Index < Count; Index++)
		Points[Index] = Kept[Index];
{%- endif %}
}
