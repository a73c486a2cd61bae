; What JavaScript and TypeScript share.

[(comment) (string_fragment) (escape_sequence) (regex_pattern)] @text
[(function_declaration) (generator_function_declaration) (function_expression) (generator_function) (arrow_function)
 (method_definition) (class_declaration) (statement_block) (for_statement) (for_in_statement) (catch_clause)
 (switch_body)] @scope
[(class_body) (object)] @members

[(function_declaration name: (_) @name) (generator_function_declaration name: (_) @name)
 (class_declaration name: (_) @name)] @outer
(function_expression name: (_) @name)

(variable_declarator name: (_) @name value: (_)? @value)
(for_in_statement kind: _ left: (_) @name "of" right: (_) @element)
(for_in_statement kind: _ left: (_) @name "in")
(catch_clause parameter: (_) @name)
(arrow_function parameter: (_) @name)
(call_expression function: (member_expression) @callback arguments: (arguments . (arrow_function parameter: (_) @name)))
(assignment_expression left: (member_expression object: (this) property: (_) @field) right: (_) @value)

(return_statement (_) @return)
(arrow_function body: (expression) @return)
(pair key: (property_identifier) @label)
[(function_declaration) (function_expression) (arrow_function) (method_definition)] @function
(call_expression function: (_) @value arguments: (arguments [(arrow_function) (function_expression) (object)] @expected))
(object [(method_definition) @expected (pair value: [(arrow_function) (function_expression) (object)] @expected)]) @key
(return_statement [(arrow_function) (function_expression) (object)] @expected)
(arrow_function body: [(arrow_function) @expected (function_expression) @expected (parenthesized_expression (object) @expected)])
(method_definition name: (_) @name) @outer

(export_statement "default" @export value: (_) @value)
(export_statement "default" @export declaration: (_ name: (_) @value))
(export_statement (export_clause (export_specifier name: (_) @value alias: (_) @export)) !source)
(assignment_expression
  left: (member_expression object: (identifier) @is.module property: (_) @is.exports) "=" @export right: (_) @value)
(assignment_expression
  left: (member_expression object: [(identifier) @is.exports (member_expression property: (_) @is.exports)] property: (_) @export)
  right: (_) @value)
