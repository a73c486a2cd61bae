"""The structure of a source text: parse it, find the facts, and relate them to each other."""

from dataclasses import dataclass, replace
from functools import partial

from tree_sitter import Node, Tree

from inview.runtime.stopping import checkpoint
from inview.syntax.code.bodies import Body, insides, plain_bodies, without_bodies
from inview.syntax.code.captures import FUNCTIONS, Captured
from inview.syntax.code.incremental import Memo, facts_at_once, facts_by_unit
from inview.syntax.code.parsing import edited_copy, parse, shadow_of
from inview.syntax.code.splicing import Region, spliced
from inview.syntax.language import Language
from inview.syntax.structure import Import, Kind, PlacedImport, Structure, Symbol

REPARSE_CHARACTERS = 12_000
"""Up to this length, a text with syntax errors is parsed from nothing, so its outline never depends on its past."""

_TYPES = ("class", "interface", "type")
_PRIVATE_MARKS = ("private", "{")  # A query marks the brace of a type whose members start out private.
_AS_MEMBER: dict[Kind, Kind] = {"function": "method", "variable": "property"}


@dataclass(frozen=True, eq=False)
class Reusable:
    language: Language
    shadow: bytes
    tree: Tree
    memo: Memo
    text: str
    structure: Structure
    region: Region | None = None
    """Set while edits are spliced in, and the tree lags behind the text."""


def code_structure(
    text: str, language: Language, previous: Reusable | None, *, live: bool
) -> tuple[Structure, bool, Reusable | None]:
    """Returns the structure, whether it is provisional, and what the next version can reuse. Raises LimitExceeded."""
    if previous and previous.language is not language:
        previous = None
    exact = len(text) <= REPARSE_CHARACTERS
    if previous and not exact:
        edit = spliced(previous.text, previous.structure, previous.region, text, partial(_if_valid, language))
        if edit:
            return edit[0], True, replace(previous, text=text, structure=edit[0], region=edit[1])
    shadow, bodies = shadow_of(text, language), plain_bodies(text, language)
    shadow = without_bodies(shadow, bodies)
    tree, provisional = _tree(shadow, language, previous, bodies, exact=exact)
    if language.repair and tree.root_node.has_error and (mended := language.repair(shadow)) != shadow:
        mended_tree, mended_provisional = _tree(mended, language, previous, bodies, exact=exact)
        if not mended_tree.root_node.has_error:
            shadow, tree, provisional = mended, mended_tree, mended_provisional
    if live or tree.root_node.has_error:
        facts, memo = facts_by_unit(tree.root_node, text, language, previous.memo if previous else {})
    else:
        facts, memo = facts_at_once(tree.root_node, text, language), {}
    _add_scanned(facts, bodies, tree.root_node)
    structure = _structure(facts, language)
    return structure, provisional, Reusable(language, shadow, tree, memo, text, structure)


def _if_valid(language: Language, text: str) -> Structure | None:
    shadow, bodies = shadow_of(text, language), plain_bodies(text, language)
    root = parse(without_bodies(shadow, bodies), language).root_node
    if root.has_error:
        return None
    facts = facts_at_once(root, text, language)
    _add_scanned(facts, bodies, root)
    return _structure(facts, language)


def _add_scanned(facts: Captured, bodies: list[Body], root: Node) -> None:
    """Gives each body's calls and branches to its function, or else its calls to the file."""
    unclaimed = {body.start: body for body in bodies}
    for index, symbol in enumerate(facts.symbols if bodies else ()):
        if symbol.is_function and (body := unclaimed.pop(symbol.body_start, None)):
            complexity = symbol.complexity + body.branches
            facts.symbols[index] = symbol.calling(symbol.calls + body.calls, complexity=complexity)
    for start, _, calls, _ in unclaimed.values():
        # What looked like a body may lie inside a string or a comment.
        if calls and (brace := root.descendant_for_byte_range(start, start + 1)) and brace.type == "{":
            facts.uses += [(start, name) for name in calls]
    facts.uses.sort(key=lambda use: use[0])


def _structure(facts: Captured, language: Language) -> Structure:
    calls = tuple(dict.fromkeys([name for _, name in facts.uses if name]))
    if language.revise:
        facts.symbols = language.revise(facts.symbols)
    if language.keywords:
        calls = _without(language.keywords, calls)
        facts.symbols = [s.calling(_without(language.keywords, s.calls)) for s in facts.symbols]
    symbols, imports = _nested(facts, language), _merged(facts.imports)
    return Structure(symbols, imports, calls, exports=_other_exports(facts, symbols, imports))


def _without(keywords: frozenset[str], calls: tuple[str, ...]) -> tuple[str, ...]:
    return tuple([name for name in calls if name not in keywords])


def _other_exports(facts: Captured, symbols: tuple[Symbol, ...], imports: tuple[Import, ...]) -> tuple[str, ...]:
    if not facts.exports and not facts.aliases:
        return ()
    imported = {name for each in imports for name in (each.alias, *[local for _, local in each.names])}
    defined = {symbol.name for symbol in symbols if symbol.exported and not symbol.owner}
    return tuple(sorted({*facts.aliases, *imported.intersection(facts.exports)} - defined - {"", "default"}))


def _tree(
    shadow: bytes, language: Language, previous: Reusable | None, bodies: list[Body], *, exact: bool
) -> tuple[Tree, bool]:
    blanks = insides(bodies)
    if previous and not (exact and previous.tree.root_node.has_error):
        tree = parse(shadow, language, edited_copy(previous.tree, previous.shadow, shadow), blanks)
        broken = tree.root_node.has_error
        if not (broken and exact):
            return tree, broken
    return parse(shadow, language, blanks=blanks), False


def _nested(facts: Captured, language: Language) -> tuple[Symbol, ...]:
    """Links the symbols to their parents, and sets what depends on those: kind, owner and visibility."""
    is_exported, listed = language.is_exported, set(facts.exports)
    symbols: list[Symbol] = []
    around: list[tuple[int, Symbol, bool]] = []  # index, symbol, and whether it is or lies in a function
    private: dict[int, bool] = {}  # by parent, whether the last mark in it hides what follows
    for s in facts.symbols:
        checkpoint()
        # Names declared together, as in `a, b int`, share a span and are siblings.
        while around and (around[-1][1].end <= s.start or around[-1][1].start == s.start):
            around.pop()
        index, parent, local = around[-1] if around else (-1, None, False)
        kind, owner = s.kind, s.owner
        if kind == "section":
            private[index] = parent is not None and s.name in _PRIVATE_MARKS
            continue
        if parent and (parent.kind in _TYPES or (parent.kind == "module" and parent.owner)):
            kind = _AS_MEMBER.get(kind, kind)
            if kind in ("method", "property"):
                owner = owner or parent.name
        elif kind == "property":
            continue  # of an anonymous type
        elif kind == "method" and parent and parent.kind == "variable":
            owner = owner or parent.name
        exported = not local and not private.get(index) and is_exported(s, parent, listed)
        symbol = Symbol(
            s.name, kind, s.start, s.end, s.name_start, s.body_start,
            index, s.signature, owner, exported, s.complexity or int(kind in FUNCTIONS), s.joined_calls,
        )  # fmt: skip
        around.append((len(symbols), symbol, local or kind in FUNCTIONS))
        symbols.append(symbol)
    return tuple(symbols)


def _merged(parts: list[PlacedImport]) -> tuple[Import, ...]:
    """Joins the parts into one import for each mention of a module, in document order."""
    mentions: dict[int, list[Import]] = {}
    for mention, _, part in sorted(parts, key=lambda placed: placed[:2]):
        mentions.setdefault(mention, []).append(part)
    return tuple(group[0] if len(group) == 1 else _joined(group) for group in mentions.values())


def _joined(parts: list[Import]) -> Import:
    names = dict.fromkeys([pair for part in parts for pair in part.names])
    return Import(parts[0].module, tuple(names), max([part.alias for part in parts]))
