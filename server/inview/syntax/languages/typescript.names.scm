[(function_signature) (method_signature) (abstract_method_signature) (function_type) (call_signature)
 (construct_signature) (constructor_type) (index_signature) (abstract_class_declaration) (interface_declaration)
 (type_alias_declaration)] @scope
[(interface_body) (object_type)] @members

[(function_declaration name: (_) @name return_type: (_) @type)
 (generator_function_declaration name: (_) @name return_type: (_) @type)
 (function_signature name: (_) @name return_type: (_) @type)
 (method_definition name: (_) @name return_type: (_) @type)
 (method_signature name: (_) @name return_type: (_) @type)
 (abstract_method_signature name: (_) @name return_type: (_) @type)
 (type_alias_declaration name: (_) @name value: (_) @type)] @outer
(type_parameter name: (_) @variable_type constraint: (constraint (_) @type)?)

(extends_clause) @base
(implements_clause (_) @base)
(extends_type_clause type: (_) @base)

(variable_declarator name: (_) @name type: (_) @type)
(variable_declarator name: (_) @name value: (arrow_function return_type: (_) @type))
(public_field_definition name: (_) @name type: (_)? @type value: (_)? @value)
(public_field_definition name: (_) @name value: (arrow_function return_type: (_) @type))
(property_signature name: (_) @name type: (_)? @type)
[(required_parameter pattern: (_) @name type: (_)? @type value: (_)? @value)
 (optional_parameter pattern: (_) @name type: (_)? @type)]
[(required_parameter [(accessibility_modifier) "readonly"] pattern: (_) @field type: (_)? @type value: (_)? @value)
 (optional_parameter [(accessibility_modifier) "readonly"] pattern: (_) @field type: (_)? @type)]
(call_expression
  function: (member_expression) @callback
  arguments: (arguments . (arrow_function parameters: (formal_parameters . (required_parameter pattern: (_) @name !type)))))

[(function_declaration return_type: (_) @type) (function_expression return_type: (_) @type)
 (arrow_function return_type: (_) @type) (method_definition return_type: (_) @type)] @function
[(variable_declarator type: (_) @type value: [(arrow_function) (function_expression) (object)] @expected)
 (public_field_definition type: (_) @type value: [(arrow_function) (function_expression) (object)] @expected)
 (satisfies_expression . (object) @expected (_) @type .)
 (as_expression . (object) @expected (_) @type .)]

(export_statement "=" @export . (_) @value)
