"""Finds the type that a test such as `isinstance` has shown a value to have."""

import re
from collections.abc import Sequence
from functools import cache

from inview.symbols.sources import Source
from inview.syntax.names.notation import Expression

_TYPE_TEST_REACH = 4000


def tested_types(source: Source, receiver: Expression) -> Sequence[Expression]:
    """Returns the types that the nearest test such as `isinstance` gives the receiver, if it still holds here."""
    if not (source.rules.type_test and (spelled := _dotted(receiver))):
        return []
    around = [each.symbol.start for each in source.enclosing(receiver.at) if each.symbol.complexity]
    start, text = max([receiver.at - _TYPE_TEST_REACH, 0, *around[-1:]]), source.document.text
    if not _any_test(source.rules.type_test).search(text, start, receiver.at):
        return []  # Compiling a pattern for each receiver would take longer than all else.
    pattern = re.compile(source.rules.type_test.replace("VALUE", re.escape(spelled)))
    for test in reversed([*pattern.finditer(text, start, receiver.at)]):
        first, *rest = text[text.rfind("\n", 0, test.start(1)) + 1 : receiver.at + 1].splitlines()
        inside = all(_indentation(line) > _indentation(first) for line in rest if line.strip(" \t){:"))
        if inside != bool(re.search(r"\bnot\b|!\(", first)) or "assert" in first:
            spelled_type = source.names.type_in(*test.span(1))
            return spelled_type.parts if spelled_type.name == "tuple" else [spelled_type]
    return []


@cache
def _any_test(type_test: str) -> re.Pattern[str]:
    return re.compile(type_test.replace("VALUE", r"[\w$#.]++"))


def _dotted(expression: Expression) -> str:
    if expression.operator == "member":
        return (receiver := _dotted(expression.parts[0])) and f"{receiver}.{expression.name}"
    return expression.name if expression.operator == "name" else ""


def _indentation(line: str) -> int:
    return len(line) - len(line.lstrip())
