(function_declaration name: (_) @name) @function
(method_declaration receiver: (parameter_list (parameter_declaration type: (_) @owner)) name: (_) @name) @method
(method_elem name: (_) @name) @method
(type_spec name: (_) @name type: (struct_type (field_declaration_list) @body)) @class
(type_spec name: (_) @name type: (interface_type "{" @body)) @interface
(type_spec name: (_) @name) @type
(type_alias name: (_) @name) @type
(field_declaration (field_identifier) @name) @property
(field_declaration !name type: [(type_identifier) @name (qualified_type name: (_) @name)]) @property
(const_spec (identifier) @name) @variable
(var_spec (identifier) @name) @variable
(func_literal) @scope

(type_declaration "type" . [(type_spec) (type_alias)] @wrapped) @wrapper
(const_declaration "const" . (const_spec) @wrapped) @wrapper
(var_declaration (var_spec) @wrapped) @wrapper

(import_spec path: (_) @import.module)
(import_spec name: (_) @import.alias path: (_) @import.module)

(call_expression function: [(identifier) @call (selector_expression field: (_) @call)])
; The grammar reads a generic call with one argument, f[T](x), as a conversion.
(type_conversion_expression type: (generic_type type: [(type_identifier) @call (qualified_type name: (_) @call)]))

[(if_statement) (for_statement) (expression_case) (type_case) (communication_case)] @branch
; Without their parent, which would keep a match open at each level of a long chain such as "a" + "b" + ...
["&&" "||"] @branch
