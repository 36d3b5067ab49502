{#- How each engine passes a list of planes. UE1 has no dynamic arrays, and sixteen planes would
    be more than the 255 bytes that it can read through another object. -#}

{%- macro parameters() -%}
{% if engine.has_dynamic_arrays() %}array<plane> Planes{% else %}plane Planes[15], int Count{% endif %}
{%- endmacro -%}

{%- macro out_parameters() -%}
{% if engine.has_dynamic_arrays() %}out array<plane> Planes{% else %}out plane Planes[15], out int Count{% endif %}
{%- endmacro -%}

{#- What a helper sets, to say how many planes it gives. -#}
{%- macro length() -%}
{% if engine.has_dynamic_arrays() %}Planes.Length{% else %}Count{% endif %}
{%- endmacro -%}

{#- Declares Count, where it is not a parameter. -#}
{%- macro count_local() -%}
{% if engine.has_dynamic_arrays() %}, Count{% endif %}
{%- endmacro -%}

{%- macro count() -%}
{% if engine.has_dynamic_arrays() %}Planes.Length{% else %}Min(Count, 15){% endif %}
{%- endmacro -%}

{%- macro remark() -%}
{% if !engine.has_dynamic_arrays() %}
// Only the first Count planes are used, and at most 15.
{%- endif %}
{%- endmacro -%}
