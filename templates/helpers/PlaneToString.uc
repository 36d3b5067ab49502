// The plane as text for the log. The engine chooses how many decimals to
// print, as few as two, so do not store planes this way.
static final function string PlaneToString(plane P)
{
	return "(X=" $ P.X $ ",Y=" $ P.Y $ ",Z=" $ P.Z $ ",W=" $ P.W $ ")";
}
