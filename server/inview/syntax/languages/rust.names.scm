[(line_comment) (block_comment) (string_content) (escape_sequence) (char_literal)] @text
[(function_item) (function_signature_item) (closure_expression) (block) (for_expression) (if_expression)
 (while_expression) (match_arm) (impl_item) (struct_item) (enum_item) (trait_item)] @scope
[(declaration_list) (field_declaration_list) (enum_variant_list)] @members

[(function_item name: (_) @name return_type: (_)? @type)
 (function_signature_item name: (_) @name return_type: (_)? @type)
 (type_item name: (_) @name type: (_) @type)
 (const_item name: (_) @name type: (_) @type)
 (static_item name: (_) @name type: (_) @type)
 (struct_item name: (_) @name)
 (enum_item name: (_) @name)] @outer
(struct_item name: (_) @name body: (ordered_field_declaration_list) @type) @outer
(enum_variant name: (_) @name body: (_) @type)
(field_declaration name: (_) @name type: (_) @type)
(type_parameter name: (_) @variable_type bounds: (_)? @type)
(where_predicate left: (type_identifier) @variable_type bounds: (_) @type)
(impl_item trait: (_) @base)
(trait_item bounds: (trait_bounds [(type_identifier) (scoped_type_identifier) (generic_type)] @base))

(parameter pattern: (_) @name type: (_) @type)
(closure_parameters [(identifier) (tuple_pattern) (reference_pattern)] @name)
(call_expression
  function: (field_expression) @callback
  arguments: (arguments . (closure_expression parameters: (closure_parameters . [(identifier) (tuple_pattern) (reference_pattern)] @name .))))
(let_declaration pattern: (_) @name type: (_)? @type value: (_)? @value)
(let_condition pattern: (_) @name value: (_) @value)
(for_expression pattern: (_) @name value: (_) @element)
(match_expression
  value: (_) @value
  body: (match_block (match_arm pattern: (match_pattern . [(tuple_struct_pattern) (struct_pattern) (tuple_pattern) (reference_pattern)] @name))))

(struct_expression name: (_) @type body: (field_initializer_list (field_initializer field: (_) @label)))
