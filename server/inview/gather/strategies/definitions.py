"""The definitions of the names near the cursor, as far as the resolver is certain of them.

A name at the cursor that only one definition in the workspace bears is shown too, marked as probable.
"""

import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from inview.gather.calls import open_call
from inview.gather.declarations import Declaration, caption_of, declaration_of, suggest_members
from inview.gather.listing import CHARACTERS_A_TOKEN, Entries, Entry, Shown, listing
from inview.gather.members import MemberLists
from inview.gather.quotes import Candidate, Quote, Suggestions
from inview.gather.strategy import Draft, Request, Skip, Strategy
from inview.gather.typed import typed_before
from inview.symbols.resolver import NameUse, use_at, words_in
from inview.symbols.sources import Definition
from inview.symbols.uses import is_imported
from inview.symbols.values import Named
from inview.text.positions import Span
from inview.text.tokens import Tokenizer
from inview.text.truncation import MARKER, truncate

_REACH = 500
_MAX_NAMES_ON_THE_LINE = 24
_MAX_NAMES = 14
_MAX_DEFINITIONS = 12
_DOC_LINES_ON_THE_LINE = 12
_DOC_LINES = 4
_SHARE_OF_MEMBERS = 0.12
_RELEVANCE_NEAR = 0.9
# For a completion: the worth of a signature on the cursor's line, of the nearest on other lines, and of a called body.
_WORTH_ON_THE_LINE = 1.0
_WORTH_NEAR = 0.03
_WORTH_OF_BODY = 0.5
_SHARES_OF_BODY = (0.1, 0.9)
_SLACK = 20
_MAX_TOKENS = 1500
_TITLE = "## Referenced Definitions"
_RECEIVER = re.compile(r"(?:\.\??|::|>-)[\w$]*")
# Most of what `_is_plain_word` is true of, which this tells in a tenth of the time.
_PLAIN_WORD = re.compile(r"(?<=[\s(,])[a-z]++(?:[\n,).]| (?!\{))")


class _Found(NamedTuple):
    name: str
    at_cursor: bool
    declaration: Declaration


def run(request: Request) -> Draft:
    nearby = _Nearby(request)
    found = [*nearby.on_the_line(), *nearby.on_other_lines()]
    # A namesake from another use would be taken for the definition of the name at the cursor.
    reserved = {use.name for use in nearby.uses_on_the_line() if not use.span.distance(request.cursor)}
    # What may follow a trailing dot is best listed in one place, and `available` has more room for it.
    before_dot = nearby.captions_before_dot() if request.asks_for("available") else set()
    declarations: dict[str, Declaration] = {}
    for name, at_cursor, each in found:
        if (at_cursor or name not in reserved) and len(declarations) < _MAX_DEFINITIONS:
            declarations.setdefault(each.caption, each._replace(members=()) if each.caption in before_dot else each)
    if not declarations:
        raise Skip("no symbol near the cursor is defined in the workspace")

    def entries(shown: Shown, limit: int) -> Iterator[Entry]:
        room = int(limit * CHARACTERS_A_TOKEN * _SHARE_OF_MEMBERS)
        return filter(None, (each.rendered(shown, room) for each in declarations.values()))

    relevance = 1.0 if found[0].at_cursor else _RELEVANCE_NEAR
    draft = listing(_TITLE, entries, relevance)
    if (function := nearby.called()) is None:
        return draft
    with_body = partial(_entries_with_body, function, entries, request.tokenizer)
    return replace(draft, fuller=partial(listing, _TITLE, with_body, relevance))


def for_next_lines(request: Request) -> Suggestions:
    near = [each.declaration for each in _Nearby(request).on_other_lines()]
    members = suggest_members(member=near)
    return Suggestions([*_signatures(near, _WORTH_NEAR), *members.candidates], members.clues, _RELEVANCE_NEAR)


def for_this_line(request: Request) -> Suggestions:
    nearby = _Nearby(request)
    candidates = _signatures([each.declaration for each in nearby.on_the_line()], _WORTH_ON_THE_LINE)
    if function := nearby.called():
        # All of the body if there is room, and else its top.
        for share in _SHARES_OF_BODY:
            body = _body(function, int(request.budget * share), request.tokenizer)
            candidates.append(Candidate(body.quotes[0], _WORTH_OF_BODY))
    return Suggestions(candidates)


def _signatures(declarations: list[Declaration], worth: float) -> list[Candidate]:
    return [one for rank, each in enumerate(declarations, 1) for one in each.signature_candidates(worth / rank)]


class _Nearby:
    """The names on and around the cursor's line, as the resolver sees them."""

    def __init__(self, request: Request) -> None:
        self._document, self._cursor, self._selection = request.code, request.cursor, request.place.view.selection
        self._resolver = request.resolver
        self._here = self._resolver.sources.of(self._document)
        start, end = self._document.lines.line_span(self._document.lines.line_of(self._cursor))
        self._line = Span(max(start, self._cursor - _REACH), min(end, self._cursor + _REACH))
        typed = typed_before(self._document, self._cursor)
        self._word_start = self._cursor - len(typed.word)
        self._lists = MemberLists(request.snapshot, self._resolver, self._here, typed._replace(word=""))

    def uses_on_the_line(self) -> list[NameUse]:
        """Those in the selection count too, and come first."""
        cursor, selection = self._cursor, self._selection
        uses = {*self._resolver.uses_in(self._document, *self._line)}
        if selection:
            start, end = max(selection.start, cursor - _REACH), min(selection.end, cursor + _REACH)
            uses.update(self._resolver.uses_in(self._document, start, end))
        return sorted(
            uses, key=lambda use: (not (selection and selection.covers(*use.span)), use.span.distance(cursor), use.span)
        )

    def on_the_line(self) -> list[_Found]:
        return self._resolved(self.uses_on_the_line(), self._cursor, _MAX_NAMES_ON_THE_LINE, _DOC_LINES_ON_THE_LINE)

    def on_other_lines(self) -> list[_Found]:
        line, text = self._line, self._document.text
        near = words_in(self._document, line.start - _REACH, line.end + _REACH)
        telling = [word for word in near if not (_PLAIN_WORD.match(text, word[0]) or line.covers(*word))]
        telling.sort(key=lambda word: line.distance(word[0]))
        in_code = (use_at(self._here, *word) for word in telling if self._here.names.is_code(word[0]))
        uses = (use for use in in_code if not _is_plain_word(text, use))
        return self._resolved(uses, None, _MAX_NAMES, _DOC_LINES)

    def captions_before_dot(self) -> set[str]:
        holders = self._resolver.holders_before(self._document, self._word_start)
        return {caption_of(each.definition) for each in holders if isinstance(each, Named)}

    def called(self) -> Definition | None:
        """Returns the function whose name the cursor is on, or else the one whose arguments it is in."""
        at_cursor = self._resolver.at(self._document, self._cursor).definitions[:1]
        around_cursor = open_call(self._resolver, self._here, self._cursor).definitions[:1]
        functions = (each for each in (*at_cursor, *around_cursor) if each.symbol.is_function)
        return next((each for each in functions if each.key != (self._here.path, self._word_start)), None)

    def _resolved(self, uses: Iterable[NameUse], cursor: int | None, max_names: int, doc_lines: int) -> list[_Found]:
        document, here, lists = self._document, self._here, self._lists
        found: dict[tuple[str, int], _Found] = {}
        tried: set[tuple[str, str]] = set()
        for use in uses:
            at_cursor = cursor is not None and not use.span.distance(cursor)
            spelled = (use.name, _receiver(document.text, use))
            if len(tried) >= max_names or len(found) >= _MAX_DEFINITIONS:
                break
            if not at_cursor and (spelled in tried or is_imported(document, use.span.start)):
                continue
            resolution = self._resolver.resolve(document, use)
            meant = resolution.definitions
            if at_cursor and not resolution.certain and (guess := self._sole_candidate(use)):
                declaration = declaration_of(guess, here, lists, doc_lines)
                probable = declaration._replace(caption=declaration.caption.replace("### ", "### Probably ", 1))
                found.setdefault(guess.key, _Found(use.name, at_cursor, probable))
            # Where a name is being defined, it is not being used.
            if all(each.key != (here.path, use.span.start) for each in meant):
                tried.add(spelled)
                for each in meant[:1]:
                    if each.key not in found and (at_cursor or not (each.is_local or each.symbol.kind == "module")):
                        declaration = declaration_of(each, here, lists, doc_lines)
                        found[each.key] = _Found(each.symbol.name, at_cursor, declaration)
        return list(found.values())

    def _sole_candidate(self, use: NameUse) -> Definition | None:
        here = self._here
        is_member = here.names.receiver_before(use.span.start)
        if not (use.called or is_member) or len(self._resolver.sources.defining(here, use.name)) > 1:
            return None
        candidates = self._resolver.candidates(self._document, use)
        return candidates[0] if len(candidates) == 1 and candidates[0].key != (here.path, use.span.start) else None


def _entries_with_body(
    function: Definition, entries: Entries, tokenizer: Tokenizer, shown: Shown, limit: int
) -> Iterator[Entry]:
    """The function comes first, with as much of its body as the other entries leave room for."""
    caption = caption_of(function)
    plain = [*entries(shown, min(limit, _MAX_TOKENS))]
    others = [each for each in plain if not each.text.startswith(f"{caption}\n")]
    room = limit - sum(tokenizer.count(f"{each.text}\n\n") for each in others) - tokenizer.count(caption) - _SLACK
    body = _body(function, room, tokenizer)
    is_shown = function.document.text[function.symbol.start : function.symbol.end] in shown.text
    return iter(plain if is_shown or not body.text else [body._replace(text=f"{caption}\n{body.text}"), *others])


def _body(function: Definition, tokens: int, tokenizer: Tokenizer) -> Entry:
    """Returns the function with its doc, from its top as far as the tokens reach."""
    document, symbol, doc = function.document, function.symbol, function.doc
    start = document.lines.line_span(
        document.lines.line_of(min(symbol.start, doc.start if doc else symbol.start))
    ).start
    kept = truncate(document.text[start : symbol.end], tokens, tokenizer).text
    end = start + len(kept.removesuffix(MARKER).rstrip())
    return Entry(textwrap.dedent(kept) if end > symbol.body_start else "", [Quote(function.path, start, end)])


def _is_plain_word(text: str, use: NameUse) -> bool:
    """Such a word is mostly a keyword or a local, and resolving names is most of a keystroke's work."""
    return use.name.isalpha() and use.name.islower() and not (use.called or _receiver(text, use))


def _receiver(text: str, use: NameUse) -> str:
    """Returns what tells `a.close` from `b.close`, spelled backwards."""
    match = _RECEIVER.match(text[max(0, use.span.start - 40) : use.span.start][::-1])
    return match[0] if match else ""


STRATEGY = Strategy(
    "definitions",
    "Referenced Definitions",
    75,
    _MAX_TOKENS,
    run,
    for_next_lines=for_next_lines,
    for_this_line=for_this_line,
)
