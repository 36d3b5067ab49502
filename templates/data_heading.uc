//=============================================================================
// {{ heading.class }}: imported planes for {{ heading.engine }}.
//
// Read them with class'{{ heading.class }}'.static.GetPlane(Index). Old compilers
// cannot reach into a large array from another class.
//
{%- for origin in heading.origins %}
// {% if origin.first == origin.last %}Plane {{ origin.first }}{% else %}Planes {{ origin.first }} to {{ origin.last }}{% endif -%}
: {% if !origin.owner.is_empty() %}{{ origin.owner }} in {% endif %}{{ origin.file }}
{%- endfor %}
