"""Answers a question: first with a card of quotes, then in a model's words if one is set and they pass the checks."""

import math
import uuid
from collections.abc import Callable
from functools import reduce
from typing import NamedTuple

from inview.answer import follow_ups
from inview.answer.anchors import anchoring
from inview.answer.card import quoted_card
from inview.answer.code.answering import about_code
from inview.answer.code.routing import is_in_code, needs_excerpts
from inview.answer.evidence import evidence_of
from inview.answer.findings import Findings
from inview.answer.full_answer import full_answer
from inview.answer.layout import with_note
from inview.answer.model_answer import worded_card
from inview.answer.names import about_a_name, unsearched
from inview.answer.questions import Turn
from inview.answer.scopes import find
from inview.answer.wire import AskParams, Card, Evidence
from inview.ranking import lexicon
from inview.runtime.caches import BoundedCache
from inview.runtime.stopping import time_limit
from inview.runtime.threads import in_thread
from inview.search.meaning import by_words_alone, may_use_meaning, wait_for_disk
from inview.workspace.focus import TextDocument
from inview.workspace.operation import Call
from inview.workspace.snapshot import Snapshot

_INDEX_SECONDS = 2
_HUGE_CHARACTERS = 200_000
_HUGE_SECONDS = 2.5
_LOADING_SECONDS = 3
_CONVERSATIONS = 200
_TURNS = 20
_TO_REWRITE = "A card changes nothing. To change the text, use Rewrite: Alt+R in your editor, or inview rewrite."


def _conversations() -> BoundedCache[str, list[Turn]]:
    """The latest turns by id. An id that is not known starts a new conversation under that id."""
    return BoundedCache(_CONVERSATIONS)


class Quoted(NamedTuple):
    card: Card
    findings: Findings
    evidence: Callable[[], Evidence]


def quote(
    snapshot: Snapshot, params: AskParams, conversation: str, earlier: list[Turn], *, hurried: bool = False
) -> Quoted:
    place, question = snapshot.place(params), params.question or ""
    last = earlier[-1] if earlier else None
    follow_up = follow_ups.recall(snapshot, question)
    # Outlining has a time limit of its own, so it is done before this one starts.
    is_huge = place and len(place.document.text) > _HUGE_CHARACTERS and place.document.structure
    with time_limit(_HUGE_SECONDS if is_huge else math.inf, "Finding an answer in this huge document"):
        named = about_a_name(snapshot, place, params, last.subject if last else "", follow_up)
        if named and not (place and needs_excerpts(place, question, named)):
            findings, offers = named.findings, named.follow_ups
        else:
            named, findings = None, find(snapshot, place, question, params.scope, last, follow_up, hurried=hurried)
            if findings.confidence == "low" and _asks_for_change(question):
                findings = Findings(findings.scope)  # The closest match to an instruction is only noise.
            offers = follow_ups.offered(findings, question)
        anchor = anchoring(snapshot, place)
        card = quoted_card(findings, question, list(offers), place, anchor, conversation)
    if not card.found and card.scope == "workspace":
        card = reduce(with_note, unsearched(snapshot, question), card)
    follow_ups.remember(snapshot, offers)

    def evidence() -> Evidence:
        if not (place and is_in_code(place) and (named or findings.report)):
            return evidence_of(findings, anchor)
        # A signature or a diagnostic is too little for a model to explain.
        return evidence_of(findings, anchor, about_code(snapshot, place, question, params.scope).evidence)

    return Quoted(named.card(card, anchor) if named else card, findings, evidence)


async def evidence(call: Call, params: AskParams) -> Evidence:
    conversation, earlier = await _conversation_so_far(call.snapshot, params)
    return await in_thread(lambda: quote(call.snapshot, params, conversation, earlier).evidence())


async def ask(call: Call, params: AskParams) -> Card:
    conversation, earlier = await _conversation_so_far(call.snapshot, params)
    quoted = await _quote_in_two_passes(call, params, conversation, earlier)
    if not quoted.card.found and quoted.card.scope == "workspace" and call.snapshot.partial:
        # A small workspace is indexed a moment after the start, which is worth waiting for.
        await call.workspace.indexes.wait_until_complete(_INDEX_SECONDS)
        await call.wait_for_listing()
        quoted = await in_thread(quote, call.snapshot, params, conversation, earlier)
    snapshot = call.snapshot
    card = quoted.card

    def ask_again(now: Snapshot) -> Card:
        document = TextDocument(quoted.card.uri) if quoted.card.uri else None
        again = AskParams(
            text_document=document, question=params.question, scope=params.scope, workspace=params.workspace
        )
        return quote(now, again, conversation, []).card

    if params.detail == "full":
        card = await full_answer(call, params, card, quoted.evidence, earlier, ask_again)
    elif snapshot.settings.model and params.use_model:
        card = await worded_card(call, params, card, quoted.evidence, earlier, ask_again)
    sources = tuple({*filter(None, [card.uri]), *(anchor.uri for anchor in card.citations)})
    said = tuple(anchor.text for anchor in card.citations)
    turn = Turn(params.question or "", card.answer, quoted.findings.subject, sources, said)
    conversations = snapshot.state(_conversations)
    conversations.put(conversation, [*(conversations.get(conversation) or []), turn][-_TURNS:])
    if _asks_for_change(params.question or ""):
        card = with_note(card, _TO_REWRITE, first=True)
    for warning in call.snapshot.warnings:
        card = with_note(card, warning)
    unfinished = card.scope == "workspace" and call.snapshot.partial
    return with_note(card, "The workspace is still being indexed.") if unfinished else card


def _asks_for_change(question: str) -> bool:
    return bool(lexicon.regex("{asks_for_change}").match(question.strip()))


async def _quote_in_two_passes(call: Call, params: AskParams, conversation: str, earlier: list[Turn]) -> Quoted:
    """Sends a quick card from word matching, then returns the better one that the local models help to choose."""
    snapshot = call.snapshot
    if snapshot.patient:
        return await in_thread(quote, snapshot, params, conversation, earlier)
    quick = await in_thread(lambda: quote(by_words_alone(snapshot), params, conversation, earlier, hurried=True))
    if not (quick.findings.is_hurried or (quick.findings.is_ranked and await in_thread(may_use_meaning, snapshot))):
        return quick
    if quick.card.found:
        call.send_early(quick.card)
    await in_thread(wait_for_disk, snapshot, _LOADING_SECONDS)
    return await in_thread(quote, snapshot, params, conversation, earlier)


async def _conversation_so_far(snapshot: Snapshot, params: AskParams) -> tuple[str, list[Turn]]:
    """Returns the conversation's id and turns, leaving out turns about files that have since been excluded."""
    conversation = params.conversation_id or uuid.uuid4().hex[:12]
    turns = snapshot.state(_conversations).get(conversation) or []
    sources = {uri for turn in turns for uri in turn.sources}
    hidden = await in_thread(lambda: {uri for uri in sources if snapshot.hides(uri)}) if sources else set()
    return conversation, [turn for turn in turns if hidden.isdisjoint(turn.sources)]
