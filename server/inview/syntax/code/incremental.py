"""Queries a tree in small units and remembers each one's result, so that an edit queries little more than one unit."""

from tree_sitter import Node, QueryCursor

from inview.syntax.code.captures import Captured, collect, settle
from inview.syntax.code.limits import MAX_TREE_DEPTH
from inview.syntax.code.parsing import Match, matches_in, query_for
from inview.syntax.language import Language
from inview.syntax.structure import Symbol

Memo = dict[tuple[int, int, int, str], tuple[int, Captured]]
"""Maps a unit's node type, depth, node count and text to the offset at which it was queried and its facts."""

UNIT_CHARACTERS = 3_000
"""A longer node is split into its children."""
_MAX_SPLIT_DEPTH = 24
_LEAF_ROOTS = ("&&", "||")


def facts_at_once(node: Node, text: str, language: Language, depth: int = 0) -> Captured:
    cursor = QueryCursor(query_for(language))
    cursor.set_max_start_depth(MAX_TREE_DEPTH - depth)
    facts = collect(matches_in(cursor, node), text, language)
    settle(facts, [], text, language)
    return facts


def facts_by_unit(root: Node, text: str, language: Language, known: Memo) -> tuple[Captured, Memo]:
    """Returns the same facts as `facts_at_once`, and the memo for the next version of the text."""
    memo: Memo = {}
    units: list[tuple[int, Captured]] = []
    matches: list[Match] = []
    cursor = QueryCursor(query_for(language))
    cursor.set_max_start_depth(0)

    pending = [(root, 1)]
    while pending:
        parent, depth = pending.pop()
        # No pattern starts at an error, and a query takes quadratic time over its run of loose tokens.
        if not parent.is_error:
            matches += matches_in(cursor, parent)
        for node in parent.children:
            size = node.descendant_count
            if size == 1:
                if node.type in _LEAF_ROOTS:
                    matches += matches_in(cursor, node)
                continue
            start, end = node.byte_range
            if end - start > UNIT_CHARACTERS and depth < _MAX_SPLIT_DEPTH:
                pending.append((node, depth + 1))
            elif node.has_error:
                # How an error is recovered from depends on the text around it.
                units.append((0, facts_at_once(node, text, language, depth)))
            else:
                key = node.kind_id, depth, size, text[start:end]
                origin, facts = memo[key] = known.get(key) or (start, facts_at_once(node, text, language, depth))
                units.append((start - origin, facts))

    whole = collect(matches, text, language)
    inner: list[Symbol] = []
    for shift, unit in units:
        inner += [moved(symbol, shift, -1) for symbol in unit.symbols] if shift else unit.symbols
        if unit.uses:
            whole.uses += [(offset + shift, name) for offset, name in unit.uses]
        if unit.imports:
            whole.imports += [(mention + shift, place + shift, part) for mention, place, part in unit.imports]
        whole.exports += unit.exports
        whole.aliases += unit.aliases
    settle(whole, inner, text, language)
    return whole, memo


def moved(s: Symbol, by: int, parent: int) -> Symbol:
    # Positional, since this runs for every symbol after the edit on every keystroke.
    return Symbol(
        s.name, s.kind, s.start + by, s.end + by, s.name_start + by, s.body_start + by,
        parent, s.signature, s.owner, s.exported, s.complexity, s.joined_calls,
    )  # fmt: skip
