"""The live text, or the part of it nearest the cursor."""

from dataclasses import replace

from inview.files.document import Document
from inview.gather.preamble import licence_end
from inview.gather.quotes import QuotedLines
from inview.gather.strategy import Draft, Request, Skip, Strategy
from inview.text.paragraphs import next_texts
from inview.text.positions import LINE_END, Span
from inview.text.truncation import MARKER

# No fragment reaches this far, so definitions further away need no exact start.
_REACH = 40_000
# In code, other files help a model more than distant lines of this one.
_SHARE_IN_CODE = 0.22


def run(request: Request) -> Draft:
    document, focus = request.place.document, request.place.center or 0
    if not document.text or document.text.isspace():
        raise Skip("the document is blank")
    header = document.derive(licence_end)
    is_editing_header = request.place.center is not None and focus < header
    first = 0 if is_editing_header or header == len(document.text) else header
    sections = [start - first for start in _section_starts(document, focus) if start > first]
    name = request.name_of(document)

    def source(content: str) -> str:
        start, end = _span_shown(document, max(focus, first), content)
        top, last, total = (document.lines.line_of(offset) + 1 for offset in (start, end - 1, len(document.text) - 1))
        return f"{name}, lines {top}-{last} of {total}"

    return replace(
        Draft.of_text(document.text[first:], focus=max(0, focus - first), sections=sections),
        share=_SHARE_IN_CODE if document.language.family == "code" else 0,
        source=source,
        quoted=lambda content: [
            QuotedLines(name, _whole_lines(document, _span_shown(document, max(focus, first), content)))
        ],
    )


def _span_shown(document: Document, focus: int, content: str) -> Span:
    text = document.text
    kept = content if content == text else content.removeprefix(f"{MARKER}\n").removesuffix(MARKER)
    # A cut inside a line is followed by a line break that the document lacks.
    start = max(0, text.find(kept[:-1], max(0, min(focus, len(text) - 1) - len(kept) + 1)))
    return Span(start, start + len(kept))


def _whole_lines(document: Document, span: Span) -> dict[int, str]:
    text = document.text[slice(*span)]
    lines = dict(
        enumerate(LINE_END.split(text) if "\r" in text else text.split("\n"), document.lines.line_of(span.start))
    )
    for edge in {min(lines), max(lines)}:
        if not span.covers(*document.lines.line_span(edge)):
            del lines[edge]
    return lines


def _section_starts(document: Document, focus: int) -> list[int]:
    symbols = document.structure.symbols
    near = [
        symbol
        for symbol in symbols
        if symbol.start - _REACH < focus < symbol.end + _REACH and symbol.kind != "property"
    ]
    if document.language.family != "code":
        return [symbol.start for symbol in near]
    outer = (symbol for symbol in near if symbol.parent < 0 or not symbols[symbol.parent].complexity)
    # Cutting after each definition keeps comments and decorators with the one that follows them.
    return sorted({*next_texts(document.text, (symbol.end for symbol in outer))})


STRATEGY = Strategy("document", "Document Content", 100, 4000, run, room="elastic", only_this_file=True)
