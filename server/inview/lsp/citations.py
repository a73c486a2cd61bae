"""Hover and go to definition, for cards and for the `[sid:…]` marks of their citations."""

import re
from functools import partial

from lsprotocol import types

from inview.answer.rebasing import relocated
from inview.answer.wire import Anchor, Card
from inview.lsp.commands import Arguments, Commands
from inview.lsp.display import Display
from inview.lsp.session import Session, lsp_range, our_position
from inview.runtime.caches import BoundedCache
from inview.runtime.errors import BadParams
from inview.text.quoting import escaped, fenced
from inview.workspace.focus import TextDocument, ViewParams

_REMEMBERED_ANCHORS = 1000
_MARK = re.compile(r"\[sid:(\w+)\]")


class Citations:
    def __init__(self, session: Session, commands: Commands, display: Display) -> None:
        self._session, self._display = session, display
        self._anchors: BoundedCache[str, Anchor] = BoundedCache(_REMEMBERED_ANCHORS)
        session.on_result.append(self.remember)
        # pygls sets attributes on a handler, which a bound method does not allow.
        session.server.feature(types.TEXT_DOCUMENT_HOVER)(partial(self.hover))
        session.server.feature(types.TEXT_DOCUMENT_DEFINITION)(partial(self.definition))
        commands.handlers["inview.reveal"] = self.reveal

    def remember(self, result: object) -> None:
        for anchor in result.citations if isinstance(result, Card) else ():
            self._anchors.put(anchor.sid, anchor)

    async def hover(self, params: types.HoverParams) -> types.Hover | None:
        """Answers only on a card or a citation, so that other servers' hovers are not pushed aside."""
        document = TextDocument(params.text_document.uri)
        self._session.guess_view(ViewParams(text_document=document, position=our_position(params.position)))
        cited = self._cited_at(params)
        text = await self._display.hover(params, instead=_quoted(cited) if cited else None)
        kind = types.MarkupKind.Markdown if self._session.can.markdown else types.MarkupKind.PlainText
        return types.Hover(types.MarkupContent(kind, text)) if text else None

    def definition(self, params: types.DefinitionParams) -> list[types.Location] | None:
        """A citation leads to its source. So does a card in prose, where no other server has a definition to give."""
        shown, cited = self._display.at(params), self._cited_at(params)
        in_prose = shown and shown.document and shown.document.language.family != "code"
        anchors = [cited] if cited else shown.content.citations if in_prose and shown and shown.content else []
        return [location for anchor in anchors if (location := self._location(anchor))] or None

    async def reveal(self, arguments: Arguments) -> None:
        anchor = self._anchors.get(str(arguments.get("sid")))
        location = anchor and self._location(anchor)
        if not location:
            raise BadParams("`sid` names no cited text that is still there.")
        self._display.dismiss()
        self._session.show(location.uri, location.range)

    def _cited_at(self, params: types.HoverParams | types.DefinitionParams) -> Anchor | None:
        if buffer := self._session.workspace.buffers.get(params.text_document.uri):
            lines = buffer.document.lines
            offset = lines.offset(our_position(params.position), self._session.encoding)
            for mark in _MARK.finditer(lines.text, max(0, offset - 30), offset + 30):
                if mark.start() <= offset < mark.end():
                    return self._anchors.get(f"sid-{mark[1]}")
        return None

    def _location(self, anchor: Anchor) -> types.Location | None:
        """Returns where the cited text stands now, or None if it is gone."""
        buffer = self._session.workspace.buffers.get(anchor.uri)
        moved = relocated(anchor, buffer.document, self._session.encoding) if buffer else anchor
        return types.Location(anchor.uri, lsp_range(moved.range)) if moved else None


def _quoted(anchor: Anchor) -> str:
    return f"{fenced(anchor.text)}\n\n{escaped(f'{anchor.path}:{anchor.range.start.line + 1}')}"
