"""Shows one card at a time in any client, through hover and a hint diagnostic, with its actions as code actions."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec
from lsprotocol import types

from inview.answer.wire import Anchor
from inview.files.document import Document
from inview.files.uris import canonical
from inview.lsp import helix
from inview.lsp.commands import Action, Arguments, Commands, Handler, Offer, far_end_in
from inview.lsp.session import Session, lsp_range, our_position
from inview.lsp.tracking import selection_between
from inview.runtime.errors import InviewError
from inview.runtime.threads import in_thread
from inview.symbols.wire import Location
from inview.text.positions import Lines, Span
from inview.text.quoting import escaped
from inview.workspace.focus import Focus, Place
from inview.workspace.user_view import OWN_SOURCE

# A hover cannot be updated, so it gives a model this long before it settles for an early card.
_HOVER_WAIT_SECONDS = 3.0
_NOWHERE = Span(0, 0)
DISMISS: Action = ("Dismiss the card", "inview.dismiss", {})


class Content(NamedTuple):
    markdown: str
    text: str
    offer: Offer
    citations: Sequence[Anchor] = ()
    places: Sequence[Location] = ()
    """For the editor's list of references."""


@dataclass
class Shown:
    document: Document | None = None
    span: Span = _NOWHERE
    """The whole lines that it is shown on."""
    content: Content | None = None
    first: asyncio.Event = field(default_factory=asyncio.Event)
    final: asyncio.Event = field(default_factory=asyncio.Event)
    as_diagnostic: bool = True
    on_dismiss: Callable[[], object] | None = None

    def finish(self) -> None:
        self.first.set()
        self.final.set()


Presenter = Callable[[Arguments, Shown], Awaitable[object]]
"""A command that shows a card."""


class Display:
    def __init__(self, session: Session, commands: Commands) -> None:
        self._session = session
        self.shown: Shown | None = None
        self._awaits_hover: tuple[Presenter, tuple[int, int]] | None = None
        session.on_edit.append(self._on_edit)
        commands.handlers["inview.dismiss"] = self._on_dismiss
        commands.offers.append(self.offers)

    def as_hint(self, presenter: Presenter) -> Handler:
        return lambda arguments: presenter(arguments, Shown())

    def on_hover(self, presenter: Presenter) -> Handler:
        """Defers the command to the next hover. In Helix, only a hover opens a popup and safely names any file."""

        async def wait(arguments: Arguments) -> None:
            self._awaits_hover = presenter, far_end_in(arguments)

        return wait

    @contextlib.asynccontextmanager
    async def opening(self, shown: Shown, focus: Focus) -> AsyncIterator[None]:
        """Replaces the current card by an empty one, which the `with` body fills by `show`. Hovers wait for it."""
        located = in_thread(self._session.workspace.snapshot(focus, self._session.encoding).place, focus)
        self.dismiss()
        self.shown = shown
        located.add_done_callback(lambda _: self._locate(shown, None if located.exception() else located.result()))
        try:
            yield
            await located
        finally:
            shown.finish()

    def show(self, shown: Shown, content: Content) -> None:
        shown.content = content
        if shown.document is None:
            return
        shown.first.set()
        if shown is self.shown and shown.as_diagnostic:
            related = [
                types.DiagnosticRelatedInformation(types.Location(cited.uri, lsp_range(cited.range)), f"[{n}]")
                for n, cited in enumerate(content.citations, 1)
            ]
            where = lsp_range(shown.document.lines.range(*shown.span, self._session.encoding))
            hint = types.DiagnosticSeverity.Hint
            text = helix.hint(content.text) if self._session.client == "helix" else content.text
            diagnostic = types.Diagnostic(where, text, hint, source=OWN_SOURCE)
            diagnostic.related_information = related if self._session.can.related_information else None
            self._publish(shown.document, [diagnostic])

    def dismiss(self) -> None:
        shown, self.shown = self.shown, None
        if shown and shown.document and shown.as_diagnostic:
            self._publish(shown.document, [])
        if shown and shown.on_dismiss:
            shown.on_dismiss()

    def offers(self, place: Arguments) -> list[Action]:
        content = self.shown.content if self.shown and self._is_in(place["textDocument"]["uri"]) else None
        return content.offer(place) if content else []

    def at(self, params: types.HoverParams | types.DefinitionParams | types.ReferenceParams) -> Shown | None:
        buffer, shown = self._session.workspace.buffers.get(params.text_document.uri), self.shown
        if not (buffer and shown and shown.document and buffer.document.lines is shown.document.lines):
            return None
        offset = buffer.document.lines.offset(our_position(params.position), self._session.encoding)
        return None if shown.span.distance(offset) else shown

    async def hover(self, params: types.HoverParams, instead: str | None) -> str | None:
        """Returns `instead` if it is given, and otherwise the Markdown of the card at the position."""
        awaiting, self._awaits_hover = self._awaits_hover, None
        if instead:
            return instead
        if awaiting:
            return await self._popup(params, *awaiting)
        # A card that had its popup stays for the menu, and leaves later hovers to the other servers.
        shown = self.shown if self.shown and self.shown.as_diagnostic else None
        if shown:
            await shown.first.wait()
            if self.at(params) is shown:
                await _settled(shown)
        return shown.content.markdown if shown and shown.content and self.at(params) is shown else None

    async def _popup(self, params: types.HoverParams, presenter: Presenter, far_end: tuple[int, int]) -> str | None:
        uri, cursor = params.text_document.uri, our_position(params.position)
        buffer = self._session.workspace.buffers.get(uri)
        if buffer is None:
            return None
        selection = selection_between(self._session, buffer.document.lines, *far_end, cursor)
        place = msgspec.to_builtins({"textDocument": {"uri": uri}, "position": cursor, "selection": selection})
        shown, failures = Shown(as_diagnostic=False), []

        async def present() -> None:
            try:
                await presenter(place, shown)
            except InviewError as error:
                failures.append(escaped(f"inview: {error}"))
            finally:
                shown.finish()

        self._session.in_background(present())
        await shown.first.wait()
        await _settled(shown)
        shown.as_diagnostic = not shown.final.is_set()
        return shown.content.markdown if shown.content else "".join(failures)

    def _locate(self, shown: Shown, place: Place | None) -> None:
        if place:
            lines, (start, end) = place.document.lines, place.view.selection or (place.center or 0, place.center or 0)
            shown.document = place.document
            shown.span = whole_lines(lines, start, end)
            if place.center is None:
                shown.span = Span(0, len(lines.text))
            if shown.content:
                self.show(shown, shown.content)

    def _publish(self, document: Document, diagnostics: list[types.Diagnostic]) -> None:
        self._session.server.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(document.uri, diagnostics)
        )

    def _is_in(self, uri: str) -> bool:
        return bool(self.shown and self.shown.document and canonical(self.shown.document.uri) == canonical(uri))

    async def _on_dismiss(self, _: Arguments) -> None:
        self.dismiss()

    def _on_edit(self, uri: str) -> None:
        if self._is_in(uri):
            self.dismiss()


def whole_lines(lines: Lines, start: int, end: int) -> Span:
    return Span(lines.line_span(lines.line_of(start)).start, lines.line_span(lines.line_of(end)).end)


async def _settled(shown: Shown) -> None:
    with contextlib.suppress(TimeoutError):
        await asyncio.wait_for(shown.final.wait(), _HOVER_WAIT_SECONDS)
