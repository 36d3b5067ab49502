//=============================================================================
// {{ class }}: plane helpers for {{ engine }}.
//
// A plane holds a normal in X, Y and Z, and an offset in W. A point lies on it
// when (normal dot point) equals W. The front is where the normal points.
//
// Call a helper from any class:
//   class'{{ class }}'.static.{{ first_helper }}(...)
//=============================================================================
class {{ class }} extends Object
	abstract;

{{ functions }}
defaultproperties
{
}
