[(function_declaration) (method_declaration) (func_literal) (function_type) (method_elem) (block) (if_statement)
 (for_statement) (expression_switch_statement) (type_switch_statement) (expression_case) (type_case) (default_case)
 (communication_case)] @scope
[(field_declaration_list) (interface_type)] @members

(function_declaration name: (_) @name result: (_)? @type) @outer
(method_declaration name: (_) @name result: (_)? @type) @outer
(method_elem name: (_) @name result: (_)? @type) @outer
(type_spec name: (_) @name) @outer
(type_spec name: (_) @name type: [(slice_type) (array_type) (map_type) (channel_type) (function_type)] @type) @outer
(type_alias name: (_) @name type: (_) @type) @outer
(type_spec type: [(type_identifier) (qualified_type) (generic_type)] @base)
(type_parameter_declaration name: (_) @variable_type type: (_) @type)
(field_declaration name: (_) @name type: (_) @type)
(field_declaration !name type: (_) @base)
(field_declaration !name type: [(type_identifier) @name (qualified_type name: (_) @name)] @type)
(interface_type (type_elem . [(type_identifier) (qualified_type) (generic_type)] @base .))

(parameter_declaration name: (_) @name type: (_) @type)
(variadic_parameter_declaration name: (_) @name)
(var_spec name: (_) @name type: (_) @type)
(var_spec . name: (_) @name !type . value: (_) @value)
(var_spec name: (_) @name)
(const_spec name: (_) @name type: (_)? @type)
(const_spec . name: (_) @name !type . value: (_) @value)
(short_var_declaration left: (_) @name right: (_) @value)
(receive_statement left: (_) @name ":=" right: (_) @value)
(range_clause left: (expression_list . (_) @name) ":=" right: (_) @key)
(range_clause left: (expression_list (_) . (_) @name) ":=" right: (_) @element)
(type_switch_statement alias: (_) @name value: (_) @value)

(composite_literal
  type: [(type_identifier) (qualified_type) (generic_type) (struct_type)] @type
  body: (literal_value (keyed_element . (literal_element (identifier) @label))))
; The items of a list or map may leave out their type.
(composite_literal
  type: (_) @type @element
  body: (literal_value [
    (literal_element (literal_value (keyed_element . (literal_element (identifier) @label))))
    (keyed_element (_) (literal_element (literal_value (keyed_element . (literal_element (identifier) @label)))))]))
