"""Reads a type as any of our languages spells it. What does not change its members, such as `&mut`, is dropped."""

import re

from inview.syntax.names.notation import CLOSERS, STRING, UNKNOWN, Expression, Tokens, builtin, either

_IGNORED_PREFIXES = ("*", "&", "&&", "|", "<-", "mut", "dyn", "impl", "pub", "const", "readonly", "typeof", "extends")
_FUNCTION_WORDS = ("func", "fn", "Fn", "FnMut", "FnOnce")
_NAMED_RESULT = re.compile(r"\w+\??\s*:(?!:)|(?!(?:chan|func|dyn|impl|mut|struct|interface)\b)\w+[ \t]+(?=[\w*\[])")
_PREDICATE = re.compile(r"(?:asserts\s+)?[\w$]+\s+is\s")
_ARROW = re.compile(r"\s*=>")
_FIELD_NAMES = re.compile(r"\w+(?:, *\w+)*[ \t]+(?=[\w*\[(<])")
_PARAMETER_MODIFIERS = ("public", "private", "protected", "readonly")
_MAX_FIELDS = 200


class TypeReader(Tokens):
    def type(self) -> Expression:
        self.accept(":")
        if self.rules.object_literals and (predicate := _PREDICATE.match(self.code, self.start)):
            self.seek(predicate.end())
            return builtin("TypeGuard", self.nested(self.type))
        parts = [self._single_type()]
        while self.accept("|", "&", "+"):
            parts.append(self._single_type())
        return self._either_branch() if self.rules.object_literals and self.token == "extends" else either(*parts)

    def _either_branch(self) -> Expression:
        """Reads the rest of `T extends U ? A : B`, with no attempt to decide it."""
        while self.token and not self.accept("?"):
            self.skip_with_angles()
        return either(self.nested(self.type), self.nested(self.type))

    def type_arguments(self, base: Expression) -> Expression:
        """Reads `<A, B>`."""
        parts = [base]
        while self.accept("<", ","):
            if self.accept("?"):  # Java's `? extends T`
                self.accept("extends", "super")
            parts.append(self.nested(self.type))
            if self.accept("="):  # Rust's `Item = T`
                parts[-1] = self.nested(self.type)
        self.accept(">")
        return Expression("generic", tuple(parts))

    def parameter_types(self) -> tuple[Expression, ...]:
        """Reads the first list of parameters, each of which is written as `name: Type`."""
        if not self.find_list():
            return ()
        has_receiver = self.code[self.end :].lstrip().startswith("this:")
        return self.group(self._parameter_type)[has_receiver:]

    def _parameter_type(self) -> Expression:
        while self.accept(*_PARAMETER_MODIFIERS):
            pass
        is_rest = self.accept("...")
        self.skip()
        self.accept("?")
        kind = self.type() if self.token == ":" else UNKNOWN
        return Expression("element", (kind,)) if is_rest else kind

    def _single_type(self) -> Expression:
        while self.token in _IGNORED_PREFIXES and not (self.at_name and self.code.startswith(".", self.end)):
            self.advance()
        found = self._bare_type()
        while True:
            if self.token == "<":
                found = self.type_arguments(found)
            elif self.token == "[":
                found = self._bracketed(found)
            elif self.accept("..."):
                found = builtin("list", found)
            elif self.accept(".", "::"):
                found = self.name(found) if self.at_name else found
            elif not self.accept("?"):
                return found

    def _bracketed(self, base: Expression) -> Expression:
        """Reads `T[]`, or `T[A]`, which in a language with object literals looks a member's type up."""
        arguments = self.group(self.type)
        if not arguments:
            return builtin("list", base)
        return Expression("index", (base,)) if self.rules.object_literals else Expression("generic", (base, *arguments))

    def _bare_type(self) -> Expression:
        if self.rules.prefix_brackets and self.token in ("[", "...", "chan"):
            name = "chan" if self.token == "chan" else "list"
            self.skip()
            return builtin(name, self.nested(self._single_type))
        if self.rules.prefix_brackets and self.accept("struct"):
            return self._struct() if self.token == "{" else UNKNOWN
        if self.rules.prefix_brackets and self.accept("map"):
            return builtin("map", *self.group(self.type, 1), self.nested(self._single_type))
        if self.token in _FUNCTION_WORDS and self.code.startswith("(", self.end):
            self.advance()
            self.skip()
            self.accept("->")
            return Expression("function", (self.nested(self.type),))
        is_generic_function = self.token == "<" and self.rules.object_literals
        if is_generic_function or (self.token == "(" and _ARROW.match(self.code, self.group_end())):
            return self._function()
        if self.token == "(":
            items = self.group(self._named_type)
            return items[0] if len(items) == 1 else builtin("tuple", *items)
        if self.token == "[":
            items = self.group(self._named_type)
            return builtin("tuple", *items) if self.rules.object_literals else builtin("list", *items[:1])
        if self.token == "{":
            return Expression("record", self.group(self._field_type, _MAX_FIELDS, by_line=True))
        if self.at_string:
            self.advance()
            return STRING
        return self.name() if self.at_name else UNKNOWN

    def _function(self) -> Expression:
        parameters = self.parameter_types()
        self.accept("=>")
        return Expression("function", (self.nested(self.type), *parameters))

    def _struct(self) -> Expression:
        """Reads a struct with no name. It has its own fields, and the members of the types that it embeds."""
        end, fields, embedded = self.group_end(), list[Expression](), list[Expression]()
        self.advance()
        while self.token and self.end < end and len(fields) < _MAX_FIELDS:
            names = []
            if _FIELD_NAMES.match(self.code, self.start):
                names.append(self.name())
                while self.accept(","):
                    names.append(self.name())
            kind = self._type_to_line_end(end - 1)
            embedded += [] if names else [kind]
            fields += [Expression("field", (kind,), each.name, each.at) for each in names or [kind] if each.name]
            self.accept(";")
        self.seek(end)
        return either(Expression("record", tuple(fields)), *embedded)

    def _type_to_line_end(self, limit: int) -> Expression:
        code, start, end = self.code, self.start, self.start
        while self.token not in (";", "") and self.start < limit and "\n" not in code[end : self.start]:
            end = self.group_end() if self.token in CLOSERS else self.end
            self.seek(end)
        self.code = code[:end]
        self.seek(start)
        kind = self.nested(self.type)
        self.code = code
        self.seek(end)
        return kind

    def _named_type(self) -> Expression:
        if label := _NAMED_RESULT.match(self.code, self.start):
            self.seek(label.end())
        return self.type()

    def _field_type(self) -> Expression:
        self.accept("readonly")
        if self.token == "[":  # {[key: string]: T}
            self.skip()
            return Expression("field", (self.type(),))
        field = self.name()._replace(operator="field")
        self.accept("?")
        return field._replace(parts=(self._function() if self.token in ("(", "<") else self.type(),))
