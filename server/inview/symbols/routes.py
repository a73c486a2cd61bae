"""Groups the uses in Go that must mean the same, so that a search for references resolves only one of each group.

What `a.b.Name` means follows from `a`: from the type that it is declared with, its value, or its package. That origin
and the steps after it are the use's route.
"""

import re
from collections.abc import Hashable

from inview.symbols.prefilter import may_follow_dot, qualifiers_before
from inview.symbols.resolver import NameUse
from inview.symbols.sources import Source, folder_of

_NAMED_TYPE = re.compile(r"\*?(\w+)((?:\.\w+)?)")


def route_of(source: Source, use: NameUse) -> Hashable | None:
    """Equal routes lead to equal definitions. None for a use that must be resolved by itself."""
    names, text = source.names, source.document.text
    qualifiers = qualifiers_before(text, use.span.start)
    start = use.span.start - len(qualifiers)
    # A name that stands alone and is not called may be a key, or be declared there.
    if not (qualifiers or use.called) or source.outline.declared_at(use.span.start, use.name) is not None:
        return None
    if may_follow_dot(text, start) and names.receiver_before(start):
        return None
    first, _, rest = f"{qualifiers}{use.name}".partition(".")
    steps = (rest, use.called)
    if not (bindings := names.locals_named(first, start)):
        return _origin(source, first), steps
    if not qualifiers:
        return None
    declared = bindings[0].type if len(bindings) == 1 else None
    if declared and (kind := _NAMED_TYPE.fullmatch(text, *declared)) and not names.locals_named(kind[1], kind.start(1)):
        return _origin(source, kind[1]), kind[2], steps
    # The variable of a type switch has another type in each clause.
    return None if text.startswith(".(type)", bindings[0].end) else (source, *(each.at for each in bindings), steps)


def _origin(source: Source, name: str) -> Hashable:
    """What decides the meaning of a name at the top of a file."""
    outline = source.outline
    if outline.wildcards or outline.named(name):
        return source, name
    # The end of a file's name, as in `_linux.go`, chooses between the variants of a definition.
    platform = source.path.rpartition("/")[2].partition("_")[2]
    return folder_of(source.path), source.package, platform, outline.imported.get(name, name)
