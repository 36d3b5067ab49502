{#- A list of any length, which is as many static arrays as it needs. -#}

{#- A package holds a zero for each element of an array, unless that is transient. UE3's own script
    has no variable that is both. -#}
{%- macro declare(array) %}
{%- if array.room.is_some() %}
var config int Num{{ array.name }};
{%- endif %}
{%- for chunk in array.chunks() %}
var {% if array.room.is_some() %}{% if heading.engine != Engine::Ue3 %}transient {% endif %}config {% endif %}{{ array.type_name }} {{ chunk.name }}[{{ chunk.size }}];
{%- endfor %}
{%- endmacro %}

{#- An element of one chunk, by its index in the whole list. -#}
{%- macro in_chunk(chunk, index) -%}
default.{{ chunk.name }}[{{ index }}{% if chunk.start > 0 %} - {{ chunk.start }}{% endif %}]
{%- endmacro %}

{#- For an Index that is known to be in range. -#}
{%- macro getter(array) %}
{%- if array.is_split() %}

// One array holds at most 2048 elements.
static final function {{ array.type_name }} Read{{ array.name }}(int Index)
{
{%- for chunk in array.chunks() %}
{%- if loop.last %}
	return {{ in_chunk(chunk, "Index") }};
{%- else %}
	if (Index < {{ chunk.end }})
		return {{ in_chunk(chunk, "Index") }};
{%- endif %}
{%- endfor %}
}
{%- endif %}
{%- endmacro -%}

{#- One element, without a call if it can be. -#}
{%- macro at(array, index) -%}
{%- if array.is_split() -%}
Read{{ array.name }}({{ index }})
{%- else -%}
default.{{ array.name }}[{{ index }}]
{%- endif -%}
{%- endmacro %}

{%- macro defaults(array) %}
{%- for chunk in array.chunks() %}
{%- for value in chunk.values %}
	{{ chunk.name }}({{ loop.index0 }})={{ value }}
{%- endfor %}
{%- endfor %}
{%- endmacro -%}
