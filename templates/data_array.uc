{#- A list of any length, which is as many static arrays as it needs. -#}

{%- macro declare(array) %}
{%- for chunk in array.chunks() %}
var {{ array.type_name }} {{ chunk.name }}[{{ chunk.size }}];
{%- endfor %}
{%- endmacro %}

{#- An element of one chunk, by its Index in the whole list. -#}
{%- macro in_chunk(chunk) -%}
default.{{ chunk.name }}[Index{% if chunk.start > 0 %} - {{ chunk.start }}{% endif %}]
{%- endmacro %}

{%- macro lookup(array) %}
{%- for chunk in array.chunks() %}
	if (Index >= {{ chunk.start }} && Index < {{ chunk.end }})
		return {{ in_chunk(chunk) }};
{%- endfor %}
{%- endmacro %}

{#- For an Index that is known to be in range. -#}
{%- macro getter(array) %}
{%- if array.is_split() %}

// One array holds at most 2048 elements.
static final function {{ array.type_name }} {{ array.getter }}(int Index)
{
{%- for chunk in array.chunks() %}
{%- if loop.last %}
	return {{ in_chunk(chunk) }};
{%- else %}
	if (Index < {{ chunk.end }})
		return {{ in_chunk(chunk) }};
{%- endif %}
{%- endfor %}
}
{%- endif %}
{%- endmacro -%}

{#- One element, without a call if it can be. -#}
{%- macro at(array, index) -%}
{%- if array.is_split() -%}
{{ array.getter }}({{ index }})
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
