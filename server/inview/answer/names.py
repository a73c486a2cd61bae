"""Cards on a name in code. They say only what the resolver is sure of, and otherwise say that it cannot tell."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

import msgspec

from inview.answer import questions
from inview.answer.findings import Findings
from inview.answer.follow_ups import FollowUp, Offers, TopicQuestion
from inview.answer.layout import Statement, cited_code, cited_places, laid_out
from inview.answer.name_questions import NameQuestion, Wanted, name_question
from inview.answer.symbols import declared, describe, line_unit, pointed_name
from inview.answer.units import Unit, units_of
from inview.answer.wire import Anchor, AskParams, Card, Confidence, Scope
from inview.files.document import Document
from inview.index.skipped import skipped_with
from inview.ranking import lexicon
from inview.symbols.compiler import adopt_locations
from inview.symbols.implementations import find_implementations
from inview.symbols.references import References, find_references
from inview.symbols.resolver import Resolution, Resolver
from inview.symbols.sources import BUILT_IN, TYPES, Definition
from inview.symbols.unnamed_uses import note_unnamed_uses
from inview.symbols.uses import Reference
from inview.symbols.wire import Location
from inview.text.positions import Encoding, Span
from inview.text.quoting import counted
from inview.workspace.focus import Place
from inview.workspace.snapshot import Snapshot

_MAX_PLACES = 20
_MAX_LOCATIONS = 1000
_MAX_CANDIDATES = 5
_MAX_CALLS = 200
# A card must come quickly, so a very common name is followed only this far.
_MAX_OCCURRENCES = 3000
_MAX_POSSIBLE = 10
_LISTS: dict[Wanted, tuple[str, Callable[[Reference], bool]]] = {
    "uses": ("Uses of", lambda each: each.kind != "import"),
    "calls": ("Calls of", lambda each: each.kind == "call"),
    "writes": ("Assignments to", lambda each: each.kind == "write"),
    "implementations": ("Implementations of", lambda _: True),
    "tests": ("Tests that use", lambda each: each.test and each.kind != "import"),
}


class Places(NamedTuple):
    title: str
    units: Sequence[Unit]
    total: int
    """It also counts the places that are not shown, and `locations` also names them."""
    locations: Sequence[Location] = ()


@dataclass
class NameAnswer:
    findings: Findings
    confidence: Confidence = "high"
    lead: str = ""
    """Our own sentence, in place of the first quoted unit, which it then cites."""
    lists: Sequence[Places] = ()
    code: Unit | None = None
    follow_ups: Offers = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def card(self, plain: Card, anchor: Callable[[Unit], Anchor]) -> Card:
        """Lays the answer out, on the card that quotes its findings."""
        attachments = [
            cited_places(each.title, [*map(anchor, each.units)], each.total, each.locations)
            for each in self.lists
            if each.units
        ]
        quoted = [] if attachments and not self.lead else self.findings.quoted
        statements = [Statement(unit.words, [anchor(unit)], unit.kind in ("signature", "statement")) for unit in quoted]
        if self.lead:
            statements[0] = Statement(self.lead, statements[0].sources)
        if self.code:
            attachments.append(cited_code(self.code.words, self.code.document.language.name, anchor(self.code)))
        notes = [*plain.notes, *self.notes]
        bare = msgspec.structs.replace(plain, confidence=self.confidence, notes=notes, blocks=[])
        return laid_out(bare, statements, *attachments)


def about_a_name(
    snapshot: Snapshot, place: Place | None, params: AskParams, last_subject: str, follow_up: FollowUp | None
) -> NameAnswer | None:
    """Returns None for a question that is not about a name in code."""
    question = questions.read(params.question or "", "en")
    asked = follow_up or name_question(question)
    if asked is None or isinstance(asked, TopicQuestion) or params.scope in ("table", "figure", "viewport"):
        return None
    in_code = place is not None and place.document.language.family == "code"
    resolver = Resolver(snapshot, libraries=asked.wanted in ("definition", "detail"))
    if place and in_code and params.defined_at:
        adopt_locations(snapshot, resolver, place, params.defined_at)
    continues = params.question and not question.points and not follow_up
    if name := asked.name or (last_subject if continues else ""):
        # In prose, "What is a Response?" asks for the page's own words, as does a name that has a section there.
        is_word = name.isalpha() and name[1:].islower() and f"`{name}`" not in (params.question or "")
        has_section = place and any(each.name.strip("`") == name for each in place.document.structure.symbols)
        wants_page = is_word or has_section or params.scope == "article"
        if not in_code and asked.wanted in ("definition", "detail") and wants_page:
            return None
        meant = _named(resolver, place if in_code else None, name)
    else:
        meant = pointed_name(resolver, place) if place and in_code else Resolution()
    if meant.definitions:
        return _answer(snapshot, resolver, place, asked, meant)
    return _without_definition(resolver, place, meant) if place and meant.use else None


def unsearched(snapshot: Snapshot, question: str) -> list[str]:
    """For a question about a name, says which of the files that the index left out may hold it."""
    asked = name_question(questions.read(question, "en"))
    if not (asked and (words := re.findall(r"\w+", asked.name))):
        return []
    skipped = (skipped_with(index, words[-1]) for index in snapshot.searched_indexes())
    return References(unread={path: reason for each in skipped for path, reason in each.items()}).warnings


def _named(resolver: Resolver, place: Place | None, name: str) -> Resolution:
    """Prefers what the name means where the user is."""
    if place and re.fullmatch(r"[\w$.:]+", name):
        center, last = place.center or 0, re.split(r"[.:]", name)[-1]
        places = (match.end() for match in re.finditer(rf"(?<![\w$]){re.escape(name)}(?![\w$])", place.document.text))
        for end in sorted(islice(places, _MAX_CALLS), key=lambda end: abs(end - center))[:_MAX_CANDIDATES]:
            meant = resolver.at(place.document, end - len(last))
            if meant.certain and not any(each.is_local for each in meant.definitions):
                return meant
    found = resolver.named(name)
    return Resolution(None, tuple(found))


def _answer(
    snapshot: Snapshot, resolver: Resolver, place: Place | None, asked: NameQuestion, meant: Resolution
) -> NameAnswer:
    first = meant.definitions[0]
    namesakes = [] if meant.use else [each for each in meant.definitions[1:] if each.path != first.path]
    if asked.wanted in _LISTS:
        answer = _references(resolver, asked.wanted, meant.definitions, snapshot.encoding)
    elif asked.wanted == "callees":
        answer = _callees(resolver, first)
    elif asked.wanted == "detail":
        answer = _detail(first)
    else:
        selection = place.view.selection if place and first.document is place.document else None
        answer = NameAnswer(describe(snapshot, first, selection))
    if meant.library:
        answer.notes.append(f"{meant.library_name or first.symbol.name} {_origin(meant.library)}.".replace("`", ""))
    else:
        answer.follow_ups = {text: each for text, each in _follow_ups(first).items() if each.wanted != asked.wanted}
    if namesakes:
        answer.confidence = "low" if answer.confidence == "low" else "medium"
        answer.notes.append(
            f"{counted(len(namesakes) + 1, 'definition')} have this name. Type.name or path:name picks one."
        )
    return answer


def _without_definition(resolver: Resolver, place: Place, meant: Resolution) -> NameAnswer:
    """The card cites the use itself, since there is no definition that it could honestly cite."""
    assert meant.use
    use, name = line_unit(place.document, meant.use.span), meant.library_name or meant.use.name
    findings = _findings("selection", meant.use.name, [use])
    if meant.library:
        return NameAnswer(findings, "medium", f"`{name}` {_origin(meant.library)}.")
    candidates = resolver.candidates(place.document, meant.use)
    signatures = [units_of(each.document, each.symbol)[0] for each in candidates[:_MAX_CANDIDATES]]
    lead = f"I cannot tell where this `{name}` is defined."
    return NameAnswer(findings, "low", lead, [Places("Definitions of the same name", signatures, len(candidates))])


def _references(
    resolver: Resolver, wanted: Wanted, definitions: Sequence[Definition], encoding: Encoding
) -> NameAnswer:
    find = find_implementations if wanted == "implementations" else find_references
    found, first = find(resolver, definitions, _MAX_OCCURRENCES), definitions[0]
    if wanted in ("uses", "calls"):
        note_unnamed_uses(resolver, definitions, found)
    if wanted == "calls" and not any(each.kind == "call" for each in found.certain):
        wanted = "uses"  # It may be passed on, and called elsewhere.
    title, is_wanted = _LISTS[wanted]
    certain, possible = [*filter(is_wanted, found.certain)], [*filter(is_wanted, found.possible)]
    if wanted == "calls":  # A call may have no parentheses, and what is passed on may be called.
        possible += [each for each in (*found.certain, *found.possible) if each.kind == "read"]
    elif wanted == "uses" and not (certain or possible):  # It is only imported, perhaps to be exported again.
        certain, possible = found.certain, found.possible
    declaration = units_of(first.document, first.symbol)[0]
    is_initialized = wanted == "writes" and "=" in declaration.words and not first.symbol.is_function
    lines = {(each.path, each.line): (each.document, each.span) for each in certain}
    doubtful = {(each.path, each.line): (each.document, each.span) for each in possible}
    spots = [(declaration.document, declaration.span), *lines.values()] if is_initialized else [*lines.values()]
    title = f"{title} {first.full_name}"
    sure = _places(title, spots, _MAX_PLACES, encoding)
    if is_initialized:
        sure = sure._replace(units=[declaration, *sure.units[1:]])
    doubtful_spots = [spot for line, spot in doubtful.items() if line not in lines]
    unsure = _places(f"Possible {title[0].lower()}{title[1:]}", doubtful_spots, _MAX_POSSIBLE, encoding)
    units, lead = [*sure.units, *unsure.units], ""
    if not units:
        asked = f"{_LISTS[wanted][0].lower()} `{first.full_name}`"
        lead = f"I cannot tell whether there are {asked}." if found.warnings else f"I found no {asked}."
    is_whole = not (unsure.units or found.warnings)
    confidence: Confidence = "high" if is_whole else "medium" if sure.units else "low"
    findings = _findings("workspace", first.symbol.name, units or [declaration])
    return NameAnswer(findings, confidence, lead, [sure, unsure], notes=found.warnings)


def _places(title: str, spots: list[tuple[Document, Span]], shown: int, encoding: Encoding) -> Places:
    located = spots[:_MAX_LOCATIONS]
    locations = [Location(document.uri, document.lines.range(*span, encoding)) for document, span in located]
    return Places(title, [line_unit(*spot) for spot in spots[:shown]], len(spots), locations)


def _callees(resolver: Resolver, caller: Definition) -> NameAnswer:
    symbol, document = caller.symbol, caller.document
    calls = islice((use for use in resolver.uses_in(document, symbol.body_start, symbol.end) if use.called), _MAX_CALLS)
    called = {each.key: each for use in calls for each in resolver.resolve(document, use).definitions[:1]}
    units = [units_of(each.document, each.symbol)[0] for each in called.values() if not each.is_local]
    findings = _findings("workspace", symbol.name, units or units_of(document, symbol)[:1])
    lead = "" if units else f"`{symbol.name}` calls nothing that I can find in the workspace."
    return NameAnswer(
        findings, "high", lead, [Places(f"Called by {caller.full_name}", units[:_MAX_PLACES], len(units))]
    )


def _detail(definition: Definition) -> NameAnswer:
    """A default, a type or a result is stated in the declaration or in its doc, so the card shows both."""
    signature, *doc = declared(definition)
    stating = [unit for unit in doc if lexicon.regex(r"{gives_detail}|\d").search(unit.words)]
    sentences = sorted(list(dict.fromkeys([*stating, *doc]))[:2], key=lambda unit: unit.span)
    findings = _findings("workspace", definition.symbol.name, sentences or [signature], [signature, *doc])
    return NameAnswer(findings, "medium", code=signature if sentences else None)


def _follow_ups(definition: Definition) -> dict[str, NameQuestion]:
    symbol = definition.symbol
    name = f"`{definition.full_name}`"
    offers: list[tuple[Wanted, str, bool]] = [
        ("uses", f"Where is {name} used?", True),
        ("callees", f"What does {name} call?", bool(symbol.calls)),
        ("writes", f"Where is {name} set?", symbol.kind in ("variable", "property")),
        ("implementations", f"What extends {name}?", symbol.kind in TYPES),
        ("tests", f"Which tests use {name}?", True),
        ("definition", f"Where is {name} defined?", True),
        ("calls", f"Who calls {name}?", symbol.is_function and not symbol.calls),
    ]
    if definition.is_local:  # It has no name that a later question could reach.
        return {"Where is this used?": NameQuestion("uses", ""), "Where is this set?": NameQuestion("writes", "")}
    return {text: NameQuestion(wanted, definition.full_name) for wanted, text, applies in offers if applies}


def _findings(scope: Scope, subject: str, units: list[Unit], relevant: list[Unit] | None = None) -> Findings:
    return Findings(scope=scope, subject=subject, quoted=units[:2], relevant=relevant or units, is_symbol=True)


def _origin(library: str) -> str:
    return "is built into the language" if library == BUILT_IN else f"comes from `{library}`, outside the workspace"
